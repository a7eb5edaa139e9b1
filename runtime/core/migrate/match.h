/* Matches one line of a record's layout with one of this build's classes or structs, by name.
 * Unlike a plan, a match never fails on a field of another type, and it tells which fields the
 * record's writer knew. */
#ifndef SVL_CORE_MIGRATE_MATCH_H
#define SVL_CORE_MIGRATE_MATCH_H

#include "core/codec/plan.h"

/* What is known of one stored field. */
typedef struct svl_matched_field {
    const svl_field *target; /* this build's field of that name, or NULL */
    bool has_same_type;
    bool is_writers_own; /* it is on the writer's own line, so the writer did not just carry it */
} svl_matched_field;

typedef struct svl_match {
    const svl_type *to;
    const svl_matched_field *stored; /* one for each field of the line */
    const bool *is_held;             /* for each of this build's fields, whether the line has it */
} svl_match;

/* `shape` is a line of `layout`, which is the one that `plans` is for. The match lasts until the
 * plans are rewound. Returns false for lack of memory. */
bool svl_match_line(svl_plans *plans, const svl_layout *layout, const svl_type *shape,
                    const svl_type *to, svl_match *match);

#endif
