/* What the svl_retired_ functions keep between calls, so that a hook that reads a field of each of
 * many instances pays for the layout only once. */
#ifndef SVL_CORE_STREAM_RETIRED_H
#define SVL_CORE_STREAM_RETIRED_H

#include <savelore/savelore.h>

/* One migration of a whole value. Start with zeros and the arena. */
typedef struct svl_retired {
    svl_arena *arena;
    struct svl_retired_layout *layouts;
    struct svl_retired_reader *readers;
    void *draft; /* where a class or struct is built, until it is whole */
    size_t draft_size;

    /* These are for the hook that is running. */
    void *unknown;                           /* the address of its instance's `unknown_` */
    struct svl_retired_reader **free_reader; /* the link to the first that it has not opened */
    svl_error failure; /* of its first read that gave no answer; SVL_OK if there is none */
} svl_retired;

/* Prepares for a hook whose instance has its `unknown_` at this address. */
void svl_retired_begin_hook(svl_retired *retired, void *unknown);

#endif
