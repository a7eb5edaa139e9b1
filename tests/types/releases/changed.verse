# An unpublished build, in which the types have changed.
item := union<persistable>:
    Coins:uint8
    Sword:string

hero := class<final><persistable>:
    Version:int = 1
    Hand:item = item.Coins(1)
    Bag:[]item = array{}
    Tiles:[]int8 = array{}
    Heat:int16 = 0
    Seed:float = 0.0
    Tiny:float32 = 0.0
    Picture:string = ""
