pet := class<final><persistable>{}
var Lobby:weak_map(session, pet) = map{}
var A:weak_map(player, int) = map{}
var B:weak_map(player, []pet) = map{} # error: one of them has to hold a class # help: limits.roots
