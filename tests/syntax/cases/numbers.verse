# declares: numbers
numbers := struct<persistable>:
    Zero:int = 0 # is: int = 0
    Padded:int = 010 # is: int = 10
    Hex:int = 0xfF # is: int = 255
    Most:int = 9223372036854775807 # is: int = 9223372036854775807
    Least:int = -9223372036854775808 # is: int = -9223372036854775808
    LeastHex:int = -0x8000000000000000 # is: int = -9223372036854775808
    Signs:int = - + -7 # is: int = 7
    Plain:float = 1.25 # is: float = 1.25
    Exponent:float = 1.5e+3 # is: float = 1500.0
    Suffix:float = 2.5e-1f64 # is: float = 0.25
    WholeSuffix:float = 12f64 # is: float = 12.0
    Largest:float = 1.7976931348623157e308 # is: float = 1.7976931348623157e308
    Underflow:float = 1.0e-400 # is: float = 0.0
    MinusZero:float = -0.0 # is: float = -0.0
    Floor:float = -Inf # is: float = -Inf
    Unset:float = -NaN # is: float = NaN
    Defined:int := 3 # is: int = 3
