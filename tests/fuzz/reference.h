/* A plain converter that the runtime's is compared with. */
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include "core/codec/conversion.h"

/* Reads the value within the base memory budget, and sets `is_shallow` if no part of it is deep. */
svl_status convert_plainly(const svl_conversion *conversion, void *value, bool *is_shallow,
                           svl_error *error);

#endif
