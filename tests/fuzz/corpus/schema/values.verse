using { /Verse.org/Colors }
mood := enum<persistable><open>{Calm, Wild}
ids := [tuple(mood, char)]?string
Farm := module:
  Start:int = -0x10 * 2 + 1
  cow := struct<persistable>{Tint:color = color{R := 1.5e1}, Age:int}
Bess:Farm.cow = Farm.cow{Age := Farm.Start}
save := class<final><persistable>:
  Ids:ids = map{(mood.Calm, 'k') => option{"a{Bess.Age}{0u00E9}\n"}}
  Rows:[][]float = array:
    Inf, Bess.Tint.G
    array{1.0} + (2.0, NaN)
  Next:?save = false
var Saves:weak_map(player, save) = map{}
