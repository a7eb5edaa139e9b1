/* From text to a syntax tree. */
#ifndef SYNTAX_PARSE_H
#define SYNTAX_PARSE_H

#include "support/diagnostics.h"
#include "support/table.h"
#include "syntax/tree.h"

/* The declarations that were reported and are not in a tree, so that their uses need not be. */
struct hidden_names {
    struct table names;
    bool is_unbounded; /* there may be any others */
};

/* Reports what would hide save data. Other syntax errors, and those of a type's members, only stay
 * in the tree, as NODE_ERROR. */
const struct declaration *parse_file(const struct source *source, struct hidden_names *hidden,
                                     struct report *report);

struct diagnostic *report_syntax_error(struct report *report, const struct syntax_node *error);

/* Parses a source that is one type or value. */
const struct syntax_node *parse_expression(struct pool *pool, const struct source *source);

#endif
