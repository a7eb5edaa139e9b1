using { /Savelore }
digit := type{_X:int where 0 <= _X, _X <= 9}
item := union<persistable>{Empty:void, Coins:int}
hero := class<final><persistable>:
    Int:int, Int8:int8, Uint8:uint8, Uint64:uint64, Real:float32, Digit:digit, Text:string
    Unit:type{_X:float where 0.0 <= _X}, Ints:[]int, Digits:[]digit, Chest:item, Shorts:[]int16
    @moved(Uint8) A:int # error: cannot convert int to uint8 # help: 0 to 255 does not hold
    @moved(Int8) B:uint8 # error: cannot convert uint8 to int8 # help: `@from` on the new field and `@legacy`
    @moved(Uint64) C:int8 # error: cannot convert int8 to uint64
    @moved(Int) D:uint64 # error: cannot convert uint64 to int
    @moved(Real) E:int32 # error: cannot convert int32 to float32 # help: 8 or 16 bits
    @moved(Real) F:float # error: cannot convert float to float32
    @moved(Digit) G:uint8 # error: cannot convert uint8 to type{ # help: 0 to 9 does not hold 0 to 255
    @moved(Uint8) H:digit # error: cannot convert type{ # help: does not hold -9223372036854775808
    @moved(Unit) I:float32 # error: cannot convert float32 to type{
    @moved(Digits) J:[]int # error: cannot convert []int to []type{
    @moved(Text) K:bytes # error: cannot convert bytes to string
    @moved(Chest.Coins) L:int # error: Chest is the union item, and a path goes only through classes
    @moved(Shorts) Bytes:[]int8 # error: cannot convert []int8 to []int16
    @from(Chest.Coins) M:int # error: Chest is the union item, and a path goes only through classes and structs
    @from(item.Coins(Int)) N:item # error: a literal is made of constants, and `Int` is not one
    @from(item.Coin(1)) O:item # error: item has no variant Coin
    @from(256) P:uint8 # error: 256 is outside the range of uint8
    @from(10) Q:digit # error: 10 is outside its type's range
    @from(Real) R:uint8 # error: expected uint8, but `Real` is float32 # help: `Round[Real]`
    @from(Uint8) S:float32 # error: expected float32, but `Uint8` is uint8 # help: `Uint8 * 1.0`
    @from(Ints) T:[]digit # error: expected []type{ # help: Convert<native>
    @from(Text) U:bytes # error: expected bytes # help: `@moved(U)` on Text
