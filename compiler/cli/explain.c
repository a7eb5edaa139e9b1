/* `savelore explain`: prints one rule's reason and example, from the table of rules. */
#include "cli/command.h"
#include "cli/help.h"
#include "compat/rules.h"
#include "support/suggest.h"

static void add_block(struct text *out, const char *title, const char *lines)
{
    if (lines)
        text_format(out, "  %s\n    %s\n", title, printable_lines(out->pool, lines, "\n    "));
}

static void refuse_rule(struct invocation *invocation)
{
    struct suggestion suggestion = {.typed = invocation->operands[0]};
    struct text names = text_new(invocation->pool);
    for (size_t i = 0; i < RULE_COUNT; i++) {
        suggestion_offer(&suggestion, rules[i].name);
        text_format(&names, "%s%s%s", i == 0 ? "the rules are " : "", rules[i].name,
                    i + 1 == RULE_COUNT ? ""
                    : i % 3 == 2        ? ",\n"
                                        : ", ");
    }
    report_error(invocation->report, nowhere, "there is no rule `%s`", suggestion.typed)->help =
        suggestion.best ? pool_format(invocation->pool, "did you mean `%s`?", suggestion.best)
                        : names.data;
}

static enum exit_status run_explain(struct invocation *invocation)
{
    struct pool *const pool = invocation->pool;
    struct text *const out = invocation->out;
    const struct rule *const rule = rule_find(invocation->operands[0]);
    if (!rule) {
        refuse_rule(invocation);
        return STATUS_FAILED;
    }
    add_wrapped(out,
                pool_format(pool, "%s (%s): %s.\n%s", rule->name, rule_kind_name(rule->kind),
                            rule->when, rule->why),
                0);
    if (rule->rollback) {
        text_add_char(out, '\n');
        add_wrapped(out, pool_format(pool, "After a rollback, %s.", rule->rollback), 0);
    }
    if (rule->instead) {
        text_add_char(out, '\n');
        add_wrapped(out, rule->instead, 0);
    }
    text_add(out, "\nExample:\n");
    add_block(out, "Published as release 1.0:", rule->example.published);
    add_block(out, "Now:", rule->example.now);
    add_block(out, "Added to savelore.yaml:", rule->example.config);
    add_block(out, "Reported by:", rule_example_command(rule));
    return STATUS_FINE;
}

const struct command explain_command = {
    .name = "explain",
    .operands = "RULE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "give a rule's reason, and an example",
    .details = "Tells when a rule applies, why, and what to do instead. RULE is the name in "
               "brackets after a finding of `check` or `diff`.",
    .example = "savelore explain field-retyped",
    .run = run_explain,
};
