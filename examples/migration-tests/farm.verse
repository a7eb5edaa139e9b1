using { /Savelore }

animal := class<final><persistable>:
    Name:string = "Daisy"
    AgeDays:int = 0

farm := class<final><persistable>:
    @step(1, BuildStalls)
    Version:int = 1
    @from(Coins * 100)  # since 1.1
    Cents:int = 2000
    @legacy(Quotient[Cents, 100])
    Coins:int = 20
    Stalls:int = 1      # since 2.0; every animal needs one
    Animals:[]animal = array{}

var Farms:weak_map(player, farm) = map{}
