# The release after narrow.verse, in which each field has another size.
using { /Savelore }

cell := struct<persistable>{X:int8 = 0}
room := class<final><persistable>{X:int32 = 0}
hero := class<final><persistable>:
    Rank:int16 = 1
    Debts:[]int = array{}
    Luck:float = 7.0
    Warmth:?float = false
    Distance:float32 = 3.0
    Picture:bytes = bytes{}
    Room:room = room{}
    @from(Gold)
    Coins:uint16 = 0

    @moved(Rank) Level:uint8 = 1
    @moved(Debts) Debt:int16 = 0
    @moved(Luck) Seed:uint64 = 7
    @moved(Warmth) Heat:float32 = 0.0
    @moved(Distance) Steps:uint16 = 3
    @moved(Picture) Icon:string = ""
    @moved(Room) Cell:cell = cell{}
    @legacy(Coins) Gold:int = 0
