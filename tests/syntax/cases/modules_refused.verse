using { A }
using { B }
using { /Verse.org/SpatialMath }
using { /UnrealEngine.com/Temporary/SpatialMath }
A := module{cell := struct<persistable>{}}
B := module{cell := struct<persistable>{}}
C := module{coin := struct<persistable>{}}
user := struct<persistable>:
    Cell:cell # error: two opened modules have a cell # help: `A.cell` or `B.cell`
    Home:vector3 # error: two opened modules have a vector3 # help: (/Verse.org/SpatialMath:)vector3
    Coin:coin # error: unknown type # help: `C.coin`
    Slip:C.coim # error: unknown type `C.coim` # help: `coin`
    Module:C # error: C is a module
    Foreign:(/Fortnite.com/Devices:)cell # error: unknown type
