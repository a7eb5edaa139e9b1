/* The parts of the two generated files, each written by a file of its own. */
#ifndef EMIT_PARTS_H
#define EMIT_PARTS_H

#include "emit/names.h"
#include "emit/printer.h"

/* All of NAME.h. */
void write_header(struct printer *out, const struct program *program);

/* In NAME.c, in this order: the tables of types, the code that reads and writes payloads, and the
 * descriptors that join the two. Names that are private to the file start with `svlg_`, and hold
 * the prefix too, for builds that compile several files as one. */
void write_tables(struct printer *out, const struct program *program);
void write_codecs(struct printer *out, const struct program *program);
void write_descriptors(struct printer *out, const struct program *program);

#endif
