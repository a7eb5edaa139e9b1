calling := enum<persistable><open>{Villager, Rangr}

camp := struct<persistable>:
    Tents:int = 1

pet := class<final><persistable>:
    Name:string = "Biscuit"

hero := class<final><persistable>:
    Version:int = 0
    Glod:int = 5
    Lives:int = 3
    HP:int = 100
    Speed:float = 1.0
    Brave:logic = false
    Title:string = ""
    Camp:camp = camp{}
    Class:calling = calling.Villager
    Pets:[]pet = array{}

var Heroes:weak_map(player, hero) = map{}
