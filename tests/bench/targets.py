"""The targets, and whether the figures meet them."""
from collections.abc import Collection, Iterator

from figures import (ACTIONS, CODECS, IN_CPP, IN_PLACE, PEERS, WITH_MALLOC, WORKLOADS, Figures,
                     amount, duration, table, times)

# Ten times the data counts as linear up to this many times the cost, since it outgrows a cache.
LINEAR = 20

# The commit of the first release, and the most that each time may be over that commit's.
BASE = "ae0a6cb"
AGAINST_BASE = (
    ("Save {}", "save", {"S": 1.0, "M": 0.80, "L": 0.80}),
    ("Load {}", "load", {"S": 1.0, "M": 0.78, "L": 0.65}),
    ("Load {} from an older release", "load-older", {"S": 1.0, "M": 0.35, "L": 0.25}),
    ("Load {} from a newer release", "load-newer", {"S": 1.0, "M": 0.35, "L": 0.25}),
    ("Save {} with carried fields", "save-carried", {"S": 1.0, "M": 0.35, "L": 0.35}),
    ("Join {} in a new process", "join", {"L": 0.5}),
    ("Compile 100 types", "compile", {"100types": 1.3}),
)

# What was measured, its goal, the result, and whether it is met.
Target = tuple[str, str, str, bool]


def speed_targets(figures: Figures) -> Iterator[Target]:
    def race(what: str, factor: float, workload: str, action: str, peers: Collection[str],
             ours: str = "Savelore") -> Target:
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
    for action in ACTIONS:
        what = f"{action.title()} M in C++, against cereal with malloc"
        yield race(what, 1, "M", action, [WITH_MALLOC], IN_CPP)
    for workload in "M", "L":
        what = f"Load {workload}, against FlatBuffers in place"
        yield race(what, 1, workload, "load", [IN_PLACE])
    for workload in "M", "L":
        for article, age in ("an", "older"), ("a", "newer"):
            what = f"Load {workload} from {article} {age} release, against protobuf C++"
            yield race(what, 1, workload, "load", ["protobuf"], age)
    for action in ACTIONS:
        for peer, name in ("protobuf-JSON", "protobuf's JSON"), ("fast-JSON", "the fast libraries"):
            what = f"{action.title()} M as JSON, against {name}"
            yield race(what, 1, "M", action, [peer], "Savelore-JSON")


def ratios(figures: Figures, first: str, second: str, codec: str,
           quantities: dict[str, str]) -> tuple[float, str]:
    """The largest ratio of the first workload's figures to the second's, and a list of them all."""
    each = {
        label: figures[first, codec, quantity] / figures[second, codec, quantity]
        for label, quantity in quantities.items()
    }
    return max(each.values()), ", ".join(f"{label} {times(each[label])}" for label in each)


def growth_targets(figures: Figures) -> Iterator[Target]:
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


def build_targets(figures: Figures) -> Iterator[Target]:
    def race(what: str, target: str, factor: int, workload: str, action: str, peer: str) -> Target:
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
    yield "The runtime and M's code, linked", "59 KB, aim 45", amount(size), size < 59500


def tile_targets(figures: Figures) -> Iterator[Target]:
    ratio = figures["sized", "Savelore", "bytes"] / figures["sized", "Savelore", "native"]
    what = "The tile world's record, against its numbers in C"
    yield what, "under 1.05×", f"{ratio:.3f}×", ratio < 1.05


def verdict(met: bool) -> str:
    return "yes" if met else "**no**"


def targets_table(figures: Figures) -> str:
    parts = speed_targets, growth_targets, tile_targets, build_targets
    rows = [[*target[:3], verdict(target[3])] for part in parts for target in part(figures)]
    return table(["What", "Target", "Measured", "Met"], rows)


def compare_table(figures: Figures) -> str:
    rows = []
    for what, quantity, limits in AGAINST_BASE:
        for workload, limit in limits.items():
            base, tree = (figures[workload, codec, quantity] for codec in (BASE, "tree"))
            rows.append([what.format(workload), duration(base), duration(tree),
                         f"{tree / base:.2f}", f"{limit:.2f}", verdict(tree / base <= limit)])
    return table(["What", "Savelore 1.0", "This version", "Ratio", "Target", "Met"], rows)
