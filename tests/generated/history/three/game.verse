calling := enum<persistable><open>{Bard, Ranger, Villager}
metal := enum<persistable><open>{Gold, Tin, Silver}

camp := struct<persistable>:
    Tents:int = 1

collar := class<final><persistable>:
    Size:int = 2
    Metals:[metal]string = map{}

companion := class<final><persistable>:
    Version:int = 1
    Bond:int = 1
    Name:string = "Biscuit"
    Collar:?collar = false

hero := class<final><persistable>:
    Version:int = 1
    Gold:int = 500
    Lives:int = 5
    Health:float = 1.0
    Class:calling = calling.Villager
    Pets:[]companion = array{}
    Stable:[string]?companion = map{}

var Party:weak_map(player, hero) = map{}
