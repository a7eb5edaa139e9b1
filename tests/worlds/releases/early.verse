# A release from before the game had a world.

hero := class<final><persistable>:
    Gold:int = 0

var Hero:weak_map(player, hero) = map{}
