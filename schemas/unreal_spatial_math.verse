# The persistable types of /UnrealEngine.com/Temporary/SpatialMath.

vector2 := struct<persistable>:
    X:float = 0.0
    Y:float = 0.0

vector2i := struct<persistable>:
    X:int = 0
    Y:int = 0

vector3 := struct<persistable>:
    X:float = 0.0
    Y:float = 0.0
    Z:float = 0.0
