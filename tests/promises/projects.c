/* The frozen projects whose configs have keys that version 1.0 lacks still mean what they did. */
#include "support/sandbox.h"
#include "support/suite.h"

static void assert_project_holds(const char *sample)
{
    run_expecting(0,
                  "cp -R \"$SOURCE_ROOT/tests/frozen/%s\"/. . && chmod -R u+w . && "
                  "savelore check --published && savelore describe | diff described.txt -",
                  sample);
}

/* An excluded file that was read would clash with the sources, or add to them. */
START_TEST(exclusions_and_folder_names_hold)
{
    assert_project_holds("folders");
}
END_TEST

START_TEST(a_project_for_uefn_holds_with_the_engines_constants)
{
    assert_project_holds("uefn");
    assert_contains(
        run_expecting(1, "sed -i s/White/Red/ schemas/game.verse && savelore check").out,
        "[struct-changed]");
    assert_contains(
        run_expecting(1, "echo 'retired: {car.Fuel: unused}' >>savelore.yaml && savelore check")
            .out,
        "[not-verse]");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("frozen projects");
    TCase *const tests = tcase_create("frozen");
    tcase_add_checked_fixture(tests, sandbox_enter, sandbox_leave);
    tcase_add_test(tests, exclusions_and_folder_names_hold);
    tcase_add_test(tests, a_project_for_uefn_holds_with_the_engines_constants);
    suite_add_tcase(suite, tests);
    return suite;
}
