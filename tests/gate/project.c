/* A project in the sandbox, and the findings that the real command reports for it. */
#include "project.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

Suite *sandbox_suite(const char *name, TCase **tests)
{
    static const char *const settings[][2] = {
        {"GIT_CONFIG_GLOBAL", "/dev/null"},
        {"GIT_CONFIG_NOSYSTEM", "1"},
        {"GIT_AUTHOR_NAME", "test"},
        {"GIT_AUTHOR_EMAIL", "test@example.com"},
        {"GIT_COMMITTER_NAME", "test"},
        {"GIT_COMMITTER_EMAIL", "test@example.com"},
        {"LC_ALL", "C"},
    };
    for (int i = 0; i < COUNT(settings); i++)
        setenv(settings[i][0], settings[i][1], 1);
    /* Run from a hook, git would otherwise work on the checkout's own repository. */
    unsetenv("GIT_DIR");
    unsetenv("GIT_WORK_TREE");
    unsetenv("GIT_INDEX_FILE");
    Suite *const suite = suite_create(name);
    *tests = tcase_create(name);
    tcase_add_checked_fixture(*tests, sandbox_enter, sandbox_leave);
    suite_add_tcase(suite, *tests);
    return suite;
}

void start_project(const char *schema)
{
    write_file(SCHEMA, schema);
    run_expecting(0, "savelore init && savelore publish 1.0");
}

void start_repository(const char *schema)
{
    start_project(schema);
    run_expecting(0, "git init -qb main && git add -A && git commit -qm 1.0");
}

static void assert_line_exists(const char *file, int line, int column)
{
    int lines = 1;
    for (const char *at = read_file(file, NULL); *at; at++)
        lines += *at == '\n' && at[1];
    ck_assert_msg(line >= 1 && line <= lines && column >= 1, "there is no %s:%d", file, line);
}

const char *findings_of(int status, const char *arguments)
{
    static char lines[8192];
    const char *const out = run_expecting(status, "savelore %s --format json", arguments).out;
    json_t *const top = json_loads(out, JSON_REJECT_DUPLICATES, NULL);
    const json_t *const list = json_object_get(top, "findings");
    ck_assert_msg(json_is_array(list), "not the JSON of findings:\n%.1500s", out);
    size_t size = 0;
    int breaks = 0;
    lines[0] = '\0';
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *rule, *subject, *message, *file;
        int breaking, line, column;
        ck_assert(json_unpack(json_array_get(list, i), "{ss sb ss ss ss si si}", "rule", &rule,
                              "breaking", &breaking, "subject", &subject, "message", &message,
                              "file", &file, "line", &line, "column", &column) == 0);
        if (strncmp(file, "git:", 4) != 0 && strcmp(rule, "not-checked") != 0)
            assert_line_exists(file, line, column);
        breaks += breaking;
        size += (size_t)snprintf(lines + size, sizeof lines - size, "%s %s\n", rule, subject);
        ck_assert_uint_lt(size, sizeof lines);
    }
    if (strncmp(arguments, "check", 5) == 0)
        ck_assert_int_eq(breaks > 0, status != 0);
    json_decref(top);
    return lines;
}

void assert_refused(const char *line, const char *words)
{
    const struct outcome outcome = run_expecting(2, "%s", line);
    assert_contains(outcome.err, words);
    ck_assert_str_eq(outcome.out, "");
}
