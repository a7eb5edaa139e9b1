"""Times two builds in turns on one core, prints a table, and writes the figures to compare.tsv.

    compare.py BEFORE AFTER SECONDS PATTERN

BEFORE and AFTER are the folders in which `run` built each side.
"""
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from tools import processor_seconds, write_schemas

ACTIONS = ("save", "load", "load-older", "load-newer", "save-carried")
TRIALS = [f"{workload} {action}" for workload in "SML" for action in ACTIONS]
JOIN = "L join"
COMPILE = "100types compile"
COMPILE_ROUNDS = 3

Samples = dict[tuple[str, str], list[float]]


def time_in_turns(trials: list[str], sides: list[str], sample: Callable[[str, str], float],
                  seconds: float, least_rounds: int = 1) -> Samples:
    turns = [(trial, side) for trial in trials for side in sides]
    samples: Samples = {turn: [] for turn in turns}
    end = time.monotonic() + seconds
    while turns and (len(samples[turns[0]]) < least_rounds or time.monotonic() < end):
        random.shuffle(turns)
        for turn in turns:
            samples[turn].append(sample(*turn))
    return samples


def time_codecs(trials: list[str], sides: list[str], seconds: float) -> Samples:
    """Where a process lies in memory moves its times, so each side is started several times."""
    samples: Samples = {}
    for _ in range(5 if trials else 0):
        servers = {
            side: subprocess.Popen([f"{side}/trials"], stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, text=True, bufsize=1)
            for side in sides
        }

        def sample(trial: str, side: str) -> float:
            print(trial, file=servers[side].stdin)
            return float(servers[side].stdout.readline())

        # The trials of L run apart, since a round of them takes as long as fifty of the others.
        for is_large, share in (False, 1 / 3), (True, 2 / 3):
            some = [trial for trial in trials if trial.startswith("L") == is_large]
            for turn, found in time_in_turns(some, sides, sample, seconds * share / 5).items():
                samples.setdefault(turn, []).extend(found)
        for server in servers.values():
            server.communicate()
    return samples


def time_joins(sides: list[str], seconds: float) -> Samples:
    for side in sides:
        shutil.rmtree(f"{side}/saves", ignore_errors=True)
        subprocess.run([f"{side}/trials", "store", f"{side}/saves"], check=True)

    def sample(_: str, side: str) -> float:
        return float(subprocess.check_output([f"{side}/trials", "join", f"{side}/saves"]))

    return time_in_turns([JOIN], sides, sample, seconds)


def time_compiling(sides: list[str]) -> Samples:
    for side in sides:
        write_schemas(Path(side, "100types"), 100)
        subprocess.run(["../installed/bin/savelore", "generate", "types.verse"],
                       cwd=Path(side, "100types"), check=True)

    def sample(_: str, side: str) -> float:
        command = ["gcc", "-I../installed/include", "-O2", "-DNDEBUG", "-c", "save.c"]
        return processor_seconds(command, Path(side, "100types"))

    return time_in_turns([COMPILE], sides, sample, 0, COMPILE_ROUNDS)


def main(before: str, after: str, seconds: str, pattern: str) -> None:
    sides = [before, after]
    trials = [trial for trial in (*TRIALS, JOIN, COMPILE) if re.search(pattern, trial)]
    if not trials:
        sys.exit(f"no trial matches {pattern}. They are: {', '.join((*TRIALS, JOIN, COMPILE))}")
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    samples = time_codecs([trial for trial in trials if trial in TRIALS], sides, float(seconds))
    if JOIN in trials:
        samples |= time_joins(sides, float(seconds) / 6)
    if COMPILE in trials:
        samples |= time_compiling(sides)

    print(f"{'Microseconds':18}{before:>12}{after:>12}{'ratio':>8}")
    with open("compare.tsv", "w", encoding="utf-8") as figures:
        for trial in trials:
            old, new = (statistics.median(samples[trial, side]) for side in sides)
            print(f"{trial:18}{old * 1e6:12.3f}{new * 1e6:12.3f}{new / old:8.2f}")
            workload, action = trial.split()
            for side, value in zip(sides, (old, new)):
                print(workload, side, action, f"{value:.4g}", sep="\t", file=figures)


if __name__ == "__main__":
    main(*sys.argv[1:])
