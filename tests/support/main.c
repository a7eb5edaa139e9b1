/* Runs a test program's suite. */
#include <stdlib.h>

#include "suite.h"

int main(void)
{
    SRunner *const runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    const int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
