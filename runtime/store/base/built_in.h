/* A built-in backend's `open` does not know its caller's SVL_API_LEVEL, so it can fill in only the
 * members of level 1. The backend keeps its whole table, and the store asks for the rest later. */
#ifndef SVL_STORE_BASE_BUILT_IN_H
#define SVL_STORE_BASE_BUILT_IN_H

#include <savelore/backend.h>

/* Every built-in backend's `self` starts with these two members. */
typedef struct svl_built_in {
    svl_arena arena;
    svl_backend table;
} svl_built_in;

/* Ends an `open`, by giving the caller the backend that `opened` describes. */
void svl_backend_give(svl_backend *callers, svl_backend opened);

/* Sets the later members of a built-in backend's table, which need not have been cleared. One in
 * which a game has replaced any call stays as it is, since requests would go around that call. */
void svl_backend_complete(svl_backend *backend);

#endif
