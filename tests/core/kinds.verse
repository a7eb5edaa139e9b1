# Every kind of type, for the runtime's own tests.

mood := enum<persistable><open>{Calm, Rowdy}
side := enum<persistable>{Left, Right}

cell := struct<persistable>:
    X:int = 0
    Y:int = 0

tag := struct<persistable>:
    Text:string = "new"
    Side:side = side.Right

pet := class<final><persistable>:
    Version:int = 2
    Name:string = "Biscuit"
    Mood:mood = mood.Rowdy

everything := class<final><persistable>:
    Int:int = -7
    Float:float = 0.1
    Logic:logic = true
    Char:char = 'k'
    Char32:char32 = 'é'
    String:string = "text"
    Side:side = side.Right
    Cell:cell = cell{Y := 4}
    Pair:tuple(int, string) = (1, "one")
    Nothing:tuple() = ()
    MaybeInt:?int = option{5}
    MaybeText:?string = false
    MaybePet:?pet = option{pet{Name := "Moss"}}
    Ints:[]int = array{1, 2, 3}
    Logics:[]logic = array{true, false}
    Texts:[]string = array{"a", "", "a string that is longer than thirty-two bytes"}
    Tags:[]tag = array{tag{}}
    Pets:[]pet = array{pet{}, pet{Mood := mood.Calm}}
    Scores:[string]int = map{"a" => 1, "b" => 2}
    Names:[int]string = map{1 => "", 2 => "", 3 => "", 4 => "", 5 => "", 6 => "", 7 => "", 8 => "", 9 => "nine"}
    Stable:[cell]pet = map{cell{} => pet{}}
    Weights:[float]logic = map{}
    Paths:[tuple([]int, ?side, [int]int)]int = map{}

bare := class<final><persistable>:
    Number:int
    Text:string
    Tag:tag
    Pets:[]pet

note := class<final><persistable>:
    Title:string = ""
    Body:tag = tag{Text := ""}

rack := class<final><persistable>:
    Ints:[]int = array{}
    Corners:tuple(cell, cell) = (cell{}, cell{})
    Last:?int = false

bag := class<final><persistable>:
    Inner:[]bag = array{}

crate := class<final><persistable>:
    Inner:[int]crate = map{}

chain := class<final><persistable>:
    Next:?chain = false

nest := class<final><persistable>:
    Next:?nest = false
    Corners:tuple(cell, cell) = (cell{}, cell{})

ancient := class<final><persistable>:
    Version:int

marks := class<final><persistable>:
    Marks:[]tuple() = array{}
    Grid:[][][]int = array{}

Kilobyte:string = Line + Line + Line + Line + Line + Line + Line + Line
Line:string = Word + Word + Word + Word + Word + Word + Word + Word
Word:string = "0123456789abcdef"

page := class<final><persistable>:
    Text:string = Kilobyte + Kilobyte + Kilobyte + Kilobyte

book := class<final><persistable>:
    Pages:[]page = array{}

row := struct<persistable>:
    Cells:tuple(cell, cell, cell, cell, cell, cell, cell, cell)

# 128 bytes in memory, and one in a record.
roomy := ?tuple(string, int, int, int, int, int, int, int, int, int, int, int, int, int)

shelf := class<final><persistable>:
    Spares:[]?shelf = array{}
    Boards:tuple(roomy, roomy, roomy, roomy) = (false, false, false, false)

sparse := class<final><persistable>:
    Rows:[]roomy = array{}
    Big:tuple(row, row, row, row, row)

# Its program does not fit on the stack.
lamps := struct<persistable>{Lit:tuple(logic, logic, logic, logic, logic, logic, logic, logic)}
panel := class<final><persistable>:
    A:lamps = Dark
    B:lamps = Dark
    C:lamps = Dark
    D:lamps = Dark
    E:lamps = Dark
    F:lamps = Dark
    G:lamps = Dark
    H:lamps = Dark
    I:lamps = Dark
    J:lamps = Dark
    K:lamps = Dark
    L:lamps = Dark
    M:lamps = Dark
    N:lamps = Dark
    O:lamps = Dark
    P:lamps = Dark
Dark:lamps = lamps{Lit := (false, false, false, false, false, false, false, false)}

hall := class<final><persistable>:
    Walls:[]wall = array{}

wall := class<final><persistable>:
    Panels:[]panel = array{}

var Counters:weak_map(player, [string]int) = map{}
var Notes:weak_map(player, note) = map{}
