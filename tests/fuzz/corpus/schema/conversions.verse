using { /Savelore }
digit := type{_X:int where 0 <= _X, _X < 10}
item := union<persistable><open>{Empty:void, Coins:uint16, Pair:tuple(item, float32)}
Row:[]int = array{1, 9}
t := class<final><persistable>:
    A:[item]bytes = map{item.Pair(item.Coins(1), 0.1) => bytes{0xFF}, item.Empty => bytes{}}
    B:[]digit = Row
    C:(/Savelore:)uint64 = 18446744073709551615
    D:type{_X:float where -Inf < _X, 1.0 >= _X} = 0.5
    @from(C - 1) E:int8 = 0
    @moved(D) F:type{_X:int where _X <= 1}
var Saves:weak_map(persistent_key, t) = map{}
