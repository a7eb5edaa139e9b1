# The schema that wrote tests/frozen/paged-stores. Their records hold it, so never change it.

hero := class<final><persistable>:
    Gold:int = 0

chunk := class<final><persistable>:
    Ore:int = 0
    Tiles:[]uint8 = array{}

layer := enum<persistable><open>{Cave, Sky}

spot := struct<persistable>:
    Name:string = ""
    Layer:layer = layer.Cave
    Depth:int8 = 0
    Seed:uint64 = 0
    Height:float = 0.0
    Lit:logic = false

var Hero:weak_map(player, hero) = map{}
var Chunks:weak_map(player, [int]chunk) = map{}
var Signs:weak_map(player, [spot]int) = map{}
var Zones:weak_map(player, [tuple(int, int)]int) = map{}
