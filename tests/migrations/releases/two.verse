# Each kind of field migration. `item` gains a Version, which only a hook can migrate.
using { /Savelore }

cell := struct<persistable>{X:int = 0, Y:int = 0}
tile := class<final><persistable>{Lit:logic = true, Y:float = 0.0, X:int = 0}
item := class<final><persistable>{Version:int = 1, Price:int = 0}
stats := class<final><persistable>{Strength:int = 2, Luck:int = 3}
bag := class<final><persistable>{Items:[]item = array{}, Label:string = "bag"}

pet := class<final><persistable>:
    Name:string = "Moss"
    Years:int = 1

hero := class<final><persistable>:
    XP:int = 0
    @from(Quotient[XP, 100])
    Rank:int = 9
    @from(50)
    Gift:int = 0

    @from(Gold * 100)
    Cents:int = 0
    @from(Gold * 2)
    Credit:int = 0
    @legacy(Quotient[Cents, 100])
    Gold:int = 7

    Health:float = 100.0
    @moved(Health)
    HP:int = 100
    Stats:stats = stats{}
    @moved(Stats.Strength)
    Strength:int = 1
    Pets:[]pet = array{}
    @moved(Pets)
    Pet:pet = pet{}
    Steed:?int = false
    @moved(Steed)
    Mount:int = -1
    Name:string = ""
    @moved(Name)
    Initial:char = 'a'
    Tile:tile = tile{}
    @moved(Tile)
    Spot:cell = cell{}
    Tiles:[]tile = array{}
    @moved(Tiles)
    Trail:cell = cell{}

    @from(Pack(Loot))
    Bag:bag = bag{}
    @legacy
    Loot:[]item = array{}

    @from(Text(Notes))
    Diary:string = ""
    @legacy(Text(Diary))
    Notes:string = ""

Pack<native>(Loot:[]item):bag
Text<native>(Words:string):string

guard := class<final><persistable>{Pet:pet = pet{}}

camp := class<final><persistable>:
    Pet:pet = pet{}
    Guard:guard = guard{}
    Heroes:[string]hero = map{}

var Hero:weak_map(player, hero) = map{}
var Camp:weak_map(player, camp) = map{}
