# What the orchard saves. Each slot has a garden, and a cover for the title screen.

fruit := enum<persistable><open>{Apple, Pear, Plum}

tile := struct<persistable>:
    X:int16
    Y:int16

tree := class<final><persistable>:
    At:tile = tile{X := 0, Y := 0}
    Fruit:fruit = fruit.Apple
    # The seconds that the tree has grown. Picking its fruit sets this back.
    Age:uint8 = 0

garden := class<final><persistable>:
    Farmer:tile = tile{X := 5, Y := 3}
    Coins:int = 20
    # The kind of tree that the farmer plants next.
    Seed:fruit = fruit.Apple
    Trees:[]tree = array{}
    Basket:[fruit]int = map{}

cover := class<final><persistable>:
    Trees:int = 0
    Coins:int = 0
    # 96 by 64 pixels, row by row. Each pixel is a red, a green and a blue byte.
    Thumbnail:bytes = bytes{}

var Garden:weak_map(player, garden) = map{}
var Cover:weak_map(player, cover) = map{}
