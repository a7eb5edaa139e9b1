# Names and shapes that are fine in C, and that trouble a generator of C++.
using { /Savelore }

std := enum<persistable><open>{std, new, new_, MAX_HP, MAX_HP_, None}
savelore := struct<persistable>{std:std = std.new_, savelore:int = 1}
serialize := class<final><persistable>{Version:int = 1, serialize:savelore = savelore{}}
cpp := class<final><persistable>{cpp:int = 2, value:?value = false, list:[]list = array{}}
list := struct<persistable>{}
value := struct<persistable>{list:list, Letter:char = '\'', High:char = 0oFF}
handle := class<final><persistable>{Version:int = 1, Text:string = "R\"(\\u0041"}
options := class<final><persistable>{Version:int = 1}

index := union<persistable><open>:
    index:int
    unknown:value
    variant:list
    value:void
    list:[]list
    swap:??logic
    std:string
    cpp:tuple(cpp, tuple(index, []logic))

variant := union<persistable>{Empty:void}
unknown := union<persistable><open>{Empty:void}

# Its first variant is a pointer, and is not the one that ends the value.
wrapper := struct<persistable>{Inner:wrapped = wrapped.End()}
wrapped := union<persistable>{Wrap:wrapper, End:void}

# Three classes in a ring, in which each holds the next in another way.
first := class<final><persistable>{Thirds:[]third = array{}, ByName:[string]second = map{}}
second := class<final><persistable>{First:first = first{}, Pair:tuple(first, ?third) = (first{}, false)}
third := class<final><persistable>{Second:second = second{}}

# Two that hold each other, where a default has the one that C++ defines later.
flock := class<final><persistable>{Birds:[]bird = array{bird{Home := flock{Birds := array{}}}}}
bird := class<final><persistable>{Home:flock = flock{}}

crate := class<final><persistable>{Loot:[]loot = array{loot.Gold(1)}}
loot := union<persistable>{Crate:crate, Gold:int, Pile:[]loot}

next := class<final><persistable>{next:?next = false, next_:int = 1, assert:[]next = array{}}
lone := struct<persistable>{Inner:[]lone}

keys := class<final><persistable>:
    Nested:[[string]?float]int = map{map{"a" => option{NaN}} => 1}
    Listed:[[]logic]bytes = map{array{true} => bytes{1}}
    Plain:[savelore]void = map{}

var deserialize:weak_map(player, serialize) = map{}
var store:weak_map(session, keys) = map{}
