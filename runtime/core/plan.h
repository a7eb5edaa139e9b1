/* How one line of a record's layout maps to this build's type of that name. A plan is made when the
 * first instance of its line is met, so a difference that no stored value has is no error. */
#ifndef SVL_CORE_PLAN_H
#define SVL_CORE_PLAN_H

#include "layout.h"

typedef struct svl_plan {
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

/* Fails with SVL_MISMATCH and the field as the path if a type differs or a default is lacking. */
svl_status svl_plan_make(const svl_type *from, const svl_type *to, const svl_plan **plan,
                         svl_arena *arena, svl_error *error);

/* This build's value of an enum that has the hash, or NULL. */
const svl_field *svl_plan_find_hash(const svl_plan *plan, const svl_type *to, uint32_t hash);

#endif
