/* The tokens that the parser is given: those of the file that matter, with blocks made explicit. */
#ifndef SYNTAX_STREAM_H
#define SYNTAX_STREAM_H

#include "syntax/tokens.h"

struct lexeme {
    int kind;
    uint32_t offset, size;
    const char *comment; /* on a name: the comment of what it declares */
};

struct stream {
    struct pool *pool;
    struct lexeme *items;
    size_t count;
    size_t depth;       /* the brackets and blocks that are open in the present type or value */
    size_t refinements; /* the refinement types among those */
};

/* Adds the span's first token, as a token of this kind. */
void stream_add(struct stream *stream, int kind, struct span span);

/* Adds a token that has no text, just after the last. */
void stream_mark(struct stream *stream, int kind);

/* Adds the tokens as they are. */
void stream_add_plain(struct stream *stream, struct span tokens);

/* Adds types and values, with OPEN, BREAK and CLOSE for the blocks in them. */
void stream_add_expression(struct stream *stream, struct span tokens);

#endif
