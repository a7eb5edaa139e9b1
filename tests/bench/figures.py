"""The figures of one run: their names, and how a report writes them."""
from collections.abc import Sequence
from pathlib import Path

WORKLOADS = ("S", "M", "L")
ACTIONS = ("save", "load")

# The peers load into an arena, and give values that the game owns and may change.
PEERS = {
    "capnproto": "Cap'n Proto",
    "cereal": "cereal",
    "flatbuffers": "FlatBuffers, copied",
    "protobuf": "protobuf C++",
    "protobuf-c": "protobuf-c",
}
FLOOR = "floor"
IN_PLACE = "flatbuffers-in-place"
IN_CPP = "Savelore-C++"
WITH_MALLOC = "cereal-malloc"
CODECS = {
    "Savelore": "Savelore",
    FLOOR: "Hand-written C, the floor",
    **PEERS,
    IN_PLACE: "FlatBuffers, in place",
    IN_CPP: "Savelore, C++ API",
    WITH_MALLOC: "cereal, with malloc",
    "memcpy": "memcpy",
}

# The value of each workload, codec and quantity.
Figures = dict[tuple[str, str, str], float]


def read_figures(path: Path) -> Figures:
    lines = (line.split("\t") for line in path.read_text().splitlines())
    return {(workload, codec, name): float(value) for workload, codec, name, value in lines}


def scaled(value: float, units: Sequence[tuple[str, float]]) -> str:
    """In the largest unit that leaves it at 1 or more, with three digits."""
    unit, size = next((pair for pair in units if value >= pair[1]), units[-1])
    return f"{float(f'{value / size:.3g}'):g} {unit}"


def duration(seconds: float) -> str:
    return scaled(seconds, (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)))


def amount(size: float) -> str:
    return scaled(size, (("MB", 1e6), ("KB", 1e3), ("B", 1)))


def times(ratio: float) -> str:
    return f"{ratio:.2f}×" if ratio < 5 else f"{ratio:.1f}×"


def table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join("| " + " | ".join(row) + " |" for row in [heads, ["---"] * len(heads), *rows])
