animal := class<final><persistable>:
    Name:string = "Daisy"
    AgeDays:int = 0

farm := class<final><persistable>:
    Version:int = 2
    Cents:int = 2000    # since 1.1, in place of Coins
    Stalls:int = 1      # since 2.0; every animal needs one
    Animals:[]animal = array{}

var Farms:weak_map(player, farm) = map{}
