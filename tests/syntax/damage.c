/* Checks that stepping over gameplay code never hides save data. After any one typo, a schema among
 * gameplay code is either refused or still has all its types, fields and roots. */
#include <ctype.h>
#include <stdlib.h>

#include "loading.h"

static size_t count_data(const struct schema *schema)
{
    size_t count = schema->definition_count;
    for (size_t i = 0; i < schema->definition_count; i++)
        count += schema->definitions[i]->field_count;
    for (size_t i = 0; i < schema->root_count; i++)
        count += !schema->roots[i]->is_session;
    return count;
}

/* The first typo deletes a character, and the others insert their text. */
static const char *const typos[] = {"",  "(",  ")", "{", "}", "[", "\"",
                                    "'", "<#", ":", "@", ",", "="};

/* Each typo is tried at the start of every line. To keep the test quick, it is tried at only a
 * share of the other offsets. */
static bool is_tried(const char *text, size_t at, size_t typo)
{
    enum {
        SHARES = 12
    };
    if (at == 0 || text[at - 1] == '\n')
        return true;
    const bool is_in_word = isalpha((uint8_t)text[at - 1]) && isalpha((uint8_t)text[at]);
    const bool makes_comment = strcmp(typos[typo], "<#") == 0 && text[at] == '>';
    return !is_in_word && !makes_comment && (at + typo) % (typo == 0 ? 2 : SHARES) == 0;
}

START_TEST(one_typo_never_hides_data)
{
    size_t size;
    const char *const text = read_file(
        pool_format(&pool, "%s/tests/samples/in_the_wild.verse", getenv("SOURCE_ROOT")), &size);
    const size_t whole = count_data(load_text(text, size));
    for (size_t at = 0; at < size; at++) {
        if (!is_tried(text, at, (size_t)_i))
            continue;
        pool_free(&pool);
        const char *const damaged =
            pool_format(&pool, "%.*s%s%s", (int)at, text, typos[_i], text + at + (_i == 0));
        const struct schema *const schema = load_text(damaged, strlen(damaged));
        if (schema ? count_data(schema) < whole : report.count == 0)
            ck_abort_msg("data is hidden by the slip at: %.60s", damaged + at);
    }
}
END_TEST

Suite *test_suite(void)
{
    TCase *test_case;
    Suite *const suite = loading_suite("damage", &test_case);
    tcase_add_loop_test(test_case, one_typo_never_hides_data, 0, COUNT_OF(typos));
    return suite;
}
