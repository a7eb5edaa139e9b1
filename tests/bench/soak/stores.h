/* Opens the store as this release can. The first release has its own version of this function. */
#ifndef SOAK_STORES_H
#define SOAK_STORES_H

#include <savelore/store.h>

/* Adds the length of a lease, the drivers and the formats to `options`. */
svl_status open_store(svl_store **store, svl_store_options options, bool compresses,
                      svl_error *error);

#endif
