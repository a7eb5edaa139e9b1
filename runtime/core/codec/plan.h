/* How one line of a record's layout maps to this build's type of that name. A plan is made when the
 * first instance of its line is met, so a difference that no stored value has is no error. */
#ifndef SVL_CORE_CODEC_PLAN_H
#define SVL_CORE_CODEC_PLAN_H

#include "core/record/layout.h"

typedef struct svl_plan {
    const svl_type *to;
    uint32_t line;
    const struct svl_plan *other; /* of that line, to a type of its name from another schema */
    const struct svl_plan *older; /* the one that was made before it, of any line */
    /* For each stored field or enum value, this build's, or NULL if it has none. */
    const svl_field **targets;
    /* This build's fields that the line lacks. */
    const svl_field **missing;
    uint32_t missing_count;
    /* For a struct: it has only ints and floats, in this build's order, so its bytes are its value.
     */
    bool is_words;
    /* For an enum: this build's values in the order of their hashes. */
    const svl_field **by_hash;
} svl_plan;

/* The plans that have been made for one layout. */
typedef struct svl_plans {
    svl_arena *arena;
    const svl_plan **by_line;
    const svl_plan *newest;
} svl_plans;

/* False for lack of memory. */
bool svl_plans_start(svl_plans *plans, const svl_layout *layout, svl_arena *arena);

/* Forgets the plans that were made after `kept`, before their memory is given back. */
void svl_plans_rewind(svl_plans *plans, const svl_plan *kept);

/* Fails with SVL_MISMATCH and the field as the path if a type differs or a default is lacking. */
svl_status svl_plan_add(svl_plans *plans, const svl_type *from, const svl_type *to,
                        svl_error *error);

/* Gives the plan of a line, which it adds if there is none yet. */
static inline svl_status svl_plan_find(svl_plans *plans, const svl_type *from, const svl_type *to,
                                       const svl_plan **plan, svl_error *error)
{
    for (*plan = plans->by_line[svl_line_of(from)->index]; *plan; *plan = (*plan)->other)
        if ((*plan)->to == to)
            return SVL_OK;
    const svl_status status = svl_plan_add(plans, from, to, error);
    *plan = plans->newest;
    return status;
}

/* This build's value of an enum that has the hash, or NULL. */
const svl_field *svl_plan_find_hash(const svl_plan *plan, const svl_type *to, uint32_t hash);

#endif
