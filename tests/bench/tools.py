"""Measures what a build pays: generating code, compiling it, and its size in the program.

    tools.py SAVELORE INCLUDE_DIR

Runs where the Makefile built, and prints lines like those of `measure`.
"""
import resource
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path

# A field's type and default in Verse, and its type for protobuf and for FlatBuffers.
INT = ("int = 0", "optional int64", "long")
COMMON_FIELDS = (
    6 * [INT]
    + 4 * [("float = 0.0", "optional double", "double")]
    + 2 * [("logic = false", "optional bool", "bool")]
    + 3 * [('string = ""', "optional string", "string")]
    + [
        ("rank = rank.Low", "optional Rank", "Rank"),
        ("[]int = array{}", "repeated int64", "[long]"),
        ("[]string = array{}", "repeated string", "[string]"),
    ]
)


def write_schemas(folder, count):
    """Types of 20 fields that form one tree: each holds arrays of the two below it."""
    verse = ["rank := enum<persistable>{Low, High}", "var Root:weak_map(player, t0) = map{}"]
    proto = ['syntax = "proto2";', "enum Rank { LOW = 0; HIGH = 1; }"]
    flat = ["enum Rank : byte { Low, High }"]
    for number in range(count):
        fields = COMMON_FIELDS + [
            (f"[]t{child} = array{{}}", f"repeated T{child}", f"[T{child}]")
            if child < count
            else INT
            for child in (2 * number + 1, 2 * number + 2)
        ]
        verse.append(f"t{number} := class<final><persistable>:")
        proto.append(f"message T{number} {{")
        flat.append(f"table T{number} {{")
        for i, (in_verse, in_proto, in_flat) in enumerate(fields, 1):
            verse.append(f"    Field{i}:{in_verse}")
            proto.append(f"  {in_proto} field{i} = {i};")
            flat.append(f"  field{i}:{in_flat};")
        proto.append("}")
        flat.append("}")
    folder.mkdir(exist_ok=True)
    for suffix, lines in ("verse", verse), ("proto", proto), ("fbs", flat):
        (folder / f"types.{suffix}").write_text("\n".join(lines) + "\n")


def processor_seconds(command, folder):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_generators(commands, folder, rounds):
    samples = {name: [] for name in commands}
    for _ in range(rounds):
        # Or savelore would find its files unchanged, and not write them.
        for output in folder.glob("save.[ch]"):
            output.unlink()
        for name, command in commands.items():
            samples[name].append(processor_seconds(command, folder))
    for name, seconds in samples.items():
        print(folder.name, name, "generate", statistics.median(seconds), sep="\t")
    size = sum(output.stat().st_size for output in folder.glob("save.[ch]"))
    print(folder.name, "Savelore", "bytes", size, sep="\t")


def linked_sizes(program):
    """The bytes of each kind of section that the program loads from its file."""
    sizes = Counter()
    for line in subprocess.check_output(["size", "-A", program], text=True).splitlines():
        if line.startswith("."):
            section, size, _ = line.split()
            if section not in (".bss", ".comment"):
                kind = "unwind" if section.startswith(".eh_frame") else "data"
                sizes["code" if section == ".text" else kind] += int(size)
    return sizes


def main(savelore, include):
    ours = {"Savelore": [Path(savelore).resolve(), "generate", "types.verse"]}
    peers = {
        "protoc-c": ["protoc-c", "--c_out=.", "types.proto"],
        "flatc": ["flatc", "--cpp", "types.fbs"],
    }
    protoc = {"protoc": ["protoc", "--cpp_out=.", "types.proto"]}
    for count, others, rounds in (100, protoc, 1), (1000, peers, 7), (10000, {}, 3):
        folder = Path(f"{count}types")
        write_schemas(folder, count)
        time_generators(ours | others, folder, rounds)

    for name, command in (
        ("Savelore", ["gcc", f"-I{include}", "save.c"]),
        ("protobuf", ["g++", "types.pb.cc"]),
    ):
        seconds = processor_seconds(command + ["-O2", "-DNDEBUG", "-c"], "100types")
        print("100types", name, "compile", seconds, sep="\t")

    for name in "Savelore", "protobuf-c":
        sizes = linked_sizes(f"size-{name.lower()}") - linked_sizes("size-empty")
        for kind, size in *sizes.items(), ("linked", sum(sizes.values())):
            print("M", name, kind, size, sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
