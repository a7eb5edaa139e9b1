/* Builds the parser's stream, and lays out the blocks inside types and values. */
#include "syntax/stream.h"

#include "support/bounds.h"
#include "syntax/items.h"

void stream_add(struct stream *stream, int kind, struct span span)
{
    const struct token *const token = span_token(span);
    const struct lexeme lexeme = {kind, token->offset, token->size, NULL};
    PUSH(stream->pool, stream->items, stream->count, lexeme);
}

void stream_mark(struct stream *stream, int kind)
{
    const struct lexeme *const last = stream->count > 0 ? &stream->items[stream->count - 1] : NULL;
    const struct lexeme lexeme = {kind, last ? last->offset + last->size : 0, 0, NULL};
    PUSH(stream->pool, stream->items, stream->count, lexeme);
}

void stream_add_plain(struct stream *stream, struct span tokens)
{
    for (; tokens.at < tokens.end; tokens.at++)
        stream_add(stream, span_kind(tokens), tokens);
}

/* A comma at the end of a line continues the row on the next line. */
static void add_rows(struct stream *stream, struct span block)
{
    while (span_kind(block)) {
        stream_add_expression(stream, take_item(&block, IN_VALUE));
        const bool has_comma = span_kind(block) == ',';
        if (has_comma || span_kind(block) == ';')
            block.at++;
        if (span_kind(block))
            stream_mark(stream, has_comma ? ',' : TOKEN_BREAK);
    }
}

static void add_nested(struct stream *stream, struct span opening, struct span contents)
{
    const int kind = span_kind(opening);
    const bool is_block = kind == '{' || kind == ':' || kind == '.';
    if (stream->depth == MAX_NESTING) {
        stream_add(stream, TOKEN_TOO_DEEP, opening);
        return;
    }
    stream_add(stream, is_block ? TOKEN_OPEN : kind, opening);
    stream->depth++;
    if (kind == '"' || kind == '.')
        stream_add_expression(stream, contents);
    else
        add_rows(stream, contents);
    stream->depth--;
    const struct span closing = {opening.tokens, contents.end, contents.end + 1};
    if (kind == ':' || kind == '.') /* No token closes these two forms of block. */
        stream_mark(stream, TOKEN_CLOSE);
    else
        stream_add(stream, is_block ? TOKEN_CLOSE : span_kind(closing), closing);
}

/* ---- Refinement types ---- */

/* Whether the span starts like `type{_X:int`. No literal of a struct named `type` does. */
static bool is_refinement(struct span span)
{
    if (!span_is_word(span, "type") || span_kind(span_next(span)) != '{')
        return false;
    const struct span variable = span_inside(span_next(span));
    return span_kind(variable) == TOKEN_NAME && span_kind(span_next(variable)) == ':';
}

static void add_refinement(struct stream *stream, struct span word)
{
    const struct span opening = span_next(word);
    const struct span variable = span_inside(opening);
    const struct span base = span_next(span_next(variable));
    struct span where = base;
    while (span_kind(where) && !span_is_word(where, "where"))
        where = span_next(where);
    stream_add(stream, TOKEN_REFINEMENT, word);
    if (stream->depth == MAX_NESTING) {
        stream_add(stream, TOKEN_TOO_DEEP, opening);
        return;
    }
    stream->depth++;
    stream->refinements++;
    stream_add(stream, TOKEN_OPEN, opening);
    stream_add_plain(stream, span_until(variable, base));
    stream_add_expression(stream, span_until(base, where));
    if (span_kind(where))
        stream_add(stream, TOKEN_WHERE, where);
    add_rows(stream, span_next(where));
    stream_add(stream, TOKEN_CLOSE, (struct span){word.tokens, variable.end, variable.end + 1});
    stream->refinements--;
    stream->depth--;
}

static bool is_comparison(struct span span)
{
    return span_kind(span) == '<' || span_kind(span) == '>' || span_kind(span) == '=';
}

/* The scanner has no token for `<=`, since `>=` may end a specifier. Returns the tokens after it.
 */
static struct span add_comparison(struct stream *stream, struct span tokens)
{
    stream_add(stream, TOKEN_COMPARISON, tokens);
    struct lexeme *const sign = &stream->items[stream->count - 1];
    for (tokens.at++;
         is_comparison(tokens) && span_token(tokens)->offset == sign->offset + sign->size;
         tokens.at++)
        sign->size++;
    return tokens;
}

/* ---- Any type or value ---- */

void stream_add_expression(struct stream *stream, struct span tokens)
{
    while (span_kind(tokens)) {
        const struct span here = tokens;
        struct span contents;
        if (is_refinement(here)) {
            add_refinement(stream, here);
            tokens = span_next(span_next(here));
            continue;
        }
        if (stream->refinements > 0 && is_comparison(here)) {
            tokens = add_comparison(stream, here);
            continue;
        }
        if (take_block(&tokens, &contents)) {
            add_nested(stream, here, contents);
            continue;
        }
        tokens = span_next(here);
        if (after_qualifier(here).at != here.at) {
            stream_add(stream, TOKEN_QUALIFIER, here);
            stream_add_plain(stream, (struct span){here.tokens, here.at + 1, tokens.at});
        } else if (tokens.at > here.at + 1) {
            add_nested(stream, here, span_inside(here));
        } else {
            stream_add(stream, span_kind(here), here);
        }
    }
}
