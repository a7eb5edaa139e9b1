# declares: pet Plain Aliased Lobby
pet := class<final><persistable>{}
device := class{}
pet_map := weak_map(who, pet)
who := player
var Plain : weak_map( player , []int ) = map { } # is: root []int
var Aliased:pet_map = map{} # is: root pet
var Lobby:weak_map(session, pet) = map{} # is: session root pet
var Devices:weak_map(session, []device) = map{}
var Unknown:weak_map(session, trigger_device) = map{}
var Scores:weak_map(team, int) = map{}
