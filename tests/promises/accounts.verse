# The schema that wrote tests/frozen/stores. Their records hold it, so never change it.

account := class<final><persistable>:
    Serial:int = 0
    Gold:int = 0
    Receipts:[]int = array{}

var Bank:weak_map(player, account) = map{}
var Purse:weak_map(player, account) = map{}
