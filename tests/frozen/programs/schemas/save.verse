# The second release. It has a declaration for each kind of generated name.

mood := enum<persistable><open>{Calm, Rowdy, Sleepy}
side := enum<persistable>{Left, Right, count}
cell := struct<persistable>{X:int = 0, Lit:logic = true}

Bank := module:
    purse<public> := class<final><persistable>{Coins:int = 3}

pet := class<final><persistable>:
    Version:int = 2
    Name:string = "Biscuit"

hero := class<final><persistable>:
    Version:int = 2
    Gold:int = 5
    Mood:mood = mood.Calm
    Pets:[]pet = array{}
    Health:float = 1.0
    Title:string = "Novice"

kit := class<final><persistable>:
    Ready:logic = true
    Letter:char = 'k'
    Glyph:char32 = 0u00E9
    Side:side = side.Right
    Home:vector3 = vector3{Z := 1.5}
    Tint:color = color{R := 0.5}
    Purse:Bank.purse = Bank.purse{}
    Pair:tuple(int, string) = (7, "seven")
    Luck:?int = false
    Mount:?pet = false
    Rolls:[]int = array{4, 2}
    Notes:[]string = array{}
    Kills:[string]int = map{"rat" => 2}
    Stable:[cell]pet = map{}
    errno:int = 1
    MAX_HP:int = 2

var Heroes:weak_map(player, hero) = map{}
var Settings:weak_map(player, [string]int) = map{}
var Steps:weak_map(player, int) = map{}
var Combo:weak_map(session, int) = map{}
