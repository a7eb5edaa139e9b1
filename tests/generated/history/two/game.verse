calling := enum<persistable><open>{Bard, Rangr, Villager}
metal := enum<persistable><open>{Tin, Silver}

camp := struct<persistable>:
    Tents:int = 1

collar := class<final><persistable>:
    Metals:[metal]string = map{}

pet := class<final><persistable>:
    Version:int = 1
    Bond:int = 1
    Name:string = "Biscuit"
    Collar:?collar = false

hero := class<final><persistable>:
    Version:int = 1
    Glod:int = 500
    Lives:int = 5
    HP:int = 100
    Health:float = 1.0
    Speed:float = 1.0
    Brave:logic = false
    Title:string = ""
    Camp:camp = camp{}
    Class:calling = calling.Villager
    Pets:[]pet = array{}
    Stable:[string]?pet = map{}

var Heroes:weak_map(player, hero) = map{}
