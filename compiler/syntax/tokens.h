/* A whole file as tokens, with its brackets paired, and spans for walking over them. */
#ifndef SYNTAX_TOKENS_H
#define SYNTAX_TOKENS_H

#include <string.h>

#include "parser.h"
#include "support/source.h"

struct token {
    uint32_t offset, size;
    uint32_t partner; /* the index of what closes a bracket or quote, else the token's own */
    uint32_t indent;  /* of its line */
    int16_t kind;     /* a character, or one of the grammar's TOKEN_ names */
    bool starts_line;
};

/* A `#` or `<# #>` comment, with its marks. */
struct comment {
    uint32_t offset, size;
    uint32_t next_token;
    bool starts_line;
};

struct tokens {
    const struct source *source;
    struct token *items; /* with an empty one of kind 0 after the last */
    size_t count;
    struct comment *comments;
    size_t comment_count;
};

/* The tokens from `at` up to `end`, which never falls between a pair of brackets. A function that
 * asks about one token asks about the first. */
struct span {
    const struct tokens *tokens;
    size_t at, end;
};

static inline const struct token *span_token(struct span span)
{
    return &span.tokens->items[span.at];
}

/* Returns 0 if the span is empty. */
static inline int span_kind(struct span span)
{
    return span.at < span.end ? span_token(span)->kind : 0;
}

/* Drops the first token, or a pair of brackets with all between them. */
static inline struct span span_next(struct span span)
{
    if (span.at < span.end)
        span.at = span_token(span)->partner + 1;
    return span;
}

/* The tokens between the span's first bracket and its partner. */
static inline struct span span_inside(struct span span)
{
    return (struct span){span.tokens, span.at + 1, span_token(span)->partner};
}

static inline struct span span_until(struct span from, struct span to)
{
    return (struct span){from.tokens, from.at, to.at};
}

static inline const char *span_text(struct span span)
{
    return span.tokens->source->text + span_token(span)->offset;
}

static inline struct location span_location(struct span span)
{
    const struct token *const token = span_token(span);
    return (struct location){span.tokens->source, token->offset, token->size};
}

/* Drops tokens up to the first that matches, at any depth of brackets. */
static inline struct span span_find(struct span span, bool (*matches)(struct span))
{
    while (span.at < span.end && !matches(span))
        span.at++;
    return span;
}

static inline bool span_is_word(struct span span, const char *word)
{
    return span_kind(span) == TOKEN_NAME && span_token(span)->size == strlen(word) &&
           memcmp(span_text(span), word, strlen(word)) == 0;
}

#endif
