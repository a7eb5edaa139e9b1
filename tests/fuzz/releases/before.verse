# With after.verse, this takes every shortcut of generated code and every instruction of a program.
mood := enum<persistable><open>{Calm, Rowdy, Shy}
spot := struct<persistable>{X:int16 = 0, Y:int16 = 0}
gap := struct<persistable>{Kind:uint8 = 0, Id:uint32 = 0, Lit:logic = false}
none := struct<persistable>{}

deed := union<persistable><open>:
    Rest:void
    Go:spot
    Then:deed

pet := class<final><persistable>:
    Id:int = 0
    Tame:logic = false
    Mood:mood = mood.Calm
    Name:string = ""
    Friend:?int = false
    Home:?spot = false
    Tags:[]int = array{}
    Marks:[]uint8 = array{}
    Trail:[]spot = array{}

hero := class<final><persistable>:
    Pets:[]pet = array{}
    Best:?pet = false
    Gaps:[]gap = array{}
    Near:?gap = false
    Nothing:none = none{}
    Pair:tuple(string, char) = ("", 'a')
    Deeds:[deed]?string = map{}
    Rows:[][]float32 = array{}
    Steps:[]tuple(uint8, int) = array{}
    Counts:[int]int = map{}
