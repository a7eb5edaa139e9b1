# Two roots and the entries of a paged one, which must all agree.

account := class<final><persistable>:
    Serial:int = 0
    Gold:int = 0
    Receipts:[]int = array{}

box := class<final><persistable>:
    Receipt:int = 0
    Edits:int = 0
    Lining:string = "velvet velvet velvet velvet velvet velvet velvet velvet velvet velvet velvet"

var Bank:weak_map(player, account) = map{}
var Purse:weak_map(player, account) = map{}
var Boxes:weak_map(player, [int]box) = map{}
