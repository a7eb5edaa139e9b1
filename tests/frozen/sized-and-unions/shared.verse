# What early.verse and late.verse have in common. No default of a world is a value of the sample.

digit := type{_X:int where 0 <= _X, _X <= 9}
share := type{_X:float where 0.0 <= _X, _X <= 1.0}

# These two are plain, so arrays of them are copied whole.
tile := struct<persistable>:
    Seed:uint64
    Height:int32
    Heat:float32
    Id:uint16
    Tilt:int16
    Light:uint8
    Slope:int8
    Mark:char
    Shade:uint8

patch := struct<persistable>:
    Tile:tile
    Area:uint32
    Wet:float32

# This one has padding.
gap := struct<persistable>:
    Kind:uint8
    Id:uint32
    Tilt:int16

sword := class<final><persistable>:
    Edge:int16 = 0

# Twig and Fork are boxed.
tree := union<persistable>:
    Bare:void
    Leaf:uint16
    Twig:tree
    Fork:tuple(tree, tree)

pet := class<final><persistable>:
    Name:string = ""
    Holds:item = item.Coins(0)

world := class<final><persistable>:
    Turn:int = 0
    Pets:[]pet = array{}
    Int8s:[]int8 = array{}
    Int16s:[]int16 = array{}
    Int32s:[]int32 = array{}
    Uint8s:[]uint8 = array{}
    Uint16s:[]uint16 = array{}
    Uint32s:[]uint32 = array{}
    Uint64s:[]uint64 = array{}
    Float32s:[]float32 = array{}
    Singles:tuple(int8, int16, int32, uint8, uint16, uint32, uint64) = (0, 0, 0, 0, 0, 0, 0)
    Heat:float32 = 0.0
    Maybe:?uint16 = false
    Picture:bytes = bytes{}
    Nothing:void = ()
    Level:digit = 0
    Health:share = 0.0
    Tiles:[]tile = array{}
    Patches:[]patch = array{}
    Gaps:[]gap = array{}
    Bag:[]item = array{}
    Tree:tree = tree.Bare()
    Prices:[ticket]uint32 = map{}
    Seen:[uint16]void = map{}
    Blobs:[bytes]float32 = map{}

var World:weak_map(persistent_key, world) = map{}
