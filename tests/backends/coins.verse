# Two roots that must agree, for the tests of the backends and for the soak.

account := class<final><persistable>:
    Serial:int = 0
    Gold:int = 0
    Receipts:[]int = array{}

var Bank:weak_map(player, account) = map{}
var Purse:weak_map(player, account) = map{}
