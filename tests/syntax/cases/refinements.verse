# declares: dial Dials Counts
digit := type{_X:int where 0 <= _X, _X <= 9}
Five:digit = 5
Row:[]int = array{1, 9}
dial := class<final><persistable>:
    A:digit = 9 # is: type{_X:int where 0 <= _X, _X <= 9} = 9
    B:type{N:int where N > 0, 10 > N} = Five # is: type{_X:int where 1 <= _X, _X <= 9} = 5
    C:type{ _X : int where _X>=-3 }=-3 # is: type{_X:int where -3 <= _X} = -3
    D:type{_X:int where _X < 9, _X < 5, _X <= 7} # is: type{_X:int where _X <= 4}
    E:type{_X:int where -9223372036854775808 <= _X} # is: type{_X:int where -9223372036854775808 <= _X}
    F:type{_X:float where -0.0 <= _X, _X <= 1.0} = 1.0 # is: type{_X:float where 0.0 <= _X, _X <= 1.0} = 1.0
    G:type{_X:float where -Inf < _X, Inf > _X} # is: type{_X:float where -Inf < _X, _X < Inf}
    H:type{_X:float where _X >= 0.0, _X > 0.0} = 5.0e-324 # is: type{_X:float where 0.0 < _X} = 5.0e-324
    I:[]digit = Row # is: []type{_X:int where 0 <= _X, _X <= 9} = array{1, 9}
    J:[type{_X:int where _X > 0}]?type{_X:int where _X < 0} # is: [type{_X:int where 1 <= _X}]?type{_X:int where _X <= -1}
    K:type{_X:digit where _X > 4} = 5 # is: type{_X:int where 5 <= _X, _X <= 9} = 5
    L:int = Five * 10 # is: int = 50
    M:type{_X:int where # is: type{_X:int where 1 <= _X, _X <= 1} = 1
        1 <= _X
        _X <= 1} = 1
    N:void # is: void
    O:void = false # is: void = ()
    P:void = {} # is: void = ()
    Q:[]void = array{1, "two", ()} # is: []void = array{(), (), ()}
    R:[int]void = map{1 => ()} # is: [int]void = map{1 => ()}
var Dials:weak_map(persistent_key, dial) = map{} # is: root dial
var Counts:weak_map(player, type{_X:int where _X >= 0}) = map{} # is: root type{_X:int where 0 <= _X}
