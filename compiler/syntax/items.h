/* Where blocks and their items end, going by brackets and indentation alone. An item is one
 * declaration, member or element of a list. */
#ifndef SYNTAX_ITEMS_H
#define SYNTAX_ITEMS_H

#include "syntax/tokens.h"

enum item_context {
    IN_MODULE,
    IN_TYPE,
    IN_VALUE,
};

/* Removes and returns the first item of a block. An item ends at a comma, a semicolon or a new
 * line, unless that lies in its brackets or in the deeper lines that it opens. */
struct span take_item(struct span *block, enum item_context context);

/* If the span starts with a `{ }`, `:` or `. ` block, this moves past it and gives its contents. */
bool take_block(struct span *item, struct span *contents);
bool opens_block(struct span item);

/* If the span starts with an attribute, this moves past it, and gives its last word and the tokens
 * after that. */
bool take_attribute(struct span *block, struct span *name, struct span *arguments);

/* Each drops what it names from the start of the span, if that is there. */
struct span after_separators(struct span block);
struct span after_specifiers(struct span item);
struct span after_qualifier(struct span item);

/* Returns the span without its first line. */
struct span line_end(struct span item);

/* Returns the comments directly above an item, and the one that ends its first line, as printable
 * lines without their marks; or NULL. The item's attributes start at token `first`. */
const char *comment_of(struct pool *pool, size_t first, struct span item);

#endif
