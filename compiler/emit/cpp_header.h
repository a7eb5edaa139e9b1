/* The C++ header that `generate --cpp` writes. */
#ifndef EMIT_CPP_HEADER_H
#define EMIT_CPP_HEADER_H

#include "emit/cpp_names.h"
#include "emit/printer.h"

/* Returns a checksum of the text, which NAME.h has to define as its stamp. So a NAME.hpp that was
 * left behind does not compile, and a build that watches only NAME.h still sees each change. */
const char *emit_cpp_header(struct printer *out, const struct cpp_program *program);

#endif
