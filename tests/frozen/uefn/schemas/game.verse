using { /Verse.org/Colors }

FullTurn:float = 2.0 * PiFloat

trim := struct<persistable>:
    Paint:color = NamedColors.White

car := class<final><persistable>:
    Trim:trim = trim{}
    Stripe:color = MakeColorFromHex("FF8800")
    Heading:float = FullTurn / 4.0

var Cars:weak_map(player, car) = map{}
