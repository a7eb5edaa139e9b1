/* The comparison that svl_value_equal makes, for values that cannot carry anything. */
#ifndef SVL_CORE_VALUE_EQUAL_H
#define SVL_CORE_VALUE_EQUAL_H

#include <savelore/internal/tables.h>

/* Leaves out unknown fields and variants, so that a game links the code for them only if it must.
 */
bool svl_same_known(const svl_type *type, const void *a, const void *b);

#endif
