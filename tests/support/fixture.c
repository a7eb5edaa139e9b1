/* An arena, a buffer and an error for each test. */
#include "fixture.h"

struct meter meter;
svl_arena arena;
svl_buffer bytes;
svl_error error;

static void set_up(void)
{
    meter = (struct meter){0};
    arena = (svl_arena){.allocator = metered(&meter)};
    bytes = (svl_buffer){.allocator = metered(&meter)};
    error = (svl_error){0};
}

static void tear_down(void)
{
    svl_arena_free(&arena);
    svl_buffer_free(&bytes);
    ck_assert_uint_eq(meter.held, 0);
}

Suite *suite_of(const char *name, const TTest *const *tests)
{
    Suite *const suite = suite_create(name);
    TCase *const test_case = tcase_create(name);
    tcase_add_checked_fixture(test_case, set_up, tear_down);
    for (; *tests; tests++)
        tcase_add_test(test_case, *tests);
    suite_add_tcase(suite, test_case);
    return suite;
}
