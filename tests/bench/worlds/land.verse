# A chunk's tiles take 16 KiB, so 65,536 chunks take 1 GiB.

chunk := class<final><persistable>:
    Tiles:[]uint16 = array{}
    Drops:[]int = array{}

miner := class<final><persistable>:
    Ore:int = 0

var Chunks:weak_map(player, [tuple(int, int)]chunk) = map{}
var Miner:weak_map(player, miner) = map{}
