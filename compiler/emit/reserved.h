/* Names that C, C++ and common system headers have taken. Adding one renames generated names,
 * so add only a name whose generated code did not compile before. */
#ifndef EMIT_RESERVED_H
#define EMIT_RESERVED_H

#include "support/table.h"

/* Returns the keywords, and the macros and types that looks_like_macro does not cover. */
struct table reserved_words(struct pool *pool);

/* Whether a name is of a form that headers keep for their macros. */
bool looks_like_macro(const char *name);

#endif
