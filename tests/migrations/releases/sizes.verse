# Sized types, refinements and unions in expressions, and as the types of native functions.
using { /Savelore }

digit := type{_X:int where 0 <= _X, _X <= 9}
item := union<persistable>{Empty:void, Coins:uint16, Next:item}
Most:uint64 = 18446744073709551615

Mix<native>(Small:int8, Large:uint64, Real:float32, Data:bytes):uint64
Tail<native>(Data:bytes):bytes
Wrap<native>(Old:item, Count:uint16):item
Third<native>():float32
Many<native>():int

source := class<final><persistable>:
    Int:int = 0
    Float:float = 0.0
    Byte:uint8 = 0
    Large:uint64 = 0
    Real:float32 = 0.0
    Digit:digit = 0
    Data:bytes = bytes{}

sizes := class<final><persistable>:
    Of:source = source{}
    @from(Of.Int)
    Int8:int8 = 0
    @from(Of.Int)
    Uint32:uint32 = 0
    @from(Of.Int)
    Uint64:uint64 = 0
    @from(Of.Int)
    Digit:digit = 0
    @from(Of.Digit)
    SameDigit:digit = 0
    @from(Of.Digit)
    DigitByte:uint8 = 0
    @from(-Of.Byte * 2)
    Doubled:int = 0
    @from(Of.Large)
    Copy:uint64 = 0
    @from(Of.Large)
    Signed:int = 0
    @from(Of.Large - 1)
    Less:uint64 = 0
    @from(Of.Float)
    Float32:float32 = 0.0
    @from(Of.Float)
    Unit:type{_X:float where 0.25 <= _X, _X < 1.0} = 0.5
    @from(Of.Float)
    Number:type{_X:float where _X <= Inf} = 0.5
    @from(Of.Real)
    Widened:float = 0.0
    @from(Round[Of.Real])
    Rounded:int16 = 0

    @from(Most)
    MostConstant:uint64 = 0
    @from(-2147483648)
    LeastConstant:int32 = 0
    @from(0.1)
    Tenth:float32 = 0.0
    @from(-Inf)
    Endless:float32 = 0.0
    @from(bytes{0, 255})
    Magic:bytes = bytes{}
    @from(item.Next(item.Coins(5)))
    Gift:item = item.Empty()

    @from(Mix(Of.Int, Of.Large, 0.5, Of.Data))
    Mixed:uint64 = 0
    @from(Tail(Magic))
    Rest:bytes = bytes{}
    @from(Wrap(Gift, Of.Byte))
    Wrapped:item = item.Empty()
    @from(Third() * 3)
    Whole:float = 0.0
    @from(Many())
    Few:uint8 = 0
