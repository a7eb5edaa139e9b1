/* What the libraries export, held against the frozen list. */
#include "support/sandbox.h"
#include "support/suite.h"

static void list_symbols(void)
{
    sandbox_enter();
    run_expecting(0, "cp \"$SOURCE_ROOT/tests/frozen/symbols.txt\" frozen && "
                     "\"$SOURCE_ROOT/tests/packaging/list-symbols\" \"$BUILD_ROOT\" >built");
}

START_TEST(no_exported_symbol_goes_missing)
{
    const char *const missing = run_expecting(0, "LC_ALL=C comm -23 frozen built").out;
    ck_assert_msg(!*missing, "games that were built earlier may call these:\n%.1500s", missing);
}
END_TEST

START_TEST(no_symbol_is_exported_unlisted)
{
    const char *const added = run_expecting(0, "LC_ALL=C comm -13 frozen built").out;
    ck_assert_msg(!*added, "hide these, or list them by tests/packaging/list-symbols:\n%.1500s",
                  added);
}
END_TEST

/* Hidden names still meet a game's own in a static link. */
START_TEST(every_name_in_the_static_libraries_has_our_prefix)
{
    const char *const names =
        run_expecting(0, "nm --extern-only --defined-only \"$BUILD_ROOT\"/runtime/*.a >names && "
                         "awk 'NF == 3 && $3 !~ /^(svl_|__)/ {print $3}' names")
            .out;
    ck_assert_str_eq(names, "");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("symbols");
    TCase *const tests = tcase_create("symbols");
    tcase_add_checked_fixture(tests, list_symbols, sandbox_leave);
    tcase_add_test(tests, no_exported_symbol_goes_missing);
    tcase_add_test(tests, no_symbol_is_exported_unlisted);
    tcase_add_test(tests, every_name_in_the_static_libraries_has_our_prefix);
    suite_add_tcase(suite, tests);
    return suite;
}
