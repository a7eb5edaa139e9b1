/* The data in NAME.c: the type tables, and the descriptors that join them to the codecs. */
#ifndef EMIT_TABLES_H
#define EMIT_TABLES_H

#include "emit/names.h"
#include "emit/printer.h"

void emit_tables(struct printer *out, const struct program *program);
void emit_descriptors(struct printer *out, const struct program *program);

#endif
