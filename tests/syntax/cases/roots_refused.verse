pet := class<final><persistable>{}
device := class{}
Constant:weak_map(player, int) = map{} # error: a root has to be a `var`
var Unset:weak_map(player, int) # error: a root starts as `map{}`
var Filled:weak_map(player, int) = Other # error: a root starts as `map{}`
var Devices:weak_map(player, device) = map{} # error: `device` is not persistable
var Slip:weak_map(Player, int) = map{} # error: whose key is `player`
var Agents:weak_map(agent, pet) = map{} # error: whose key is `player`
var Listed:[]weak_map(player, int) = array{} # error: not a root's type
var Keyless:weak_map(player) = map{} # error: not a root's type
var Elsewhere:pet_map = map{} # error: unknown type `pet_map`
var Torn:weak_map(player int) = map{} # error: not `int`
var Colonless weak_map(player, int) = map{} # error: cannot read this root
var Inferred := weak_map(player, int) # error: cannot read this root
var Twice:weak_map(player, int) = map{}
var Twice:weak_map(player, int) = map{} # error: Twice is declared twice
