# What the game remembers about a player.
profile := class<final><persistable>:
    Name:string = "Newcomer"
    Gold:int = 10

var Profiles:weak_map(player, profile) = map{}
