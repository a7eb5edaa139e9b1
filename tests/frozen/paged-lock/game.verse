biome := enum<persistable><open>{Sea, Hill}
spot := struct<persistable>{Biome:biome, Cell:tuple(int, int)}
chunk := class<final><persistable>{Blocks:[]int = array{}}
hero := class<final><persistable>{XP:int = 0}

var Heroes:weak_map(player, hero) = map{}
var Regions:weak_map(player, [spot]chunk) = map{}
var Markets:weak_map(player, [string]chunk) = map{}
