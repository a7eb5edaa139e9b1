# A release after the two in tests/store/releases, which has a paged root.

profile := class<final><persistable>:
    Version:int = 1
    Name:string = "Nobody"
    Gold:int = 0
    Title:string = "Keeper of the Seventh Lighthouse"
    Notes:[]string = array{}
    Doors:[string]logic = map{}

var Profile:weak_map(player, profile) = map{}
var Chunks:weak_map(player, [int]string) = map{}
