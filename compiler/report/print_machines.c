/* Findings for programs to read: JSON, and what GitHub, GitLab and MSBuild each understand. */
#include <string.h>

#include "project/digest.h"
#include "report/print.h"
#include "support/json.h"
#include "support/paths.h"
#include "support/table.h"

/* `words` may be NULL. */
static const char *clean(struct pool *pool, const char *words)
{
    return words ? printable_lines(pool, words, "\n") : NULL;
}

static struct position position_of(const struct finding *finding)
{
    return finding->location.source ? location_position(finding->location)
                                    : (struct position){0, 0};
}

/* The message, note and help as one text. */
static const char *all_words(struct pool *pool, const struct finding *finding,
                             const char *line_break)
{
    struct text words = text_new(pool);
    text_add(&words, finding->message);
    if (finding->note)
        text_format(&words, "\n%s", finding->note);
    if (finding->help)
        text_format(&words, "\nhelp: %s", finding->help);
    return printable_lines(pool, words.data, line_break);
}

void print_json(struct text *out, const struct printout *printout)
{
    struct pool *const pool = out->pool;
    json_t *const list = json_array();
    for (size_t i = 0; i < printout->findings->count; i++) {
        const struct finding *const finding = printout->findings->items[i];
        const struct source *const source = finding->location.source;
        const struct position position = position_of(finding);
        json_push(list,
                  json_pack("{ss sb ss ss ss ss sI sI ss* ss* ss*}", "rule", finding->rule->name,
                            "breaking", finding_fails(finding), "kind",
                            rule_kind_name(finding->rule->kind), "subject",
                            clean(pool, finding->subject), "message", clean(pool, finding->message),
                            "file", clean(pool, source ? source->path : ""), "line",
                            (json_int_t)position.line, "column", (json_int_t)position.column,
                            "note", clean(pool, finding->note), "rollback", finding->rule->rollback,
                            "help", clean(pool, finding->help)));
    }
    json_print(out, json_pack("{so}", "findings", list));
}

static void add_percent_encoded(struct text *out, const char *words, const char *special)
{
    for (; *words; words++) {
        if (strchr(special, *words))
            text_format(out, "%%%02X", (unsigned)*words);
        else
            text_add_char(out, *words);
    }
}

/* Workflow commands, one to a line. */
void print_github(struct text *out, const struct printout *printout)
{
    struct pool *const pool = out->pool;
    for (size_t i = 0; i < printout->findings->count; i++) {
        const struct finding *const finding = printout->findings->items[i];
        const struct position position = position_of(finding);
        text_format(out, "::%s ",
                    finding_fails(finding)                   ? "error"
                    : finding->rule->kind == RULE_IS_WARNING ? "warning"
                                                             : "notice");
        if (finding->location.source) {
            text_add(out, "file=");
            add_percent_encoded(
                out, clean(pool, path_in_repository(pool, finding->location.source->path)),
                "%\n:,");
            text_format(out, ",line=%zu,col=%zu,", position.line, position.column);
        }
        text_format(out, "title=%s::", finding->rule->name);
        add_percent_encoded(out, all_words(pool, finding, "\n"), "%\n");
        text_add_char(out, '\n');
    }
}

/* GitLab shows one of each fingerprint, and matches them between branches. So it comes from the
 * rule and the subject and not the line, and is made unique where those repeat. */
static const char *fingerprint(struct pool *pool, struct table *counts,
                               const struct finding *finding)
{
    const char *const key = pool_format(pool, "%s %s", finding->rule->name,
                                        *finding->subject ? finding->subject : finding->message);
    size_t *count = table_get(counts, key);
    if (!count)
        table_set(pool, counts, key, count = NEW(pool, size_t));
    return digest_spell(pool,
                        digest_add(DIGEST_START, pool_format(pool, "%s %zu", key, (*count)++)));
}

/* A code quality report, in which every item must have a file and a line. */
void print_gitlab(struct text *out, const struct printout *printout)
{
    static const char *const severities[] = {
        [RULE_IS_BREAKING] = "critical",
        [RULE_IS_COMPATIBLE] = "info",
        [RULE_IS_WARNING] = "minor",
        [RULE_IS_FAILURE] = "blocker",
    };
    struct pool *const pool = out->pool;
    struct table counts = {0};
    json_t *const list = json_array();
    for (size_t i = 0; i < printout->findings->count; i++) {
        const struct finding *const finding = printout->findings->items[i];
        const struct source *const source = finding->location.source;
        json_push(list, json_pack("{ss ss ss ss s{ss s{sI}}}", "description",
                                  all_words(pool, finding, "; "), "check_name", finding->rule->name,
                                  "fingerprint", fingerprint(pool, &counts, finding), "severity",
                                  severities[finding->rule->kind], "location", "path",
                                  clean(pool, path_in_repository(pool, source ? source->path
                                                                              : "savelore.yaml")),
                                  "lines", "begin",
                                  (json_int_t)(source ? position_of(finding).line : 1)));
    }
    json_print(out, list);
}

/* MSBuild reads one line at a time, and knows only errors and warnings. */
void print_msvc(struct text *out, const struct printout *printout)
{
    struct pool *const pool = out->pool;
    for (size_t i = 0; i < printout->findings->count; i++) {
        const struct finding *const finding = printout->findings->items[i];
        const struct position position = position_of(finding);
        if (finding->location.source)
            text_format(out, "%s(%zu,%zu)",
                        printable_lines(pool, finding->location.source->path, " "), position.line,
                        position.column);
        else
            text_add(out, "savelore ");
        text_format(out, ": %s %s: %s\n",
                    finding_fails(finding)                   ? "error"
                    : finding->rule->kind == RULE_IS_WARNING ? "warning"
                                                             : "message",
                    finding->rule->name, all_words(pool, finding, "; "));
    }
}
