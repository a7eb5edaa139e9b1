colonless := class<final><persistable> # error: not the end of the line
    A:int = 0
equals = class<final><persistable>: # error: cannot read this persistable declaration
    A:int = 0
keyword := clas<final><persistable>: # error: cannot read this persistable declaration
    A:int = 0
bracket := class<final><persistable: # error: expected `>`
    A:int = 0
trailing := struct<persistable>{} extra # error: not `extra`
Outer():void =
    local := struct<persistable>{} # error: inside code that is stepped over
user := struct<persistable>:
    A:colonless
    B:equals
    C:keyword
    D:bracket
    E:local
(a + b:)qualified := struct<persistable>{} # error: cannot read this declaration
