lists := class<final><persistable>:
    Ragged:[]int = array:
        1, 2 # error: expected int, not `1, 2` # help: is a tuple
        3
    Entries:[int]int = map:
        1 => 2, 3 => 4 # error: expected one `key => value` # help: is a tuple
        5 => 6
    NoKey:[int]int = map{1} # error: expected one `key => value`
    Two:?int = option{1; 2} # error: expected ?int
    BadMember:[]tuple(int, int) = array:
        1, "a" # error: expected int, but `"a"` is string
    BadItem:[]tuple(int, int) = array:
        (1, 2), 3 # error: expected tuple(int, int), but `3` is int
    WideValue:[int]int = map:
        1 => 2, 3 # error: expected one `key => value`
    OneLine:[int]tuple(int, int) = map{1 => (2, 3), 4} # error: expected one `key => value`
