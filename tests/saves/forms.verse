# What JSON has no plain form for.

oddities := class<final><persistable>:
    Floats:[]float = array{}
    Ints:[]int = array{}
    Texts:[]string = array{}
    Chars:[]tuple(char, char32) = array{}
    Twice:[]??int = array{}
    Maps:[][string]int = array{}

lookalike := class<final><persistable>:
    type:string = ""
    value:oddities = oddities{}
