# declares: item cell room hero
using { /Savelore }
digit := type{_X:int where 0 <= _X, _X <= 9}
item := union<persistable>{Empty:void, Coins:int}
loot := item
cell := struct<persistable>{X:int8 = 0}
room := class<final><persistable>{X:?int16 = false}
hero := class<final><persistable>:
    A:int16 = 0, B:uint16 = 0, C:int = 0, D:float = 0.0, E:float32 = 0.0, F:float = 0.0
    G:bytes, H:[]uint64, I:room, J:?item
    K:type{_X:int where 0 <= _X}, L:type{_X:int where 0 <= _X, _X <= 255}
    M:type{_X:float where 0.0 <= _X, _X <= 9.0}
    @moved(A) OldA:uint8
    @moved(B) OldB:uint8
    @moved(C) OldC:uint32
    @moved(D) OldD:uint64
    @moved(E) OldE:int16
    @moved(F) OldF:float32
    @moved(G) OldG:string
    @moved(H) OldH:uint32
    @moved(I) OldI:cell
    @moved(J) OldJ:item
    @moved(K) OldK:digit
    @moved(L) OldL:uint8
    @moved(M) OldM:digit
    @from(loot.Coins(2 * 3)) Gift:item
    @from(Quotient[A, B]) Share:uint8
