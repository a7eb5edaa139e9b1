# The variants come in another order, and there are more of them.
cut := enum<persistable>{Rough, Fine}

gem := struct<persistable>:
    Cut:cut = cut.Fine
    Carats:float32 = 2.5

row := struct<persistable>{A:tuple(int, int, int, int), B:tuple(int, int, int, int)}
wall := struct<persistable>{A:tuple(row, row, row, row), B:tuple(row, row, row, row)}

sword := class<final><persistable>:
    Damage:int16 = -3
    Runes:string = ""

item := union<persistable><open>:
    Coins:int
    Gem:gem
    Empty:void
    Sword:sword
    Version:int
    Wall:wall

place := union<persistable><open>:
    Cell:tuple(int16, float32)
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
