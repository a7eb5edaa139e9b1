# Migrations on top of those in two.verse, declared steps, and retired fields.
using { /Savelore }

cell := struct<persistable>{X:int = 0, Y:int = 0}
wallet := class<final><persistable>{Amount:int = 0}
bag := class<final><persistable>{Items:[]item = array{}, Label:string = "bag"}

tile := class<final><persistable>:
    Lit:logic = true
    Y:float = 0.0
    @from(X * 16 + Mod[Pixels, 16])
    Pixels:int = 0
    @legacy(Quotient[Pixels, 16])
    X:int = 0

item := class<final><persistable>:
    @step(2, Double)
    @step(3, AddOne)
    Version:int = 3
    Price:int = 0

stats := class<final><persistable>:
    Luck:int = 3
    @from(Strength * 10 + Might)
    Might:int = 0
    @legacy(Quotient[Might, 10])
    Strength:int = 2

pet := class<final><persistable>:
    @step(1, Christen)
    Version:int = 1
    Name:string = "Moss"
    @from(Years * 12)
    Months:int = 0
    @legacy(Quotient[Months, 12])
    Years:int = 1

hero := class<final><persistable>:
    XP:int = 0
    @from(Quotient[XP, 100])
    Rank:int = 9
    @from(50)
    Gift:int = 0

    Wallet:wallet = wallet{}
    @from(Gold * 100)
    @moved(Wallet.Amount)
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
    Version:int = 1
    Pets:[]pet = array{}
    Heroes:[string]hero = map{}

var Hero:weak_map(player, hero) = map{}
var Camp:weak_map(player, camp) = map{}
