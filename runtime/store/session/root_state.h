/* The state of each of an owner's roots: its value in C form, and what the store knows about it. */
#ifndef SVL_STORE_SESSION_ROOT_STATE_H
#define SVL_STORE_SESSION_ROOT_STATE_H

#include <savelore/store.h>

#include "store/commit/snapshot.h"

typedef struct svl_root_state {
    void *value; /* never moves; NULL for a root that is not this owner's */
    svl_arena arena;
    size_t compact_size; /* the arena's size when it last held nothing but the value */
    size_t limit;        /* the root's limit, or the size of a larger value that was loaded */
    uint64_t size_bound; /* the value as it was loaded is no larger, which spares measuring it */
    size_t carried;      /* svl_value_carried at the last load or save, for `before_dropping` */
    bool has_record;
    bool is_exposed; /* the game could change the value, and may have kept a pointer to it */
    /* After svl_edit_finish, a root stays exposed only until a save of the owner succeeds whose
     * serial is above `finished_at`. */
    bool is_finished;
    uint64_t finished_at;
} svl_root_state;

/* Returns a state for each of the schema's roots, whose values are still to be filled; or NULL for
 * lack of memory. svl_root_states_free frees what the values hold, and accepts NULL. */
svl_root_state *svl_root_states_create(const svl_store_context *context, bool is_global,
                                       svl_arena *arena);
void svl_root_states_free(svl_root_state *states, const svl_store_context *context);

/* What decoding a save found out. */
typedef struct svl_decoded {
    int age;
    bool is_migrated;   /* by a field migration, or by a lenient load */
    svl_buffer changes; /* for svl_owner_lenient_changes; it ends in a NUL unless it is empty */
} svl_decoded;

/* Loads one root's record, leniently if the options say so. Adds to `decoded`, but not its age. */
svl_status svl_root_load(const svl_root *root, const svl_buffer *record, void *value,
                         const svl_store_options *options, svl_decoded *decoded, svl_arena *arena,
                         svl_error *error);

/* Gives a new state a record's value, or the defaults if that is empty, and adds to `decoded`. */
svl_status svl_root_state_fill(svl_root_state *state, const svl_root *root,
                               const svl_buffer *record, const svl_store_options *options,
                               svl_decoded *decoded, svl_error *error);

/* Fails with SVL_NEWER if the options refuse what was decoded. */
svl_status svl_decoded_check_age(const svl_decoded *decoded, const svl_store_options *options,
                                 svl_error *error);

/* Notes the size of a value that was loaded and migrated, and how much it carries. */
void svl_root_state_measure(svl_root_state *state, const svl_type *type, bool has_migrated,
                            const svl_store_options *options);

/* Tells the game if the root or entry `name` now carries less for newer builds than it did, and
 * lets it stop the save. */
svl_status svl_root_state_allow_dropping(svl_root_state *state, size_t carried, const char *name,
                                         svl_owner *owner, const svl_store_options *options,
                                         svl_error *error);

/* Gives new states the snapshot's values, or their defaults, and adds to `decoded`. */
svl_status svl_root_states_fill(svl_root_state *states, const svl_snapshot *snapshot,
                                const svl_store_context *context, const svl_store_options *options,
                                svl_decoded *decoded, svl_error *error);

/* Exchanges two states and the contents of their values, which keep their addresses. */
void svl_root_state_swap(svl_root_state *a, svl_root_state *b, const svl_type *type);

#endif
