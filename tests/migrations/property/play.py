#!/usr/bin/env python3
"""Publishes and compiles random histories of releases, and plays one save through each in random
order. `play.py FIRST COUNT` runs other seeds. After each load it checks that:

- the build shows what the player last saw, as far as the two builds have changes in common;
- all that no turn has touched since this build last played is exactly as it was then;
- a field that the save has never held is what its expression gives;
- a variant that the builds in between only carried holds what the player last saw in it.
"""
import json
import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile

from scalars import SCALARS, random_scalar
from schemas import (HUGE_FACTS, build_schema, default_of, random_history, read, spell_schema,
                     visible)

RELEASES, GAMES, TURNS = 8, 40, 25

GAME_FUNCTIONS = """
#include "r@.c"
svl_status r@_Tenfold(int64_t *result, int64_t N, svl_arena *arena, svl_error *error)
{ *result = N * 10; return SVL_OK; }
svl_status r@_Tenth(int64_t *result, int64_t N, svl_arena *arena, svl_error *error)
{ *result = N / 10 - (N % 10 < 0); return SVL_OK; }
svl_status r@_pet_Mend(r@_pet *value, const svl_migration *migration) { return SVL_OK; }
"""


def run(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, f"{command} in {folder}:\n{done.stdout}{done.stderr}"


def compile_history(top, schemas, parents):
    """Each release is published on its first parent's lock, and a merge must suit the other's."""
    for index, schema in enumerate(schemas):
        folder = f"{top}/{index}"
        os.mkdir(folder)
        with open(f"{folder}/game.verse", "w") as file:
            file.write(spell_schema(schema))
        run("savelore", "init", folder=folder)
        for parent in parents[index][:1]:
            shutil.copy(f"{top}/{parent}/savelore.lock", folder)
        for parent in parents[index][1:]:
            run("savelore", "check", "--against", f"../{parent}/savelore.lock", folder=folder)
        run("savelore", "publish", f"v{index}", folder=folder)
        run("savelore", "generate", "--name", f"r{index}", "--out", top, folder=folder)
    indexes = range(len(schemas))
    with open(f"{top}/releases.c", "w") as file:
        file.writelines(GAME_FUNCTIONS.replace("@", str(index)) for index in indexes)
        listed = ", ".join(f"&r{index}_hero_descriptor" for index in indexes)
        file.write(f"const svl_descriptor *const releases[] = {{{listed}}};\n")
    runtime = os.environ["BUILD_ROOT"] + "/runtime"
    run(*shlex.split(os.environ["TEST_CC"]), "-Wall", "-Werror",
        f"-I{os.environ['SOURCE_ROOT']}/runtime/include", "releases.c",
        os.path.dirname(os.path.abspath(__file__)) + "/driver.c", f"{runtime}/libsavelore-json.a",
        "-ljansson", f"{runtime}/libsavelore.a", "-o", "driver", folder=top)


def view(older, schema, type_, value):
    """What a build with only the older schema's changes would show of a value."""
    if isinstance(type_, tuple):
        return [view(older, schema, type_[1], item) for item in value]
    if type_ not in older:
        return value
    if type_ == "gear":
        return {key: view(older, schema, older[type_][key].type, payload)
                for key, payload in value.items() if key in older[type_]}
    return {key: view(older, schema, field.type, read(schema, type_, value, [key]))
            for key, field in visible(older, type_).items()}


def places(schema, type_, value, path=(), facts=frozenset()):
    """Yields every part of a value, with its path as the driver takes it, its type and facts."""
    yield path, type_, value, facts
    if isinstance(type_, tuple):
        for index, item in enumerate(value):
            yield from places(schema, type_[1], item, path + (index,), facts)
    elif type_ in schema:
        for key, field in visible(schema, type_).items():
            if type_ == "gear" and key not in value:
                continue
            index = list(schema[type_]).index(key)
            yield from places(schema, field.type, value[key], path + (index,), field.facts)


def check_untouched(schema, before, after, touched):
    """An edit may give an empty option or array its first item, so only scalars are compared."""
    if not touched:
        assert view(schema, schema, "hero", before) == view(schema, schema, "hero", after), before
    now = {path: value for path, _, value, _ in places(schema, "hero", after)}
    for path, type_, value, facts in places(schema, "hero", before):
        if type_ in SCALARS and not facts & touched:
            assert now.get(path) == value, f"{path} was {value} in {before}"


def check_first_sight(schema, shown, held):
    """An instance that the save lacks altogether has its defaults instead. A struct that has grown
    inside an option or array is left out: docs/migrations.md lists that among its limits."""
    parts = {path: (type_, value) for path, type_, value, _ in places(schema, "hero", shown)}
    for path, (type_, value) in parts.items():
        if "grown" in type_ and isinstance(parts[path[:-1]][0], tuple):
            continue
        for key, field in visible(schema, type_).items() if type_ in schema else []:
            if field.forward and (type_, key) not in held:
                source = read(schema, type_, value, [field.forward[0]])
                is_new = (type_, field.forward[0]) not in held or (
                    source == default_of(schema, schema[type_][field.forward[0]]))
                assert value[key] == field.forward[1](source) or (
                    is_new and value[key] == field.default), f"{type_}.{key} on first sight"


def payloads(schema: dict, hero: dict, variant: str) -> list:
    return [value[variant] for _, type_, value, _ in places(schema, "hero", hero)
            if type_ == "gear" and variant in value]


class Game:
    """One save, and what its player has seen."""

    def __init__(self, driver, dice, releases, schemas, commons):
        self.driver, self.dice, self.releases, self.schemas = driver, dice, releases, schemas
        self.commons = commons  # for two releases: the schema with the changes that both have
        self.share_of_unions = dice.choice([0.05, 0.05, 0.8])  # among the edits
        self.log = []
        self.last = None  # the last turn's release, and what it saved
        self.memories = {}  # for a release: what it last saved, and the facts touched since
        self.held = set()
        self.witnesses = {}  # for a variant: the last release that knew it, and what that saved

    def send(self, *words):
        self.log.append(" ".join(map(str, words)))
        print(self.log[-1], file=self.driver.stdin, flush=True)

    def show(self):
        self.send("show")
        self.log[-1] = self.driver.stdout.readline().strip()
        return json.loads(self.log[-1])

    def check_variants(self, release: int, shown: dict) -> None:
        for variant, (witness, saved) in self.witnesses.items():
            common = self.commons[release][witness]
            if variant not in common["gear"] or witness == self.last[0]:
                continue
            before = payloads(common, view(common, self.schemas[witness], "hero", saved), variant)
            after = payloads(common, view(common, self.schemas[release], "hero", shown), variant)
            assert after == before, f"{variant} held {before} in release {witness}"

    def check(self, release, shown):
        schema = self.schemas[release]
        previous, saved = self.last
        common = self.commons[release][previous]
        expected = view(common, self.schemas[previous], "hero", saved)
        assert view(common, schema, "hero", shown) == expected, f"the player saw {expected}"
        if release in self.memories:
            check_untouched(schema, self.memories[release][0], shown, self.memories[release][1])
        check_first_sight(schema, shown, self.held)
        self.check_variants(release, shown)

    def choose_variant(self, schema: dict, path: tuple) -> None:
        """The newest variant is the one that most other releases lack."""
        last = len(schema["gear"]) - 1
        self.send("choose", *path, -1, self.dice.choice([last, self.dice.randint(0, last)]))
        self.memories.clear()
        self.witnesses.clear()

    def set_scalar(self, path: tuple, type_: str, facts: frozenset) -> None:
        self.send("set", *path, -1, random_scalar(self.dice, type_, facts <= HUGE_FACTS))
        for _, touched in self.memories.values():
            touched |= facts

    def edit_unions(self, release: int, shown: dict) -> None:
        """Sets every scalar in a payload. An unknown variant is left alone, so it travels far."""
        schema = self.schemas[release]
        for top, type_, value, _ in places(schema, "hero", shown):
            if type_ != "gear" or not value:
                continue
            if "Empty" in value or self.dice.random() < 0.1:
                self.choose_variant(schema, top)
                return
            for path, inner, _, facts in places(schema, type_, value, top):
                if inner in SCALARS:
                    self.set_scalar(path, inner, facts)

    def edit(self, release, shown):
        schema = self.schemas[release]
        path, type_, value, facts = self.dice.choice(list(places(schema, "hero", shown)))
        if self.dice.random() < self.share_of_unions:
            self.edit_unions(release, shown)
        elif type_ in SCALARS:
            self.set_scalar(path, type_, facts)
        elif type_ == "gear":
            self.choose_variant(schema, path)
        elif isinstance(type_, tuple):
            self.send("pop" if value and self.dice.random() < 0.5 else "push", *path, -1)
            self.memories.clear()
            self.witnesses.clear()
        elif self.dice.random() < 0.4:
            # A rebuilt instance keeps only what this build knows.
            self.send("rebuild", *path, -1)
            self.witnesses.clear()
            self.memories = {other: memory for other, memory in self.memories.items()
                             if all(c in self.releases[release] for c in self.releases[other])}

    def turn(self):
        release = self.dice.randrange(len(self.releases))
        self.send("load" if self.last else "new", release)
        shown = self.show()
        if self.last:
            self.check(release, shown)
        for _ in range(self.dice.choice([0, 0, 1, 1, 4])):
            self.edit(release, shown)
            shown = self.show()
        self.send("save-json" if self.dice.random() < 0.2 else "save")
        self.last = (release, shown)
        self.memories[release] = (shown, set())
        self.witnesses.update({key: self.last for key in self.schemas[release]["gear"]})
        self.held |= {(name, key) for name, fields in self.schemas[release].items()
                      for key in fields}


def try_seed(seed):
    dice = random.Random(seed)
    releases, parents = random_history(dice, RELEASES)
    schemas = [build_schema(changes) for changes in releases]
    commons = [[build_schema([c for c in one if c in other]) for other in releases]
               for one in releases]
    with tempfile.TemporaryDirectory() as top:
        compile_history(top, schemas, parents)
        with subprocess.Popen(f"{top}/driver", stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              text=True) as driver:
            for _ in range(GAMES):
                game = Game(driver, dice, releases, schemas, commons)
                try:
                    for _ in range(TURNS):
                        game.turn()
                except Exception:
                    for index, schema in enumerate(schemas):
                        print(f"# Release {index}, after {parents[index]}\n{spell_schema(schema)}")
                    print("\n".join(game.log), f"\nSeed {seed} failed.", flush=True)
                    raise
        assert driver.returncode == 0


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:]) if sys.argv[1:] else (0, 8)
    for seed in range(first, first + count):
        try_seed(seed)
