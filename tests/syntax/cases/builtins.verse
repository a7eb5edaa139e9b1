# declares: places
places := struct<persistable>:
    Flat:vector2 = vector2{Y := 1.0} # is: vector2 = vector2{Y := 1.0}
    Cell:vector2i = vector2i{X := 1} # is: vector2i = vector2i{X := 1}
    First:vector3 = vector3{Z := 1.0} # is: vector3 = vector3{Z := 1.0}
    Second:(/Verse.org/SpatialMath:)vector3 # is: (/Verse.org/SpatialMath:)vector3
    Tint:color_alpha = color_alpha{Color := color{G := 1.0}, A := 0.5} # is: color_alpha = color_alpha{Color := color{G := 1.0}, A := 0.5}
