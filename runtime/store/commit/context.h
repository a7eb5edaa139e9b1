/* What all of a store's owners share on the backend's side: where saves go, and in which format. */
#ifndef SVL_STORE_COMMIT_CONTEXT_H
#define SVL_STORE_COMMIT_CONTEXT_H

#include <savelore/format.h>
#include <savelore/internal/tables.h>

#include "store/base/saved.h"
#include "store/commit/raw_store.h"

#define SVL_FORMAT_COUNT (sizeof((svl_store_options *)NULL)->formats / sizeof(svl_format *))

typedef struct svl_store_context {
    svl_raw_store raw_store;
    svl_schema schema;
    const svl_format *format; /* to write; NULL for binary */
    const svl_format *formats[SVL_FORMAT_COUNT];
    double lease_seconds;
    double history_days;
    svl_timeline timeline;
    bool keeps_nothing;  /* the mode is `off` */
    bool has_lost_saves; /* some owner's save was deleted during play */
} svl_store_context;

/* Returns the index in the schema of a root, or of an entry's root; or else the count of roots. */
size_t svl_store_context_find(const svl_store_context *context, const char *root);

/* Whether the root belongs to the global owner or, with `is_global` false, to each other owner. */
bool svl_store_context_has(const svl_store_context *context, size_t index, bool is_global);

/* Whether the root belongs to such an owner and is also saved, which a session root is not. */
bool svl_store_context_saves(const svl_store_context *context, size_t index, bool is_global);

/* Whether the root belongs to such an owner and is paged; and whether any root is. */
bool svl_store_context_pages(const svl_store_context *context, size_t index, bool is_global);
bool svl_store_context_pages_any(const svl_store_context *context, bool is_global);

/* Returns the format of stored bytes, or NULL for a binary record and for unrecognized bytes. */
const svl_format *svl_store_context_format_of(const svl_store_context *context,
                                              const svl_blob *blob);

/* Serves as a raw store's `check`, with the store context as `user`. */
svl_status svl_store_context_check(const void *user, const svl_blob *blob, svl_error *error);

#endif
