/* `publish` and the lock: what is appended, and what becomes of a lock that has been harmed. */
#include "project/lock.h"

#include "project.h"
#include "support/files.h"

#define FIRST HERO("XP:int = 0") HEROES
#define SECOND HERO("XP:int = 0, Gold:int = 5") HEROES

START_TEST(publish_appends_only_what_changed)
{
    start_project(FIRST);
    const char *const before = read_file("savelore.lock", NULL);
    write_file(SCHEMA, SECOND);
    ck_assert_str_eq(run_expecting(0, "savelore publish 1.1").out,
                     "Published release 1.1, with 1 change. Commit savelore.lock.\n");
    const char *const after = read_file("savelore.lock", NULL);
    ck_assert_mem_eq(after, before, strlen(before));
    ck_assert_str_eq(
        run("tail -c +%zu savelore.lock | sed '$s/[0-9a-f]\\{16\\}/N/'", strlen(before) + 1).out,
        "- release: '1.1'\n  types:\n    hero:\n      fields:\n        Gold: 'int = 5'\n  digest: "
        "'N'\n");
}
END_TEST

START_TEST(a_refused_publish_leaves_the_lock)
{
    start_project(SECOND);
    const char *const before = read_file("savelore.lock", NULL);
    assert_refused("savelore publish 1.0", "published already");
    run_expecting(
        0, "for name in '' ' 1' .. git:main a.verse \"$(printf 'a\\nb')\" \"$(printf '\\377')\" "
           "$(printf %%0101d 0); do savelore publish \"$name\" 2>&1 | grep 'cannot be a release' "
           "|| exit 1; done");
    write_file(SCHEMA, FIRST);
    assert_contains(run_expecting(1, "savelore publish 1.1").err, "[field-removed]");
    ck_assert_str_eq(read_file("savelore.lock", NULL), before);
    assert_refused("rm savelore.yaml && savelore publish 1.1 schemas", "savelore init");
}
END_TEST

START_TEST(publishes_at_once_lose_no_release)
{
    start_project(FIRST);
    assert_refused("flock savelore.lock savelore publish 1.1", "another publish is writing");
    run_expecting(0, "for name in a b c d e f g h; do "
                     "(savelore publish $name && echo $name >>reported) & done; wait; "
                     "savelore check && test -s reported && sort reported >expected && "
                     "sed -n \"s/^- release: '*\\([a-h]\\)'*$/\\1/p\" savelore.lock | sort | "
                     "cmp - expected");
}
END_TEST

START_TEST(publish_gives_the_warnings)
{
    write_file(SCHEMA, "side := enum<persistable>{Left}");
    assert_contains(run_expecting(0, "savelore init && savelore publish 1.0").err,
                    "[enum-cannot-grow]");
}
END_TEST

START_TEST(names_and_defaults_stay_text)
{
    start_project("null := enum<persistable><open>{yes, No, on}\n" HERO(
        "y:string = \"a: 'b' \\# = {0o00}{0oFF}\\n- \xF0\x9F\x90\x89\", n:char = '\\'', "
        "true_:float = -Inf"));
    run_expecting(0, "for name in 1.10 null 'a: #b' \"it's\" '*x' '\xE5\xAD\x98 \xF0\x9F\x90\x89' "
                     "$(printf %%0100d 0); do "
                     "savelore publish \"$name\" && savelore diff \"$name\" || exit 1; done");
}
END_TEST

static const char *const samples[] = {"awkward", "in_the_wild"};

START_TEST(the_samples_come_back_from_the_lock)
{
    run_expecting(
        0,
        "cp \"$SOURCE_ROOT/tests/samples/%s.verse\" . && savelore init && savelore publish 1 && "
        "savelore diff 1 && savelore publish 2",
        samples[_i]);
    ck_assert_str_eq(run("tail -n 2 savelore.lock | cut -d: -f1").out, "- release\n  digest\n");
}
END_TEST

static const char *const edits[] = {
    "sed -i 's/$/\\r/' savelore.lock",
    "sed -i '1s/^/\\xEF\\xBB\\xBF/' savelore.lock",
    "truncate -s -1 savelore.lock",
    "sed -i \"5,\\$s/^/  /; s/'/\\\"/g\" savelore.lock",
};

START_TEST(a_lock_as_tools_save_it_still_works)
{
    start_project(FIRST);
    write_file(SCHEMA, SECOND);
    run_expecting(0,
                  "%s && cp savelore.lock before && savelore publish 1.1 && "
                  "cmp -n $(wc -c <before) before savelore.lock",
                  edits[_i]);
    ck_assert_str_eq(findings_of(1, "diff 1.0 1.1"), "field-added hero.Gold\n");
    if (_i == 0)
        run_expecting(1, "grep -v \"$(printf '\\r')$\" savelore.lock");
}
END_TEST

START_TEST(a_lock_that_cannot_be_appended_to_is_left)
{
    run_expecting(0,
                  "savelore init && sed -i 's/^releases:/& []/' savelore.lock && savelore check");
    assert_refused("savelore publish 1.0", "cannot be added to the end");
}
END_TEST

static const char *const harms[][2] = {
    {"rm savelore.lock", "is missing"},
    {": >savelore.lock", "this is not a lock"},
    {"sed -i /Gold/d savelore.lock", "release 1.1 does not match its digest"},
    {"sed -i 's/int = 0/int = 1/' savelore.lock", "release 1.0 does not match its digest"},
    {"sed -i '/release: .1.0/,/digest/d' savelore.lock", "release 1.1 does not match"},
    {"sed -i '$d' savelore.lock", "lacks its name or its digest"},
    {"sed -i '/^releases/,$d' savelore.lock", "there is no `releases`"},
    {"echo '<<<<<<< HEAD' >>savelore.lock", "merge conflict"},
};

START_TEST(a_harmed_lock_is_an_error_with_its_remedy)
{
    start_project(FIRST);
    write_file(SCHEMA, SECOND);
    run_expecting(0, "savelore publish 1.1 && %s", harms[_i][0]);
    assert_refused("savelore check", harms[_i][1]);
    assert_refused("savelore generate", "from version control");
    assert_refused("savelore publish 1.2", harms[_i][1]);
}
END_TEST

START_TEST(a_conflict_is_an_error_with_its_remedy)
{
    start_repository(FIRST);
    write_file("schemas/a.verse", "a := class<final><persistable>{}");
    run_expecting(0, "git checkout -qb a && savelore publish a && git add -A && git commit -qm a "
                     "&& git checkout -q main");
    write_file("schemas/b.verse", "b := class<final><persistable>{}");
    run_expecting(1, "savelore publish b && git add -A && git commit -qm b && git merge a");
    assert_refused("savelore check", "run `savelore merge`");
    assert_refused("sed -i '/^[<=>]\\{7\\}/d' savelore.lock && savelore check", "badly merged");
    run_expecting(0, "savelore merge && savelore check && savelore diff a b | grep 'b was added'");
}
END_TEST

START_TEST(a_newer_format_is_not_called_damage)
{
    start_project(FIRST);
    assert_refused("sed -i 's/^format: 1/format: 99/' savelore.lock && savelore check",
                   "written by a newer version");
}
END_TEST

static const char *const releases[][2] = {
    {"types: {a: {}}", "needs a `kind`"},
    {"types: {a: {kind: union}}", "not a kind of type"},
    {"types: {a: {kind: class, values: [X]}}", "an enum has `values`"},
    {"types: {a: {kind: open union, fields: {X: int}}}", "a union `variants`"},
    {"types: {a: {kind: class, variants: {X: int}}}", "a union `variants`"},
    {"types: {a: {kind: open union}}", "damaged"},
    {"types: {a: {kind: open union, variants: [X]}}", "must be a map"},
    {"types: {a: {kind: open union, variants: {X: [int]}}}", "must be text"},
    {"types: {a: {kind: open union, variants: {X: int = 0}}}", "a variant has no default"},
    {"types: {a: {kind: open union, variants: {X: b}}}", "damaged"},
    {"types: {a: {kind: open union, variants: {X: a}}}", "damaged"},
    {"types: {a: {kind: open union, variants: {X: int}, first: Y}}", "not a published variant"},
    {"types: {a: {kind: class, fields: {X: int}, first: X}}", "not a published variant"},
    {"types: {a: {kind: open union, variants: {X: int}, retired: [X]}}", "not a published field"},
    {"types: {a: {kind: open union, variants: {X: int}, legacy: {X: ''}}}", "only a class"},
    {"types: {a: {kind: open union, variants: {X: int}}, b: {kind: class, fields: {Y: a = "
     "a.Z(1)}}}",
     "damaged"},
    {"types: {a: {kind: class, fields: {X: '(/Savelore:)uint8 = 256'}}}", "damaged"},
    {"types: {a: {kind: class, fields: {X: uint8}}}", "damaged"},
    {"roots: {A: {type: 'type{_X:int where 9 <= _X, _X <= 0}'}}", "damaged"},
    {"types: {a: {kind: class, fields: {X: b}}}", "damaged"},
    {"types: {a: {kind: class, fields: {X: int = 0.5}}}", "damaged"},
    {"types: {a: {kind: class, retired: [X]}}", "not a published field"},
    {"types: {a: {kind: class, names: {X: Y}}}", "never published"},
    {"types: {a: {kind: class, name: b}, b: {kind: class}}", "two types have one name"},
    {"types: {/Verse.org/color: {kind: class}}", "built in"},
    {"roots: {A: {scope: global}}", "when it is new"},
    {"roots: {A: {type: int, scope: local}}", "the only scope"},
    {"roots: {A: {type: '[int]int', paged: false}}", "a root stays paged"},
    {"roots: {A: {type: '[int]int', paged: [true]}}", "a root stays paged"},
    {"roots: {A: {type: int, paged: true}}", "which is not a map"},
    {"roots: {A: {type: '[?int]int', paged: true}}", "its key is the option"},
    {"types: [a]", "must be a map"},
    {"follows: y", "no earlier release"},
    {"merges: [x]", "no earlier release"},
    {"merges: x", "must be a list"},
    {"types: {a: {kind: class, from: {X: Y}}}", "never published"},
    {"types: {a: {kind: class, legacy: [X]}}", "must be a map"},
    {"types: {a: {kind: class, fields: {X: int}, from: {X: [Y]}}}", "must be text"},
    {"types: {a: {kind: struct, fields: {X: int}, legacy: {X: ''}}}", "only a class"},
    {"types: {a: {kind: class, fields: {X: int}, moved: {X: X.Y}}}", "not the path of a field"},
    {"types: {a: {kind: class, steps: {1: A}}}", "not the next version"},
    {"types: {a: {kind: class, fields: {Version: int}, steps: {1: A, 3: B}}}", "not the next"},
};

START_TEST(a_right_digest_does_not_excuse_nonsense)
{
    struct pool pool = {0};
    struct report report = {.pool = &pool};
    const char *const text = pool_format(&pool, "{release: x, %s}", releases[_i][0]);
    const struct document *const release =
        document_read(source_new(&pool, "", text, strlen(text)), &report);
    write_file("bad.lock",
               pool_format(&pool, "format: 2\nreleases:\n- {release: x, %s, digest: '%s'}\n",
                           releases[_i][0], lock_digest(&pool, "", release)));
    assert_refused("savelore diff bad.lock bad.lock", releases[_i][1]);
    pool_free(&pool);
}
END_TEST

START_TEST(the_size_of_a_lock_has_a_limit)
{
    start_project(FIRST);
    run_expecting(
        0, "tr '\\0' '#' </dev/zero | head -c $((%d - $(wc -c <savelore.lock))) >>savelore.lock",
        MAX_SOURCE_BYTES);
    assert_refused("savelore publish 1.1", "the lock would be larger than the limit of 64 MiB");
    assert_refused("echo >>savelore.lock && savelore check",
                   "savelore.lock is larger than the limit of 64 MiB");
}
END_TEST

/* These files were written by version 1.0, and are never written again. */
START_TEST(the_frozen_project_still_holds)
{
    run_expecting(0,
                  "cp -r \"$SOURCE_ROOT\"/tests/frozen/project/. . && savelore check --published");
    run_expecting(0, "savelore describe | diff - described.txt");
    ck_assert_str_eq(
        findings_of(1, "diff 1.0 '2.0 beta'"),
        "version-raised hero.Version\nrenamed hero.Gold\nretired hero.Tokens\ndefault-added "
        "hero.Name\nrenamed Bank.purse\nfield-added Bank.purse.Gems\nrenamed rank.Low\nenum-closed "
        "side\nenum-value-added side.Middle\nrenamed Heroes\n");
    run_expecting(0, "savelore generate && grep -q game_hero_init progress.h");
    run_expecting(0, "savelore publish 3.0 && test $(wc -l <locks/game.lock) = "
                     "$(($(wc -l <\"$SOURCE_ROOT/tests/frozen/project/locks/game.lock\") + 2))");
}
END_TEST

/* These were written by the first version that had format 2. */
START_TEST(the_frozen_lock_with_migrations_still_holds)
{
    run_expecting(0, "cp -r \"$SOURCE_ROOT\"/tests/frozen/migrations/. . && "
                     "savelore check --published && savelore describe | diff - described.txt");
    ck_assert_str_eq(findings_of(1, "diff 2.0 3.0"),
                     "renamed hero.Pennies\nfield-added hero.Wallet\nmigration-added hero.Rank\n"
                     "migration-added hero.Pennies\ntype-added wallet\n");
    run_expecting(0, "savelore publish 4.0 && test $(wc -l <savelore.lock) = "
                     "$(($(wc -l <\"$SOURCE_ROOT/tests/frozen/migrations/savelore.lock\") + 2))");
}
END_TEST

/* These were written by the first version that had unions, sized types and ranges. */
START_TEST(the_frozen_lock_with_unions_still_holds)
{
    run_expecting(0, "cp -r \"$SOURCE_ROOT\"/tests/frozen/types/. . && "
                     "savelore check --published && savelore describe | diff - described.txt");
    ck_assert_str_eq(findings_of(1, "diff 1.0 2.0"),
                     "range-widened chunk.Seen\nrange-widened chunk.Share\nfield-added chunk.Cold\n"
                     "field-added chunk.Warmth\nmigration-added chunk.Cold\nrenamed item.Coins\n"
                     "range-widened item.Coins\nunion-variant-added item.Pair\nunion-closed side\n"
                     "union-variant-added side.Right\nrange-widened Scores\n");
    run_expecting(0, "savelore publish 3.0 && test $(wc -l <savelore.lock) = "
                     "$(($(wc -l <\"$SOURCE_ROOT/tests/frozen/types/savelore.lock\") + 2))");
}
END_TEST

static const char *const lock_variants[] = {
    "true",
    "sed -i 's/$/\\r/; 1s/^/\\xEF\\xBB\\xBF/' savelore.lock",
    "sed -i \"s/^format: 1/format: '1' # 1 so far/\" savelore.lock",
};

START_TEST(a_lock_takes_format_2_only_with_its_first_migration)
{
    start_project(HERO("HP:int = 1"));
    write_file(SCHEMA, "using { /Savelore }\n" HERO("HP:int = 1, XP:int = 0"));
    run_expecting(0,
                  "savelore publish 1.1 && grep -q '^format: 1$' savelore.lock && %s && "
                  "cp savelore.lock before",
                  lock_variants[_i]);
    write_file(SCHEMA,
               "using { /Savelore }\n" HERO("@moved(Life) HP:int = 1, XP:int = 0, Life:int = 1"));
    run_expecting(0, "savelore publish 1.2 && savelore check --published");
    run_expecting(0, "sed '/^format/s/1/2/' before | cmp -n $(wc -c <before) - savelore.lock");
    assert_refused("sed -i '/^format/s/2/1/' savelore.lock && savelore check", "damaged");
}
END_TEST

static const struct {
    const char *declaration;
    int format;
} additions[] = {
    {"a := union<persistable>{X:int}", 2},
    {"a := struct<persistable>{X:?uint8}", 2},
    {"a := struct<persistable>{X:bytes}", 2},
    {"a := struct<persistable>{X:[int]void}", 2},
    {"a := struct<persistable>{X:type{_X:float where 0.0 < _X}}", 2},
    {"var A:weak_map(player, []float32) = map{}", 2},
    {"var A:weak_map(player, type{_X:int where _X <= 9}) = map{}", 2},
    {"var A:weak_map(persistent_key, hero) = map{}", 1},
    {"var A:weak_map(session, uint8) = map{}", 1},
    {"a := union{X:uint8}\nb := type{_X:int where _X <= 9}", 1},
    {"bytes := struct<persistable>{}\na := struct<persistable>{X:bytes, Y:tuple()}", 1},
    {"void := struct<persistable>{X:int}\na := struct<persistable>{X:void = void{X := 1}}", 1},
};

START_TEST(a_lock_takes_format_2_only_for_a_type_that_format_1_lacks)
{
    start_project(FIRST);
    write_file("schemas/more.verse", additions[_i].declaration);
    run_expecting(0,
                  "savelore publish 1.1 && savelore check --published && grep -q '^format: %d$' "
                  "savelore.lock",
                  additions[_i].format);
    if (additions[_i].format == 2)
        assert_refused("sed -i '/^format/s/2/1/' savelore.lock && savelore check", "damaged");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *const suite = sandbox_suite("lock", &tests);
    tcase_add_test(tests, publish_appends_only_what_changed);
    tcase_add_test(tests, a_refused_publish_leaves_the_lock);
    tcase_add_test(tests, publishes_at_once_lose_no_release);
    tcase_add_test(tests, publish_gives_the_warnings);
    tcase_add_test(tests, names_and_defaults_stay_text);
    tcase_add_loop_test(tests, the_samples_come_back_from_the_lock, 0, COUNT(samples));
    tcase_add_loop_test(tests, a_lock_as_tools_save_it_still_works, 0, COUNT(edits));
    tcase_add_test(tests, a_lock_that_cannot_be_appended_to_is_left);
    tcase_add_loop_test(tests, a_harmed_lock_is_an_error_with_its_remedy, 0, COUNT(harms));
    tcase_add_test(tests, a_conflict_is_an_error_with_its_remedy);
    tcase_add_test(tests, a_newer_format_is_not_called_damage);
    tcase_add_loop_test(tests, a_right_digest_does_not_excuse_nonsense, 0, COUNT(releases));
    tcase_add_test(tests, the_size_of_a_lock_has_a_limit);
    tcase_add_test(tests, the_frozen_project_still_holds);
    tcase_add_test(tests, the_frozen_lock_with_migrations_still_holds);
    tcase_add_loop_test(tests, a_lock_takes_format_2_only_with_its_first_migration, 0,
                        COUNT(lock_variants));
    tcase_add_test(tests, the_frozen_lock_with_unions_still_holds);
    tcase_add_loop_test(tests, a_lock_takes_format_2_only_for_a_type_that_format_1_lacks, 0,
                        COUNT(additions));
    return suite;
}
