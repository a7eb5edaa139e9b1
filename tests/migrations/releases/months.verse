# A branch from one.verse, which has three.verse's Months but not its Pets.
using { /Savelore }

pet := class<final><persistable>:
    Name:string = "Moss"
    @from(Years * 12)
    Months:int = 0
    @legacy(Quotient[Months, 12])
    Years:int = 1

hero := class<final><persistable>{Pet:pet = pet{}}
