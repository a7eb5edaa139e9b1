# declares: braces own_line dotted hollow bare commas mixed values
braces := class<final><persistable>{A:int = 1, B:int = 2; C:int = 3} # is: class braces A B C
own_line := struct<persistable> # is: struct own_line A B
{
    A:int = 1;
    B:int = 2,
}
dotted := struct<persistable>. A:int = 1 # is: struct dotted A
hollow := class<final><persistable>: # is: class hollow
bare := class<final><persistable>(){} # is: class bare
commas := enum<persistable>: # is: enum commas A B C D
    A, B,
    C; D
mixed := enum<persistable>{A # is: enum mixed A B
    B}
values := class<final><persistable>:
    Indented:[]int = array: # is: []int = array{1, 2}
        1
        2
    Dotted:?int = option. 4 # is: ?int = option{4}
    Semicolons:[]int = array{1; 2} # is: []int = array{1, 2}
    Carried:[]int = array{1, 2, # is: []int = array{1, 2, 3}
        3}
    Rows:[]tuple(int, int) = array: # is: []tuple(int, int) = array{(1, 2), (3, 4)}
        1, 2
        3, 4
    Grid:[][]int = array{ # is: [][]int = array{array{1, 2}, array{3, 4, 5}}
        1, 2
        3, 4, 5
    }
    OneRow:[]tuple(int, int) = array: # is: []tuple(int, int) = array{(1, 2)}
        1, 2
    BracedRow:[]tuple(int, string) = array{ # is: []tuple(int, string) = array{(7, "a")}
        Seven, "a"
    }
    RowOfInts:[]int = array: # is: []int = array{1, 2}
        1, 2
    RowOfPairs:[]tuple(int, int) = array: # is: []tuple(int, int) = array{(1, 2), (8, 9)}
        (1, 2), Couple
    PairOfPairs:[]tuple([]int, []int) = array: # is: []tuple([]int, []int) = array{(array{1, 2}, array{8, 9})}
        (1, 2), Couple
    GridRow:[][]int = array: # is: [][]int = array{array{1, 2}}
        1, 2
    RowOfEntries:[int]int = map: # is: [int]int = map{1 => 2, 3 => 4}
        1 => 2, 3 => 4
    OneEntry:[int]tuple(int, int) = map: # is: [int]tuple(int, int) = map{1 => (2, 3)}
        1 => 2, 3
    WideEntries:[tuple(int, int)][]int = map: # is: [tuple(int, int)][]int = map{(1, 2) => array{3, 4}, (5, 6) => array{}}
        1, 2 => 3, 4
        5, 6 => array{}
    RowInEntry:[int][]tuple(int, int) = map: # is: [int][]tuple(int, int) = map{1 => array{(2, 3)}}
        1 => array:
            2, 3
    Negatives:[]int = array: # is: []int = array{1, -2}
        1
        -2
    Table:[string]int = map: # is: [string]int = map{"a" => 1, "b" => 2}
        "a" => 1
        "b" => 2
    Deep:[int][]int = map: # is: [int][]int = map{1 => array{2, 3}, 4 => array{}}
        1 => array:
            2
            3
        4 => array{}
    Object:braces = braces: # is: braces = braces{A := 5, B := 6, C := 7}
        A := 5, B := 6
        C := 7
    NextLine:braces = braces # is: braces = braces{A := 5}
    {
        A := 5
    }
    Objects:[]dotted = array: # is: []dotted = array{dotted{A := 2}, dotted{A := 3}}
        dotted:
            A := 2
        dotted. A := 3
    Below:int = # is: int = 3
        1 +
        2
    Pair:tuple(int, int) = # is: tuple(int, int) = (1, 2)
        1, 2
    Empty:[]int = array: # is: []int = array{}
    Last:int = 9 # is: int = 9
Seven:int = 7
Couple:tuple(int, int) = (8, 9)
