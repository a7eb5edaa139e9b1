# A field of every kind of type. The frozen records hold these, so never change them.

element := enum<persistable>{Fire, Water, Earth}

point := struct<persistable>:
    Tag:char
    X:float

link := class<final><persistable>:
    Label:string
    Next:?link = false

kinds := class<final><persistable>:
    Flag:logic
    Number:int
    Letter:char
    Ratio:float
    Glyph:char32
    Text:string
    Element:element
    Point:point
    Place:vector3
    Pair:tuple(logic, int)
    Present:?int
    Absent:?float
    Chain:link
    Numbers:[]int
    Floats:[]float
    Glyphs:[]char32
    Elements:[]element
    Points:[]point
    Stock:[string]int
    Cells:[tuple(int, element)]float

Sample:kinds = kinds:
    Flag := true
    Number := 0x0102030405060708
    Letter := 0oFE
    Ratio := 0.1
    Glyph := 0u1F409
    Text := "caf{0o00}é"
    Element := element.Earth
    Point := point{Tag := 'p', X := -2.5}
    Place := vector3{X := 1.0, Y := 2.0, Z := 3.0}
    Pair := (true, -2)
    Present := option{4294967296}
    Absent := false
    Chain := link{Label := "first", Next := option{link{Label := "last"}}}
    Numbers := array{-9223372036854775808, 9223372036854775807, 1}
    Floats := array{-0.0, 5.0e-324, Inf, NaN}
    Glyphs := array{0u00E9, 0u10FFFF}
    Elements := array{element.Water, element.Fire, element.Earth}
    Points := array{point{Tag := 'a', X := 1.5}, point{Tag := 'b', X := 1.0e300}}
    Stock := map{"rope" => 3, "a lamp with a long name" => 70000}
    Cells := map{(-1, element.Water) => 0.25, (1, element.Earth) => 8.0}
