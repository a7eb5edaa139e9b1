"""The tables of the performance page that give figures, with no targets."""
import os
import re
import subprocess

from figures import (ACTIONS, CODECS, FLOOR, IN_PLACE, PEERS, WORKLOADS, Figures, amount, duration,
                     table, times)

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
    "libsimdjson-dev",
    "rapidjson-dev",
)


def compared(seconds: float, base: float) -> str:
    return f"{duration(seconds)}, {times(seconds / base)}"


def times_table(figures: Figures) -> str:
    def cell(workload: str, codec: str) -> str:
        keys = [(workload, codec, action) for action in ACTIONS]
        return " / ".join(duration(figures[key]) if key in figures else "–" for key in keys)

    rows = [
        [name]
        + [cell(workload, codec) for workload in WORKLOADS]
        + [amount(figures[workload, codec, "bytes"]) for workload in WORKLOADS[:2]]
        for codec, name in CODECS.items()
    ]
    return table(["Save / load", *WORKLOADS, "Size of S", "Size of M"], rows)


def ratios_table(figures: Figures) -> str:
    def ratio(workload: str, codec: str, action: str) -> str:
        theirs = figures.get((workload, codec, action))
        return times(theirs / figures[workload, "Savelore", action]) if theirs else "–"

    rows = [
        [CODECS[codec]]
        + [" / ".join(ratio(size, codec, action) for action in ACTIONS) for size in WORKLOADS]
        for codec in (FLOOR, *PEERS, IN_PLACE)
    ]
    return table(["Time over Savelore's, save / load", *WORKLOADS], rows)


def releases_table(figures: Figures) -> str:
    """Each ratio is to the same action on the build's own value."""
    def cell(workload: str, codec: str, action: str) -> str:
        seconds, own = figures[workload, codec, action], figures[workload, "Savelore", action]
        return duration(own) if codec == "Savelore" else compared(seconds, own)

    trials = {
        "Load the build's own record": ("Savelore", "load"),
        "Load from an older release": ("older", "load"),
        "Load from a newer release": ("newer", "load"),
        "Save the build's own value": ("Savelore", "save"),
        "Save with carried fields": ("carried", "save"),
    }
    workloads = "M", "L", "U"
    rows = [[name, *(cell(size, *trial) for size in workloads)] for name, trial in trials.items()]
    return table(["What", *workloads], rows)


def workload_table(figures: Figures, workload: str, head: str, names: dict[str, str]) -> str:
    """Some codecs on one workload. Each ratio is to the first codec."""
    first = next(iter(names))

    def cell(codec: str, action: str) -> str:
        seconds, ours = figures[workload, codec, action], figures[workload, first, action]
        return duration(ours) if codec == first else compared(seconds, ours)

    rows = [
        [name]
        + [cell(codec, action) for action in ACTIONS]
        + [amount(figures[workload, codec, "bytes"])]
        for codec, name in names.items()
    ]
    return table([head, "Save", "Load", "Size"], rows)


def unions_table(figures: Figures) -> str:
    names = {codec: CODECS[codec] for codec in ("Savelore", FLOOR, "protobuf")}
    return workload_table(figures, "U", "U", names)


def json_table(figures: Figures) -> str:
    names = {
        "Savelore-JSON": "Savelore",
        "fast-JSON": "RapidJSON to save, simdjson to load",
        "protobuf-JSON": "protobuf C++",
    }
    return workload_table(figures, "M", "M as JSON", names)


def migrations_table(figures: Figures) -> str:
    trials = {
        "Save": ("Savelore", "save"),
        "Load the build's own record": ("Savelore", "load"),
        "Load a record that lacks the new fields": ("older", "load"),
    }
    rows = []
    for name, (codec, action) in trials.items():
        plain, migrated = figures["plain", codec, action], figures["migrated", codec, action]
        rows.append([name, duration(plain), compared(migrated, plain)])
    return table(["1,800 instances", "With no migration", "With two migrations"], rows)


def tiles_table(figures: Figures) -> str:
    def timed(workload: str, codec: str, action: str) -> str:
        return compared(figures[workload, codec, action], figures[workload, "checked-copy", action])

    rows = [
        [name]
        + [amount(figures[workload, "Savelore", size]) for size in ("native", "bytes")]
        + [duration(figures[workload, "checked-copy", "save"])]
        + [timed(workload, "Savelore", action) for action in ACTIONS]
        + [timed(workload, "older", "load")]
        for workload, name in TILES.items()
    ]
    heads = ["In C", "Record", "Copy and checksum", "Save", "Load", "Load from an older release"]
    return table(["1,024 chunks that hold", *heads], rows)


def size_table(figures: Figures) -> str:
    kinds = {"Code": "code", "Data and relocations": "data", "Unwind tables": "unwind"}
    rows = [
        [name, *(amount(figures["M", name, kind]) for kind in kinds.values())]
        for name in ("Savelore", "protobuf-c")
    ]
    return table(["Linked for M", *kinds], rows)


def machine_table() -> str:
    def output(*command: str) -> str:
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
