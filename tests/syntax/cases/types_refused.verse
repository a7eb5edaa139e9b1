plain := class{}
plain_enum := enum{A}
shape := interface{}
Limit:int = 3
pet := struct<persistable>{}
crate(t:type) := class{}
holder := class<final><persistable>:
    A:plain = plain{} # error: `plain` is not persistable # help: plain := class<final><persistable>
    B:[]plain_enum # error: is not persistable # help: plain_enum := enum<persistable>
    C:?shape # error: is an interface
    D:rotation = rotation{} # error: `rotation` is not persistable # help: Yaw:float
    E:transform # error: `transform` is not persistable # help: Translation:vector3
    F:[player]int # error: `player` is not persistable
    G:any # error: not persistable
    H:rational # error: not persistable
    I:int -> int # error: not `->` # help: a function is not persistable
    J:weak_map(int, int) # error: not persistable # help: [key]value
    K:crate(int) # error: not persistable # help: parameters
    L:pett # error: unknown type `pett` # help: `pet`
    M:Int # error: unknown type # help: `int`
    N:bool = true # error: unknown type # help: `logic`
    O:trigger_device # error: unknown type
    P:Limit # error: `Limit` is not a type
    Q:(int, int) # error: is not a type # help: `tuple`
    R:int[] # error: is not a type # help: `[]int`
    S:5 # error: is not a type
    T:-int # error: is not a type
    U:type{_(:int):int} # error: expected
int := struct<persistable>{} # error: built-in type's name
char8 := enum<persistable>{A} # error: built-in type's name
tuple := struct<persistable>{} # error: built-in type's name
