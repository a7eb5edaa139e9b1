/* The definitions of the C++ types in NAME.hpp. */
#ifndef EMIT_CPP_TYPES_H
#define EMIT_CPP_TYPES_H

#include "emit/cpp_names.h"
#include "emit/printer.h"

void emit_cpp_types(struct printer *out, const struct cpp_program *program);

#endif
