/* A whole file as tokens, with its brackets paired, and a cursor for walking over them. */
#ifndef SYNTAX_TOKENS_H
#define SYNTAX_TOKENS_H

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

/* Never fails. A bracket, string or comment that is not closed is a TOKEN_UNCLOSED, and a bracket
 * that closes nothing is a TOKEN_UNKNOWN. */
struct tokens tokens_scan(struct pool *pool, const struct source *source, uint32_t tab_width);

enum {
    TAB_WIDTH = 4
};

/* The tokens from `at` up to `end`, which never parts a pair of brackets. */
struct cursor {
    const struct tokens *tokens;
    size_t at, end;
};

static inline const struct token *cursor_token(struct cursor cursor)
{
    return &cursor.tokens->items[cursor.at];
}

/* 0 at the end. */
static inline int cursor_kind(struct cursor cursor)
{
    return cursor.at < cursor.end ? cursor_token(cursor)->kind : 0;
}

/* Past one token, or a pair of brackets and all between them. */
static inline struct cursor cursor_next(struct cursor cursor)
{
    if (cursor.at < cursor.end)
        cursor.at = cursor_token(cursor)->partner + 1;
    return cursor;
}

/* What lies between the bracket at the cursor and its partner. */
static inline struct cursor cursor_inside(struct cursor cursor)
{
    return (struct cursor){cursor.tokens, cursor.at + 1, cursor_token(cursor)->partner};
}

static inline struct cursor cursor_until(struct cursor from, struct cursor to)
{
    return (struct cursor){from.tokens, from.at, to.at};
}

static inline const char *cursor_text(struct cursor cursor)
{
    return cursor.tokens->source->text + cursor_token(cursor)->offset;
}

static inline struct location cursor_location(struct cursor cursor)
{
    const struct token *const token = cursor_token(cursor);
    return (struct location){cursor.tokens->source, token->offset, token->size};
}

bool cursor_is_word(struct cursor cursor, const char *word);

#endif
