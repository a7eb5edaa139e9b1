/* Findings for people to read: on a terminal, or as Markdown in a job summary or a pull request. */
#include <ctype.h>
#include <string.h>

#include "report/print.h"
#include "support/paths.h"

/* A pull request's comment holds 65,536 characters. */
enum {
    MAX_MARKDOWN_BYTES = 60000
};

static bool starts_group(const struct printout *printout, size_t index)
{
    struct finding *const *const items = printout->findings->items;
    return printout->is_diff && items[index]->group &&
           !(index > 0 && items[index - 1]->group &&
             strcmp(items[index]->group, items[index - 1]->group) == 0);
}

static void add_painted(struct text *out, const struct printout *printout, const char *paint,
                        const char *words)
{
    text_add(out, printout->has_colour ? paint : "");
    text_add(out, printable_lines(out->pool, words, " "));
    text_add(out, printout->has_colour ? "\033[0m" : "");
}

static void add_remark(struct text *out, const char *label, const char *remark)
{
    if (remark)
        text_format(out, "      %-10s%s\n", label,
                    printable_lines(out->pool, remark, "\n                "));
}

static void add_change(struct text *out, const struct printout *printout,
                       const struct finding *finding)
{
    const bool fails = finding_fails(finding);
    text_add(out, "  ");
    add_painted(out, printout, fails ? "\033[31m" : "\033[32m",
                pool_format(out->pool, "%s %s", fails ? "!" : "*", finding->message));
    text_format(out, " [%s]%s\n", finding->rule->name, fails ? " (breaking)" : "");
    add_remark(out, "update:", finding->note);
    add_remark(out, "rollback:", finding->rule->rollback);
    add_remark(out, "help:", finding->help);
}

void print_text(struct text *out, const struct printout *printout)
{
    const struct findings *const findings = printout->findings;
    for (size_t i = 0; i < findings->count; i++) {
        const struct diagnostic diagnostic = finding_diagnostic(findings->items[i]);
        if (starts_group(printout, i)) {
            text_add(out, i > 0 ? "\n" : "");
            add_painted(out, printout, "\033[1m", findings->items[i]->group);
            text_add_char(out, '\n');
        }
        if (printout->is_diff)
            add_change(out, printout, findings->items[i]);
        else
            diagnostic_print(out, &diagnostic, printout->has_colour);
    }
    text_add(out, findings->count > 0 ? "\n" : "");
    add_painted(out, printout, "\033[1m", printout->verdict);
    text_add_char(out, '\n');
}

/* What stands between two backticks stays a code span, and nothing else has any effect. */
static void add_markdown(struct text *out, const char *words)
{
    const char *const start = printable_lines(out->pool, words, "; ");
    for (const char *at = start; *at; at++) {
        const char *const end = *at == '`' ? strchr(at + 1, '`') : NULL;
        if (end && end > at + 1 && end[1] != '`' && (at == start || at[-1] != '`')) {
            text_add_bytes(out, at, (size_t)(end - at) + 1);
            at = end;
            continue;
        }
        const bool is_in_word =
            *at == '_' && at > start && isalnum((uint8_t)at[-1]) && isalnum((uint8_t)at[1]);
        if (strchr("\\`*_[]<>&|~#$", *at) && !is_in_word)
            text_add_char(out, '\\');
        text_add_char(out, *at);
    }
}

static void add_point(struct text *out, const char *label, const char *words)
{
    if (!words)
        return;
    text_format(out, "  - %s", label);
    add_markdown(out, words);
    text_add_char(out, '\n');
}

static void add_item(struct text *out, const struct printout *printout,
                     const struct finding *finding)
{
    text_format(out, "- **%s** `%s`: ", rule_kind_name(finding->rule->kind), finding->rule->name);
    add_markdown(out, finding->message);
    text_add_char(out, '\n');
    if (finding->location.source)
        add_point(out, "At ",
                  pool_format(out->pool, "`%s:%zu`",
                              path_in_repository(out->pool, finding->location.source->path),
                              location_position(finding->location).line));
    add_point(out, printout->is_diff ? "Update: " : "Note: ", finding->note);
    add_point(out, "Rollback: ", printout->is_diff ? finding->rule->rollback : NULL);
    add_point(out, "Help: ", finding->help);
}

void print_markdown(struct text *out, const struct printout *printout)
{
    const struct findings *const findings = printout->findings;
    size_t shown = 0;
    text_add(out, printout->is_diff ? "### Changes to saves\n" : "### Save compatibility\n");
    for (; shown < findings->count && out->size < MAX_MARKDOWN_BYTES; shown++) {
        if (starts_group(printout, shown))
            text_format(out, "\n#### `%s`\n\n", findings->items[shown]->group);
        else if (shown == 0)
            text_add_char(out, '\n');
        add_item(out, printout, findings->items[shown]);
    }
    if (shown < findings->count)
        text_format(out, "- and %zu more\n", findings->count - shown);
    text_add(out, "\n**");
    add_markdown(out, printout->verdict);
    text_add(out, "**\n");
}
