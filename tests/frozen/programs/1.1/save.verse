using { /Savelore }

item := union<persistable><open>:
    Coins:int32
    Empty:void

hero := class<final><persistable>:
    @step(2, Refund)
    Version:int = 2
    @from(Gold * 100)
    Cents:int = 0
    @legacy(Quotient[Cents, 100])
    Gold:int = 0
    Speed:float = 0.0
    @moved(Speed)
    Pace:int = 0
    @from(Count(Kills))
    Foes:int = 0
    Kills:[string]int = map{}
    Hand:item = item.Coins(5)
    Seed:uint64 = 0
    Face:bytes = bytes{}

Count<native>(Kills:[string]int):int

chunk := class<final><persistable>:
    Tiles:[]uint16 = array{}
    Heat:float32 = 0.0

var Hero:weak_map(player, hero) = map{}
var Chunks:weak_map(player, [int]chunk) = map{}
