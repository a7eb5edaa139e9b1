/* Paths in errors, and the most common errors. A walk over a value fills the message where it
 * fails, and each caller adds one step of the path on the way out, so success pays nothing. */
#ifndef SVL_CORE_BASE_ERROR_H
#define SVL_CORE_BASE_ERROR_H

#include <savelore/savelore.h>

/* These put `Name` or `[3]` before the path, and return `status`. `error` may be NULL. */
svl_status svl_error_in_field(svl_error *error, svl_status status, const char *name);
svl_status svl_error_in_item(svl_error *error, svl_status status, size_t index);

/* Keeps the first real failure in a migration hook: copies `error` to `failure`, unless that is
 * NULL or already filled. SVL_NOT_FOUND and SVL_MISMATCH only answer the hook's question, so they
 * are not kept. Returns `status`. */
svl_status svl_error_keep_failure(svl_error *failure, svl_status status, const svl_error *error);

svl_status svl_error_too_deep(svl_error *error);

static inline svl_status svl_error_no_memory(svl_error *error)
{
    svl_error_set(error, SVL_NO_MEMORY, "out of memory");
    return SVL_NO_MEMORY;
}

#endif
