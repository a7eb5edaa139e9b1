"""Random trees of releases. A release is the first schema and a list of changes to it.

A type is a scalar, "void", a type's name, or ("?", type) or ("[]", type). A value is a scalar, a
dict of the visible fields, or a list; an option is a list of none or one. The union, `gear`, has a
Field for each variant. Its value is a dict of one variant, or of none if that is unknown.
"""
import copy
import random
from dataclasses import dataclass, field as member

from scalars import SCALARS, narrow_scalar, spell_scalar, wider_than

# These never become an int, so no expression reads them, and they may hold any number.
HUGE_FACTS = frozenset(["hero.Seed", "pet.Weight"])


@dataclass
class Field:
    type: object
    default: object  # a scalar; None for the type's own default
    facts: frozenset  # the pieces of progress that it holds; a new field takes over its old one's
    attributes: list = member(default_factory=list)
    mirror: object = None  # for a legacy field: its value, given a function that reads a path
    forward: object = None  # for a field with @from: (source, function of the source's value)
    stand_in: object = None  # its value in a default that stands for none, if not its own default


@dataclass
class Change:
    number: int
    apply: object  # a function of the schema
    takes: set  # the (class, field) pairs that it makes legacy, or gives a step
    needs: set = member(default_factory=set)  # those that its path passes through
    wraps: bool = False
    pins: set = member(default_factory=set)  # those that must not become legacy


def first_schema():
    def fields(owner, **given):
        return {name: Field(*spec, frozenset([f"{owner}.{name}"])) for name, spec in given.items()}

    return {
        "cell": fields("cell", X=("int", 1), Y=("int", 2), Tilt=("int8", -7)),
        "pet": fields("pet", Version=("int", 0), Age=("int", 3), Home=("cell", None),
                      Fur=("uint8", 200), Weight=("float32", 1.5)),
        "stats": fields("stats", Luck=("int", 4), Wins=("uint16", 10)),
        "gear": fields("gear", Empty=("void", None), Pet=("pet", None)),
        "hero": fields("hero", Gold=("int", 5), HP=("int", 6), Spot=("cell", None),
                       Pet=("pet", None), Herd=(("[]", "pet"), None), Stats=("stats", None),
                       Gear=("gear", None), Seed=("uint64", 11), Name=("string", "x416461")),
    }


def build_schema(changes):
    schema = first_schema()
    for change in changes:
        change.apply(schema)
    return schema


def is_class(type_):
    return isinstance(type_, str) and type_ not in (*SCALARS, "void", "cell", "gear")


def visible(schema, name):
    return {key: field for key, field in schema[name].items()
            if not field.mirror and key != "Version"}


def default_of(schema, field, stands_in=False):
    if field.default is not None:
        return field.default
    if isinstance(field.type, tuple):
        return []
    if field.type == "gear":
        return {"Empty": []}
    return {key: inner.stand_in if stands_in and inner.stand_in else
            default_of(schema, inner, stands_in)
            for key, inner in visible(schema, field.type).items()}


def read(schema, name, instance, path):
    """The value at a path of an instance, whether its fields are visible or legacy."""
    for key in path:
        field = schema[name][key]
        if field.mirror:
            instance = field.mirror(schema, lambda *to, n=name, i=instance: read(schema, n, i, to))
        else:
            instance = instance[key]
        name = field.type
    return instance


def narrow(schema, old, type_, value):
    """What @moved writes in the field `old` for a value of the new type."""
    while type_ != old.type and isinstance(type_, tuple):
        if not value:
            return default_of(schema, old, stands_in=True)
        type_, value = type_[1], value[0]
    if type_ == old.type:
        return value
    if type_ in SCALARS:
        return narrow_scalar(old.type, value, old.default)
    return {key: narrow(schema, inner, schema[type_][key].type, read(schema, type_, value, [key]))
            for key, inner in schema["cell"].items()}


def add(name, key, field):
    return lambda schema: schema[name].update({key: copy.deepcopy(field)})


def retire(name, key, attribute, mirror):
    def apply(schema):
        schema[name][key].attributes.append(attribute)
        schema[name][key].mirror = mirror
    return apply


def together(*steps):
    return lambda schema: [step(schema) for step in steps]


def derived(key, old):
    """A field that nothing is saved from. Its default is not what its expression would give."""
    return Field("int", 77, old.facts, [f"@from({key} + 1)"], forward=(key, lambda n: n + 1))


def rescale(dice, number, name, key, old):
    """Counts an int in tenths: by arithmetic, by native functions, or keeping the last digit."""
    new = f"Fine{number}"
    forward, back = dice.choice([
        (f"{key} * 10", f"Quotient[{new}, 10]"),
        (f"Tenfold({key})", f"Tenth({new})"),
        (f"{key} * 10 + Mod[{new}, 10]", f"Floor[{new} * 1.0 / 10.0]"),
    ])
    field = Field("int", old.default * 10, old.facts, [f"@from({forward})"],
                  forward=(key, lambda value: value * 10))
    steps = [add(name, new, field),
             retire(name, key, f"@legacy({back})", lambda _, get: get(new) // 10)]
    pins = set()
    if dice.random() < 0.25:
        field.default, field.stand_in = 0, field.default
        pins.add((name, new))
    elif dice.random() < 0.25:
        steps.append(add(name, f"Credit{number}", derived(key, old)))
    return Change(number, together(*steps), {(name, key)}, pins=pins)


def split(_, number, name, key, old):
    high, low = f"High{number}", f"Low{number}"
    return Change(number, together(
        add(name, high, Field("int", old.default // 7, old.facts, [f"@from(Quotient[{key}, 7])"])),
        add(name, low, Field("int", old.default % 7, old.facts, [f"@from(Mod[{key}, 7])"])),
        retire(name, key, f"@legacy({high} * 7 + {low})", lambda _, get: get(high) * 7 + get(low))
    ), {(name, key)})


def move(dice, schema, number, name, key):
    """Moves a field beside itself, into a nested class or into a new one, and may widen it."""
    old = schema[name][key]
    steps, type_, default = [], old.type, old.default
    if wider_than(type_) and dice.random() < (0.4 if type_ == "int" else 0.8):
        type_ = dice.choice(wider_than(type_))
    elif type_ == "cell" and dice.random() < 0.8:
        type_ = f"grown{number}"
        grown = copy.deepcopy(schema["cell"])
        grown["Z"] = Field("int", 9, frozenset([f"Z{number}"]))
        for inner in (grown["Y"], grown["Tilt"]):
            if dice.random() < 0.5:
                inner.type = dice.choice(wider_than(inner.type))
        steps.append(lambda schema, made=type_: schema.update({made: copy.deepcopy(grown)}))
    if dice.random() < 0.35:
        type_, default = (dice.choice(["?", "[]"]), type_), None
    path, holder, needs = [], name, set()
    while dice.random() < 0.5:
        nested = [inner for inner, field in visible(schema, holder).items()
                  if is_class(field.type) and (holder, inner) != (name, key)]
        if not nested or old.type not in SCALARS:
            steps.append(lambda schema: schema.update({f"box{number}": {}}))
            steps.append(add(holder, f"Box{number}", Field(f"box{number}", None, frozenset())))
            path, holder = path + [f"Box{number}"], f"box{number}"
            break
        path.append(dice.choice(nested))
        needs.add((holder, path[-1]))
        holder = schema[holder][path[-1]].type
    path.append(f"Moved{number}")
    steps.append(add(holder, path[-1], Field(type_, default, old.facts)))
    steps.append(retire(name, key, f"@moved({'.'.join(path)})",
                        lambda schema, get: narrow(schema, old, type_, get(*path))))
    return Change(number, together(*steps), {(name, key)}, needs, type_ != old.type)


def raise_version(number):
    def apply(schema):
        version = schema["pet"]["Version"]
        version.default += 1
        version.attributes.append(f"@step({version.default}, Mend)")
    return Change(number, apply, {("pet", "Version")})


def add_variant(dice: random.Random, number: int) -> Change:
    """The payload has classes that migrate. If it is the union itself, it is boxed."""
    payload = Field(dice.choice(["pet", "pet", ("[]", "pet"), "stats", "gear"]), None, frozenset())
    return Change(number, add("gear", f"Kind{number}", payload), set())


def random_change(dice, changes, number):
    """`check` warns of making a field legacy while a published @from reads it, so none does."""
    if dice.random() < 0.15:
        return add_variant(dice, number)
    schema = build_schema(changes)
    name = dice.choice(["hero", "pet"] + [name for name in schema if is_class(name)])
    # More can happen to an int, so it is chosen more often.
    fields = visible(schema, name)
    key, = dice.choices(list(fields), [1 + (field.type == "int") for field in fields.values()])
    old = schema[name][key]
    roll = dice.random()
    if roll < 0.05:
        return raise_version(number)
    if roll < 0.12 or any((name, key) in change.pins for change in changes):
        extra = Field("int", 8, frozenset([f"Extra{number}"]))
        return Change(number, add(name, f"Extra{number}", extra), set())
    if old.type != "int" or roll > 0.6:
        return move(dice, schema, number, name, key)
    if roll < 0.22:
        rank = add(name, f"Rank{number}", derived(key, old))
        return Change(number, rank, set(), pins={(name, key)})
    return (split if roll < 0.3 else rescale)(dice, number, name, key, old)


def can_merge(one, other):
    """Two branches clash if both replace a field, or one moves into what the other converts."""
    def clashes(a, b):
        return a.takes & (b.takes | b.pins) or (a.wraps and a.takes & b.needs)

    return not any(clashes(a, b) or clashes(b, a)
                   for a in one if a not in other for b in other if b not in one)


def random_history(dice, count):
    """Returns each release's list of changes, and the indexes of the releases that it follows."""
    releases, parents, number = [[]], [[]], 0
    while len(releases) < count:
        first = len(releases) - 1 if dice.random() < 0.65 else dice.randrange(len(releases))
        second = dice.randrange(len(releases))
        changes, follows = list(releases[first]), [first]
        brought = [change for change in releases[second] if change not in changes]
        if brought and can_merge(changes, releases[second]):
            changes = sorted(changes + brought, key=lambda change: change.number)
            follows.append(second)
        for _ in range(dice.randint(1, 4)):
            number += 1
            changes.append(random_change(dice, changes, number))
        releases.append(changes)
        parents.append(follows)
    return releases, parents


def spell_type(type_):
    return type_[0] + spell_type(type_[1]) if isinstance(type_, tuple) else type_


def spell_default(field: Field) -> str:
    """No union starts with an instance in it: docs/migrations.md lists that among its limits."""
    if field.default is not None:
        return spell_scalar(field.type, field.default)
    if isinstance(field.type, tuple):
        return "false" if field.type[0] == "?" else "array{}"
    return "gear.Empty()" if field.type == "gear" else f"{field.type}{{}}"


def spell_schema(schema):
    lines = ["using { /Savelore }", "Tenfold<native>(N:int):int", "Tenth<native>(N:int):int"]
    for name, fields in schema.items():
        kind = {"cell": "struct", "gear": "union<open>"}.get(name, "class<final>")
        lines.append(f"{name} := {kind}<persistable>:")
        for key, field in fields.items():
            default = "" if name == "gear" else f" = {spell_default(field)}"
            lines += [f"    {attribute}" for attribute in field.attributes]
            lines.append(f"    {key}:{spell_type(field.type)}{default}")
    return "\n".join(lines) + "\n"
