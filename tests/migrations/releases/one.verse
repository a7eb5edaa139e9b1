# The first release, which has no migration.
cell := struct<persistable>{X:int = 0, Y:int = 0}
item := class<final><persistable>{Price:int = 0}

pet := class<final><persistable>:
    Name:string = "Moss"
    Years:int = 1

hero := class<final><persistable>:
    XP:int = 0
    Gold:int = 7
    HP:int = 100
    Strength:int = 1
    Pet:pet = pet{}
    Mount:int = -1
    Initial:char = 'a'
    Spot:cell = cell{}
    Trail:cell = cell{}
    Loot:[]item = array{}
    Notes:string = ""

guard := class<final><persistable>{Pet:pet = pet{}}

camp := class<final><persistable>:
    Pet:pet = pet{}
    Guard:guard = guard{}
    Heroes:[string]hero = map{}

var Hero:weak_map(player, hero) = map{}
var Camp:weak_map(player, camp) = map{}
