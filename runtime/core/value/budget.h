/* The memory budget, which keeps a small record from taking much more memory than a real save.
 *
 * Costs are the sizes of a 64-bit target. Nearly every value fits in the base budget. Any other has
 * its cost added up in full, and gets room for growth as well: a class may have gained any number
 * of fields since a release stored an instance of it in one byte. */
#ifndef SVL_CORE_VALUE_BUDGET_H
#define SVL_CORE_VALUE_BUDGET_H

#include "core/record/cursor.h"

static inline uint64_t svl_base_budget(uint64_t payload_size)
{
    return ((uint64_t)64 << 20) + 32 * payload_size;
}

/* Returns false, and takes nothing, if the cost is more than the budget has left. */
static inline bool svl_budget_spend(uint64_t *budget, uint64_t cost)
{
    if (cost > *budget)
        return false;
    *budget -= cost;
    return true;
}

/* The most room for growth that a record gets, if its largest instance has this cost. `limit` is
 * limits.record_bytes, which bounds the number of instances that a release can have saved. */
uint64_t svl_growth_cap(uint64_t largest, uint32_t limit);

/* The room for growth that a value earns: the cost that each instance in its arrays, maps and
 * options would have if it were new. It starts as all zeros. */
typedef struct svl_growth {
    uint64_t total;
    uint64_t largest;
    struct {
        const svl_type *container;
        uint64_t cost;
    } recent[32]; /* a cache of the cost of a new item, by its container's type */
} svl_growth;

/* Adds `count` items of an array, map or option, or a union's boxed variant, whose type is one of
 * this build's. */
void svl_growth_add(svl_growth *growth, const svl_type *container, uint64_t count);

/* Fails with SVL_TOO_LARGE if `cost` is too much for a value of the descriptor's type. */
svl_status svl_budget_check(const svl_descriptor *descriptor, uint64_t payload_size,
                            const svl_growth *growth, uint64_t cost, svl_error *error);

/* The memory cost of all that a field's default points to. */
uint64_t svl_default_cost(const svl_field *field);

/* This is inline so that a static analyzer sees that it never returns SVL_OK. */
static inline svl_status svl_error_over_budget(svl_error *error)
{
    svl_error_set(error, SVL_TOO_LARGE,
                  "loading would need more memory than the limit of 64 MiB, plus 32 times the "
                  "record's size, plus room for as many instances as limits.record_bytes allows");
    return SVL_TOO_LARGE;
}

#endif
