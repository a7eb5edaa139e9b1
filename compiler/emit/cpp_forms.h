/* The private end of NAME.hpp. */
#ifndef EMIT_CPP_FORMS_H
#define EMIT_CPP_FORMS_H

#include "emit/cpp_names.h"
#include "emit/printer.h"

void emit_cpp_forms(struct printer *out, const struct cpp_program *program);

/* Calls `emit` once for each function that is some class's step. */
void for_each_step(struct printer *out, const struct cpp_program *program,
                   void (*emit)(struct printer *out, const struct cpp_program *program,
                                const struct cpp_type *type, const char *c_name));

#endif
