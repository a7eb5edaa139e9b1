/* What grammar/parser.y reads from and writes to. */
#ifndef SYNTAX_PARSER_STATE_H
#define SYNTAX_PARSER_STATE_H

#include "syntax/stream.h"

struct parser {
    struct pool *nodes; /* for the tree, apart from its text */
    struct pool *pool;
    const struct source *source;
    const struct stream *stream;
    size_t next;
    struct syntax_node *error; /* the last syntax error */
    struct declaration *declarations;
    const struct syntax_node *expression;
};

int verse_parser_lex(VERSE_PARSER_STYPE *value, struct location *location, struct parser *parser);

/* Sets `error` for the token just read. A `count` of 0 means that a type or value was expected. */
void parser_fail(struct parser *parser, const char *const *expected, size_t count);

/* Bison calls this only when it is out of memory. */
void verse_parser_error(const struct location *location, struct parser *parser,
                        const char *message);

#endif
