/* Opens the backend that a store's mode calls for. */
#ifndef SVL_STORE_BACKENDS_MODES_H
#define SVL_STORE_BACKENDS_MODES_H

#include <savelore/store.h>

/* The store uses `chosen`, which may point to this struct, so it must not move. `live` and
 * `scratch` stay cleared unless the mode needs them. */
typedef struct svl_backends {
    svl_backend chosen;
    svl_backend live;
    svl_backend scratch;
    svl_allocator allocator;
} svl_backends;

/* `backends` starts as zeros, and `options` has its defaults. Close it even after a failure. */
svl_status svl_backends_open(svl_backends *backends, const svl_store_options *options,
                             svl_error *error);
void svl_backends_close(svl_backends *backends);

#endif
