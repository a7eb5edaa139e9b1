/* Declarations as one line of Verse, to paste into a schema. */
#ifndef COMPAT_SHOW_H
#define COMPAT_SHOW_H

#include "schema/schema.h"

/* `XP:int = 0`, or the name of an enum's value. */
const char *field_show(struct pool *pool, const struct field *field);

#endif
