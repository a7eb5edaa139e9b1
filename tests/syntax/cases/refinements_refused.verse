digit := type{_X:int where 0 <= _X, _X <= 9}
unused := type{_X:int where _X <> 3}
Limit:int = 5
Row:[]int = array{1, 10}
dial := class<final><persistable>:
    A:digit = 10 # error: 10 is outside its type's range, which is 0 to 9
    B:digit = -1 # error: -1 is outside its type's range
    C:[]digit = Row # error: 10 is outside its type's range
    D:type{_X:float where _X > 0.0} = 0.0 # error: which is above 0.0
    E:type{_X:float where _X <= Inf} = NaN # error: NaN is outside its type's range, which is Inf or less
    F:type{_X:float where 0.0 <= _X, _X < 1.0} = 1.0 # error: which is at least 0.0 and below 1.0
    G:type{_X:int where _X > 4} = "a" # error: expected type{_X:int where 5 <= _X} # help: such as `5`
    H:type{_X:int where 4 < _X, _X < 5} # error: no int is within these bounds
    I:type{_X:int where _X > 9223372036854775807} # error: no int is within these bounds
    J:type{_X:float where 0.0 < _X, _X < 5.0e-324} # error: no float is within these bounds
    K:type{_X:float where _X > Inf} # error: no float is within these bounds
    L:type{_X:float where _X <= NaN} # error: `NaN` cannot be a bound
    M:type{_X:int where _X < Limit} # error: `Limit` cannot be a bound # help: as a literal
    N:type{_X:float where _X < 1} # error: expected float # help: write `1.0`
    O:type{_X:int where _X < 1.5} # error: expected int
    P:type{_X:int where _X = 1} # error: `_X = 1` is not a bound
    Q:type{_X:int where _X <> 1} # error: is not a bound
    R:type{_X:int where 0 <= _X <= 9} # error: is not a bound # help: `0 <= _X, _X < 10`
    S:type{_X:int where Y < 9} # error: is not a bound
    T:type{_X:int where _X} # error: is not a bound
    U:type{_X:string where _X < 9} # error: `string` cannot have bounds
    V:type{_X:uint8 where _X < 9} # error: `uint8` cannot have bounds
    W:type{_X:int} # error: expected `where` # help: a number with bounds is written like
    Joined:type{_X:int where 0 <= _X and _X < 5} # error: not `and` # help: `type{_X:int where 0 <= _X, _X < 10}`
    X:type{_X:int where} # error: expected a type or value
    Y:int = type{_X:int where _X > 0} # error: expected int
    Z:persistent_key # error: is not persistable
    Empty:int = {} # error: expected int, not `{}`
var Typo:weak_map(persistant_key, int) = map{} # error: only a weak_map whose key is
