# The schema that wrote tests/frozen/kept-copies. Their records hold it, so never change it. The
# release before it had a plain `Ore`, and no `Grams`.
using { /Savelore }

hero := class<final><persistable>:
    Gold:int = 0

chunk := class<final><persistable>:
    Tiles:[]uint8 = array{}
    @from(Ore * 1000)
    Grams:int = 0
    @legacy(Quotient[Grams, 1000])
    Ore:int = 0

var Hero:weak_map(player, hero) = map{}
var Chunks:weak_map(player, [string]chunk) = map{}
