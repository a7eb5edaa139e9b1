/* Builds a value from stored bytes, by the programs of program.h. */
#ifndef SVL_CORE_CODEC_INTERPRET_H
#define SVL_CORE_CODEC_INTERPRET_H

#include "core/codec/conversion.h"

/* Takes any bytes. It refuses all that are bad, and also a value that is very deep or past the base
 * memory budget, and does not say why. After either function fails, the caller rewinds the plans.
 */
bool svl_interpret_quickly(const svl_conversion *conversion, void *value);

/* Takes only a value that svl_check_conversion has passed, and reports the failures that are then
 * left. `error` is not NULL. */
svl_status svl_interpret_exactly(const svl_conversion *conversion, void *value, svl_error *error);

#endif
