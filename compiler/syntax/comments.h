/* Which comments describe a declaration. */
#ifndef SYNTAX_COMMENTS_H
#define SYNTAX_COMMENTS_H

#include "syntax/tokens.h"

/* The comments directly above an item, whose attributes start at token `first`, and the one that
 * ends its first line. They come without their marks, as printable lines; NULL if there are none.
 */
const char *comment_of(struct pool *pool, size_t first, struct cursor item);

#endif
