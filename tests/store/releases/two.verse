# The next release: Gold is counted in hundredths, and there is a new field and a new root.

profile := class<final><persistable>:
    Version:int = 1
    Name:string = "Nobody"
    Gold:int = 0
    Title:string = "Keeper of the Seventh Lighthouse"
    Notes:[]string = array{}
    Doors:[string]logic = map{}

account := class<final><persistable>:
    Coins:int = 0

settings := class<final><persistable>:
    Volume:int = 5

var Profile:weak_map(player, profile) = map{}
var Bank:weak_map(player, account) = map{}
var Purse:weak_map(player, account) = map{}
var Chest:weak_map(player, account) = map{}
var Settings:weak_map(player, settings) = map{}
var Round:weak_map(session, account) = map{}
