# A world whose names make records of any size.

world := class<final><persistable>:
    Turn:int = 0
    Names:[]string = array{}

var World:weak_map(player, world) = map{}
