/* How much of each growing struct a game has at its SVL_API_LEVEL. The library is built at the
 * newest level, so it must not read or write the whole of a struct that a game owns. */
#ifndef SVL_STORE_BASE_API_LEVEL_H
#define SVL_STORE_BASE_API_LEVEL_H

#include <savelore/format.h>
#include <savelore/store.h>
#include <string.h>

/* Not sizeof, since a later member may lie in what was padding. */
#define SVL_END_OF(type, member) (offsetof(type, member) + sizeof(((type *)NULL)->member))

/* A row for each level, from 1. */
static const struct svl_api_sizes {
    size_t options, backend, format;
} svl_api_levels[SVL_NEWEST_API_LEVEL] = {
    {SVL_END_OF(svl_store_options, allocator), SVL_END_OF(svl_backend, close),
     SVL_END_OF(svl_format, to_record)},
    {SVL_END_OF(svl_store_options, history_days), SVL_END_OF(svl_backend, perform),
     SVL_END_OF(svl_format, to_record)},
};

static inline svl_status svl_api_level_check(int api_level, svl_error *error)
{
    if (api_level >= 1 && api_level <= SVL_NEWEST_API_LEVEL)
        return SVL_OK;
    svl_error_set(error, SVL_INVALID, "SVL_API_LEVEL %d needs a newer Savelore library", api_level);
    return SVL_INVALID;
}

#endif
