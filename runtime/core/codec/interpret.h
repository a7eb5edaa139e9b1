/* The quick way to convert a value, by the programs of program.h. */
#ifndef SVL_CORE_CODEC_INTERPRET_H
#define SVL_CORE_CODEC_INTERPRET_H

#include "core/codec/conversion.h"

/* Gives what svl_walk gives, or else returns false and does not say why. It refuses all that the
 * walk does, and also values that are very deep. The caller rewinds the plans after a failure. */
bool svl_interpret(const svl_conversion *conversion, uint64_t budget, void *value);

#endif
