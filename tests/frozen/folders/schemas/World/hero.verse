hero := class<final><persistable>{XP:int = 0}
var Heroes:weak_map(player, hero) = map{}
