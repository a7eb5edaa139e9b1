# The persistable types of /Verse.org/SpatialMath.

vector3 := struct<persistable>:
    Left:float = 0.0
    Up:float = 0.0
    Forward:float = 0.0
