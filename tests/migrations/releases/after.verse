using { /Savelore }

rank := enum<persistable>{Low, High}
cell := struct<persistable>{X:float = 0.0}
tile := class<final><persistable>{X:int = 0, Lit:logic = true}
pet := class<final><persistable>{Age:float = 0.0, @from(Years * 12) Months:int = 0, @legacy Years:int = 0}
owl := class<final><persistable>{Age:int = 4}

hero := class<final><persistable>:
    Kept:string = ""
    XP:float = 0.0
    Speed:int = 0
    Name:string = "Ann"
    Mount:?float = false
    Best:int = 0
    None:int = 8
    Scores:[string][]float = map{}
    Keys:[int]int = map{}
    Rank:rank = rank.High
    Cell:cell = cell{}
    Spot:tile = tile{}
    Pet:[]pet = array{}
    Pets:[]pet = array{}
    Bird:owl = owl{}
    Needed:int
    Initial:string = ""
    Word:char = 'n'

var Hero:weak_map(player, hero) = map{}
