/* Runs a fuzzer once on each file of its corpus, with any compiler. */
#include <glob.h>

#include "fuzz.h"
#include "support/sandbox.h"
#include "support/suite.h"

START_TEST(the_corpus_breaks_nothing)
{
    char pattern[4096];
    glob_t files;
    snprintf(pattern, sizeof pattern, "%s/tests/fuzz/corpus/%s/*", getenv("SOURCE_ROOT"), FUZZER);
    ck_assert_int_eq(glob(pattern, 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        size_t size;
        const char *const text = read_file(files.gl_pathv[i], &size);
        ck_assert_int_eq(LLVMFuzzerTestOneInput((const uint8_t *)text, size), 0);
    }
    globfree(&files);
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create(FUZZER);
    TCase *const tests = tcase_create("corpus");
    tcase_add_checked_fixture(tests, sandbox_enter, sandbox_leave);
    tcase_add_test(tests, the_corpus_breaks_nothing);
    suite_add_tcase(suite, tests);
    return suite;
}
