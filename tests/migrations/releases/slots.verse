# Follows one.verse. Native functions build the old items and the new slots from each other.
using { /Savelore }

item := class<final><persistable>{Price:int = 0}
slot := class<final><persistable>{Price:int = 0, Wear:int = 0}

hero := class<final><persistable>:
    @from(ToSlots(Loot))
    Slots:[]slot = array{}
    @legacy(ToLoot(Slots))
    Loot:[]item

ToSlots<native>(Loot:[]item):[]slot
ToLoot<native>(Slots:[]slot):[]item
