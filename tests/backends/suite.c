/* The suite that needs every backend. */
#include "support/suite.h"

#include "places.h"

Suite *test_suite(void)
{
    Suite *const suite = suite_create("backends");
    suite_add_tcase(suite, conformance_case());
    suite_add_tcase(suite, conformance_worlds_case());
    suite_add_tcase(suite, databases_case());
    suite_add_tcase(suite, locations_case());
    suite_add_tcase(suite, sqlite_case());
    suite_add_tcase(suite, postgres_case());
    suite_add_tcase(suite, schemas_case());
    suite_add_tcase(suite, standbys_case());
    suite_add_tcase(suite, proxies_case());
    suite_add_tcase(suite, commands_case());
    suite_add_tcase(suite, maintenance_case());
    suite_add_tcase(suite, games_case());
    return suite;
}
