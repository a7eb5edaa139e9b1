/* The plain calls of a backend that does all its work in `perform`. */
#ifndef SVL_STORE_BASE_PLAIN_CALLS_H
#define SVL_STORE_BASE_PLAIN_CALLS_H

#include "store/base/built_in.h"

/* The bits of the six kinds of request that stand for the plain calls. */
#define SVL_PLAIN_REQUESTS                                                        \
    (1U << SVL_REQUEST_READ | 1U << SVL_REQUEST_WRITE | 1U << SVL_REQUEST_ERASE | \
     1U << SVL_REQUEST_LIST | 1U << SVL_REQUEST_LEASE | 1U << SVL_REQUEST_RELEASE)

/* Returns a table with only the plain calls, each of which sends one request to `perform` in the
 * table of `self`. That starts as an svl_built_in does. */
svl_backend svl_plain_calls(void *self);

#endif
