# A player of an online game, who takes a few KB.

quest := class<final><persistable>:
    Id:int = 0
    Stage:int = 0
    StartedAt:int = 0

profile := class<final><persistable>:
    XP:int = 0
    Gold:int = 0
    Friends:[]int = array{}
    Quests:[]quest = array{}

item := class<final><persistable>:
    Id:int = 0
    Kind:int = 0
    Count:int = 0
    Wear:float = 0.0

inventory := class<final><persistable>:
    Items:[]item = array{}

var Profile:weak_map(player, profile) = map{}
var Inventory:weak_map(player, inventory) = map{}
