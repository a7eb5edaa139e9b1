# A release with every kind of type, and each way in which one can hold itself.
mood := enum<persistable><open>{Calm, Rowdy}
calling := enum<persistable><open>{Smith, Bard}
side := enum<persistable>{Left, Right}

item := union<persistable><open>:
    Empty:void
    Coins:int
    Gems:int
    Sack:[]item

peano := union<persistable>{Zero:void, Succ:peano}
node := class<final><persistable>{Value:int = 0, Next:?node = false}

tree := class<final><persistable>:
    Kids:[]tree = array{tree{Kids := array{}}}

guild := class<final><persistable>{Members:[]knight = array{knight{Squire := false}}}
knight := class<final><persistable>{Name:string = "Kay", Squire:?guild = false}

tile := struct<persistable>{Heat:float32 = 0.5, Id:uint16 = 7, Lit:uint8 = 0, Slope:int8 = -1}
stats := class<final><persistable>{Strength:int = 2}

pet := class<final><persistable>:
    Version:int = 1
    Name:string = "Biscuit"
    Price:int = 5
    Stats:stats = stats{}

hero := class<final><persistable>:
    XP:int = 0
    Gold:int = 7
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

settings := class<final><persistable>{Volume:int = 5}

var Hero:weak_map(player, hero) = map{}
var Scores:weak_map(player, []int) = map{}
var Settings:weak_map(player, settings) = map{}
var Lobby:weak_map(session, string) = map{}
