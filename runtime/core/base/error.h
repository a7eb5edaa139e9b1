/* Paths in errors. A walk fills the message where it fails and adds one step of the path at each
 * level on its way out, so that success pays nothing for them. */
#ifndef SVL_CORE_BASE_ERROR_H
#define SVL_CORE_BASE_ERROR_H

#include <savelore/savelore.h>

/* Put `Name` or `[3]` before the path, and return `status`. `error` may be NULL. */
svl_status svl_error_in_field(svl_error *error, svl_status status, const char *name);
svl_status svl_error_in_item(svl_error *error, svl_status status, size_t index);

/* Copies `error` to `failure`, unless that is NULL or holds one already, or `status` is an answer
 * to the caller's question: SVL_OK, SVL_NOT_FOUND or SVL_MISMATCH. Returns `status`. */
svl_status svl_error_keep_failure(svl_error *failure, svl_status status, const svl_error *error);

svl_status svl_error_too_deep(svl_error *error);

static inline svl_status svl_error_no_memory(svl_error *error)
{
    svl_error_set(error, SVL_NO_MEMORY, "out of memory");
    return SVL_NO_MEMORY;
}

#endif
