/* Large text and files leave no spare copies in the compiler's pool, which frees nothing. */
#include "emit/printer.h"
#include "project.h"
#include "project/sources.h"
#include "support/files.h"

enum {
    LINES = 100000,
    LITTLE = 4096
};

static struct text print_lines(struct pool *pool)
{
    struct printer out = printer_new(pool);
    for (int i = 0; i < LINES; i++)
        line(&out, "int x%05d;", i);
    return out.text;
}

START_TEST(output_grows_outside_the_arena)
{
    struct pool pool = {0};
    const struct text text = print_lines(&pool);
    ck_assert_str_eq(text.data + text.size - 12, "int x99999;\n");
    ck_assert_uint_lt(svl_arena_size(&pool.arena), LITTLE);
    pool_free(&pool);
}
END_TEST

START_TEST(a_file_is_compared_to_its_last_byte_without_being_loaded)
{
    struct pool pool = {0};
    struct report report = {.pool = &pool};
    const struct text text = print_lines(&pool);
    ck_assert(file_write("big", text.data, text.size, &report));
    run_expecting(0, "ln big first");
    ck_assert(file_write("big", text.data, text.size, &report));
    run_expecting(0, "test big -ef first");
    text.data[text.size - 1] = ' ';
    ck_assert(file_write("big", text.data, text.size, &report));
    run_expecting(1, "cmp big first");
    ck_assert_uint_lt(svl_arena_size(&pool.arena), LITTLE);
    pool_free(&pool);
}
END_TEST

static size_t memory_of_search(int patterns)
{
    struct pool pool = {0};
    struct report report = {.pool = &pool};
    struct config config = {.folder = ".", .source = source_new(&pool, CONFIG_NAME, "", 0)};
    for (int i = 0; i < patterns; i++)
        PUSH(&pool, config.exclude.items, config.exclude.count,
             ((struct config_entry){.key = pool_format(&pool, "art/%d.verse", i)}));
    struct source_set set = {.config = &config};
    ck_assert(sources_add_path(&set, "art", NULL, &report));
    ck_assert_int_eq((int)set.count, 300 - patterns);
    const size_t size = svl_arena_size(&pool.arena);
    pool_free(&pool);
    return size;
}

START_TEST(a_search_keeps_nothing_for_the_patterns_that_it_tries)
{
    run_expecting(0, "mkdir art && seq -f art/%%g.verse 0 299 | xargs touch");
    ck_assert_uint_lt(memory_of_search(100), 2 * memory_of_search(1));
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("memory");
    TCase *const tests = tcase_create("memory");
    tcase_add_checked_fixture(tests, sandbox_enter, sandbox_leave);
    tcase_add_test(tests, output_grows_outside_the_arena);
    tcase_add_test(tests, a_file_is_compared_to_its_last_byte_without_being_loaded);
    tcase_add_test(tests, a_search_keeps_nothing_for_the_patterns_that_it_tries);
    suite_add_tcase(suite, tests);
    return suite;
}
