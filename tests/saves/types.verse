# Unions, sized types and refinements, for the `save` commands.

digit := type{_X:int where 1 <= _X, _X <= 9}
share := type{_X:float where 0.0 < _X, _X <= 1.0}

sword := struct<persistable>:
    Damage:uint16 = 3
    Heat:float32 = 1.5

item := union<persistable><open>:
    Empty:void
    Sword:sword
    Coins:int
    Gems:digit
    Lit:logic

facing := union<persistable>{Left:void, Right:void}
lone := union<persistable>{Only:int16}

# Every variant of a `branch` leads back to it.
tree := union<persistable>{Leaf:uint8, Fork:tuple(tree, tree), Branch:branch, Many:[]tree}
branch := union<persistable>{Bent:tree, Straight:tuple(tree, int8)}

tile := struct<persistable>:
    Kind:uint16 = 0
    Light:uint8 = 0

chunk := class<final><persistable>:
    Tiles:[]uint16 = array{}
    Cells:[]tile = array{}
    Heat:float32 = 0.0
    Seed:uint64 = 0
    Picture:bytes = bytes{}
    Chest:item = item.Coins(5)
    Pack:[]item = array{}
    Level:digit = 1
    Shares:[string]?share = map{}

keyed := class<final><persistable>:
    ByByte:[uint8]int8 = map{}
    ByFacing:[facing]int32 = map{}
    ByItem:[item]uint32 = map{}
    ByTree:[tree]lone = map{}
    ByHeat:[float32]bytes = map{}
    ByBytes:[bytes]void = map{}
    ByBit:[type{_X:int where 0 <= _X, _X <= 1}]digit = map{}
    ByHalf:[type{_X:float where 0.5 <= _X, _X <= 0.5}]share = map{}
    ByShare:[share]logic = map{}

extremes := class<final><persistable>:
    Debt:[]type{_X:int where _X < 0} = array{}
    Year:[]type{_X:int where 1900 <= _X} = array{}
    Least:[]type{_X:int where _X <= -9223372036854775807} = array{}
    Most:[]type{_X:int where 9223372036854775807 <= _X} = array{}
    Cold:[type{_X:float where _X < -273.0}]int = map{}
    Far:[type{_X:float where 1.0e300 < _X}]int = map{}

# None of these can be left to a default.
camp := class<final><persistable>:
    Held:item
    Tree:tree
    Lone:lone
    Pair:tuple(sword, branch, digit)
    Chunk:chunk
    Keyed:keyed

var Chunks:weak_map(player, chunk) = map{}
var Scores:weak_map(player, []digit) = map{}
