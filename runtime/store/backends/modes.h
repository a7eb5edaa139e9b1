/* The backend that a store's mode calls for. */
#ifndef SVL_STORE_BACKENDS_MODES_H
#define SVL_STORE_BACKENDS_MODES_H

#include <savelore/store.h>

/* It must not move. Those that the mode does not use are cleared. */
typedef struct svl_backends {
    svl_backend chosen;
    svl_backend live;
    svl_backend scratch;
    svl_allocator allocator;
} svl_backends;

/* `backends` is cleared, and `options` complete. Close them even if this fails. */
svl_status svl_backends_open(svl_backends *backends, const svl_store_options *options,
                             svl_error *error);
void svl_backends_close(svl_backends *backends);

#endif
