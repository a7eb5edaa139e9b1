# Workload U: a log of events, in unions and sized numbers.
spot := struct<persistable>{X:float32 = 0.0, Y:float32 = 0.0, Z:float32 = 0.0}
hit := struct<persistable>{Target:uint32 = 0, Damage:uint16 = 0, Limb:uint8 = 0, Weapon:uint8 = 0}

loot := class<final><persistable>:
    Id:uint32 = 0
    Amount:uint16 = 0
    Name:string = ""

action := union<persistable><open>:
    Moved:spot
    Hit:hit
    Said:string
    Found:loot
    Paid:int32
    Rested:void

event := class<final><persistable>:
    Id:uint32 = 0
    Tick:uint32 = 0
    Actor:uint16 = 0
    Action:action = action.Paid(0)

journal := class<final><persistable>:
    Events:[]event = array{}

var Journals:weak_map(player, journal) = map{}
