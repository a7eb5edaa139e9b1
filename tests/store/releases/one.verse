# The first release of a game, with a root of each kind.

profile := class<final><persistable>:
    Version:int = 0
    Name:string = "Nobody"
    Gold:int = 0
    Notes:[]string = array{}
    Doors:[string]logic = map{}

account := class<final><persistable>:
    Coins:int = 0

settings := class<final><persistable>:
    Volume:int = 5

var Profile:weak_map(player, profile) = map{}
var Bank:weak_map(player, account) = map{}
var Purse:weak_map(player, account) = map{}
var Settings:weak_map(player, settings) = map{}
var Round:weak_map(session, account) = map{}
