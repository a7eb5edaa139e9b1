/* Runs the steps from text to a tree: scan.c, outline.c, tabs.c and then grammar/parser.y. */
#include "syntax/parse.h"

#include <string.h>

#include "syntax/outline.h"
#include "syntax/parser_state.h"
#include "syntax/scan.h"
#include "syntax/tabs.h"

struct diagnostic *report_syntax_error(struct report *report, const struct syntax_node *error)
{
    struct diagnostic *const diagnostic = report_error(report, error->location, "%s", error->text);
    diagnostic->help = error->help;
    return diagnostic;
}

/* Reports the declarations before `offset` that have to parse but are not in the tree. */
static void report_missing(struct outline *outline, size_t offset)
{
    for (; outline->required_count > 0 && outline->required->offset < offset;
         outline->required++, outline->required_count--) {
        report_error(outline->skipped.report, *outline->required, "cannot read this declaration");
        outline->skipped.hidden->is_unbounded = true;
    }
}

static void check_required(struct outline *outline, struct declaration *declaration)
{
    for (; declaration; declaration = declaration->next) {
        report_missing(outline, declaration->location.offset);
        if (outline->required_count == 0 ||
            outline->required->offset != declaration->location.offset)
            continue;
        outline->required++;
        outline->required_count--;
        declaration->must_parse = true;
        if (declaration_error(declaration))
            report_syntax_error(outline->skipped.report, declaration_error(declaration));
        if (declaration->kind == DECLARATION_MODULE)
            check_required(outline, declaration->members);
    }
}

const struct declaration *parse_file(const struct source *source, struct hidden_names *hidden,
                                     struct report *report)
{
    struct pool scratch = {0};
    struct outline outline = outline_file(&scratch, source, TAB_WIDTH, hidden, report);
    check_tabs(&outline, source);
    struct parser parser = {.pool = report->pool, .source = source, .stream = &outline.stream};
    /* The grammar recovers at the end of every declaration. Should it ever give up, each
     * declaration that has to parse is reported as unreadable. */
    (void)verse_parser_parse(&parser);
    check_required(&outline, parser.declarations);
    report_missing(&outline, SIZE_MAX);
    pool_free(&scratch);
    return parser.declarations;
}

const struct syntax_node *parse_expression(struct pool *pool, const char *text)
{
    const struct source *const source = source_new(pool, "", text, strlen(text));
    struct pool scratch = {0};
    const struct tokens tokens = tokens_scan(&scratch, source, TAB_WIDTH);
    struct stream stream = {.pool = &scratch};
    stream_mark(&stream, TOKEN_START_EXPRESSION);
    stream_add_expression(&stream, (struct span){&tokens, 0, tokens.count});
    stream_mark(&stream, TOKEN_END);
    struct parser parser = {.pool = pool, .source = source, .stream = &stream};
    const bool parsed = verse_parser_parse(&parser) == 0;
    pool_free(&scratch);
    return parsed ? parser.expression : parser.error;
}
