/* The table of rules: its examples, `explain`, and the manual's list. */
#include "compat/rules.h"

#include <stdio.h>
#include <stdlib.h>

#include "project.h"

START_TEST(the_example_of_a_rule_shows_it)
{
    const struct rule *const rule = &rules[_i];
    write_file(SCHEMA, rule->example.published);
    write_file("savelore.yaml", "sources: [schemas]\n");
    write_file("savelore.lock", "format: 1\nreleases:\n");
    run_expecting(0, "git init -qb main && git add -A && git commit -qm start && "
                     "savelore publish 1.0 && git commit -qam 1.0");
    write_file(SCHEMA, rule->example.now);
    run_expecting(0, "echo '%s' >>savelore.yaml", rule->example.config ? rule->example.config : "");
    const int status = _i == RULE_NOT_CHECKED ? 2 : rule->kind != RULE_IS_WARNING;
    const char *const out = run_expecting(status, "%s", rule_example_command(rule)).out;
    assert_contains(out, rule->name);
    ck_assert(rule->kind == RULE_IS_COMPATIBLE || rule->instead);
    ck_assert(rule->kind > RULE_IS_COMPATIBLE || rule->rollback);
}
END_TEST

START_TEST(explain_gives_the_reason_and_the_example)
{
    const struct rule *const rule = &rules[RULE_RETIRED];
    const char *const out =
        run_expecting(0, "savelore explain retired >out && tr '\\n' ' ' <out").out;
    const char *const parts[] = {
        "retired (compatible)",  rule->when,        rule->why,           rule->rollback,
        rule->example.published, rule->example.now, rule->example.config};
    for (int i = 0; i < COUNT(parts); i++)
        assert_contains(out, parts[i]);
    assert_contains(run_expecting(0, "savelore explain field-without-default").out,
                    "Give the field a default.");
    assert_refused("savelore explain field-retpyed", "did you mean `field-retyped`?");
    assert_refused("savelore explain everything", "root-removed");
}
END_TEST

START_TEST(the_manual_lists_the_table)
{
    static char expected[16384];
    size_t size = 0;
    for (int i = 0; i < RULE_COUNT; i++)
        size += (size_t)snprintf(expected + size, sizeof expected - size, "| `%s` | %s | %s |\n",
                                 rules[i].name, rule_kind_name(rules[i].kind), rules[i].when);
    write_file("table", expected);
    run_expecting(0,
                  "sed -n '/^## The rules/,/^## /p' \"$SOURCE_ROOT/docs/changing-a-schema.md\" | "
                  "grep '^| `' | diff - table");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *const suite = sandbox_suite("rules", &tests);
    tcase_add_loop_test(tests, the_example_of_a_rule_shows_it, 0, RULE_COUNT);
    tcase_add_test(tests, explain_gives_the_reason_and_the_example);
    tcase_add_test(tests, the_manual_lists_the_table);
    return suite;
}
