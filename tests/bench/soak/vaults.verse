# The entries of a paged root, which must agree with the accounts, and the items that players trade.

box := class<final><persistable>:
    Receipt:int = 0
    Edits:int = 0
    Lining:string = "velvet velvet velvet velvet velvet velvet velvet velvet velvet velvet velvet"

bag := class<final><persistable>:
    Items:[]int = array{}

var Boxes:weak_map(player, [int]box) = map{}
var Bag:weak_map(player, bag) = map{}
