/* svl_store_options, svl_backend and svl_format can grow. This suite adds a level to a copy of the
 * runtime, by the steps in docs/architecture.md, and mixes games and runtimes of both levels. The
 * sanitizer stops a runtime that reads or writes past the end of a game's struct. */
#include <savelore/savelore.h>

#include "support/sandbox.h"
#include "support/suite.h"

#define FROZEN "\"$SOURCE_ROOT/tests/frozen/programs\""
#define DROP_IN "\"$BUILD_ROOT/runtime/packaging\""
#define STRICT " -std=c99 -Wall -Wextra -Wundef -Werror "
#define GROWN_RUNTIME " grown.o -ljansson -lsqlite3 -pthread "
#define TODAYS_RUNTIME " \"$BUILD_ROOT/runtime/libsavelore-store.a\" " CORE_LIBRARY " -pthread "

/* Each struct gains a member, and svl_store_open prints the three as the store has them. */
static const char grow[] =
    "s/^#define SVL_NEWEST_API_LEVEL 2$/#define SVL_NEWEST_API_LEVEL 3/\n"
    "s/^} svl_\\(store_options\\|backend\\|format\\);$/"
    "#if SVL_API_LEVEL >= 3\\n    long added;\\n#endif\\n&/\n"
    "/^} svl_api_levels/,/^};$/s/^};$/{SVL_END_OF(svl_store_options, added), "
    "SVL_END_OF(svl_backend, added), SVL_END_OF(svl_format, added)},\\n&/\n"
    "s/^ *svl_status status = svl_backends_open(/"
    "fprintf(stderr, \"added %ld %ld %ld\\\\n\", options->added, "
    "options->backend ? options->backend->added : 0, "
    "context->formats[0] ? context->formats[0]->added : 0);\\n&/\n";

static const char game[] =
    "#include <savelore/savelore.h>\n"
    "#include <stdio.h>\n"
    "int main(void)\n"
    "{\n"
    "    svl_backend backend = {0};\n"
    "    svl_format format = {.name = \"mine\"};\n"
    "    svl_store_options options = {.backend = &backend, .formats = {&format}};\n"
    "    svl_store *store = NULL;\n"
    "    svl_error error = {0};\n"
    "    svl_memory_open(&backend, NULL, NULL);\n"
    "#if SVL_API_LEVEL >= 3\n"
    "    options.added = 1, backend.added = 2, format.added = 3;\n"
    "#endif\n"
    "    const svl_status status = svl_store_open(&store, NULL, &options, &error);\n"
    "    puts(error.message);\n"
    "    svl_store_close(store, NULL);\n"
    "    backend.close(backend.self);\n"
    "    return (int)status;\n"
    "}\n";

static const char *const released_programs[] = {"backends", "events", "formats"};

static void grow_runtime(void)
{
    sandbox_enter();
    write_file("grow.sed", grow);
    write_file("game.c", game);
    run_expecting(0, "mkdir savelore && for file in savelore.h savelore.c; do "
                     "sed -f grow.sed " DROP_IN "/$file >savelore/$file; done && "
                     "$TEST_CC -DSVL_WITH_STORE -DSVL_WITH_JSON -DSVL_WITH_SQLITE "
                     "-c savelore/savelore.c -o grown.o && "
                     "$TEST_CC -I" FROZEN "/released -c " FROZEN "/released/*.c");
}

START_TEST(a_released_binary_runs_on_a_runtime_whose_structs_have_grown)
{
    const char *const name = released_programs[_i];
    const struct outcome program = run_expecting(
        0,
        "$TEST_CC -I" FROZEN "/released " FROZEN "/%s.c old.o save.o" GROWN_RUNTIME "-o program && "
        "cd \"$(mktemp -d run-XXXXXX)\" && XDG_DATA_HOME=/data ../program saves >printed && "
        "diff " FROZEN "/%s.out printed",
        name, name);
    assert_contains(program.err, "added 0 0 0\n");
}
END_TEST

/* Those programs have initializers that list every member, so a visible new one draws a warning. */
START_TEST(released_source_compiles_with_the_grown_header)
{
    run_expecting(
        0,
        "mkdir -p joined/savelore && for header in " FROZEN "/released/savelore/*.h; do "
        "echo '#include \"../../savelore/savelore.h\"' >\"joined/savelore/${header##*/}\"; "
        "done && savelore generate --config " FROZEN "/schemas/old.yaml --out joined && "
        "savelore generate --config " FROZEN "/schemas/save.yaml --out joined && "
        "$TEST_CC" STRICT "-Ijoined -fsyntax-only " FROZEN "/%s.c",
        released_programs[_i]);
}
END_TEST

START_TEST(a_game_gets_the_members_of_its_level)
{
    const char *const build = "$TEST_CC" STRICT "-I. game.c" GROWN_RUNTIME "-o game";
    ck_assert_str_eq(run_expecting(0, "%s && ./game", build).err, "added 0 0 0\n");
    ck_assert_str_eq(run_expecting(0, "%s -DSVL_API_LEVEL=3 && ./game", build).err,
                     "added 1 2 3\n");
}
END_TEST

START_TEST(a_level_that_is_too_new_is_refused)
{
    assert_contains(run_expecting(1, "$TEST_CC -I. -DSVL_API_LEVEL=4 -c game.c").err,
                    "SVL_API_LEVEL must be");
    run_expecting(0, "$TEST_CC -I. -DSVL_API_LEVEL=3 game.c" TODAYS_RUNTIME "-o game");
    assert_contains(run_expecting(SVL_INVALID, "./game").out, "needs a newer Savelore library");
}
END_TEST

Suite *test_suite(void)
{
    const int count = sizeof released_programs / sizeof *released_programs;
    Suite *const suite = suite_create("growth");
    TCase *const tests = tcase_create("growth");
    tcase_add_unchecked_fixture(tests, grow_runtime, sandbox_leave);
    tcase_add_loop_test(tests, a_released_binary_runs_on_a_runtime_whose_structs_have_grown, 0,
                        count);
    tcase_add_loop_test(tests, released_source_compiles_with_the_grown_header, 0, count);
    tcase_add_test(tests, a_game_gets_the_members_of_its_level);
    tcase_add_test(tests, a_level_that_is_too_new_is_refused);
    suite_add_tcase(suite, tests);
    return suite;
}
