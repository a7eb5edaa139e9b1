# The next release counts Ore in hundredths, and has a new field.

hero := class<final><persistable>:
    Gold:int = 0

chunk := class<final><persistable>:
    Version:int = 1
    Ore:int = 0
    Tiles:[]uint8 = array{}
    Biome:string = "plain"

var Hero:weak_map(player, hero) = map{}
var Chunks:weak_map(player, [int]chunk) = map{}
