/* Where blocks and their items end, going by brackets and indentation alone. */
#ifndef SYNTAX_ITEMS_H
#define SYNTAX_ITEMS_H

#include "syntax/tokens.h"

enum item_place {
    IN_MODULE,
    IN_TYPE,
    IN_VALUE,
};

/* Takes the item that the block starts with. It ends at a comma, a semicolon or a new line, unless
 * that lies in its brackets or in the deeper lines that it opens. */
struct cursor take_item(struct cursor *block, enum item_place place);

/* If a `{ }`, `:` or `. ` block opens at the cursor, moves past it and gives its contents. */
bool take_block(struct cursor *item, struct cursor *contents);

/* Each returns the place after what it names, or the same place if that is not there. */
struct cursor after_separators(struct cursor block);
struct cursor after_attributes(struct cursor block);
struct cursor after_specifiers(struct cursor item);
struct cursor after_qualifier(struct cursor item);

/* Where the line ends, or the cursor if that is sooner. */
struct cursor line_end(struct cursor item);

#endif
