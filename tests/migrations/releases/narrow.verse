# The release before wide.verse.
cell := struct<persistable>{X:int8 = 0}
hero := class<final><persistable>:
    Level:uint8 = 1
    Debt:int16 = 0
    Seed:uint64 = 7
    Heat:float32 = 0.0
    Steps:uint16 = 3
    Icon:string = ""
    Cell:cell = cell{}
    Gold:int = 0
