# The persistable types of /Verse.org/Colors.

color := struct<persistable>:
    R:float = 0.0
    G:float = 0.0
    B:float = 0.0

color_alpha := struct<persistable>:
    Color:color = color{}
    A:float = 0.0
