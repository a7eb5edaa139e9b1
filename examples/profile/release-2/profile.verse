using { /Savelore }

# An open enum may gain values in later releases.
calling := enum<persistable><open>{Villager, Smith, Bard}

# All that the game remembers about a player.
profile := class<final><persistable>:
    Calling:calling = calling.Villager
    XP:int = 0
    # A save that lacks this field gets a rank for the XP that it has earned.
    @from(Quotient[XP, 100])
    Rank:int = 0
    Pet:string = "nobody"

var Profile:weak_map(player, profile) = map{}
