/* Random schemas go through chains of compatible changes. Each release is published and compiled,
 * and then every release's saves must load in every other with nothing lost. One release, which
 * the seed picks, does all that in C++ too.
 *
 * PROPERTY_SEEDS=N in the environment tries N seeds, from PROPERTY_FIRST or else from 0. */
#include <stdlib.h>

#include "history.h"
#include "support/sandbox.h"
#include "support/suite.h"

#define HERE "\"$SOURCE_ROOT/tests/generated/property\""
#define OUR_HEADERS "-I" HERE " -I\"$SOURCE_ROOT/tests\" "

static struct history history;

static void write_with(void (*write)(FILE *, const struct history *, int), const char *path,
                       int release)
{
    FILE *const file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    write(file, &history, release);
    ck_assert_int_eq(fclose(file), 0);
}

START_TEST(saves_pass_between_all_releases)
{
    invent_history(&history, (uint64_t)_i);
    run_expecting(0, "savelore init");
    for (int release = 0; release < RELEASES; release++) {
        char visitor[32];
        snprintf(visitor, sizeof visitor, "visit%d.c", release);
        write_with(write_schema, "game.verse", release);
        write_with(write_config, "savelore.yaml", release);
        write_with(write_visitor, visitor, release);
        run_expecting(0, "savelore publish v%d && savelore generate --cpp --name r%d", release,
                      release);
    }
    write_with(write_cpp_filler, "filler.cpp", _i % RELEASES);
    run_expecting(0, "$TEST_CXX -std=c++17 -c filler.cpp" INCLUDES OUR_HEADERS);
    run_expecting(0, "cc -fsyntax-only -std=c99 -Wall -Wextra -Wpedantic -Werror r?.c" INCLUDES);
    run_expecting(0, COMPILE OUR_HEADERS HERE "/driver.c *.c filler.o" JSON_LIBRARY
                                              "-lm -lstdc++ && ./a.out");
}
END_TEST

static int setting(const char *name, int otherwise)
{
    const char *const text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : otherwise;
}

Suite *test_suite(void)
{
    const int first = setting("PROPERTY_FIRST", 0);
    Suite *const suite = suite_create("property");
    TCase *const tests = tcase_create("property");
    tcase_add_checked_fixture(tests, sandbox_enter, sandbox_leave);
    tcase_add_loop_test(tests, saves_pass_between_all_releases, first,
                        first + setting("PROPERTY_SEEDS", 2));
    suite_add_tcase(suite, tests);
    return suite;
}
