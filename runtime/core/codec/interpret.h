/* Builds a value from stored bytes, by the programs of program.h. */
#ifndef SVL_CORE_CODEC_INTERPRET_H
#define SVL_CORE_CODEC_INTERPRET_H

#include "core/codec/conversion.h"

/* With no `error`, this takes any bytes. It refuses all that are bad, and also a value that is very
 * deep or past the base memory budget. With one, it takes only what svl_check_conversion has
 * passed, and reports the failures that are then left. The caller rewinds the plans after a
 * failure. */
bool svl_interpret(const svl_conversion *conversion, void *value, svl_error *error);

#endif
