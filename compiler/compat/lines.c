/* Compares a schema with every line of a lock. */
#include "compat/lines.h"

#include <string.h>

/* A finding, and the lines that it was found against. */
struct shared_finding {
    struct diagnostic *finding;
    const struct line **lines;
    size_t line_count;
};

/* Returns words such as "release 1.1, 1.0.1 and 0.9.2". */
static const char *list_lines(struct pool *pool, const struct line *const *lines, size_t count)
{
    struct text list = text_new(pool);
    for (size_t i = 0; i < count; i++)
        text_format(&list, "%s%s",
                    i == 0          ? "release "
                    : i + 1 < count ? ", "
                                    : " and ",
                    lines[i]->last->name);
    return list.data;
}

const char *lines_label(struct pool *pool, const struct lock *lock)
{
    const struct line **const lines = pool_allocate(pool, lock->line_count, sizeof *lines);
    for (size_t i = 0; i < lock->line_count; i++)
        lines[i] = &lock->lines[i];
    return list_lines(pool, lines, lock->line_count);
}

/* Whether the warning is about something new, and so is moot once any line has published that. */
static bool warns_before_publishing(const struct rule *rule)
{
    return rule == &rules[RULE_ROOT_CANNOT_GROW] || rule == &rules[RULE_ENUM_CANNOT_GROW] ||
           rule == &rules[RULE_UNION_CANNOT_GROW] || rule == &rules[RULE_DEFAULT_NEAR_LIMIT];
}

static void add_shared(const struct shared_finding *shared, size_t all_lines,
                       struct report *findings)
{
    struct pool *const pool = findings->pool;
    const bool is_of_all = shared->line_count == all_lines;
    if (!is_of_all && warns_before_publishing(rule_of(shared->finding)))
        return;
    struct diagnostic *const finding = report_add(findings, shared->finding);
    if (finding->severity == SEVERITY_NOTICE && !is_of_all)
        finding->message = pool_format(pool, "%s, since %s", finding->message,
                                       list_lines(pool, shared->lines, shared->line_count));
    if (finding->severity == SEVERITY_ERROR && shared->line_count > 1)
        finding->note = pool_format(pool, "%s\nthe same goes for %s", finding->note,
                                    list_lines(pool, shared->lines + 1, shared->line_count - 1));
}

void compare_lines(const struct schema_version *old, const struct schema_version *now,
                   struct report *findings)
{
    struct pool *const pool = findings->pool;
    const struct lock *const lock = old->line ? old->line->lock : NULL;
    if (!lock || lock->line_count == 1) {
        compare(old, now, findings);
        return;
    }
    struct table by_words = {0};
    struct shared_finding **list = NULL;
    size_t count = 0;
    for (const struct line *line = lock->lines; line < lock->lines + lock->line_count; line++) {
        struct schema_version one = schema_version_of_line(pool, line);
        struct report found = {.pool = pool};
        one.is_from_git = old->is_from_git;
        compare(&one, now, &found);
        for (size_t i = 0; i < found.count; i++) {
            const char *const words = found.items[i]->message;
            struct shared_finding *shared = table_get(&by_words, words);
            if (!shared) {
                shared = NEW(pool, struct shared_finding);
                shared->finding = found.items[i];
                table_set(pool, &by_words, words, shared);
                PUSH(pool, list, count, shared);
            }
            PUSH(pool, shared->lines, shared->line_count, line);
        }
    }
    for (size_t i = 0; i < count; i++)
        add_shared(list[i], lock->line_count, findings);
}

static void add_shell_word(struct text *out, const char *word)
{
    const bool is_plain = !word[strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
                                             "0123456789_.+-/")];
    text_add(out, is_plain ? " " : " '");
    for (; *word; word++)
        text_format(out, *word == '\'' ? "'\\%c'" : "%c", *word);
    text_add(out, is_plain ? "" : "'");
}

const char *withdrawal_advice(struct pool *pool, const struct lock *lock, const bool *marks)
{
    struct text command = text_new(pool);
    text_add(&command, "savelore withdraw");
    for (size_t i = 0; i < lock->release_count; i++)
        if (marks[i])
            add_shell_word(&command, lock->releases[i]->name);
    text_add(&command, " --reason TEXT");
    return command.data;
}
