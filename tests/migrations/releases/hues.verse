# Follows slots.verse, and the items that a native function builds have grown.
using { /Savelore }

item := class<final><persistable>{Version:int = 1, Price:int = 0, Hue:int = 0}
slot := class<final><persistable>{Price:int = 0, Wear:int = 0}

hero := class<final><persistable>:
    @from(ToSlots(Loot))
    Slots:[]slot = array{}
    @legacy(ToLoot(Slots))
    Loot:[]item

ToSlots<native>(Loot:[]item):[]slot
ToLoot<native>(Slots:[]slot):[]item
