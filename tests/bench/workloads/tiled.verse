# A world of tiles, in sized types and in wide ones.
using { /UnrealEngine.com/Temporary/SpatialMath }

cell := struct<persistable>{Kind:uint16 = 0, Light:uint8 = 0, Water:uint8 = 0}
padded_cell := struct<persistable>{Light:uint8 = 0, Kind:uint16 = 0, Water:uint8 = 0}
wide_cell := struct<persistable>{Kind:int = 0, Light:int = 0, Water:int = 0}
position := struct<persistable>{X:float32 = 0.0, Y:float32 = 0.0, Z:float32 = 0.0}

# Each trial fills only some of the arrays.
chunk := class<final><persistable>:
    Id:int = 0
    Tiles:[]uint16 = array{}
    Cells:[]cell = array{}
    Positions:[]position = array{}
    PaddedCells:[]padded_cell = array{}
    WideTiles:[]int = array{}
    WideCells:[]wide_cell = array{}
    WidePositions:[]vector3 = array{}

world := class<final><persistable>:
    Chunks:[]chunk = array{}
