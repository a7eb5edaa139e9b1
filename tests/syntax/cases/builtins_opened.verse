# declares: places color
using { /Verse.org/SpatialMath }
using { /Verse.org/Colors }
using { /Fortnite.com/Devices }
color := enum<persistable>{Red}
places := struct<persistable>:
    Home:vector3 = vector3{Up := 1.0} # is: (/Verse.org/SpatialMath:)vector3 = (/Verse.org/SpatialMath:)vector3{Up := 1.0}
    Own:color = color.Red # is: color = color.Red
    Theirs:(/Verse.org/Colors:)color = (/Verse.org/Colors:)color{R := 1.0} # is: color = color{R := 1.0}
