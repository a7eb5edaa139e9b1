/* What a comparison finds. */
#include "compat/findings.h"

struct finding *findings_add(struct findings *findings, enum rule_id rule, struct location location,
                             const char *subject, const char *message)
{
    struct finding *const finding = NEW(findings->pool, struct finding);
    finding->rule = &rules[rule];
    finding->subject = subject;
    finding->location = location;
    finding->message = message;
    PUSH(findings->pool, findings->items, findings->count, finding);
    return finding;
}

void findings_add_diagnostic(struct findings *findings, const struct diagnostic *diagnostic)
{
    const struct rule *const rule = diagnostic->rule ? rule_find(diagnostic->rule) : NULL;
    struct finding *const finding =
        findings_add(findings, RULE_NOT_CHECKED, diagnostic->location,
                     diagnostic->subject ? diagnostic->subject : "", diagnostic->message);
    finding->rule = rule ? rule : finding->rule;
    finding->group = diagnostic->subject;
    finding->note = diagnostic->note;
    finding->help = diagnostic->help;
}

size_t findings_count(const struct findings *findings, enum rule_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < findings->count; i++)
        count += findings->items[i]->rule->kind == kind;
    return count;
}

bool finding_fails(const struct finding *finding)
{
    return finding->rule->kind == RULE_IS_BREAKING || finding->rule->kind == RULE_IS_FAILURE;
}

struct diagnostic finding_diagnostic(const struct finding *finding)
{
    return (struct diagnostic){
        .severity = finding_fails(finding) ? SEVERITY_ERROR : SEVERITY_WARNING,
        .location = finding->location,
        .message = finding->message,
        .note = finding->note,
        .help = finding->help,
        .rule = finding->rule->name,
        .subject = finding->subject,
    };
}
