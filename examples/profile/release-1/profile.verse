# An open enum may gain values in later releases.
calling := enum<persistable><open>{Villager, Smith}

# All that the game remembers about a player.
profile := class<final><persistable>:
    Calling:calling = calling.Villager
    XP:int = 0

var Profile:weak_map(player, profile) = map{}
