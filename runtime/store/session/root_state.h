/* An owner's roots as native values. */
#ifndef SVL_STORE_SESSION_ROOT_STATE_H
#define SVL_STORE_SESSION_ROOT_STATE_H

#include "store/commit/snapshot.h"

typedef struct svl_root_state {
    void *value; /* never moves; NULL for a root that is not this owner's */
    svl_arena arena;
    size_t compact_size; /* of the arena, when it last held nothing but the value */
    size_t limit;
    bool has_record;
    bool is_watched; /* the game may have changed it, or may yet through a pointer that it kept */
} svl_root_state;

/* A place for each of the schema's roots, with no value in it yet; or NULL. svl_root_states_free
 * ends the values, and takes NULL. */
svl_root_state *svl_root_states_create(const svl_store_context *context, bool is_global,
                                       svl_arena *arena);
void svl_root_states_free(svl_root_state *places, const svl_store_context *context);

/* Gives new places the snapshot's values, or their defaults, and adds to `age`. */
svl_status svl_root_states_fill(svl_root_state *places, const svl_snapshot *snapshot,
                                const svl_store_context *context, int *age, svl_error *error);

/* Exchanges two values of a type, with their arenas and marks. */
void svl_root_state_swap(svl_root_state *a, svl_root_state *b, const svl_type *type);

#endif
