rank := enum<persistable><open>{Low, High}
side := enum<persistable>{Right, Middle, Left}
cell := struct<persistable>{X:int, Lit:logic = true}

hero := class<final><persistable>:
    Version:int = 2
    Gold:int = -9223372036854775808
    Name:string = "Ann"
    Motto:string = "it's \"fine\": \{é\}\n{0oFF}"
    Rank:rank = rank.Low
    Speeds:tuple(float, float, float, float) = (0.1, -0.0, Inf, NaN)
    Marks:tuple(char, char32) = ('k', 0u00E9)
    Grid:[string][]?cell = map{"a" => array{option{cell{X := 1}}, false}}
    Home:vector3 = vector3{Z := 1.5}
    Tint:color_alpha = color_alpha{A := 1.0}
    Purse:Bank.purse = Bank.purse{Coins := 3}

var Heroes:weak_map(player, hero) = map{}
var Settings:weak_map(player, [string]int) = map{}
