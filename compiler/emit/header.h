/* The whole of NAME.h. */
#ifndef EMIT_HEADER_H
#define EMIT_HEADER_H

#include "emit/names.h"
#include "emit/printer.h"

void emit_header(struct printer *out, const struct program *program);

#endif
