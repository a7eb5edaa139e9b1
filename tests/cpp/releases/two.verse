# A later release: new fields, values and variants, field migrations, a step and a retired field.
using { /Savelore }

mood := enum<persistable><open>{Calm, Rowdy, Sleepy}
calling := enum<persistable><open>{Smith, Bard}
side := enum<persistable>{Left, Right}

item := union<persistable><open>:
    Empty:void
    Coins:int
    Gems:int
    Sack:[]item
    Scroll:string

node := class<final><persistable>{Value:int = 0, Next:?node = false}
tile := struct<persistable>{Heat:float32 = 0.5, Id:uint16 = 7, Lit:uint8 = 0, Slope:int8 = -1}
stats := class<final><persistable>{Strength:int = 2, Luck:int = 3}

pet := class<final><persistable>:
    @step(3, ToCents)
    Version:int = 3
    Name:string = "Biscuit"
    Price:int = 500
    Stats:stats = stats{}
    Bond:int = 0

hero := class<final><persistable>:
    XP:int = 0
    @from(Gold * 100)
    Cents:int = 0
    @legacy(Quotient[Cents, 100])
    Gold:int = 7
    @from(Bind(Notes, Mood, "; "))
    Diary:[string]string = map{}
    @legacy
    Notes:[]string = array{}
    Pets:[]pet = array{}
    Kills:[string]int = map{}
    Mount:?pet = false
    Mood:mood = mood.Calm
    Calling:calling = calling.Bard
    Side:side = side.Right
    Hand:item = item.Coins(5)
    Finds:[item]int = map{}
    Warmth:[float]logic = map{}
    Flags:[]logic = array{true, false}
    Tiles:[]tile = array{}
    Picture:bytes = bytes{}
    Pair:tuple(char, char32) = ('k', 'é')
    Chain:node = node{}

Bind<native>(Notes:[]string, Mood:mood, Joint:string):[string]string

settings := class<final><persistable>{Volume:int = 5}

var Hero:weak_map(player, hero) = map{}
var Scores:weak_map(player, []int) = map{}
var Settings:weak_map(player, settings) = map{}
