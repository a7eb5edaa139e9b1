# declares: cell maps
cell := struct<persistable>{X:int = 0, Y:int = 0}
maps := class<final><persistable>:
    Order:[int]int = map{2 => 0, 1 => 0} # is: [int]int = map{2 => 0, 1 => 0}
    Again:[string]int = map{"a" => 1, "b" => 2, "a" => 3} # is: [string]int = map{"a" => 3, "b" => 2}
    Same:[cell]int = map{cell{} => 1, cell{X := 0} => 2} # is: [cell]int = map{cell{} => 2}
    Apart:[cell]int = map{cell{X := 1} => 1, cell{Y := 1} => 2} # is: [cell]int = map{cell{X := 1} => 1, cell{Y := 1} => 2}
    Unset:[float]int = map{NaN => 1, 0.0 / 0.0 => 2} # is: [float]int = map{NaN => 2}
    Splits:[[]string]int = map{("a", "b") => 1, ("ab", "") => 2} # is: [[]string]int = map{array{"a", "b"} => 1, array{"ab", ""} => 2}
