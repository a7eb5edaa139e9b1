# declares: chunk pixel Own.uint8 Own.holder
using { /Savelore }
Max:int = 255
Small:uint8 = 200
Huge:uint64 = 0xFFFFFFFFFFFFFFFF
Tenth:float32 = 0.1
Row:[]int = array{1, 2}
Magic:bytes = bytes{137, 80}
tile := uint16
blob := bytes
pixel := struct<persistable>{Red:uint8 = 7}
Dot:pixel = pixel{}
chunk := class<final><persistable>:
    A:tuple(int8, int8) = (-128, 127) # is: tuple(int8, int8) = (-128, 127)
    B:[]int16 = array{-32768, 32767} # is: []int16 = array{-32768, 32767}
    C:[]int32 = (-2147483648, 2147483647) # is: []int32 = array{-2147483648, 2147483647}
    D:[]uint8 = array{0, Max} # is: []uint8 = array{0, 255}
    E:tile = 0xFFFF # is: uint16 = 65535
    F:(/Savelore:)uint32 = 4294967295 # is: uint32 = 4294967295
    G:uint64 = 18446744073709551615 # is: uint64 = 18446744073709551615
    H:?uint64 = option{Huge} # is: ?uint64 = option{18446744073709551615}
    I:uint8 = Small * 3 - 400 # is: uint8 = 200
    J:int = Small + Dot.Red # is: int = 207
    K:[]uint16 = Row + array{3} # is: []uint16 = array{1, 2, 3}
    L:string = "{Small} {Huge}" # is: string = "200 18446744073709551615"
    M:[]float32 = array{0.1, -0.0, 16777217.0, 1.0 / 3.0} # is: []float32 = array{0.1, -0.0, 16777216.0, 0.33333334}
    N:[]float32 = array{3.4028235e38, 1.0e-45, -Inf, NaN} # is: []float32 = array{3.4028235e38, 1.0e-45, -Inf, NaN}
    # Rounding this to a float first would make it a tie, which goes to 1.0.
    O:float32 = 1.00000005960464477539062500001 # is: float32 = 1.0000001
    P:float = Tenth # is: float = 0.10000000149011612
    Q:float32 = PiFloat / 2.0 # is: float32 = PiFloat / 2.0
    R:bytes = bytes{} # is: bytes = bytes{}
    S:blob = Magic + blob{0xFF} + (/Savelore:)bytes{0} # is: bytes = bytes{137, 80, 255, 0}
    T:bytes = bytes: # is: bytes = bytes{1, 2, 3, 4}
        1, 2
        3, 4
    U:[bytes]int = map{bytes{1} => 1, bytes{2} => 2, bytes{1} => 3} # is: [bytes]int = map{bytes{1} => 3, bytes{2} => 2}
    V:[float32]int = map{0.1 => 1, 0.5 => 2, 0.100000001 => 3} # is: [float32]int = map{0.1 => 3, 0.5 => 2}
    W:[uint64]int = map{Huge => 1, 1 => 2, 18446744073709551615 => 3} # is: [uint64]int = map{18446744073709551615 => 3, 1 => 2}

# A project's own names win.
Own := module:
    uint8 := struct<persistable>{}
    int32 := int
    bytes := []int
    holder := struct<persistable>:
        A:uint8 = uint8{} # is: Own.uint8 = Own.uint8{}
        B:int32 = 5000000000 # is: int = 5000000000
        C:bytes # is: []int
        D:(/Savelore:)uint8 = 1 # is: uint8 = 1
