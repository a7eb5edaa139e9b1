# This has more of everything than before.verse, and in another order.
mood := enum<persistable><open>{Calm, Shy, Sleepy, Rowdy}
rank := enum<persistable>{Low, High}
spot := struct<persistable>{X:int16 = 0, Y:int16 = 0}
gap := struct<persistable>{Kind:uint8 = 0, Id:uint32 = 0, Lit:logic = false}
none := struct<persistable>{}

deed := union<persistable><open>:
    Say:string
    Go:spot
    Rest:void
    Then:deed
    Earn:int

collar := class<final><persistable>:
    Rank:rank = rank.High

pet := class<final><persistable>:
    Version:int = 3
    Name:string = ""
    Id:int = 0
    Weight:float = 1.5
    Tame:logic = false
    Fed:logic = true
    Mood:mood = mood.Calm
    Rank:rank = rank.High
    Call:string = "Here"
    Friend:?int = false
    Home:?spot = false
    Bed:spot = spot{X := 4}
    Tags:[]int = array{}
    Meals:[]int = array{1, 2}
    Marks:[]uint8 = array{}
    Trail:[]spot = array{}
    Collar:collar = collar{}

hero := class<final><persistable>:
    Best:?pet = false
    Pets:[]pet = array{}
    Gaps:[]gap = array{}
    Near:?gap = false
    Nothing:none = none{}
    Pair:tuple(string, char) = ("", 'a')
    Deeds:[deed]?string = map{}
    Rows:[][]float32 = array{}
    Steps:[]tuple(uint8, int) = array{}
    Counts:[int]int = map{}
    Picture:bytes = bytes{1}
