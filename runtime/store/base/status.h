/* What the store does with the status of a call that has failed. */
#ifndef SVL_STORE_BASE_STATUS_H
#define SVL_STORE_BASE_STATUS_H

#include "core/base/error.h"

/* Hands `cause` to a caller's optional `error` if `status` is a failure, and returns `status`. */
static inline svl_status svl_pass_error(svl_status status, const svl_error *cause, svl_error *error)
{
    if (status != SVL_OK && error)
        *error = *cause;
    return status;
}

/* Whether a read found the save missing or damaged, as opposed to failing to reach it. */
static inline bool svl_is_unreadable(svl_status status)
{
    return status == SVL_NOT_FOUND || status == SVL_DAMAGED;
}

#endif
