/* Judges a value as saving does, without saving it, and says where it is wrong. */
#ifndef SVL_CORE_VALUE_MEASURE_H
#define SVL_CORE_VALUE_MEASURE_H

#include "core/value/value.h"

/* A map in which saving found a repeated key. Measuring has no working memory to find one. */
typedef struct svl_repeat {
    const void *map; /* NULL for none */
    size_t entry;
} svl_repeat;

svl_status svl_measure(const svl_descriptor *descriptor, const void *value, size_t limit,
                       svl_repeat repeat, svl_error *error);

#endif
