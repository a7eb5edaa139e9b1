/* Loading schemas inside a test. */
#include "loading.h"

struct pool pool;
struct report report = {.pool = &pool};

static void release(void)
{
    pool_free(&pool);
    report = (struct report){.pool = &pool};
}

Suite *loading_suite(const char *name, TCase **test_case)
{
    Suite *const suite = suite_create(name);
    *test_case = tcase_create(name);
    tcase_add_checked_fixture(*test_case, sandbox_enter, sandbox_leave);
    tcase_add_checked_fixture(*test_case, NULL, release);
    suite_add_tcase(suite, *test_case);
    return suite;
}

struct schema *load_set(const struct source_set *set)
{
    report = (struct report){.pool = &pool};
    return schema_load(set->items, set->count, &report);
}

struct schema *load_text(const char *text, size_t size)
{
    struct source_set set = {0};
    report = (struct report){.pool = &pool};
    return sources_add_bytes(&set, "test.verse", "test.verse", text, size, &report) ? load_set(&set)
                                                                                    : NULL;
}

const char *printed_report(void)
{
    struct text out = text_new(&pool);
    for (size_t i = 0; i < report.count; i++)
        diagnostic_print(&out, report.items[i], false);
    return out.data;
}

void assert_one_error(const char *part)
{
    const char *const printed = printed_report();
    ck_assert_msg(report.count == 1, "%zu errors:\n%.1500s", report.count, printed);
    assert_contains(printed, part);
}
