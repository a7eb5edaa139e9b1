# A class with two field migrations. The build from before them lacks the attributes and the fields
# that are marked as new. The plain build lacks only the attributes.
using { /Savelore }

gear := class<final><persistable>:
    Id:int = 0
    Name:string = ""
    @from(Gold * 100)
    Cents:int = 0 # new
    @legacy(Quotient[Cents, 100])
    Gold:int = 0
    Wear:float = 0.0 # new
    @moved(Wear)
    Dents:int = 0

armory := class<final><persistable>:
    Gear:[]gear = array{}

var Armories:weak_map(player, armory) = map{}
