/* Converts a number in its C form from one kind to another. */
#ifndef SVL_CORE_VALUE_NUMBER_H
#define SVL_CORE_VALUE_NUMBER_H

#include "core/record/sized.h"

typedef enum svl_fit {
    SVL_FITS,     /* the result is the same number, or the nearest one to it */
    SVL_CLAMPED,  /* the number is out of range, and the result is the nearer end of the range */
    SVL_NO_NUMBER /* an integer has no NaN, so there is no result */
} svl_fit;

/* Both kinds are integers or reals. A tie rounds to the even number. An infinity stays one among
 * reals, and a float32's NaN comes back from a float with all its bits. */
svl_fit svl_number_convert(svl_type_kind from_kind, const void *from, svl_type_kind to_kind,
                           void *to);

#endif
