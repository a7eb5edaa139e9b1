# An unpublished build, whose saves after.verse can load only leniently.
rank := enum<persistable>{Low, High, Top}
cell := struct<persistable>{X:int = 0, Gone:int = 0}
spot := struct<persistable>{X:int = 0}
pet := class<final><persistable>{Age:int = 0, Years:int = 0}
owl := class<final><persistable>{Age:int = 0}

hero := class<final><persistable>:
    Kept:string = ""
    XP:int = 0
    Speed:float = 0.0
    Name:int = 0
    Mount:int = 0
    Best:[]int = array{}
    None:?int = false
    Scores:[string][]int = map{}
    Keys:[float]int = map{}
    Rank:rank = rank.Low
    Cell:cell = cell{}
    Spot:spot = spot{}
    Pet:pet = pet{}
    Pets:[]pet = array{}
    Bird:pet = pet{}
    Extra:int = 0
    Initial:char = 'z'
    Word:string = "yes"

var Hero:weak_map(player, hero) = map{}
