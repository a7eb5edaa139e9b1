# All that the dungeon saves.

using { /Savelore }

calling := enum<persistable><open>{Knight, Rogue, Mage}

scroll := class<final><persistable>:
    # The turns for which its fire burns.
    Turns:int = 4

# It is open, so a later release may add kinds of item, which this one keeps after a rollback.
item := union<persistable><open>:
    # The percentage of the hero's health that it gives back.
    Potion:uint8
    Key:void
    Scroll:scroll

# Small, so that the title screen can peek at it in every slot.
hero := class<final><persistable>:
    Version:int = 1
    Calling:calling = calling.Knight
    Level:int = 1
    XP:int = 0
    Health:int = 20
    MaxHealth:int = 20
    Attack:int = 4
    Armour:int = 0
    # Money is now counted in silver, ten to the gold piece.
    @from(Gold * 10)
    Silver:int = 0
    # Each save still writes the gold, so that release 1 sees it after a rollback.
    @legacy(Quotient[Silver, 10])
    Gold:int = 0
    # Releases 1 and 2 only counted the items. This makes the pack from their counts, and brings it
    # in line with them after a rollback.
    @from(Repack(Pack, Potions, Keys, Scrolls))
    Pack:[]item = array{}
    # Each save still writes the counts, for those releases.
    @legacy(CountPotions(Pack))
    Potions:int = 0
    # A hero of release 1 gets a scroll for each level that it has already earned.
    @from(Level)
    @legacy(CountScrolls(Pack))
    Scrolls:int = 0
    @legacy(CountKeys(Pack))
    Keys:int = 0
    HasCrown:logic = false
    Depth:int = 0
    At:vector2i = vector2i{}
    Turn:int = 0
    # The state of the dice, so that a quickload does not roll them anew.
    Dice:int = 0

# These are in pack.c.
Repack<native>(Pack:[]item, Potions:int, Keys:int, Scrolls:int):[]item
CountPotions<native>(Pack:[]item):int
CountKeys<native>(Pack:[]item):int
CountScrolls<native>(Pack:[]item):int

door := class<final><persistable>:
    Open:logic = false

chest := class<final><persistable>:
    Looted:logic = false

monster := class<final><persistable>:
    At:vector2i = vector2i{}
    Wounds:int = 0
    Awake:logic = false
    # The turns for which it will still burn.
    Burning:int = 0

# An object's key is the place where the floor's plan puts it.
floor := class<final><persistable>:
    Doors:[vector2i]door = map{}
    Chests:[vector2i]chest = map{}
    Monsters:[vector2i]monster = map{}
    # For each tile, row by row.
    Seen:[]logic = array{}

world := class<final><persistable>:
    Floors:[int]floor = map{}

theme := enum<persistable><open>{Torchlight, Moonlight, Plain}

settings := class<final><persistable>:
    Theme:theme = theme.Torchlight
    Autosave:logic = true
    ShowKeys:logic = true

var Hero:weak_map(player, hero) = map{}
var World:weak_map(player, world) = map{}
var Settings:weak_map(player, settings) = map{}
