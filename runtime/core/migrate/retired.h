/* What the svl_retired_ functions keep between calls, so that a hook that reads a field of each of
 * many instances pays for the layout only once. */
#ifndef SVL_CORE_MIGRATE_RETIRED_H
#define SVL_CORE_MIGRATE_RETIRED_H

#include <savelore/savelore.h>

/* The state of one migration of a whole value. It starts as zeros, apart from the arena. */
typedef struct svl_retired {
    svl_arena *arena;
    struct svl_retired_layout *layouts;
    struct svl_retired_reader *readers;
    void *temporary; /* where a class or struct is built, until it is whole */
    size_t temporary_size;

    /* These are for the hook that is running. */
    void *unknown;                           /* the address of its instance's `unknown_` */
    struct svl_retired_reader **free_reader; /* the link to the first reader it has not opened */
    svl_error failure; /* what svl_error_keep_failure kept; SVL_OK if no read has failed */
} svl_retired;

#endif
