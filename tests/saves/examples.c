/* examples/format and examples/migration-tests, built by their own Makefiles. */
#include "support/sandbox.h"
#include "support/suite.h"

#define MAKE                                              \
    "PKG_CONFIG_PATH=\"$BUILD_ROOT/tests/docs\" make -s " \
    "CC=\"$TEST_CC -I'$SOURCE_ROOT/runtime/include' -L'$BUILD_ROOT/runtime'\""

START_TEST(the_outline_format_saves_loads_and_refuses)
{
    ck_assert_str_eq(run_expecting(0, "cp \"$SOURCE_ROOT\"/examples/format/* . && " MAKE).out,
                     "%outline\n@pet\n@class pet Name:string Weight:float Tricks:[]int\n"
                     "{\n  Name=\"Old%20Moss\n  Weight=4.5\n  Tricks={\n    7\n  }\n}\n"
                     "loaded Old Moss, who weighs 4.5\n"
                     "loaded Biscuit, who weighs 30\n"
                     "refused at Wieght: pet has no field \"Wieght\"; did you mean \"Weight\"?\n");
}
END_TEST

START_TEST(samples_of_every_release_pass_the_migrations_and_catch_a_broken_one)
{
    const char *const out =
        run_expecting(0, "cp \"$SOURCE_ROOT\"/examples/migration-tests/* . && " MAKE).out;
    assert_contains(out, "from 1.0: ");
    assert_contains(out, "00 cents, 3 animals, 3 stalls\nfrom 1.1: ");
    assert_contains(out, "3 animals, 3 stalls\nfrom 2.0: ");
    const struct outcome broken =
        run_expecting(2, "sed -i 's/Coins \\* 100/Coins * 10/' farm.verse && rm test && " MAKE);
    assert_contains(broken.err, "cents became");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("examples");
    TCase *const test_case = tcase_create("examples");
    tcase_add_checked_fixture(test_case, sandbox_enter, sandbox_leave);
    tcase_add_test(test_case, the_outline_format_saves_loads_and_refuses);
    tcase_add_test(test_case, samples_of_every_release_pass_the_migrations_and_catch_a_broken_one);
    suite_add_tcase(suite, test_case);
    return suite;
}
