# declares: cell A.cell A.B.deep C.cell C.int user D.user A.Saves
using { A.B }
cell := struct<persistable>{}
A := module:
    Start:int = 4
    cell := struct<persistable>{}
    B := module:
        deep := struct<persistable>:
            Near:?cell = false # is: ?A.cell = false
            Count:int = Start # is: int = 4
    var Saves:weak_map(player, cell) = map{} # is: root A.cell
C := module
{
    cell := enum<persistable>{On}
    int := struct<persistable>{}
}
D := module:
    using { /ann@example.com/game/A/B }
    user := struct<persistable>:
        Deep:deep # is: A.B.deep
user := struct<persistable>:
    Own:cell # is: cell
    Dotted:C.cell = C.cell.On # is: C.cell = C.cell.On
    Opened:deep = deep{Count := A.Start} # is: A.B.deep = A.B.deep{Count := 4}
    Path:(/ann@example.com/game/A:)cell # is: A.cell
    Local:(C:)cell # is: C.cell
    Top:(/ann@example.com/game:)cell # is: cell
