# What the server keeps for each player.

miner := class<final><persistable>:
    Version:int = 1
    Ore:int = 0
    Gold:int = 0
    Picks:int = 1

var Miner:weak_map(player, miner) = map{}
