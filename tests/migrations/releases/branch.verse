# A branch from one.verse, which has none of the changes in two.verse.
using { /Savelore }

box := class<final><persistable>{Coins:[]int = array{}, Years:int = 1}

pet := class<final><persistable>:
    Name:string = "Moss"
    Tricks:int = 0
    Homes:[]box = array{}
    @moved(Homes)
    Kennel:box = box{}
    @moved(Kennel)
    Collar:box = box{}
    @moved(Kennel.Years)
    Years:int = 1

hero := class<final><persistable>:
    Pet:pet = pet{}
    @moved(Pet.Collar.Coins)
    Gold:int = 7

    @from(XP)
    Skill:int = 0
    @from(HP - Skill)
    Stamina:int = 0
    @from(HP + Skill)
    Grit:int = 0
    @legacy(Skill)
    XP:int = 0
    @legacy(Skill + Stamina)
    HP:int = 100
