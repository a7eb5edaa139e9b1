/* The converter, which builds a value of this build's type from bytes in any layout. */
#ifndef SVL_CORE_CODEC_CONVERT_H
#define SVL_CORE_CODEC_CONVERT_H

#include "core/codec/conversion.h"

/* Reads the value into uninitialised memory, and what it points to into the arena of the plans, and
 * runs its field migrations. A failure leaves that arena and the plans as they were, and nothing of
 * use in `value`. */
svl_status svl_convert(const svl_conversion *conversion, void *value);

#endif
