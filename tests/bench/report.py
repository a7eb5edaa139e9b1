"""Puts the figures of one run into the performance page, and draws its chart.

    report.py FIGURES DOCS_DIR

The page has each table between the comments `<!-- figures: NAME -->` and `<!-- end -->`.
"""
import math
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

WORKLOADS = ("S", "M", "L")
PEERS = {
    "capnproto": "Cap'n Proto",
    "cereal": "cereal",
    "flatbuffers": "FlatBuffers, object API",
    "protobuf": "protobuf C++, arena",
    "protobuf-c": "protobuf-c",
}
IN_PLACE = "flatbuffers-in-place"
IN_CPP = "Savelore-C++"
OURS = {"Savelore": "Savelore", IN_CPP: "Savelore, C++ API"}
CODECS = {**OURS, **PEERS, IN_PLACE: "FlatBuffers, in place", "memcpy": "memcpy"}
TILES = {
    "tiles": "4.2 million `uint16`",
    "cells": "1 million structs of a `uint16` and two `uint8`",
    "positions": "262,144 structs of three `float32`",
    "sized": "The world: all three",
    "wide": "The world in `int` and `float`",
    "padded": "The million structs, with padding",
}
PACKAGES = (
    "libcapnp-dev",
    "libcereal-dev",
    "libflatbuffers-dev",
    "libprotobuf-dev",
    "libprotobuf-c-dev",
)

# Ten times the data counts as linear up to this many times the cost, since it outgrows a cache.
LINEAR = 20

# The value of each workload, codec and quantity.
Figures = dict[tuple[str, str, str], float]


def scaled(value, units):
    """In the largest unit that leaves it at 1 or more, with three digits."""
    unit, size = next((pair for pair in units if value >= pair[1]), units[-1])
    return f"{float(f'{value / size:.3g}'):g} {unit}"


def duration(seconds):
    return scaled(seconds, (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)))


def amount(size):
    return scaled(size, (("MB", 1e6), ("KB", 1e3), ("B", 1)))


def times(ratio):
    return f"{ratio:.2f}×" if ratio < 5 else f"{ratio:.1f}×"


def table(heads, rows):
    return "\n".join("| " + " | ".join(row) + " |" for row in [heads, ["---"] * len(heads), *rows])


def speed_targets(figures):
    """Like the other targets, yields what was measured, its goal, the result and if it is met."""

    def race(what, factor, workload, action, peers, ours="Savelore"):
        theirs, peer = min((figures[workload, name, action], name) for name in peers)
        seconds = figures[workload, ours, action]
        result = f"{times(theirs / seconds)} as fast"
        result += f" as {PEERS[peer]}" if len(peers) > 1 else ""
        result += f", in {duration(seconds)}" if ours not in CODECS else ""
        return what, f"{factor}×" if factor > 1 else "faster", result, theirs / seconds >= factor

    for action, factors in ("load", (3, 4, 3)), ("save", (1.1, 1.1, 1.1)):
        for workload, factor in zip(WORKLOADS, factors):
            what = f"{action.title()} {workload}, against the fastest peer"
            yield race(what, factor, workload, action, PEERS)
    for action in "save", "load":
        yield race(f"{action.title()} M in C++, against cereal", 1, "M", action, ["cereal"], IN_CPP)
    for workload in "M", "L":
        what = f"Load {workload}, against FlatBuffers in place"
        yield race(what, 1, workload, "load", [IN_PLACE])
    for workload in "M", "L":
        for article, age in ("an", "older"), ("a", "newer"):
            what = f"Load {workload} from {article} {age} release, against protobuf C++"
            yield race(what, 1, workload, "load", ["protobuf"], age)
    for action in "save", "load":
        what = f"{action.title()} M as JSON, against protobuf's JSON"
        yield race(what, 1, "M", action, ["protobuf-JSON"], "Savelore-JSON")


def ratios(figures, first, second, codec, quantities):
    """The largest ratio of the first workload's figures to the second's, and a list of them all."""
    each = {
        label: figures[first, codec, quantity] / figures[second, codec, quantity]
        for label, quantity in quantities.items()
    }
    return max(each.values()), ", ".join(f"{label} {times(each[label])}" for label in each)


def growth_targets(figures):
    peak = figures["1xL", "growth", "peak"] / figures["1xL", "growth", "bytes"]
    yield "Memory that loading L allocates", "under 2.5× the record", times(peak), peak < 2.5
    count = sum(value for key, value in figures.items() if key[2] == "allocations")
    yield "Allocations in a save to a reused buffer", "none", f"{count:.0f}", count == 0
    costs = {"save": "save", "load": "load", "memory": "peak"}
    for workload, name in ("M", "M"), ("L", "L"), ("colliding", "10,000 colliding keys"):
        most, result = ratios(figures, f"10x{workload}", f"1x{workload}", "growth", costs)
        yield f"Ten times {name}", "linear", result, most < LINEAR
    most, result = ratios(figures, "10xcolliding", "10xkeys", "growth", costs)
    yield "100,000 colliding keys, against ordinary ones", "under 1.5×", result, most < 1.5


def build_targets(figures):
    def race(what, target, factor, workload, action, peer):
        ours, theirs = figures[workload, "Savelore", action], figures[workload, peer, action]
        return what, target, f"{duration(ours)} against {duration(theirs)}", ours * factor < theirs

    for peer in "protoc-c", "flatc":
        what = f"`generate` on 1,000 types, against `{peer}`"
        yield race(what, "faster", 1, "1000types", "generate", peer)
    costs = {"time": "generate", "output": "bytes"}
    most, result = ratios(figures, "10000types", "1000types", "Savelore", costs)
    yield "`generate` on ten times as many", "linear", result, most < LINEAR
    what = "Compiling 100 types, against protobuf C++"
    yield race(what, "a fifth of the time", 5, "100types", "compile", "protobuf")
    size = figures["M", "Savelore", "linked"]
    yield "The runtime and M's code, linked", "under 35 KB", amount(size), size < 35000


def tile_targets(figures: Figures) -> Iterator[tuple[str, str, str, bool]]:
    ratio = figures["sized", "Savelore", "bytes"] / figures["sized", "Savelore", "native"]
    what = "The tile world's record, against its numbers in C"
    yield what, "under 1.05×", f"{ratio:.3f}×", ratio < 1.05


def tiles_table(figures: Figures) -> str:
    def timed(workload: str, codec: str, action: str) -> str:
        seconds = figures[workload, codec, action]
        return f"{duration(seconds)}, {times(seconds / figures[workload, 'checked-copy', action])}"

    rows = [
        [name]
        + [amount(figures[workload, "Savelore", size]) for size in ("native", "bytes")]
        + [duration(figures[workload, "checked-copy", "save"])]
        + [timed(workload, "Savelore", action) for action in ("save", "load")]
        + [timed(workload, "older", "load")]
        for workload, name in TILES.items()
    ]
    heads = ["In C", "Record", "Copy and checksum", "Save", "Load", "Load from an older release"]
    return table(["1,024 chunks that hold", *heads], rows)


def targets_table(figures):
    parts = speed_targets, growth_targets, tile_targets, build_targets
    rows = [row for part in parts for row in part(figures)]
    heads = ["What", "Target", "Measured", "Met"]
    return table(heads, [[*cells, "yes" if met else "**no**"] for *cells, met in rows])


def size_table(figures):
    kinds = {"Code": "code", "Data and relocations": "data", "Unwind tables": "unwind"}
    rows = [
        [name, *(amount(figures["M", name, kind]) for kind in kinds.values())]
        for name in ("Savelore", "protobuf-c")
    ]
    return table(["Linked for M", *kinds], rows)


def times_table(figures):
    def cell(workload, codec):
        keys = [(workload, codec, action) for action in ("save", "load")]
        return " / ".join(duration(figures[key]) if key in figures else "–" for key in keys)

    rows = [
        [name]
        + [cell(workload, codec) for workload in WORKLOADS]
        + [amount(figures[workload, codec, "bytes"]) for workload in WORKLOADS[:2]]
        for codec, name in CODECS.items()
    ]
    return table(["Save / load", *WORKLOADS, "Size of S", "Size of M"], rows)


def machine_table():
    def output(*command):
        return subprocess.check_output(command, text=True, env=os.environ | {"LC_ALL": "C"})

    cpu = dict(re.findall(r"^\s*([^:\n]+):\s+(.*)", output("lscpu"), re.M))
    processor = f"{cpu['Model name']}, {cpu['Architecture']}, {cpu['CPU(s)']} cores"
    processor += f", family {cpu['CPU family']}" if "CPU family" in cpu else ""
    processor += ", in a virtual machine" if "Hypervisor vendor" in cpu else ""
    form = "--showformat=${Package} ${source:Upstream-Version}\n"
    versions = re.sub(r"\+.*", "", output("dpkg-query", "--show", form, *PACKAGES))
    rows = [
        ["Processor", processor],
        ["Compiler", output("gcc", "--version").splitlines()[0] + ", `-O2`"],
        ["Peers", ", ".join(versions.splitlines())],
    ]
    return table(["Measured with", ""], rows)


def panel(figures, workload, action, left, top):
    """One workload's bars, with the longest as wide as the panel."""
    seconds = [figures.get((workload, codec, action), 0) for codec in CODECS]
    yield f'<text x="{left}" y="{top}" font-weight="bold">{action.title()} {workload}</text>'
    for row, (codec, value) in enumerate(zip(CODECS, seconds), 1):
        if value:
            width, y = math.ceil(150 * value / max(seconds)), top + 20 * row
            colour = "#d9480f" if codec in OURS else "#868e96"
            yield f'<rect x="{left}" y="{y - 12}" width="{width}" height="15" fill="{colour}"/>'
            yield f'<text x="{left + width + 5}" y="{y}">{duration(value)}</text>'


def chart(figures):
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" width="850" height="450" '
        'font-family="sans-serif" font-size="12" fill="#212529">',
        "<title>Time to save and to load one record; shorter is faster</title>",
        '<rect width="850" height="450" fill="white"/>',
    ]
    for top, action in (25, "save"), (250, "load"):
        for row, name in enumerate(CODECS.values(), 1):
            parts.append(f'<text x="165" y="{top + 20 * row}" text-anchor="end">{name}</text>')
        for column, workload in enumerate(WORKLOADS):
            parts += panel(figures, workload, action, 175 + 225 * column, top)
    return "\n".join(parts) + "\n</svg>\n"


def main(figures_file, docs):
    lines = (line.split("\t") for line in Path(figures_file).read_text().splitlines())
    figures = {tuple(fields[:3]): float(fields[3]) for fields in lines}
    tables = {
        "machine": machine_table(),
        "size": size_table(figures),
        "times": times_table(figures),
        "tiles": tiles_table(figures),
        "targets": targets_table(figures),
    }
    page = Path(docs, "performance.md")
    text = re.sub(
        r"(<!-- figures: (\w+) -->\n).*?(<!-- end -->)",
        lambda match: f"{match[1]}\n{tables[match[2]]}\n\n{match[3]}",
        page.read_text(encoding="utf-8"),
        flags=re.S,
    )
    page.write_text(text, encoding="utf-8")
    Path(docs, "performance.svg").write_text(chart(figures), encoding="utf-8")
    print(tables["times"], tables["tiles"], tables["targets"], f"Rewrote {page}", sep="\n\n")


main(*sys.argv[1:])
