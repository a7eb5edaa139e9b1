# An open enum may gain values in later releases.
calling := enum<persistable><open>{Villager, Smith, Bard}

# All that the game remembers about a player.
profile := class<final><persistable>:
    Version:int = 2
    Calling:calling = calling.Villager
    XP:float = 0.0
    Rank:int = 0
    Pet:string = "nobody"

var Profile:weak_map(player, profile) = map{}
