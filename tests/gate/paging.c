/* Paged roots: which the config accepts, their accessors, and their way through the lock. */
#include "project.h"

#define ROOT(name, type) "var " name ":weak_map(player, " type ") = map{}\n"
#define WORLD HERO("XP:int = 0") ROOT("Chunks", "[int]hero")
#define PAGE "echo 'paged: [Chunks]' >>savelore.yaml"
#define KEY(fields) "spot := struct<persistable>{" fields "}\n" ROOT("Chunks", "[spot]int")

static const char *const refusals[][2] = {
    {ROOT("Chunk", "[int]int"), "did you mean `Chunk`?"},
    {"var Chunks:weak_map(session, [int]int) = map{}", "it is a session root"},
    {ROOT("Chunks", "[]int"), "it holds []int, which is not a map"},
    {HERO("Land:[int]int = map{}") ROOT("Chunks", "hero"),
     "give the map hero.Land a root of its own"},
    {ROOT("Chunks", "[?int]int"), "its key is the option ?int"},
    {ROOT("Chunks", "[tuple(int, tuple(int, []int))]int"), "its key holds the array []int"},
    {KEY("X:int = 0, Y:tuple(int, [int]int) = (0, map{})"), "holds the map [int]int, in spot.Y"},
    {"loot := union<persistable>{Coins:int}\n" KEY("L:loot"), "holds the union loot, in spot.L"},
};

START_TEST(a_root_that_cannot_be_paged_is_refused_at_its_entry)
{
    write_file(SCHEMA, refusals[_i][0]);
    write_file("savelore.yaml", "sources: [schemas]\npaged: [Chunks]\n");
    const char *const err = run_expecting(2, "savelore describe").err;
    assert_contains(err, "savelore.yaml:2:9: error:");
    assert_contains(err, refusals[_i][1]);
}
END_TEST

START_TEST(only_a_paged_root_claims_the_names_of_its_accessors)
{
    start_project(WORLD ROOT("Chunks_keys", "hero"));
    run_expecting(0, "savelore generate --out gen && ! grep -r 'svl_entry_\\|PAGED' gen");
    assert_refused(PAGE " && savelore generate --out gen", "both need the C name save_Chunks_keys");
}
END_TEST

/* Each sort of operand: by pointer, by value, and an item whose C type is itself a pointer. */
START_TEST(the_accessors_have_their_types_in_c_and_cpp)
{
    write_file(SCHEMA, "node := class<final><persistable>{Next:?node = false}\n"
                       "var Chunks:weak_map(player, [tuple(int, int)]node) = map{}\n"
                       "var Lists:weak_map(player, [string]?node) = map{}\n"
                       "var Scores:weak_map(player, [logic]int) = map{}\n");
    write_file("game.c",
               "#include \"save.h\"\n"
               "typedef struct svl_owner owner;\n"
               "typedef const save_tuple2_of_int_int *spot;\n"
               "svl_status (*get)(owner *, spot, const save_node **, svl_error *)\n"
               "    = save_Chunks_get;\n"
               "svl_status (*edit)(owner *, spot, save_node **, svl_error *) = save_Chunks_edit;\n"
               "const save_node *(*find)(const owner *, spot) = save_Chunks_find;\n"
               "svl_arena *(*arena)(owner *, spot) = save_Chunks_arena;\n"
               "svl_status (*drop)(owner *, spot, svl_error *) = save_Chunks_remove;\n"
               "svl_status (*unload)(owner *, spot, svl_error *) = save_Chunks_unload;\n"
               "svl_status (*load)(owner *, spot, void (*)(void *, const struct svl_event *),\n"
               "    void *, svl_error *) = save_Chunks_load_async;\n"
               "svl_status (*list)(owner *, svl_string, save_node *const **, svl_error *)\n"
               "    = save_Lists_get;\n"
               "svl_status (*keys)(owner *, svl_string **, size_t *, svl_arena *, svl_error *)\n"
               "    = save_Lists_keys;\n"
               "svl_status (*set)(struct svl_store *, bool, int64_t, svl_error *)\n"
               "    = save_Scores_set;\n");
    run_expecting(0, "savelore init && echo 'paged: [Chunks, Lists, Scores]\nglobal: Scores' "
                     ">>savelore.yaml && savelore generate --out . && ! grep _compact save.h");
    run_expecting(0, "flags='-Wall -Wextra -Wpedantic -Werror -fsyntax-only' && "
                     "cc -std=c99 $flags -I\"$SOURCE_ROOT/runtime/include\" game.c save.c && "
                     "c++ -x c++ -std=c++11 $flags -I\"$SOURCE_ROOT/runtime/include\" game.c");
    const char *const source = read_file("save.c", NULL);
    assert_contains(source, "&save_Chunks_descriptor, SVL_ROOT_PAGED}");
    assert_contains(source, "&save_Scores_descriptor, SVL_ROOT_GLOBAL | SVL_ROOT_PAGED}");
}
END_TEST

/* The store names an entry by the root's stored name, and by the hash of an enum value's. */
START_TEST(renaming_keeps_what_entries_are_named_by)
{
    static const char generate[] = "savelore generate --out . && "
                                   "grep -Eo '\\{\"[A-Za-z]+\",|0x[89A-F][0-9A-F]{7}U, 0' save.c";
    start_project("land := enum<persistable><open>{Sea, Hill}\n" KEY("Land:land, Depth:int"));
    const char *const before =
        run_expecting(0, PAGE " && savelore publish 1.1 >out 2>&1 && %s | sort", generate).out;
    assert_contains(before, "\"Chunks\"");
    assert_contains(before, "0x");
    write_file(SCHEMA, "biome := enum<persistable><open>{Hill, Ocean}\n"
                       "place := struct<persistable>{Biome:biome, Depth:int}\n" ROOT("Areas",
                                                                                     "[place]int"));
    run_expecting(0, "echo 'renamed: {Areas: Chunks, biome: land, biome.Ocean: Sea, place: spot, "
                     "place.Biome: Land}' >>savelore.yaml");
    ck_assert_str_eq(run_expecting(0, "%s | sort", generate).out, before);
    run_expecting(0, "sed -i '/^paged/s/Chunks/Areas/' savelore.yaml && savelore publish 1.2");
    ck_assert_str_eq(run_expecting(0, "%s | sort", generate).out, before);
    ck_assert_str_eq(findings_of(1, "diff 1.1 1.0"), "root-unpaged Chunks\n");
    run_expecting(0, "sed -i /^paged/d savelore.yaml");
    ck_assert_str_eq(findings_of(1, "check"), "root-unpaged Areas\n");
}
END_TEST

START_TEST(only_paging_takes_the_second_format)
{
    start_project(WORLD);
    assert_contains(read_file("savelore.lock", NULL), "format: 1\n");
    run_expecting(0, PAGE);
    ck_assert_str_eq(findings_of(1, "check --published"),
                     "paging-one-way Chunks\nnot-published Chunks\n");
    run_expecting(0, "savelore publish 1.1 && savelore publish 1.2 && savelore check --published");
    ck_assert_str_eq(run_expecting(0, "grep -E '^format|paged' savelore.lock").out,
                     "format: 2\n      paged: true\n");
    assert_refused("sed -i 's/^format: 2/format: 1/' savelore.lock && savelore check",
                   "unknown key `paged`");
}
END_TEST

/* A paged root suits the saves of both lines, so the two forms are no clash. */
START_TEST(a_line_that_pages_a_root_merges_with_one_that_does_not)
{
    start_repository(WORLD);
    run_expecting(0, "git branch hotfix && " PAGE " && savelore publish 1.1 && "
                     "git commit -qam 1.1 && git checkout -q hotfix && "
                     "sed -i s/16777216/20000000/ savelore.yaml");
    ck_assert_str_eq(findings_of(0, "check --against git:main"), "release-missing 1.1\n");
    run_expecting(0, "savelore publish 1.0.1 && savelore merge git:main");
    assert_contains(read_file("savelore.lock", NULL), "format: 2\n");
    ck_assert_str_eq(findings_of(1, "check"), "root-unpaged Chunks\n");
    run_expecting(0, PAGE);
    ck_assert_str_eq(findings_of(0, "check"), "paging-one-way Chunks\n");
    run_expecting(0, "savelore publish 1.2");
    ck_assert_str_eq(findings_of(0, "check --published"), "");
    assert_contains(run_expecting(1, "sed -i /^paged/d savelore.yaml && savelore check").out,
                    "saves from release 1.1 to 1.2 keep each entry");
}
END_TEST

START_TEST(a_branch_that_stops_paging_breaks_what_it_would_merge_into)
{
    start_repository(WORLD);
    run_expecting(0, PAGE " && savelore publish 1.1 && git commit -qam 1.1 && git branch work && "
                          "savelore publish 1.2 && git commit -qam 1.2 && git checkout -q work && "
                          "sed -i /^paged/d savelore.yaml");
    ck_assert_str_eq(findings_of(1, "check --against git:main"),
                     "root-unpaged Chunks\nrelease-missing 1.2\n");
    assert_contains(run_expecting(1, "git commit -qam whole && savelore publish 2 git:HEAD").err,
                    "`savelore withdraw 1.1 --reason TEXT`");
}
END_TEST

START_TEST(a_revision_from_before_the_project_had_no_paged_root)
{
    write_file(SCHEMA, WORLD);
    run_expecting(0, "git init -qb main && git add -A && git commit -qm shipped && "
                     "savelore init && " PAGE);
    ck_assert_str_eq(findings_of(1, "diff git:main"), "root-paged Chunks\n");
    run_expecting(0, "savelore publish 0.9 git:main");
    ck_assert_str_eq(findings_of(0, "check"), "paging-one-way Chunks\n");
}
END_TEST

/* These files were written by the first version that had paging, and are never written again. */
START_TEST(the_frozen_lock_with_paged_roots_still_holds)
{
    run_expecting(0, "cp -r \"$SOURCE_ROOT\"/tests/frozen/paged-lock/. . && "
                     "savelore check --published && savelore describe | diff - described.txt");
    ck_assert_str_eq(findings_of(1, "diff 1.0 1.1"), "root-paged Chunks\nroot-added Markets\n");
    ck_assert_str_eq(findings_of(1, "diff 1.1 1.2"), "renamed Regions\n");
    ck_assert_str_eq(
        run_expecting(0, "savelore describe --format json | jq -c '[.roots[] | .paged]'").out,
        "[null,true,true]\n");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *const suite = sandbox_suite("paging", &tests);
    tcase_add_loop_test(tests, a_root_that_cannot_be_paged_is_refused_at_its_entry, 0,
                        COUNT(refusals));
    tcase_add_test(tests, only_a_paged_root_claims_the_names_of_its_accessors);
    tcase_add_test(tests, the_accessors_have_their_types_in_c_and_cpp);
    tcase_add_test(tests, renaming_keeps_what_entries_are_named_by);
    tcase_add_test(tests, only_paging_takes_the_second_format);
    tcase_add_test(tests, a_line_that_pages_a_root_merges_with_one_that_does_not);
    tcase_add_test(tests, a_branch_that_stops_paging_breaks_what_it_would_merge_into);
    tcase_add_test(tests, a_revision_from_before_the_project_had_no_paged_root);
    tcase_add_test(tests, the_frozen_lock_with_paged_roots_still_holds);
    return suite;
}
