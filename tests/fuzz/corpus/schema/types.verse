using { /Savelore }
digit := type{_X:int where 0 <= _X, _X <= 15}
sword := class<final><persistable>{Edge:uint8 = 255}
item := union<persistable><open>{Empty:void, Sword:sword, Coins:digit, Pair:tuple(bytes, side)}
side := union<persistable>{Left:void, Right:float32}
chunk := class<final><persistable>:
    Tiles:[]uint16 = array{0, 65535}
    Small:tuple(int8, int16, int32, uint32) = (-128, -32768, -2147483648, 4294967295)
    Seed:uint64 = 18446744073709551615
    Heat:float32 = 0.1
    Picture:bytes = bytes{0, 127, 255}
    Chest:item = item.Coins(5)
    Spares:[]item = array{item.Empty(), item.Sword(sword{Edge := 1})}
    Seen:[digit]void = map{1 => ()}
    Share:type{_X:float where 0.0 <= _X} = 0.5
    @moved(Warmth) Cold:int8 = 0
    Warmth:float32 = 0.0
    Depth:int = 0
var Chunks:weak_map(persistent_key, chunk) = map{}
var Scores:weak_map(player, digit) = map{}
