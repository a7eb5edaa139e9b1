# The three workloads: a profile (S), a save (M) and a world (L). Savelore 1.0 has to read this
# file too, so sized types, unions and migrations go in others.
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

var Saves:weak_map(player, save) = map{}
var Worlds:weak_map(player, world) = map{}
