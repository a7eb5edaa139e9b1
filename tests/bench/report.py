"""Puts the figures of one run into the performance page, and draws its chart.

    report.py FIGURES DOCS_DIR

The page has each table between the comments `<!-- figures: NAME -->` and `<!-- end -->`.
"""
import math
import re
import subprocess
import sys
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
CODECS = {"Savelore": "Savelore", **PEERS, IN_PLACE: "FlatBuffers, in place", "memcpy": "memcpy"}
PACKAGES = ("libcapnp-dev", "libcereal-dev", "libflatbuffers-dev", "libprotobuf-dev", "libprotobuf-c-dev")

# Ten times the data counts as linear up to this many times the cost, since it outgrows a cache.
LINEAR = 20


def scaled(value, units):
    """In the largest unit that leaves it at 1 or more, with three digits."""
    unit, size = next((pair for pair in units if value >= pair[1]), units[-1])
    return f"{float(f'{value / size:.3g}'):g} {unit}"


def duration(seconds):
    return scaled(seconds, (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)))


def amount(size):
    return scaled(size, (("MB", 1e6), ("KB", 1e3), ("B", 1)))


def times(ratio):
    return f"{ratio:.2f}×" if ratio < 2 else f"{ratio:.1f}×"


def table(heads, rows):
    return "\n".join("| " + " | ".join(row) + " |" for row in [heads, ["---"] * len(heads), *rows])


def speed_targets(figures):
    def lead(workload, peers, action, ours="Savelore"):
        peer = min(peers, key=lambda name: figures[workload, name, action])
        ratio = figures[workload, peer, action] / figures[workload, ours, action]
        return ratio, f"{times(ratio)} as fast" + (f" as {PEERS[peer]}" if len(peers) > 1 else "")

    for action, factors in ("load", (3, 4, 3)), ("save", (1.1, 1.1, 1.1)):
        for workload, factor in zip(WORKLOADS, factors):
            ratio, text = lead(workload, PEERS, action)
            yield f"{action.title()} {workload}, against the fastest peer", f"{factor}×", text, ratio >= factor
    for workload in "M", "L":
        ratio, text = lead(workload, [IN_PLACE], "load")
        yield f"Load {workload}, against FlatBuffers in place", "faster", text, ratio > 1
    for workload in "M", "L":
        for age, article in ("older", "an"), ("newer", "a"):
            ratio, text = lead(workload, ["protobuf"], "load", age)
            yield f"Load {workload} from {article} {age} release, against protobuf C++", "faster", f"{text}: {duration(figures[workload, age, 'load'])}", ratio > 1
    for action in "save", "load":
        ratio, text = lead("M", ["protobuf-JSON"], action, "Savelore-JSON")
        yield f"{action.title()} M as JSON, against protobuf's JSON", "faster", f"{text}: {duration(figures['M', 'Savelore-JSON', action])}", ratio > 1


def growth_targets(figures):
    def compare(first, second):
        ratios = [figures[first, "growth", what] / figures[second, "growth", what] for what in ("save", "load", "peak")]
        return max(ratios), "save {}, load {}, memory {}".format(*map(times, ratios))

    peak = figures["1xL", "growth", "peak"] / figures["1xL", "growth", "bytes"]
    yield "Peak memory of loading L, besides the record", "under 2.5× the record", times(peak), peak < 2.5
    count = sum(value for key, value in figures.items() if key[2] == "allocations")
    yield "Allocations in a save to a reused buffer", "none", f"{count:.0f}", count == 0
    for workload, name in ("M", "M"), ("L", "L"), ("colliding", "10,000 colliding keys"):
        ratio, text = compare(f"10x{workload}", f"1x{workload}")
        yield f"Ten times {name}", "linear", text, ratio < LINEAR
    ratio, text = compare("10xcolliding", "10xkeys")
    yield "100,000 colliding keys, against ordinary ones", "alike", text, ratio < 1.5


def build_targets(figures):
    ours = figures["1000types", "Savelore", "generate"]
    for peer in "protoc-c", "flatc":
        theirs = figures["1000types", peer, "generate"]
        yield f"`generate` on 1,000 types, against `{peer}`", "faster", f"{duration(ours)} against {duration(theirs)}", ours < theirs
    ratios = [figures["10000types", "Savelore", what] / figures["1000types", "Savelore", what] for what in ("generate", "bytes")]
    yield "`generate` on ten times as many", "linear", "time {}, output {}".format(*map(times, ratios)), max(ratios) < LINEAR
    ours, theirs = (figures["100types", name, "compile"] for name in ("Savelore", "protobuf"))
    yield "Compiling 100 types, against protobuf C++", "a fifth of the time", f"{duration(ours)} against {duration(theirs)}", ours <= theirs / 5
    ours, theirs = (figures["M", name, "linked"] for name in ("Savelore", "protobuf-c"))
    yield "The runtime and M's code, linked", "under 35 KB", f"{amount(ours)}; protobuf-c takes {amount(theirs)}", ours < 35000


def targets_table(figures):
    rows = [*speed_targets(figures), *growth_targets(figures), *build_targets(figures)]
    return table(["What", "Target", "Measured", "Met"], [[*row[:3], "yes" if row[3] else "**no**"] for row in rows])


def times_table(figures):
    def cell(workload, codec):
        keys = [(workload, codec, action) for action in ("save", "load")]
        return " / ".join(duration(figures[key]) if key in figures else "–" for key in keys)

    return table(
        ["Save / load", *WORKLOADS, "Bytes of S", "Bytes of M"],
        [[name, *(cell(workload, codec) for workload in WORKLOADS), *(amount(figures[workload, codec, "bytes"]) for workload in "SM")] for codec, name in CODECS.items()],
    )


def machine():
    def output(*command):
        return subprocess.check_output(command, text=True, env={"PATH": "/usr/bin:/bin"}).strip()

    processor = dict(re.findall(r"^\s*([^:\n]+):\s+(.*)", output("lscpu"), re.M))
    family = f"family {processor['CPU family']}, " if "CPU family" in processor else ""
    where = ", in a virtual machine" if "Hypervisor vendor" in processor else ""
    versions = output("dpkg-query", "--show", "--showformat=${Package} ${source:Upstream-Version}\n", *PACKAGES)
    return table(["Measured with", ""], [
        ["Processor", f"{processor['Model name']} ({family}{processor['Architecture']}), {processor['CPU(s)']} cores{where}"],
        ["Compiler", f"{output('gcc', '--version').splitlines()[0]}, `-O2`"],
        ["Peers", ", ".join(re.sub(r"\+.*", "", line) for line in versions.splitlines())],
    ])


def panel(figures, workload, action, left, top):
    """One workload's bars, with the longest as wide as the panel."""
    seconds = [figures.get((workload, codec, action), 0) for codec in CODECS]
    yield f'<text x="{left}" y="{top}" font-weight="bold">{action.title()} {workload}</text>'
    for row, (codec, value) in enumerate(zip(CODECS, seconds), 1):
        if value:
            width, y = math.ceil(150 * value / max(seconds)), top + 20 * row
            colour = "#d9480f" if codec == "Savelore" else "#868e96"
            yield f'<rect x="{left}" y="{y - 12}" width="{width}" height="15" fill="{colour}"/>'
            yield f'<text x="{left + width + 5}" y="{y}">{duration(value)}</text>'


def chart(figures):
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" width="850" height="410" font-family="sans-serif" font-size="12" fill="#212529">',
        "<title>Time to save and to load one record; shorter is faster</title>",
        '<rect width="850" height="410" fill="white"/>',
    ]
    for top, action in (25, "save"), (230, "load"):
        for row, name in enumerate(CODECS.values(), 1):
            parts.append(f'<text x="165" y="{top + 20 * row}" text-anchor="end">{name}</text>')
        for column, workload in enumerate(WORKLOADS):
            parts += panel(figures, workload, action, 175 + 225 * column, top)
    return "\n".join(parts) + "\n</svg>\n"


def main(figures_file, docs):
    lines = (line.split("\t") for line in Path(figures_file).read_text().splitlines())
    figures = {tuple(fields[:3]): float(fields[3]) for fields in lines}
    tables = {"machine": machine(), "times": times_table(figures), "targets": targets_table(figures)}
    page = Path(docs, "performance.md")
    text = re.sub(
        r"(<!-- figures: (\w+) -->\n).*?(<!-- end -->)",
        lambda match: f"{match[1]}\n{tables[match[2]]}\n\n{match[3]}",
        page.read_text(encoding="utf-8"),
        flags=re.S,
    )
    page.write_text(text, encoding="utf-8")
    Path(docs, "performance.svg").write_text(chart(figures), encoding="utf-8")
    print(tables["times"], tables["targets"], f"Rewrote {page}", sep="\n\n")


main(*sys.argv[1:])
