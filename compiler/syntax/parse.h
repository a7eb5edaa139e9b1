/* From text to a syntax tree. */
#ifndef SYNTAX_PARSE_H
#define SYNTAX_PARSE_H

#include "support/diagnostics.h"
#include "support/table.h"
#include "syntax/tree.h"

/* The names of declarations that were reported as unreadable. Their uses get no further error. */
struct hidden_names {
    struct table names;
    bool is_unbounded; /* any other name may be hidden too */
};

/* Reports only the errors that would hide save data. Other syntax errors, and those in a type's
 * members, stay in the tree as NODE_ERROR, and are reported if the schema needs them.
 *
 * The tree goes in `nodes`. Its names and comments go in the report's pool, so a schema may keep
 * them. */
const struct declaration *parse_file(struct pool *nodes, const struct source *source,
                                     struct hidden_names *hidden, struct report *report);

struct diagnostic *report_syntax_error(struct report *report, const struct syntax_node *error);

/* Parses text that is one type or value. */
const struct syntax_node *parse_expression(struct pool *pool, const char *text);

#endif
