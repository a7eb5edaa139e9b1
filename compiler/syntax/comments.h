/* Which comments describe a declaration. */
#ifndef SYNTAX_COMMENTS_H
#define SYNTAX_COMMENTS_H

#include "syntax/tokens.h"

/* Returns the comments directly above an item, and the one that ends its first line, as printable
 * lines without their marks; or NULL. The item's attributes start at token `first`. */
const char *comment_of(struct pool *pool, size_t first, struct span item);

#endif
