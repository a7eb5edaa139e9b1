/* Finds out why a conversion failed, or that it needs only more than the base memory budget. */
#ifndef SVL_CORE_CODEC_CHECK_H
#define SVL_CORE_CODEC_CHECK_H

#include "core/codec/conversion.h"

/* Fails if the value is damaged, does not fit this build's type, is too deep, or is over the whole
 * budget. It builds nothing, so it does not notice a repeated key or a default that is too deep.
 * The caller rewinds the plans. */
svl_status svl_check_conversion(const svl_conversion *conversion, svl_error *error);

#endif
