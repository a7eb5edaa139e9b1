/* Programs and scripts that were written for version 1.0 still build, and print what they did. */
#include "support/sandbox.h"
#include "support/suite.h"

#define FROZEN "\"$SOURCE_ROOT/tests/frozen/programs\""
#define STRICT                                                                            \
    " -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wwrite-strings -Wformat=2 -Wundef " \
    "-Werror "
#define C99 " -std=c99 -Wstrict-prototypes -Wmissing-prototypes "
#define CXX " -x c++ -std=c++11 "
#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

/* A way to build a program. Its folder in the sandbox has the generated code's object files. */
static const struct build {
    const char *folder;
    const char *includes;
    const char *libraries;
} builds[] = {
    /* A game that is built again, with today's headers and generated code. */
    {"rebuilt", "-I../rebuilt -I\"$SOURCE_ROOT/runtime/include\"",
     "-l:libsavelore-postgres.a -l:libsavelore-sqlite.a -l:libsavelore-store.a "
     "-l:libsavelore-json.a -l:libsavelore.a -lpq -lsqlite3 -ljansson -pthread"},
    /* A binary from version 1.0's headers and generated code, on today's shared libraries. */
    {"released", "-I" FROZEN "/released",
     "-l:libsavelore-postgres.so.1 -l:libsavelore-sqlite.so.1 -l:libsavelore-store.so.1 "
     "-l:libsavelore-json.so.1 -l:libsavelore.so.1 -Wl,-rpath,\"$BUILD_ROOT/runtime\""},
};

static const struct program {
    const char *name;
    const char *extension;
    const char *dialect;
    const char *locations; /* it runs once with each of these shell words as its argument */
} programs[] = {
    {"constants", "c", C99, "saves"},
    {"values", "c", C99, "saves"},
    {"migrations", "c", C99, "saves"},
    {"formats", "c", C99, "saves"},
    {"copying", "c", C99, "\"$SOURCE_ROOT/tests/frozen/sized-and-unions\""},
    {"store", "c", C99, "saves sqlite:saves.db \"${TEST_POSTGRES_URL:?}\""},
    {"events", "c", C99, "saves"},
    {"backends", "c", C99, "saves"},
    {"game", "cpp", CXX, "saves"},
};

static void compile_generated_code(void)
{
    sandbox_enter();
    run_expecting(0,
                  "mkdir rebuilt && cd rebuilt && "
                  "savelore generate --config " FROZEN "/schemas/old.yaml && "
                  "savelore generate --config " FROZEN "/schemas/save.yaml && "
                  "$TEST_CC" C99 STRICT "%s -c old.c save.c",
                  builds[0].includes);
    run_expecting(0, "mkdir released && cd released && $TEST_CC %s -c " FROZEN "/released/*.c",
                  builds[1].includes);
}

START_TEST(a_frozen_program_prints_what_it_did)
{
    const struct build *const build = &builds[_i % COUNT(builds)];
    const struct program *const program = &programs[_i / COUNT(builds)];
    run_expecting(0,
                  "cd %s && $TEST_CC %s" STRICT "%s " FROZEN "/%s.%s -x none old.o save.o "
                  "-L\"$BUILD_ROOT/runtime\" %s -lstdc++ -o %s",
                  build->folder, program->dialect, build->includes, program->name,
                  program->extension, build->libraries, program->name);
    run_expecting(0,
                  "program=$PWD/%s/%s; set -e; for location in %s; do "
                  "cd \"$(mktemp -d \"$program-XXXXXX\")\"; "
                  "psql -Xq \"${TEST_POSTGRES_URL:?}\" -c '%s'; "
                  "XDG_DATA_HOME=/data \"$program\" \"$location\" >printed; "
                  "diff " FROZEN "/%s.out printed; done",
                  build->folder, program->name, program->locations,
                  "DROP SCHEMA public CASCADE; CREATE SCHEMA public", program->name);
}
END_TEST

START_TEST(released_structs_keep_their_layout)
{
    for (int i = 0; i < COUNT(builds); i++)
        run_expecting(0,
                      "cd %s && $TEST_CC %s \"$SOURCE_ROOT/tests/promises/layouts.c\" -o layouts "
                      "&& ./layouts >layouts.out",
                      builds[i].folder, builds[i].includes);
    run_expecting(0, "diff released/layouts.out rebuilt/layouts.out");
}
END_TEST

START_TEST(the_frozen_script_prints_what_it_did)
{
    const struct outcome script = run("sh " FROZEN "/commands.sh >printed");
    const size_t length = strlen(script.err);
    ck_assert_msg(script.status == 0, "the script stopped after:\n%s",
                  script.err + (length > 1000 ? length - 1000 : 0));
    run_expecting(0, "diff " FROZEN "/commands.out printed");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("frozen programs");
    TCase *const compiled = tcase_create("compiled");
    tcase_add_unchecked_fixture(compiled, compile_generated_code, sandbox_leave);
    tcase_add_loop_test(compiled, a_frozen_program_prints_what_it_did, 0,
                        COUNT(programs) * COUNT(builds));
    tcase_add_test(compiled, released_structs_keep_their_layout);
    suite_add_tcase(suite, compiled);

    TCase *const script = tcase_create("script");
    tcase_add_checked_fixture(script, sandbox_enter, sandbox_leave);
    tcase_add_test(script, the_frozen_script_prints_what_it_did);
    suite_add_tcase(suite, script);
    return suite;
}
