/* Judges a stored value against the whole memory budget, before any of that memory is taken. */
#ifndef SVL_CORE_CODEC_MEMORY_COST_H
#define SVL_CORE_CODEC_MEMORY_COST_H

#include "core/codec/convert.h"

/* Fails with SVL_TOO_LARGE if the value is over the budget, or as converting it would. */
svl_status svl_memory_cost_check(const svl_conversion *conversion, svl_error *error);

#endif
