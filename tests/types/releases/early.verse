sword := class<final><persistable>:
    Damage:int16 = -3

item := union<persistable><open>:
    Empty:void
    Sword:sword
    Coins:int

place := union<persistable><open>:
    Town:string

peano := union<persistable>:
    Zero:void
    Small:uint8
    Succ:peano

tile := struct<persistable>:
    Heat:float32 = 0.1
    Id:uint16 = 7
    Light:uint8 = 0
    Slope:int8 = -1

padded := struct<persistable>:
    Kind:uint8 = 0
    Id:uint32 = 0

hero := class<final><persistable>:
    Version:int = 1
    Hand:item = item.Coins(5)
    Bag:[]item = array{}
    Visits:[place]int = map{}
    Count:peano = peano.Succ(peano.Zero())
    Tiles:[]uint16 = array{}
    Grid:[]tile = array{}
    Gaps:[]padded = array{}
    Heat:float32 = 1.5
    Seed:uint64 = 18446744073709551615
    Tiny:int8 = -128
    Picture:bytes = bytes{0, 255}
    Warmth:[float32]int32 = map{}
    Owners:[uint64]int = map{}
