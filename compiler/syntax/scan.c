/* Collects what the scanner matches, and pairs the brackets. While a bracket is open, its `partner`
 * links to the open one before it, so that any depth of gameplay code needs no stack. */
#include "syntax/scan.h"

/* The width of the blanks that start at this offset. */
static uint32_t indent_width(const struct scan *scan, size_t offset)
{
    const char *text = scan->tokens.source->text + offset;
    uint32_t width = 0;
    for (; *text == ' ' || *text == '\t'; text++)
        width += *text == ' ' ? 1 : scan->tab_width - width % scan->tab_width;
    return width;
}

void scan_token(struct scan *scan, int kind)
{
    const struct token token = {
        .offset = (uint32_t)scan->start,
        .size = (uint32_t)(scan->end - scan->start),
        .partner = (uint32_t)scan->tokens.count,
        .indent = scan->indent,
        .kind = (int16_t)kind,
        .starts_line = !scan->line_has_token,
    };
    PUSH(scan->pool, scan->tokens.items, scan->tokens.count, token);
    scan->line_has_token = true;
}

static size_t last_line_start(const struct scan *scan)
{
    const char *const text = scan->tokens.source->text;
    size_t start = scan->end;
    while (text[start - 1] == ' ' || text[start - 1] == '\t')
        start--;
    return start;
}

void scan_newline(struct scan *scan)
{
    scan->line_start = last_line_start(scan);
    scan->indent = indent_width(scan, scan->line_start);
    scan->line_has_token = false;
}

static size_t bracket_number(int kind)
{
    return kind == '(' || kind == ')'   ? 0
           : kind == '[' || kind == ']' ? 1
           : kind == '{' || kind == '}' ? 2
                                        : 3;
}

static struct token *innermost(const struct scan *scan)
{
    return scan->innermost > 0 ? &scan->tokens.items[scan->innermost - 1] : NULL;
}

/* Removes the innermost open bracket, and leaves it with no partner. */
static struct token *pop_bracket(struct scan *scan)
{
    const uint32_t index = scan->innermost - 1;
    struct token *const token = &scan->tokens.items[index];
    scan->open_count[bracket_number(token->kind)]--;
    scan->innermost = token->partner;
    token->partner = index;
    return token;
}

void scan_open(struct scan *scan, int kind)
{
    scan_token(scan, kind);
    scan->tokens.items[scan->tokens.count - 1].partner = scan->innermost;
    scan->innermost = (uint32_t)scan->tokens.count;
    scan->open_count[bracket_number(kind)]++;
}

void scan_close(struct scan *scan, int kind)
{
    const bool closes_something = scan->open_count[bracket_number(kind)] > 0;
    scan_token(scan, closes_something ? kind : TOKEN_UNKNOWN);
    if (!closes_something)
        return;
    struct token *opening = pop_bracket(scan);
    for (; bracket_number(opening->kind) != bracket_number(kind); opening = pop_bracket(scan))
        opening->kind = TOKEN_UNCLOSED;
    opening->partner = (uint32_t)scan->tokens.count - 1;
}

bool scan_is_in_string(const struct scan *scan)
{
    return innermost(scan) && innermost(scan)->kind == '"';
}

/* An unclosed string has probably swallowed the closing brackets of its line, so the brackets still
 * open on that line are not errors themselves. Only the line's first open quote is. */
void scan_abandon_string(struct scan *scan)
{
    struct token *quote = pop_bracket(scan);
    while (innermost(scan) && innermost(scan)->offset >= scan->line_start) {
        struct token *const token = pop_bracket(scan);
        if (token->kind == '"') {
            quote->kind = TOKEN_UNKNOWN;
            quote = token;
        } else {
            token->kind = TOKEN_EXCUSED;
        }
    }
    quote->kind = TOKEN_UNCLOSED;
    quote->size = (uint32_t)scan->start - quote->offset;
}

void scan_open_comment(struct scan *scan)
{
    const struct comment comment = {(uint32_t)scan->start, (uint32_t)(scan->end - scan->start),
                                    (uint32_t)scan->tokens.count, !scan->line_has_token};
    PUSH(scan->pool, scan->tokens.comments, scan->tokens.comment_count, comment);
    scan->comment_depth = 1;
}

void scan_extend_comment(struct scan *scan)
{
    struct comment *const comment = &scan->tokens.comments[scan->tokens.comment_count - 1];
    comment->size = (uint32_t)scan->end - comment->offset;
}

bool scan_close_comment(struct scan *scan)
{
    scan_extend_comment(scan);
    return --scan->comment_depth == 0;
}

/* An unclosed comment joins the line before it, since it may hide that declaration's end. */
void scan_abandon_comment(struct scan *scan)
{
    scan->start = scan->tokens.comments[--scan->tokens.comment_count].offset;
    scan->line_has_token = true;
    scan_token(scan, TOKEN_UNCLOSED);
}

bool scan_leave_indented_comment(struct scan *scan)
{
    if (indent_width(scan, last_line_start(scan)) > scan->indent)
        return false;
    scan_newline(scan);
    return true;
}

struct tokens tokens_scan(struct pool *pool, const struct source *source, uint32_t tab_width)
{
    struct scan scan = {.pool = pool, .tokens = {.source = source}, .tab_width = tab_width};
    scan.indent = indent_width(&scan, 0);
    scan_text(&scan, source->text, source->size);
    scan.start = scan.end = source->size;
    if (scan_is_in_string(&scan))
        scan_abandon_string(&scan);
    while (innermost(&scan))
        pop_bracket(&scan)->kind = TOKEN_UNCLOSED;
    scan.line_has_token = false;
    scan_token(&scan, 0);
    scan.tokens.count--;
    return scan.tokens;
}
