rank := enum<persistable><open>{Lwo, High}
side := enum<persistable><open>{Left, Right}
cell := struct<persistable>{X:int, Lit:logic = true}
purse := class<final><persistable>{Coins:int = 0}

hero := class<final><persistable>:
    Version:int = 1
    Glod:int = -9223372036854775808
    Tokens:int = 0
    Name:string
    Motto:string = "it's \"fine\": \{é\}\n{0oFF}"
    Rank:rank = rank.Lwo
    Speeds:tuple(float, float, float, float) = (0.1, -0.0, Inf, NaN)
    Marks:tuple(char, char32) = ('k', 0u00E9)
    Grid:[string][]?cell = map{"a" => array{option{cell{X := 1}}, false}}
    Home:vector3 = vector3{Z := 1.5}
    Tint:color_alpha = color_alpha{A := 1.0}
    Purse:purse = purse{Coins := 3}

var Heros:weak_map(player, hero) = map{}
var Settings:weak_map(player, [string]int) = map{}
