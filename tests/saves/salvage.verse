# Every kind of key, and every kind of value with and without a default.

mood := enum<persistable><open>{Calm, Rowdy, Sleepy}
side := enum<persistable>{Left, Right, Middle}

spot := struct<persistable>:
    X:int
    Y:float = 1.0
    Side:side = side.Right

pet := class<final><persistable>:
    Name:string
    Fed:logic = true
    Version:int = 2
    Home:spot
    Young:[]pet = array{}

keyed := class<final><persistable>:
    ByInt:[int]int = map{}
    ByFloat:[float]logic = map{}
    ByLogic:[logic]char = map{}
    ByChar:[char]char32 = map{}
    ByChar32:[char32]side = map{}
    ByString:[string]string = map{}
    ByMood:[mood]mood = map{}
    BySide:[side]?pet = map{}
    BySpot:[spot]tuple(int, []int) = map{}
    ByTuple:[tuple(int, float, mood)]spot = map{}
    ByOption:[?int][int]int = map{}
    ByArray:[[]mood]??logic = map{}
    ByMap:[[float]int]tuple() = map{}

farm := class<final><persistable>:
    Owner:pet
    Pair:tuple(spot, pet, ?spot)
    Flags:[]logic = array{}
    Keyed:keyed = keyed{}
    Last:int = 7

var Pets:weak_map(player, [string]pet) = map{}
var Pairs:weak_map(player, tuple(side, [int]spot)) = map{}
