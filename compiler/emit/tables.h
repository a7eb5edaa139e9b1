/* The data in NAME.c: the type tables, and the descriptors that join them to the codecs. */
#ifndef EMIT_TABLES_H
#define EMIT_TABLES_H

#include "emit/names.h"
#include "emit/printer.h"

void emit_tables(struct printer *out, const struct program *program);
void emit_descriptors(struct printer *out, const struct program *program);

/* A field's default as a schema writes it, for a comment: "" if it has none, or "..." if long. */
const char *default_label(struct pool *pool, const struct c_type *type, size_t index);

/* A root's SVL_ROOT_ flags, as an expression. */
const char *root_flags(struct pool *pool, const struct root *root);

#endif
