Big:int = 256
Row:[]int = array{1, 300}
Huge:uint64 = 18446744073709551615
Own := module:
    uint16:int = 1
    int16 := module{}
    holder := struct<persistable>:
        A:uint16 # error: `uint16` is not a type here, since the project declares that name
        B:int16 # error: int16 is a module
chunk := class<final><persistable>:
    A:int8 = -129 # error: -129 is outside the range of int8, which is -128 to 127
    B:int8 = 128 # error: 128 is outside the range of int8
    C:int16 = 32768 # error: which is -32768 to 32767
    D:int32 = -2147483649 # error: which is -2147483648 to 2147483647
    E:uint8 = Big # error: 256 is outside the range of uint8, which is 0 to 255
    F:uint16 = -1 # error: which is 0 to 65535
    G:uint32 = 4294967296 # error: which is 0 to 4294967295
    H:uint64 = 18446744073709551616 # error: which is 0 to 18446744073709551615
    I:uint64 = -1 # error: -1 is outside the range of uint64
    J:uint64 = Huge - 1 # error: this operand does not fit in an int # help: one literal
    K:uint64 = -Huge # error: this operand does not fit in an int
    L:int = Huge # error: 18446744073709551615 is outside the range of int
    M:uint8 = 99999999999999999999 # error: which is 0 to 255
    N:[]uint8 = Row # error: 300 is outside the range of uint8
    O:uint8 = 1.0 # error: expected uint8, but `1.0` is float
    P:float32 = 1 # error: expected float32 # help: write `1.0`
    Q:float32 = 3.5e38 # error: 3.5e38 does not fit in a float32 # help: 3.4028235e38
    R:float32 = 2.0e38 * -2.0 # error: does not fit in a float32
    S:bytes = bytes{256} # error: 256 is outside the range of uint8
    T:bytes = "png" # error: expected bytes # help: `bytes{}`
    U:bytes = array{1} # error: expected bytes
    V:string = bytes{} # error: expected string, but `bytes{}` is bytes
    W:uint8 = uint8{} # error: expected uint8
    X:?uint8 = 1 # error: expected ?uint8 # help: `option{1}`
    Y:(/Elsewhere:)uint8 # error: unknown type # help: write `uint8`
words := struct<persistable>:
    A:byte # error: unknown type `byte` # help: write `uint8`
    B:u8 # error: unknown type # help: write `uint8`
    C:i32 # error: unknown type # help: write `int32`
    D:int64 # error: unknown type # help: `int`
    E:uint # error: unknown type # help: write `uint32`
    F:double # error: unknown type # help: `float`
    G:f32 # error: unknown type # help: write `float32`
    H:float64 # error: unknown type # help: `float`
    I:short # error: unknown type # help: write `int16`
    J:long # error: unknown type # help: `int`
    K:uint8_t # error: unknown type # help: write `uint8`
    L:int64_t # error: unknown type # help: `int`
    M:blob # error: unknown type # help: write `bytes`
    N:UInt16 # error: unknown type # help: did you mean `uint16`?
