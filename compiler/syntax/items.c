/* Finds the ends of items, and their comments. In doubt an item ends early, because the rest is
 * then checked by itself, whereas a longer item could have hidden save data. */
#include "syntax/items.h"

#include <ctype.h>
#include <string.h>

#include "support/text.h"

static bool is_separator(struct span span)
{
    return span_kind(span) == ',' || span_kind(span) == ';';
}

static bool is_operator(struct span span)
{
    const int kind = span_kind(span);
    return kind == '+' || kind == '-' || kind == '*' || kind == '/' || kind == '.' || kind == '=' ||
           kind == TOKEN_DEFINE || kind == TOKEN_MAPS_TO || span_is_word(span, "and") ||
           span_is_word(span, "or");
}

/* Whether a line that starts with this token can only be the rest of the line before. */
static bool continues_line(struct span span)
{
    return span_kind(span) == '{' ||
           (span_kind(span) == TOKEN_UNCLOSED && *span_text(span) == '{') ||
           span_is_word(span, "then") || span_is_word(span, "else") || span_is_word(span, "do");
}

static bool opens_deeper_lines(struct span span, enum item_context context)
{
    const int kind = span_kind(span);
    return kind == ':' || (context != IN_VALUE && (kind == '=' || kind == TOKEN_DEFINE));
}

/* The lines of an item so far. */
struct item_lines {
    enum item_context context;
    uint32_t indent;      /* of the item's first line */
    bool is_in_body;      /* among the deeper lines that the item opened */
    uint32_t body_indent; /* of the first of those */
};

static bool line_belongs(struct item_lines *lines, struct span line)
{
    const uint32_t indent = span_token(line)->indent;
    const struct span before = {line.tokens, line.at - 1, line.end};
    if (indent <= lines->indent) {
        lines->is_in_body = false;
        return continues_line(line) || (lines->context == IN_VALUE && is_operator(before));
    }
    if (!lines->is_in_body && opens_deeper_lines(before, lines->context)) {
        lines->is_in_body = true;
        lines->body_indent = indent;
    }
    if (lines->is_in_body && (lines->context != IN_TYPE || indent >= lines->body_indent))
        return true;
    /* In a list, `-1` starts an item. */
    return continues_line(line) || is_operator(before) || span_kind(line) == TOKEN_MAPS_TO ||
           (lines->context != IN_VALUE && (is_operator(line) || span_kind(line) == '<'));
}

struct span after_separators(struct span block)
{
    while (is_separator(block))
        block.at++;
    return block;
}

struct span take_item(struct span *block, enum item_context context)
{
    struct span item = *block;
    struct item_lines lines = {.context = context, .indent = span_token(item)->indent};
    do {
        /* An unclosed bracket was most likely meant to hold the deeper lines. */
        if (span_kind(*block) == TOKEN_UNCLOSED || span_kind(*block) == TOKEN_EXCUSED)
            lines.is_in_body = true;
        *block = span_next(*block);
    } while (span_kind(*block) &&
             (!span_token(*block)->starts_line || line_belongs(&lines, *block)) &&
             (lines.is_in_body || !is_separator(*block)));
    item.end = block->at;
    while (context != IN_VALUE && item.end > item.at + 1 &&
           is_separator((struct span){item.tokens, item.end - 1, item.end}))
        item.end--;
    return item;
}

static struct span after_deeper_lines(struct span span, uint32_t indent)
{
    while (span_kind(span) && (!span_token(span)->starts_line || span_token(span)->indent > indent))
        span = span_next(span);
    return span;
}

bool take_block(struct span *item, struct span *contents)
{
    const struct token *const token = span_token(*item);
    const struct span next = span_next(*item);
    const int kind = span_kind(*item);
    if (kind == '{') {
        *contents = span_inside(*item);
        *item = next;
    } else if (kind == ':' && (!span_kind(next) || span_token(next)->starts_line)) {
        *item = after_deeper_lines(next, token->indent);
        *contents = span_until(next, *item);
    } else if (kind == '.' && (span_text(*item)[1] == ' ' || span_text(*item)[1] == '\t') &&
               span_kind(next) && !span_token(next)->starts_line) {
        *contents = next;
        item->at = item->end;
    } else {
        return false;
    }
    return true;
}

bool opens_block(struct span item)
{
    struct span contents;
    return take_block(&item, &contents);
}

struct span after_qualifier(struct span item)
{
    const bool is_qualifier =
        span_kind(item) == '(' && item.tokens->items[span_token(item)->partner - 1].kind == ':';
    return is_qualifier ? span_next(item) : item;
}

static struct span after_attribute_arguments(struct span at)
{
    const struct span next = span_next(at);
    /* Parentheses may also begin what follows: `(owner:)Name`, or `(Receiver:t).Name()`. */
    if (span_kind(at) == '(' && !span_token(at)->starts_line && span_kind(next) != '.' &&
        after_qualifier(at).at == at.at)
        at = next;
    struct span contents;
    if (span_kind(at) != '.')
        take_block(&at, &contents);
    return at;
}

bool take_attribute(struct span *block, struct span *name, struct span *arguments)
{
    *name = after_qualifier(span_next(*block));
    if (span_kind(*block) != '@' || span_kind(*name) != TOKEN_NAME ||
        span_token(*name)->starts_line)
        return false;
    while (span_kind(span_next(*name)) == '.' &&
           span_kind(span_next(span_next(*name))) == TOKEN_NAME)
        name->at += 2;
    *block = after_attribute_arguments(span_next(*name));
    *arguments = span_until(span_next(*name), *block);
    return true;
}

struct span after_specifiers(struct span item)
{
    while (span_kind(item) == '<' && span_kind(span_next(item)) == TOKEN_NAME) {
        struct span close = span_next(span_next(item));
        if (span_kind(close) == '{' || span_kind(close) == '(')
            close = span_next(close);
        if (span_kind(close) != '>')
            break;
        item = span_next(close);
    }
    return item;
}

struct span line_end(struct span item)
{
    if (item.at < item.end)
        item.at++;
    while (item.at < item.end && !span_token(item)->starts_line)
        item.at++;
    return item;
}

/* ---- The comments above and beside an item ---- */

/* Returns the index of the first comment that comes after all the tokens before `token`. */
static size_t first_comment_before(const struct tokens *tokens, size_t token)
{
    size_t low = 0;
    for (size_t high = tokens->comment_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (tokens->comments[middle].next_token < token)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_directly_above(const struct tokens *tokens, const struct comment *comment,
                              size_t offset)
{
    size_t newlines = 0;
    for (size_t i = comment->offset + comment->size; i < offset; i++)
        newlines += tokens->source->text[i] == '\n';
    return comment->starts_line && newlines <= 1;
}

static void add_comment(struct text *out, const struct tokens *tokens,
                        const struct comment *comment)
{
    const char *at = tokens->source->text + comment->offset;
    const char *end = at + comment->size;
    if (*at == '<') {
        at++;
        end -= 2;
    }
    while (at < end && *at == '#')
        at++;
    while (at < end) {
        const char *const newline = memchr(at, '\n', (size_t)(end - at));
        const char *last = newline ? newline : end;
        while (at < last && isblank((uint8_t)*at))
            at++;
        while (at < last && isblank((uint8_t)last[-1]))
            last--;
        if (!out->data)
            *out = text_new(out->pool);
        if (out->size > 0)
            text_add_char(out, '\n');
        text_add_printable(out, at, (size_t)(last - at));
        at = newline ? newline + 1 : end;
    }
}

/* The token after the item's first line, or 0 if another item shares the end of that line. */
static size_t after_first_line(struct span item)
{
    const struct token *const tokens = item.tokens->items;
    size_t next = line_end(item).at;
    if (!tokens[next].starts_line && (tokens[next].kind == ',' || tokens[next].kind == ';'))
        next++;
    return tokens[next].starts_line ? next : 0;
}

const char *comment_of(struct pool *pool, size_t first, struct span item)
{
    const struct tokens *const tokens = item.tokens;
    struct text out = {.pool = pool};
    size_t start = first_comment_before(tokens, first + 1);
    for (size_t below = tokens->items[first].offset;
         start > 0 && tokens->comments[start - 1].next_token == first &&
         is_directly_above(tokens, &tokens->comments[start - 1], below);)
        below = tokens->comments[--start].offset;
    for (; start < tokens->comment_count && tokens->comments[start].next_token <= item.at; start++)
        add_comment(&out, tokens, &tokens->comments[start]);

    const size_t next = after_first_line(item);
    const size_t last = first_comment_before(tokens, next);
    if (next > 0 && last < tokens->comment_count && tokens->comments[last].next_token == next &&
        !tokens->comments[last].starts_line)
        add_comment(&out, tokens, &tokens->comments[last]);
    while (out.size > 0 && out.data[out.size - 1] == '\n')
        out.data[--out.size] = '\0';
    return out.size > 0 ? out.data : NULL;
}
