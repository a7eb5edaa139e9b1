# A game built with Savelore 1.0. It loaded late.save, took a turn, swapped its pets, and wrote
# carried.save and carried.json.

pet := class<final><persistable>:
    Name:string = ""

world := class<final><persistable>:
    Turn:int = 0
    Pets:[]pet = array{}

var World:weak_map(player, world) = map{}
