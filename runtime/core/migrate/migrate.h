/* The state of a migration's hooks and steps, which the svl_retired_ functions share. */
#ifndef SVL_CORE_MIGRATE_MIGRATE_H
#define SVL_CORE_MIGRATE_MIGRATE_H

#include <savelore/internal/tables.h>

/* One migration of a whole value. */
typedef struct svl_migrator {
    const void *hooks;
    void *user;
    svl_arena *arena;
    bool is_due;  /* some instance has a hook or step to run */
    bool may_run; /* false during the first walk, which only finds that out */

    /* retired.c keeps these between calls, so that a hook that reads a field of each of many
     * instances pays for the layout only once. */
    struct svl_retired_layout *layouts;
    struct svl_retired_reader **free_reader; /* the link to the first that no hook has open */
    void *temporary; /* where a class or struct is built, until it is whole */
    size_t temporary_size;
} svl_migrator;

/* The hook or step that is running. */
typedef struct svl_retired {
    svl_migrator *migrator;
    const svl_type *type;
    void *instance;
    uint32_t depth;
    svl_error failure; /* what svl_error_keep_failure kept; SVL_OK if no read has failed */
} svl_retired;

/* Runs the hooks and steps that are due, in place, in a value that lies inside `depth` others. */
svl_status svl_migrator_walk(svl_migrator *state, const svl_type *type, void *value, uint32_t depth,
                             svl_error *error);

#endif
