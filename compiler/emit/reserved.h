/* Names that C, C++ and common system headers have taken. Generated names depend on this, so it
 * can gain only names whose output did not compile before. */
#ifndef EMIT_RESERVED_H
#define EMIT_RESERVED_H

#include "support/table.h"

/* The keywords, and the macros and types that no rule below covers. */
struct table reserved_words(struct pool *pool);

/* Whether a name is of a form that headers keep for their macros. */
bool looks_like_macro(const char *name);

#endif
