/* A plan maps one line of a record's layout to this build's type of that name. It is made when the
 * first value of its line is met, so a difference that no stored value has is not an error. */
#ifndef SVL_CORE_CODEC_PLAN_H
#define SVL_CORE_CODEC_PLAN_H

#include "core/record/layout.h"

typedef struct svl_plan {
    const svl_type *to;
    uint32_t line;
    const struct svl_plan *other; /* a plan from the same line to a type of another schema */
    const struct svl_plan *older; /* the plan that was made before this one, for any line */
    const svl_field **targets;    /* this build's match for each stored field or value, or NULL */
    const svl_field **missing;    /* this build's fields that the line lacks */
    uint32_t missing_count;
    uint64_t missing_cost; /* 1 plus the memory cost of their defaults; 0 until a check needs it */
    const svl_field **by_hash; /* for an enum, this build's values in the order of their hashes */
    struct svl_instruction *program; /* is valid only during the conversion `program_user` */
    uint64_t program_user;
} svl_plan;

/* The plans that have been made for one layout. */
typedef struct svl_plans {
    svl_arena *arena;
    const svl_plan **by_line;
    const svl_plan *newest;
    struct svl_match *matches; /* what migrate/match.c has kept for each line, or NULL */
    uint64_t conversions; /* counts those that have run programs, and so names the present one */
} svl_plans;

/* Returns false for lack of memory. */
bool svl_plans_start(svl_plans *plans, const svl_layout *layout, svl_arena *arena);

/* Forgets the plans that were made after `kept`, and then rewinds their arena to `mark`. */
void svl_plans_rewind(svl_plans *plans, const svl_plan *kept, const svl_arena *mark);

/* Makes a plan. Fails with SVL_MISMATCH, and the field as the path, if a field has another type or
 * is missing and has no default. */
svl_status svl_plan_add(svl_plans *plans, const svl_type *from, const svl_type *to,
                        svl_error *error);

/* Gives the plan from the line `from` to the type `to`, and makes it if there is none yet. */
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

/* Returns the payload size if both types are one kind of number, or a struct or tuple of the same
 * numbers in the same order; else 0. If that is also the size in C, the type is plain. */
uint32_t svl_same_numbers_size(const svl_type *from, const svl_type *to);

/* Turns a stored number of the enum `from` into this build's. Returns false if this build's enum is
 * closed, and lacks the value. */
bool svl_plan_convert_enum(const svl_plan *plan, const svl_type *from, uint32_t *number);

#endif
