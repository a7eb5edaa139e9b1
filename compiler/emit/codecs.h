/* The functions in NAME.c that read and write payloads. They follow the type tables. */
#ifndef EMIT_CODECS_H
#define EMIT_CODECS_H

#include "emit/names.h"
#include "emit/printer.h"

void emit_codecs(struct printer *out, const struct program *program);

#endif
