/* The memory budget, which keeps a small record from taking much more memory than a real save.
 *
 * Memory is counted in weights, which are the sizes of a 64-bit target. Nearly every value fits in
 * the base budget. One that does not is weighed in full, and gets room for growth as well: a class
 * may have gained any number of fields since a release stored an instance of it in one byte. */
#ifndef SVL_CORE_VALUE_BUDGET_H
#define SVL_CORE_VALUE_BUDGET_H

#include "core/record/cursor.h"

static inline uint64_t svl_base_budget(uint64_t payload_size)
{
    return ((uint64_t)64 << 20) + 32 * payload_size;
}

/* The most room for growth that a record gets, if its heaviest instance has this weight. `limit` is
 * limits.record_bytes, which bounds the number of instances that a release can have saved. */
uint64_t svl_growth_cap(uint64_t heaviest, uint32_t limit);

/* The instances in a value's arrays, maps and options, each weighed as if it were new. Start with
 * all zeros. */
typedef struct svl_growth {
    uint64_t total;
    uint64_t heaviest;
    struct {
        const svl_type *container;
        uint64_t weight;
    } recent[32]; /* so that a type is seldom weighed twice */
} svl_growth;

/* Counts the items of an array, map or option of this build's type. */
void svl_growth_add(svl_growth *growth, const svl_type *container, uint64_t count);

/* Fails with SVL_TOO_LARGE if `weight` is too much for a value of the descriptor's type. */
svl_status svl_budget_check(const svl_descriptor *descriptor, uint64_t payload_size,
                            const svl_growth *growth, uint64_t weight, svl_error *error);

/* The weight of all that a field's default points to. */
uint64_t svl_default_weight(const svl_field *field);

svl_status svl_error_over_budget(svl_error *error);

#endif
