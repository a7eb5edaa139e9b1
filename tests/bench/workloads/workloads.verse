# The three workloads: a profile (S), a save (M) and a world (L); and a world of tiles.
# The builds before and after this one are made from this file, by way of its lines for `Id`.
using { /UnrealEngine.com/Temporary/SpatialMath }

rarity := enum<persistable>{Common, Uncommon, Rare, Epic, Legendary}

profile := class<final><persistable>:
    Id:int = 0
    Level:int = 0
    Experience:int = 0
    Gold:int = 0
    Wins:int = 0
    Losses:int = 0
    Health:float = 0.0
    Stamina:float = 0.0
    Hours:float = 0.0
    Hardcore:logic = false
    Subtitles:logic = false
    Rank:rarity = rarity.Common
    Name:string = ""
    Title:string = ""
    Quests:[]string = array{}

item := class<final><persistable>:
    Id:int = 0
    Amount:int = 0
    Wear:float = 0.0
    Equipped:logic = false
    Rank:rarity = rarity.Common
    Name:string = ""

placement := struct<persistable>:
    Position:vector3 = vector3{}
    Rotation:vector3 = vector3{}
    Scale:vector3 = vector3{}

prop := class<final><persistable>:
    Id:int = 0
    Place:placement = placement{}

save := class<final><persistable>:
    Player:profile = profile{}
    Items:[]item = array{}
    Counters:[string]int = map{}
    Props:[]prop = array{}
    History:[]int = array{}

entity := class<final><persistable>:
    Id:int = 0
    Position:vector3 = vector3{}
    Velocity:vector3 = vector3{}
    Health:float = 0.0
    Awake:logic = false
    Rank:rarity = rarity.Common
    Target:?int = false
    Name:string = ""
    Tags:[]int = array{}

world := class<final><persistable>:
    Entities:[]entity = array{}

cell := struct<persistable>{Kind:uint16 = 0, Light:uint8 = 0, Water:uint8 = 0}
padded_cell := struct<persistable>{Light:uint8 = 0, Kind:uint16 = 0, Water:uint8 = 0}
wide_cell := struct<persistable>{Kind:int = 0, Light:int = 0, Water:int = 0}
position := struct<persistable>{X:float32 = 0.0, Y:float32 = 0.0, Z:float32 = 0.0}

# Each trial fills only some of the arrays.
chunk := class<final><persistable>:
    Id:int = 0
    Tiles:[]uint16 = array{}
    Cells:[]cell = array{}
    Positions:[]position = array{}
    PaddedCells:[]padded_cell = array{}
    WideTiles:[]int = array{}
    WideCells:[]wide_cell = array{}
    WidePositions:[]vector3 = array{}

tile_world := class<final><persistable>:
    Chunks:[]chunk = array{}

var Saves:weak_map(player, save) = map{}
var Worlds:weak_map(player, world) = map{}
