"""The scalar types: which are wider than which, what a game stores in each, and the way back.

A value is a number or "NaN". That of a string or of bytes is "x" and then its bytes in hex.
"""
import random
import struct

Scalar = int | float | str

RANGES = {
    **{f"int{bits}": (-2 ** (bits - 1), 2 ** (bits - 1) - 1) for bits in (8, 16, 32)},
    **{f"uint{bits}": (0, 2 ** bits - 1) for bits in (8, 16, 32, 64)},
    "int": (-2 ** 63, 2 ** 63 - 1),
}
REALS = ("float", "float32")
SCALARS = (*RANGES, *REALS, "string", "bytes")
LARGEST_FLOAT32 = float.fromhex("0x1.FFFFFEp127")


def wider_than(old: str) -> list[str]:
    """The types that @moved can take a scalar to."""
    if old not in RANGES:
        return {"float32": ["float"], "string": ["bytes"]}.get(old, [])
    least, most = RANGES[old]
    whole = [name for name, (low, high) in RANGES.items()
             if name != old and low <= least and most <= high]
    return whole + ["float"] + ["float32"] * (most < 2 ** 16)


def nearest_float32(real: float) -> float:
    clamped = max(-LARGEST_FLOAT32, min(real, LARGEST_FLOAT32))
    return struct.unpack("f", struct.pack("f", clamped))[0]


def narrow_scalar(old: str, value: Scalar, default: Scalar) -> Scalar:
    """What a field of the type `old`, with that default, gets for a value of a wider type."""
    if old in RANGES:
        least, most = RANGES[old]
        return default if value == "NaN" else max(least, min(round(value), most))
    return nearest_float32(value) if old == "float32" and value != "NaN" else value


def random_scalar(dice: random.Random, type_: str, may_be_huge: bool) -> Scalar:
    """Half are small, and the others are at or past the end of some type's range. Unless they
    `may_be_huge`, they stay where the arithmetic of migrations is exact."""
    if type_ in ("string", "bytes"):
        return "x" + dice.randbytes(dice.randrange(8)).hex()
    ends = [end for pair in RANGES.values() for end in pair if abs(end) < 2 ** 32]
    whole = dice.choice([dice.randrange(100), dice.choice(ends) + dice.randint(-1, 1)])
    if type_ in RANGES:
        least, most = RANGES[type_]
        return most if may_be_huge and dice.random() < 0.3 else max(least, min(whole, most))
    if dice.random() < 0.1:
        return "NaN"
    real = whole + dice.choice([0.25, 0.5, 0.7])
    if may_be_huge and dice.random() < 0.3:
        real = dice.choice([1e300, -1e300, 2.0 ** 64, 1e-40, 1e-300])
    return nearest_float32(real) if type_ == "float32" else real


def spell_scalar(type_: str, value: Scalar) -> str:
    if type_ == "string":
        return '"' + bytes.fromhex(value[1:]).decode() + '"'
    if type_ == "bytes":
        return "bytes{" + ", ".join(map(str, bytes.fromhex(value[1:]))) + "}"
    return str(float(value) if type_ in REALS else value)
