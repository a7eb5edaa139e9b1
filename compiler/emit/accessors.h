/* The typed way to a root in the store. */
#ifndef EMIT_ACCESSORS_H
#define EMIT_ACCESSORS_H

#include "emit/printer.h"
#include "lower/lower.h"

/* What follows a root's C name in each accessor's, and NULL after the last. */
const char *accessor_suffix(size_t index);

/* Defines, for the header, those of the schema's root number `index`. */
void write_accessors(struct printer *out, const struct lowered_root *root, const char *prefix,
                     size_t index);

#endif
