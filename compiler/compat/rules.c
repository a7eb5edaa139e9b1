/* The table of rules, and the findings that name its rows. */
#include "compat/rules.h"

#include <string.h>

#define HERO(fields) "hero := class<final><persistable>{" fields "}"
#define CELL(fields) "cell := struct<persistable>{" fields "}"
#define ITEM(fields) "item := class<final><persistable>{" fields "}"
#define SAVED_NATIVELY \
    "\nMake<native>(N:int):item\n" HERO("Loot:int = 0, @legacy(Make(Loot)) Sword:item = item{}")
#define PET "pet := class<final><persistable>{Version:int = 1, Age:int = 0}"
#define RANK(values) "rank := enum<persistable>{" values "}"
#define OPEN_RANK(values) "rank := enum<persistable><open>{" values "}"
#define LOOT(variants) "loot := union<persistable>{" variants "}"
#define OPEN_LOOT(variants) "loot := union<persistable><open>{" variants "}"
#define LEVEL(most) HERO("Level:type{_X:int where 1 <= _X, _X <= " most "} = 1")
#define USING "using { /Savelore }\n"
#define ROOT(name, type) "\nvar " name ":weak_map(player, " type ") = map{}"
#define ROSTER HERO("XP:int = 0") ROOT("Heroes", "[int]hero")

/* clang-format off */
const struct rule rules[RULE_COUNT] = {
    [RULE_FIELD_WITHOUT_DEFAULT] = {
        .name = "field-without-default",
        .kind = RULE_IS_BREAKING,
        .when = "a class gains a field that has no default",
        .why = "Older saves lack the field, and nothing says what to fill it with, so they do not "
               "load.",
        .instead = "Give the field a default.",
        .rollback = "the older build keeps the field unread, and writes it back",
        .example = {HERO("XP:int = 0"), HERO("XP:int = 0, Gold:int"), NULL, NULL},
    },
    [RULE_FIELD_REMOVED] = {
        .name = "field-removed",
        .kind = RULE_IS_BREAKING,
        .when = "a class loses a field, or the `renamed` or `retired` entry that covered it",
        .why = "Players' saves hold the field, and the game would no longer see it. A field with a "
               "new name looks like this too: its stored value would give way to the default.",
        .instead = "Put it back. If it only has a new name, list it under `renamed` in "
                   "savelore.yaml. If its value lives elsewhere now, give it `@moved`. If the game "
                   "is done with it, and it had a default in every release, list it under "
                   "`retired`.",
        .rollback = "the older build finds the field missing from new saves: it takes the default, "
                    "or refuses them if there is none",
        .example = {HERO("XP:int = 0, Gold:int = 0"), HERO("XP:int = 0"), NULL, NULL},
    },
    [RULE_FIELD_RETYPED] = {
        .name = "field-retyped",
        .kind = RULE_IS_BREAKING,
        .when = "a class field's type changes, even from `int` to `?int`, `float` or `int32`",
        .why = "A stored value is never converted to another type, so saves that hold the old one "
               "do not load.",
        .instead = "Keep the field, and add one of the new type. If that type is wider, `@moved` "
                   "on the old field converts both ways. Otherwise write `@from` on the new field, "
                   "and `@legacy` on the old.",
        .rollback = "the older build refuses saves that hold the new type",
        .example = {HERO("XP:int = 0"), HERO("XP:float = 0.0"), NULL, NULL},
    },
    [RULE_DEFAULT_REMOVED] = {
        .name = "default-removed",
        .kind = RULE_IS_BREAKING,
        .when = "a class field loses its default",
        .why = "Saves from before the field was added load only by its default, and a player may "
               "come back after any number of releases.",
        .instead = "Keep a default. It may change to another value.",
        .rollback = "the older build loads them, since they hold the field",
        .example = {HERO("XP:int = 0"), HERO("XP:int"), NULL, NULL},
    },
    [RULE_VERSION_LOWERED] = {
        .name = "version-lowered",
        .kind = RULE_IS_BREAKING,
        .when = "the default of `Version:int` goes down, the field is retired or renamed, "
                "or another is renamed to it",
        .why = "That default is the current version. Saves that are past it would skip the next "
               "migrations, and an older build would migrate new saves a second time.",
        .instead = "Keep the version, or raise it. To undo a migration, raise the version and "
                   "write another.",
        .rollback = "the older build takes new saves for old ones, and migrates them again",
        .example = {HERO("Version:int = 2"), HERO("Version:int = 1"), NULL, NULL},
    },
    [RULE_STRUCT_CHANGED] = {
        .name = "struct-changed",
        .kind = RULE_IS_BREAKING,
        .when = "a struct's fields, their order, types or defaults change",
        .why = "A struct has one form for good. Unlike a class, it has nowhere to keep a field "
               "that a build does not know.",
        .instead = "Keep the struct. Declare a class with the new fields, add a field that holds "
                   "it, and write `@moved` on the field that holds the struct.",
        .rollback = "the older build refuses saves whose struct has a field that it lacks, or one "
                    "of another type",
        .example = {CELL("X:int = 0"), CELL("X:int = 0, Y:int = 0"), NULL, NULL},
    },
    [RULE_CLOSED_ENUM_CHANGED] = {
        .name = "closed-enum-changed",
        .kind = RULE_IS_BREAKING,
        .when = "an enum that was published closed gains or reorders values",
        .why = "Code may rely on a closed enum's values and their order, and a build refuses a "
               "save with a value that it does not know.",
        .instead = "Keep the enum. Declare an `<open>` one with the new values, add a field that "
                   "holds it, and fill that with `@from`.",
        .rollback = "the older build refuses saves that hold a value that it does not know",
        .example = {RANK("Low, High"), RANK("Low, High, Top"), NULL, NULL},
    },
    [RULE_ENUM_VALUE_REMOVED] = {
        .name = "enum-value-removed",
        .kind = RULE_IS_BREAKING,
        .when = "an enum loses a value",
        .why = "Players' saves may hold the value, and the game could no longer tell what it "
               "means.",
        .instead = "Put it back, and stop giving it out. If it only has a new name, list it under "
                   "`renamed` in savelore.yaml.",
        .rollback = "the older build knows the values that are left",
        .example = {OPEN_RANK("Low, High"), OPEN_RANK("Low"), NULL, NULL},
    },
    [RULE_ENUM_OPENED] = {
        .name = "enum-opened",
        .kind = RULE_IS_BREAKING,
        .when = "a closed enum becomes `<open>`",
        .why = "Builds that have shipped with the closed enum refuse every value that is added "
               "later.",
        .instead = "Keep the enum closed. Declare an `<open>` one, add a field that holds it, and "
                   "fill that with `@from`.",
        .rollback = "the older build refuses saves that hold a value that it does not know",
        .example = {RANK("Low, High"), OPEN_RANK("Low, High"), NULL, NULL},
    },
    [RULE_CLOSED_UNION_CHANGED] = {
        .name = "closed-union-changed",
        .kind = RULE_IS_BREAKING,
        .when = "a union that was published closed gains a variant",
        .why = "Code may rely on a closed union's variants being all that there are, and a build "
               "refuses a save with a variant that it does not know.",
        .instead = "Keep the union. Declare an `<open>` one with the new variants, add a field "
                   "that holds it, and fill that with `@from`.",
        .rollback = "the older build refuses saves that hold a variant that it does not know",
        .example = {LOOT("Coins:int"), LOOT("Coins:int, Note:string"), NULL, NULL},
    },
    [RULE_UNION_VARIANT_REMOVED] = {
        .name = "union-variant-removed",
        .kind = RULE_IS_BREAKING,
        .when = "a union loses a variant",
        .why = "Players' saves may hold the variant, and the game could no longer read it or its "
               "payload.",
        .instead = "Put it back, and stop giving it out. If it only has a new name, list it under "
                   "`renamed` in savelore.yaml.",
        .rollback = "the older build knows the variants that are left",
        .example = {OPEN_LOOT("Coins:int, Note:string"), OPEN_LOOT("Coins:int"), NULL, NULL},
    },
    [RULE_UNION_VARIANT_RETYPED] = {
        .name = "union-variant-retyped",
        .kind = RULE_IS_BREAKING,
        .when = "the type of a variant's payload changes",
        .why = "A stored payload is never converted to another type, so saves that hold the old "
               "one do not load.",
        .instead = "Keep the variant. An `<open>` union can gain another, of the new type. A "
                   "payload that is a class can gain fields.",
        .rollback = "the older build refuses saves that hold the new type",
        .example = {OPEN_LOOT("Coins:int"), OPEN_LOOT("Coins:float"), NULL, NULL},
    },
    [RULE_UNION_OPENED] = {
        .name = "union-opened",
        .kind = RULE_IS_BREAKING,
        .when = "a closed union becomes `<open>`",
        .why = "Builds that have shipped with the closed union refuse every variant that is added "
               "later.",
        .instead = "Keep the union closed. Declare an `<open>` one, add a field that holds it, and "
                   "fill that with `@from`.",
        .rollback = "the older build refuses saves that hold a variant that it does not know",
        .example = {LOOT("Coins:int"), OPEN_LOOT("Coins:int"), NULL, NULL},
    },
    [RULE_RANGE_NARROWED] = {
        .name = "range-narrowed",
        .kind = RULE_IS_BREAKING,
        .when = "a refinement type loses part of its range, or a plain number gains a bound",
        .why = "Saves may hold any number of the published range, and the game would get one that "
               "its type rules out.",
        .instead = "Keep all of the published range, and hold new values to less in the game's "
                   "code.",
        .rollback = "the older build reads the stored value",
        .example = {LEVEL("50"), LEVEL("40"), NULL, NULL},
    },
    [RULE_TYPE_REMOVED] = {
        .name = "type-removed",
        .kind = RULE_IS_BREAKING,
        .when = "a type is deleted, renamed, moved to another module or no longer persistable",
        .why = "Saves name their types. A game can save any type, so this holds whether or not a "
               "root reaches it.",
        .instead = "Put it back. If it only has a new name or module, list it under `renamed` in "
                   "savelore.yaml.",
        .rollback = "the older build refuses saves that hold another type in its place",
        .example = {HERO("XP:int = 0") "\n" CELL("X:int = 0"), HERO("XP:int = 0"), NULL, NULL},
    },
    [RULE_KIND_CHANGED] = {
        .name = "kind-changed",
        .kind = RULE_IS_BREAKING,
        .when = "class, struct, enum and union turn into one another",
        .why = "Each is stored in its own way, so saves that hold the old kind do not load.",
        .instead = "Keep the type. Declare the new kind under another name, add a field that holds "
                   "it, and fill that with `@from`.",
        .rollback = "the older build refuses saves that hold the new kind",
        .example = {CELL("X:int = 0"), "cell := class<final><persistable>{X:int = 0}", NULL, NULL},
    },
    [RULE_ROOT_REMOVED] = {
        .name = "root-removed",
        .kind = RULE_IS_BREAKING,
        .when = "a stored root is deleted, renamed, moved to another module or no longer stored",
        .why = "All that players have under the root would be out of the game's reach.",
        .instead = "Put it back. If it only has a new name or module, list it under `renamed` in "
                   "savelore.yaml.",
        .rollback = "the older build sees the root as it last saved it, without the progress made "
                    "since",
        .example = {HERO("XP:int = 0") ROOT("Heroes", "hero"), HERO("XP:int = 0"), NULL, NULL},
    },
    [RULE_ROOT_RETYPED] = {
        .name = "root-retyped",
        .kind = RULE_IS_BREAKING,
        .when = "a root holds another type, even one of the same shape, or moves into or out of "
                "`global`",
        .why = "What is stored for the root no longer loads, or is looked for in another place.",
        .instead = "Keep the root. Add another, and move the data in the owner's migration hook.",
        .rollback = "the older build cannot load what the newer one stored for the root",
        .example = {
            .published = HERO("XP:int = 0") ROOT("Heroes", "hero"),
            .now = HERO("XP:int = 0") ROOT("Heroes", "[]hero"),
        },
    },
    [RULE_ROOT_UNPAGED] = {
        .name = "root-unpaged",
        .kind = RULE_IS_BREAKING,
        .when = "a root that was published paged is no longer under `paged`",
        .why = "Saves keep each of its entries as a record of its own, and nothing joins those "
               "into one map again, so the saves do not load.",
        .instead = "Keep the root under `paged` in savelore.yaml. To have the whole map in memory, "
                   "list its keys and get each entry.",
        .rollback = "the older build splits the map of each new save into entries",
        .example = {
            .published = ROSTER,
            .now = ROSTER,
            .config = "paged: [Heroes]",
            .command = "savelore publish 1.1 && sed -i.old /paged/d savelore.yaml && savelore check",
        },
    },
    [RULE_NAME_REUSED] = {
        .name = "name-reused",
        .kind = RULE_IS_BREAKING,
        .when = "something new takes the stored name of a renamed or retired thing",
        .why = "Saves hold the old thing under that name, and its value would be read as the new "
               "one.",
        .instead = "Choose another name.",
        .rollback = "the older build reads the new value as the old one",
        .example = {
            .published = HERO("Glod:int = 0"),
            .now = HERO("Gold:int = 0, Glod:int = 0"),
            .config = "renamed: {hero.Gold: Glod}",
        },
    },
    [RULE_MIGRATION_REMOVED] = {
        .name = "migration-removed",
        .kind = RULE_IS_BREAKING,
        .when = "a published `@from`, `@moved` or step is gone while its field is in use, or a "
                "legacy field comes back into use",
        .why = "A player may come back after any number of releases, with a save that still needs "
               "the migration. Without it, their progress stays in a field that nothing reads.",
        .instead = "Keep the attribute, and the fields that it names. A `@from` may change its "
                   "expression. To go back to an old form, add a field under a new name.",
        .rollback = "the older build may find a stale value in its field",
        .example = {
            .published = USING HERO("XP:int = 0, @from(Quotient[XP, 100]) Rank:int = 0"),
            .now = USING HERO("XP:int = 0, Rank:int = 0"),
        },
    },
    [RULE_MIGRATION_CHANGED] = {
        .name = "migration-changed",
        .kind = RULE_IS_BREAKING,
        .when = "a published legacy field gains, loses or changes its expression, or widens the "
                "range for it; or a `@moved` field changes its path or default",
        .why = "A load finds an older build's edit by comparing a legacy field with its "
               "expression. With another expression, it would take the difference for an edit, "
               "and overwrite the new field.",
        .instead = "Keep the attribute as it was published. To move the value on again, give the "
                   "new field a `@moved` or `@legacy` of its own.",
        .rollback = "the older build's saves would look edited when they are not",
        .example = {
            .published = USING HERO("Cents:int = 0, @legacy(Quotient[Cents, 100]) Gold:int = 0"),
            .now = USING HERO("Cents:int = 0, @legacy(Quotient[Cents, 10]) Gold:int = 0"),
        },
    },
    [RULE_STEP_CHANGED] = {
        .name = "step-changed",
        .kind = RULE_IS_BREAKING,
        .when = "a published version has another step, as after two branches took one number",
        .why = "Saves at that version have taken the published step, or the hook, and would never "
               "take this one.",
        .instead = "Keep the published step, and give the other the next version. If both have "
                   "shipped, keep the one in this lock, and add a step above them that puts right "
                   "a save from either.",
        .rollback = "the older build takes the version to mean that its own step has run",
        .example = {
            .published = USING HERO("@step(1, RefundSkills) Version:int = 1"),
            .now = USING HERO("@step(1, CloseQuest) Version:int = 1"),
        },
    },
    [RULE_FIELD_ADDED] = {
        .name = "field-added",
        .kind = RULE_IS_COMPATIBLE,
        .when = "a class gains a field with a default, at any position",
        .why = "Fields are matched by name. Older saves take the default, and an older build "
               "carries the field along.",
        .rollback = "the older build keeps the field unread, and writes it back",
        .example = {HERO("XP:int = 0"), HERO("Gold:int = 5, XP:int = 0"), NULL, NULL},
    },
    [RULE_DEFAULT_CHANGED] = {
        .name = "default-changed",
        .kind = RULE_IS_COMPATIBLE,
        .when = "a class field's default changes",
        .why = "A save holds every field that its build knew, so stored values stay as they are. "
               "Only new values, and saves from before the field, take the new default.",
        .rollback = "the older build reads the stored value",
        .example = {HERO("XP:int = 0"), HERO("XP:int = 10"), NULL, NULL},
    },
    [RULE_DEFAULT_ADDED] = {
        .name = "default-added",
        .kind = RULE_IS_COMPATIBLE,
        .when = "a class field gains a default",
        .why = "Every save holds the field already, so only new values take the default.",
        .rollback = "the older build reads the stored value",
        .example = {HERO("XP:int"), HERO("XP:int = 0"), NULL, NULL},
    },
    [RULE_VERSION_RAISED] = {
        .name = "version-raised",
        .kind = RULE_IS_COMPATIBLE,
        .when = "the default of `Version:int` goes up",
        .why = "Saves keep their stored version until its step, or the game's hook, has run on "
               "them.",
        .rollback = "the older build takes the migrated values to mean what they used to, and an "
                    "instance that it rebuilds is migrated again",
        .example = {HERO("Version:int = 1"), HERO("Version:int = 2"), NULL, NULL},
    },
    [RULE_ENUM_VALUE_ADDED] = {
        .name = "enum-value-added",
        .kind = RULE_IS_COMPATIBLE,
        .when = "an `<open>` enum gains a value, at any position",
        .why = "Values are matched by name, and an older build carries one that it does not know.",
        .rollback = "the older build keeps the value as an unknown one, and writes it back",
        .example = {OPEN_RANK("Low, High"), OPEN_RANK("Low, Middle, High"), NULL, NULL},
    },
    [RULE_ENUM_CLOSED] = {
        .name = "enum-closed",
        .kind = RULE_IS_COMPATIBLE,
        .when = "an `<open>` enum becomes closed",
        .why = "Every value that was published is still there. From this release on, the enum "
               "cannot change.",
        .rollback = "the older build reads every value as before",
        .example = {OPEN_RANK("Low, High"), RANK("Low, High"), NULL, NULL},
    },
    [RULE_UNION_VARIANT_ADDED] = {
        .name = "union-variant-added",
        .kind = RULE_IS_COMPATIBLE,
        .when = "an `<open>` union gains a variant, at any position",
        .why = "Variants are matched by name, and an older build carries one that it does not "
               "know, with its payload.",
        .rollback = "the older build keeps the variant as an unknown one, and writes it back",
        .example = {OPEN_LOOT("Coins:int"), OPEN_LOOT("Coins:int, Note:string"), NULL, NULL},
    },
    [RULE_UNION_CLOSED] = {
        .name = "union-closed",
        .kind = RULE_IS_COMPATIBLE,
        .when = "an `<open>` union becomes closed",
        .why = "Every variant that was published is still there. From this release on, the union "
               "cannot gain one.",
        .rollback = "the older build reads every variant as before",
        .example = {OPEN_LOOT("Coins:int"), LOOT("Coins:int"), NULL, NULL},
    },
    [RULE_RANGE_WIDENED] = {
        .name = "range-widened",
        .kind = RULE_IS_COMPATIBLE,
        .when = "a refinement type's range grows, or loses a bound",
        .why = "The number is stored as before, and each that a save holds is still in range. "
               "From this release on, the range cannot go back.",
        .rollback = "the older build reads the stored value, even one outside its own range",
        .example = {LEVEL("50"), LEVEL("60"), NULL, NULL},
    },
    [RULE_TYPE_ADDED] = {
        .name = "type-added",
        .kind = RULE_IS_COMPATIBLE,
        .when = "a persistable type is new",
        .why = "No existing save holds it.",
        .rollback = "the older build meets it only in new fields and roots, which it keeps",
        .example = {HERO("XP:int = 0"), HERO("XP:int = 0") "\n" CELL("X:int = 0"), NULL, NULL},
    },
    [RULE_ROOT_ADDED] = {
        .name = "root-added",
        .kind = RULE_IS_COMPATIBLE,
        .when = "a stored root is new, within `limits.roots`",
        .why = "Each player starts with the root's default value.",
        .rollback = "the older build leaves the root's record as it is",
        .example = {HERO("XP:int = 0"), HERO("XP:int = 0") ROOT("Heroes", "hero"), NULL, NULL},
    },
    [RULE_ROOT_PAGED] = {
        .name = "root-paged",
        .kind = RULE_IS_COMPATIBLE,
        .when = "a published root that holds a map is listed under `paged`",
        .why = "The store splits the map into a record for each entry at the first join, and keeps "
               "the old save as a `@migration` copy. From this release on, the root stays paged.",
        .rollback = "the older build refuses a save that was split as newer, and leaves it "
                    "untouched",
        .example = {ROSTER, ROSTER, "paged: [Heroes]", NULL},
    },
    [RULE_RENAMED] = {
        .name = "renamed",
        .kind = RULE_IS_COMPATIBLE,
        .when = "a field, type, enum value, variant or root has a new name, and an entry under "
                "`renamed`",
        .why = "Saves keep the name that was first published, so only the source and the C change.",
        .rollback = "the older build reads it under the stored name",
        .example = {HERO("Glod:int = 0"), HERO("Gold:int = 0"), "renamed: {hero.Gold: Glod}", NULL},
    },
    [RULE_RETIRED] = {
        .name = "retired",
        .kind = RULE_IS_COMPATIBLE,
        .when = "a class field that always had a default is gone, and has an entry under `retired`",
        .why = "The field leaves the C struct. Its stored value is carried along, and a hook or "
               "step can read it.",
        .rollback = "the older build reads the carried value, or takes the default where there is "
                    "none",
        .example = {
            .published = HERO("XP:int = 0, Tokens:int = 0"),
            .now = HERO("XP:int = 0"),
            .config = "retired: {hero.Tokens: the beta ended}",
        },
    },
    [RULE_MIGRATION_ADDED] = {
        .name = "migration-added",
        .kind = RULE_IS_COMPATIBLE,
        .when = "a field gains `@from`, `@legacy` or `@moved`, a `@from` changes, or a step is "
                "declared for a new version",
        .why = "No stored field changes its meaning. Loading works the new field out from the old, "
               "and saving writes the old one too.",
        .rollback = "the older build sees today's progress in the legacy field, and what it "
                    "changes there is brought forward",
        .example = {
            .published = HERO("HP:int = 100"),
            .now = USING HERO("Health:float = 100.0, @moved(Health) HP:int = 100"),
        },
    },
    [RULE_ROOT_CANNOT_GROW] = {
        .name = "root-cannot-grow",
        .kind = RULE_IS_WARNING,
        .when = "a new root, or each entry of a new paged root, holds something other than a class",
        .why = "Only a class can gain fields, and a root's type cannot change once it is "
               "published.",
        .instead = "Put the value in a field of a class, and let the root or its entries hold "
                   "that.",
        .example = {HERO("XP:int = 0"), HERO("XP:int = 0") ROOT("Scores", "int"), NULL, NULL},
    },
    [RULE_ENUM_CANNOT_GROW] = {
        .name = "enum-cannot-grow",
        .kind = RULE_IS_WARNING,
        .when = "an enum is about to be published closed",
        .why = "An enum is closed unless it is marked `<open>`, and a closed one can never gain a "
               "value.",
        .instead = "Mark it `<open>`, unless its values are certain to stay as they are.",
        .example = {HERO("XP:int = 0"), HERO("XP:int = 0") "\n" RANK("Low, High"), NULL, NULL},
    },
    [RULE_UNION_CANNOT_GROW] = {
        .name = "union-cannot-grow",
        .kind = RULE_IS_WARNING,
        .when = "a union is about to be published closed",
        .why = "A union is closed unless it is marked `<open>`, and a closed one can never gain a "
               "variant.",
        .instead = "Mark it `<open>`, unless its variants are certain to stay as they are.",
        .example = {HERO("XP:int = 0"), HERO("XP:int = 0") "\n" LOOT("Coins:int"), NULL, NULL},
    },
    [RULE_DEFAULT_NEAR_LIMIT] = {
        .name = "default-near-limit",
        .kind = RULE_IS_WARNING,
        .when = "a type's default value takes three quarters of its record limit or more",
        .why = "A record over its limit is not saved, and this one has little room for what the "
               "player adds.",
        .instead = "Raise `limits.record_bytes` in savelore.yaml, or start with less.",
        .example = {
            .published = HERO("XP:int = 0"),
            .now = HERO("XP:int = 0") "\n" CELL("X:int = 0, Y:int = 0"),
            .config = "limits: {record_bytes: 20}",
        },
    },
    [RULE_LIMIT_LOWERED] = {
        .name = "limit-lowered",
        .kind = RULE_IS_WARNING,
        .when = "a root's record limit is lower than in the last release",
        .why = "A player whose save is over the new limit can load it, but cannot save anything "
               "that makes it larger. The limit also bounds the memory that new fields may take "
               "when a save is loaded, though never below 256 MiB.",
        .instead = "Keep the limit, unless no save comes near the new one.",
        .example = {
            .published = HERO("XP:int = 0") ROOT("Heroes", "hero"),
            .now = HERO("XP:int = 0") ROOT("Heroes", "hero"),
            .config = "limits: {record_bytes: 1024}",
        },
    },
    [RULE_GROWTH_PAST_LIMIT] = {
        .name = "growth-past-limit",
        .kind = RULE_IS_WARNING,
        .when = "a new field's default could take the largest or deepest save past 1 GiB or 512 "
                "levels",
        .why = "Every stored instance gets the default. A save that then passes 1 GiB can no "
               "longer be saved, and one that passes 512 levels no longer loads.",
        .instead = "Start the field empty, or keep the data in a class that has few instances. If "
                   "no save comes near the limit, do nothing: `savelore save verify` tries real "
                   "ones.",
        .example = {
            .published = HERO("Heir:?hero = false"),
            .now = HERO("Heir:?hero = false, Path:[]tuple(int, int) = array{(0, 0)}"),
        },
    },
    [RULE_PAGING_ONE_WAY] = {
        .name = "paging-one-way",
        .kind = RULE_IS_WARNING,
        .when = "a published root is about to become paged",
        .why = "The store splits each save at its first join, and keeps the old one as a "
               "`@migration` copy. From then on, a build where the root is not paged refuses the "
               "save as newer, and leaves it untouched. The map's order of insertion is not kept.",
        .instead = "Ship the change in a release that you will not roll back. If the order "
                   "matters, keep it in a field of the entries first. If keys may be that long, "
                   "leave the root as it is, and add a paged one with shorter keys.",
        .example = {ROSTER, ROSTER, "paged: [Heroes]", NULL},
    },
    [RULE_MIGRATION_LATE] = {
        .name = "migration-late",
        .kind = RULE_IS_WARNING,
        .when = "the new field was published without its migration",
        .why = "A migration fills a field only in a save that lacks it, so saves from those "
               "releases keep what they hold.",
        .instead = "If those saves need the value too, add another field for it, or a step.",
        .example = {
            .published = HERO("XP:int = 0, Rank:int = 0"),
            .now = USING HERO("XP:int = 0, @from(Quotient[XP, 100]) Rank:int = 0"),
        },
    },
    [RULE_MIGRATION_ONE_WAY] = {
        .name = "migration-one-way",
        .kind = RULE_IS_WARNING,
        .when = "a legacy field has no expression, or only a step replaces a retired field",
        .why = "Nothing writes the old field any more. A build that is rolled back shows stale "
               "data, and what the player changes there is lost at the next update.",
        .instead = "Keep the old field with `@legacy(...)` or `@moved`. An expression cannot be "
                   "added once the field is published without one.",
        .example = {
            .published = HERO("Gold:int = 0"),
            .now = USING HERO("@from(Gold * 100) Cents:int = 0, @legacy Gold:int = 0"),
        },
    },
    [RULE_MIGRATION_BEFORE_STEP] = {
        .name = "migration-before-step",
        .kind = RULE_IS_WARNING,
        .when = "an expression reads a nested class that has a version",
        .why = "Field migrations run before hooks and steps, so the expression sees values whose "
               "repairs are still due. Likewise, a value that moves into a new instance skips "
               "that class's steps.",
        .instead = "Make sure that those repairs do not matter to the field, or repeat them in a "
                   "step of the outer class.",
        .example = {
            .published = PET "\n" HERO("Pet:pet = pet{}"),
            .now = USING PET "\n" HERO("Pet:pet = pet{}, @from(Pet.Age * 2) Luck:int = 0"),
        },
    },
    [RULE_VERSION_WITHOUT_STEP] = {
        .name = "version-without-step",
        .kind = RULE_IS_WARNING,
        .when = "`Version` goes up with no declared step",
        .why = "Nothing notices if the hook, or its new step, is forgotten, nor if another branch "
               "takes the same number. Saves are then played unmigrated, or skip the step for good.",
        .instead = "Declare the step with `@step`, so that the game cannot link without it. To "
                   "change what a value means, add a field with `@from` instead.",
        .example = {HERO("Version:int = 1"), HERO("Version:int = 2"), NULL, NULL},
    },
    [RULE_REPLACED_WITHOUT_MIGRATION] = {
        .name = "replaced-without-migration",
        .kind = RULE_IS_WARNING,
        .when = "one release retires a field and adds another to the same class, with no migration",
        .why = "If the new field replaces the old, every player starts it from its default. The "
               "same goes for a legacy field that no migration reads.",
        .instead = "Keep the old field with `@moved`, or with `@legacy` and a `@from` on the new "
                   "one. If the two are unrelated, do nothing.",
        .example = {
            .published = HERO("HP:int = 100"),
            .now = HERO("Health:float = 100.0"),
            .config = "retired: {hero.HP: replaced}",
        },
    },
    [RULE_STEP_SKIPPED] = {
        .name = "step-skipped",
        .kind = RULE_IS_WARNING,
        .when = "two branches have shipped different steps to one version, and a step lies above",
        .why = "The other branch's saves have that version already, and never run this one's step. "
               "Only you can tell whether the step above settles that.",
        .instead = "Write the step above so that it leaves a save right, whichever of the two it "
                   "took.",
        .example = {
            .published = USING HERO("@step(1, Refund) Version:int = 1"),
            .now = USING HERO("@step(1, Mend) @step(2, Settle) Version:int = 2"),
            .command = "git show main:savelore.lock >other.lock && rm savelore.lock && savelore init && "
                       "savelore check --against other.lock",
        },
    },
    [RULE_DEFAULT_SETS_LEGACY] = {
        .name = "default-sets-legacy",
        .kind = RULE_IS_WARNING,
        .when = "the default of a field that is in use sets a legacy field",
        .why = "No migration runs on a default, so a new game starts without that value.",
        .instead = "In that default, set the field that has taken over.",
        .example = {
            .published = ITEM("Price:int = 0") "\n" HERO("Sword:item = item{Price := 8}"),
            .now = USING ITEM("Cost:float = 0.0, @moved(Cost) Price:int = 0") "\n"
                   HERO("Sword:item = item{Price := 8}"),
        },
    },
    [RULE_DEFAULT_UNDER_NATIVE] = {
        .name = "default-under-native",
        .kind = RULE_IS_WARNING,
        .when = "a default changes in a class that a native function saves in a legacy field",
        .why = "If the function leaves that field at its default, its result changes. After a "
               "rollback the difference passes for an older build's edit, and the new field is "
               "worked out again.",
        .instead = "Have the function set the field to what it was.",
        .example = {
            .published = USING ITEM("Price:int = 0") SAVED_NATIVELY,
            .now = USING ITEM("Price:int = 1") SAVED_NATIVELY,
        },
    },
    [RULE_ATTRIBUTE_IGNORED] = {
        .name = "attribute-ignored",
        .kind = RULE_IS_WARNING,
        .when = "a migration attribute is misspelt or misplaced, or its file lacks "
                "`using { /Savelore }`",
        .why = "Such an attribute means nothing, like any other that Savelore does not know, so no "
               "migration runs.",
        .instead = "Put `using { /Savelore }` at the top of the file, and the attribute on a field "
                   "of a persistable class.",
        .example = {
            .published = HERO("XP:int = 0"),
            .now = HERO("XP:int = 0, @from(Quotient[XP, 100]) Rank:int = 0"),
        },
    },
    [RULE_ENTRY_UNMATCHED] = {
        .name = "entry-unmatched",
        .kind = RULE_IS_WARNING,
        .when = "an entry under `renamed` or `retired` matches nothing",
        .why = "It may be misspelt, or the wrong way round, and so not do what it was written for.",
        .instead = "Correct the entry. If it is right, and its old name was never published, keep "
                   "it: testers' saves may need it.",
        .example = {
            .published = HERO("XP:int = 0"),
            .now = HERO("XP:int = 0"),
            .config = "retired: {hero.Tokens: the beta ended}",
        },
    },
    [RULE_RELEASE_MISSING] = {
        .name = "release-missing",
        .kind = RULE_IS_WARNING,
        .when = "the branch is behind what `--against` names",
        .why = "A release was published there after the branch began, and until they are merged, "
               "the branch's own lock does not guard its saves.",
        .instead = "Merge the other branch. If the lock conflicts, run `savelore merge`.",
        .example = {
            .published = HERO("XP:int = 0"),
            .now = HERO("XP:int = 0"),
            .command = "git checkout -b work main~ && savelore check --against git:main",
        },
    },
    [RULE_RELEASE_WITHDRAWN] = {
        .name = "release-withdrawn",
        .kind = RULE_IS_WARNING,
        .when = "a release of the old side has been withdrawn; `diff` lists this too",
        .why = "A withdrawn release no longer binds the schema, so its saves may stop loading. "
               "Whoever reviews the change should know.",
        .instead = "Make sure that no player needs those saves. A withdrawal cannot be undone.",
        .example = {
            .published = HERO("XP:int = 0, Cheats:int = 0"),
            .now = HERO("XP:int = 0"),
            .command = "savelore withdraw 1.0 --reason 'a closed beta' && "
                       "savelore check --against git:main",
        },
    },
    [RULE_CONFIG_MISSING] = {
        .name = "config-missing",
        .kind = RULE_IS_WARNING,
        .when = "no config applies, though a project uses those files, or they have too many roots "
                "for the default limit",
        .why = "Without the config there is no lock to check against, and no `renamed` entry "
               "applies, so code that is generated would not find what saves hold.",
        .instead = "Name the project with `--config`, or start one with `savelore init`.",
        .example = {
            .published = HERO("XP:int = 0"),
            .now = HERO("XP:int = 0"),
            .command = "mkdir game && mv savelore.* game && "
                       "echo 'sources: [../schemas]' >game/savelore.yaml && "
                       "savelore generate schemas 2>&1",
        },
    },
    [RULE_RELEASE_DROPPED] = {
        .name = "release-dropped",
        .kind = RULE_IS_FAILURE,
        .when = "the branch has lost a release of the lock of `--against`, or git cannot tell",
        .why = "The lock was cut short, made anew or swapped for another. Once that is merged, "
               "nothing guards the release's saves. A shallow clone may lack the history that "
               "tells this from a branch that is only behind.",
        .instead = "Take the whole lock from there, and add the branch's own releases with "
                   "`savelore merge`.",
        .example = {
            .published = HERO("XP:int = 0"),
            .now = HERO("XP:int = 0"),
            .command = "rm savelore.lock && savelore init && savelore check --against git:main",
        },
    },
    [RULE_RELEASES_CLASH] = {
        .name = "releases-clash",
        .kind = RULE_IS_FAILURE,
        .when = "`merge` joins two lines that have published one name in different forms",
        .why = "Players have saves of both forms, and no declaration of that name reads both.",
        .instead = "Retire a class's field, give each form a new name, and fill those in a step. "
                   "For anything else, withdraw the releases of one line.",
        .example = {
            .published = HERO("Bonus:int = 0"),
            .now = HERO("Bonus:float = 0.0"),
            .command = "rm savelore.lock && savelore init && savelore publish demo && "
                       "savelore merge git:main 2>&1",
        },
    },
    [RULE_NOT_VERSE] = {
        .name = "not-verse",
        .kind = RULE_IS_FAILURE,
        .when = "a project with `verse: true` has an entry, a migration attribute, a union, a "
                "sized type or a paged root",
        .why = "Its saves belong to UEFN, which has none of those, and would refuse the change.",
        .instead = "Keep what was published. Add a field of one of Verse's types, and fill it in "
                   "the game's code.",
        .example = {
            .published = HERO("Glod:int = 0"),
            .now = HERO("Gold:int = 0"),
            .config = "verse: true\nrenamed: {hero.Gold: Glod}",
        },
    },
    [RULE_NOT_PUBLISHED] = {
        .name = "not-published",
        .kind = RULE_IS_FAILURE,
        .when = "`check --published` finds a change that is in no release",
        .why = "A build that ships with it writes saves that the lock knows nothing of, so later "
               "checks cannot guard them.",
        .instead = "Run `savelore publish`, and commit the lock.",
        .example = {
            .published = HERO("XP:int = 0"),
            .now = HERO("XP:int = 0, Gold:int = 0"),
            .command = "savelore check --published",
        },
    },
    [RULE_NOT_CHECKED] = {
        .name = "not-checked",
        .kind = RULE_IS_FAILURE,
        .when = "an error stops the check, which exits with 2",
        .why = "A check that could not be made must not look like a pass, so the formats for "
               "machines list each error under this name.",
        .instead = "Correct what the message names.",
        .example = {HERO("XP:int = 0"), HERO("XP:itn = 0"), NULL, "savelore check --format json"},
    },
};
/* clang-format on */

const struct rule *rule_find(const char *name)
{
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (strcmp(rules[i].name, name) == 0)
            return &rules[i];
    return NULL;
}

const char *rule_kind_name(enum rule_kind kind)
{
    static const char *const names[] = {"breaking", "compatible", "warning", "failure"};
    return names[kind];
}

const char *rule_example_command(const struct rule *rule)
{
    if (rule->example.command)
        return rule->example.command;
    return rule->kind == RULE_IS_COMPATIBLE ? "savelore diff 1.0" : "savelore check";
}

struct diagnostic *report_finding(struct report *report, enum rule_id rule,
                                  struct location location, const char *subject,
                                  const char *message)
{
    const enum severity severity = rules[rule].kind == RULE_IS_COMPATIBLE ? SEVERITY_NOTICE
                                   : rules[rule].kind == RULE_IS_WARNING  ? SEVERITY_WARNING
                                                                          : SEVERITY_ERROR;
    return report_add(report, &(struct diagnostic){severity, location, message,
                                                   .rule = rules[rule].name, .subject = subject});
}

const struct rule *rule_of(const struct diagnostic *diagnostic)
{
    return diagnostic->rule ? rule_find(diagnostic->rule) : &rules[RULE_NOT_CHECKED];
}

size_t findings_count(const struct report *findings, enum rule_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < findings->count; i++)
        count += rule_of(findings->items[i])->kind == kind;
    return count;
}
