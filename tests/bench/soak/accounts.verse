# Two roots that must agree. The servers of the first release know only these.

account := class<final><persistable>:
    Serial:int = 0
    Gold:int = 0
    Receipts:[]int = array{}

var Bank:weak_map(player, account) = map{}
var Purse:weak_map(player, account) = map{}
