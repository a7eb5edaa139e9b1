/* The part of saving that the store's tick drives. */
#ifndef SVL_STORE_SESSION_SAVING_H
#define SVL_STORE_SESSION_SAVING_H

#include <savelore/store.h>

/* Starts an autosave if one is due, now that `seconds` more have passed. */
void svl_owner_tick_autosave(svl_owner *owner, double seconds);

#endif
