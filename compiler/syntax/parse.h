/* From text to a syntax tree. */
#ifndef SYNTAX_PARSE_H
#define SYNTAX_PARSE_H

#include "support/report.h"
#include "syntax/tree.h"

struct file_tree {
    const struct declaration *declarations;
    const struct location *root_mentions;
    size_t root_mention_count;
    bool is_incomplete; /* an error was reported for a declaration that is not in the tree */
};

/* Reports what would hide save data. Syntax errors stay in the tree, as NODE_ERROR. */
struct file_tree parse_file(const struct source *source, struct report *report);

/* Whether the text of a constant, alias or variable holds `weak_map(player`. */
bool mentions_root(const struct file_tree *tree, const struct declaration *declaration);

/* Parses a source that is one type or value. */
const struct node *parse_expression(struct pool *pool, const struct source *source);

#endif
