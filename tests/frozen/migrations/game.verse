using { /Savelore }

mood := enum<persistable><open>{Calm, Rowdy}
wallet := class<final><persistable>{Amount:int = 0}
Bank := module:
    Sum<native>(Loot:[]int, Start:float):int
Name<native>(Mood:mood, Fallback:string):string

hero := class<final><persistable>:
    @step(1, Refund)
    Version:int = 1
    XP:int = 0
    @from(Quotient[XP, 50])
    Rank:int = 0
    @from(-(1 - Gold) * 100 + Mod[Pennies, 100])
    @moved(Wallet.Amount)
    Pennies:int = 0
    @legacy(Floor[Pennies * 0.01] + 1)
    Gold:int = 0
    Wallet:wallet = wallet{}
    Health:float = 100.0
    @moved(Health)
    HP:int = 100
    @from(Bank.Sum(Loot, -0.5))
    Worth:int = 0
    @legacy
    Loot:[]int = array{}
    @legacy(Name(mood.Calm, "it's: #1"))
    Mood:string = ""
