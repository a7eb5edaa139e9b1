/* The suite of the ways in which a save could be lost at a store's edges. */
#include "play.h"
#include "support/suite.h"

Suite *test_suite(void)
{
    Suite *const suite = suite_create("losses");
    suite_add_tcase(suite, replacing_case());
    suite_add_tcase(suite, vanishing_case());
    suite_add_tcase(suite, order_case());
    suite_add_tcase(suite, playthroughs_case());
    suite_add_tcase(suite, folder_case());
    suite_add_tcase(suite, accessors_case());
    return suite;
}
