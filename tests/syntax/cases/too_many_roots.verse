pet := class<final><persistable>{}
var C:weak_map(player, pet) = map{}
var B:weak_map(player, pet) = map{}
var A:weak_map(player, pet) = map{} # error: there are 3 stored roots, and the limit is 2 # help: limits.roots
