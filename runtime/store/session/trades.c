/* A trade ties its owners, and saves the first. That takes the others along. */
#include "store/session/owner.h"
#include "store/session/ties.h"

/* Each owner takes a lock in the database. */
#define TRADES_MOST_TOGETHER 256

static svl_status trades_tie(svl_owner *const *owners, size_t count, svl_error *error)
{
    if (count == 0 || count > TRADES_MOST_TOGETHER)
        return svl_error_set(error, SVL_INVALID, "from 1 to %d owners can be saved together",
                             TRADES_MOST_TOGETHER);
    for (size_t i = 0; i < count; i++) {
        if (!owners[i] || owners[i]->store != owners[0]->store)
            return svl_error_set(error, SVL_INVALID,
                                 "owners that are saved together must be joined in one store");
        if (svl_owner_check(owners[i], error) != SVL_OK)
            return SVL_INVALID;
        if (!owners[i]->link.name || owners[i]->is_visited)
            return svl_error_set(error, SVL_INVALID,
                                 "a temporary owner cannot trade, nor can one that a sweep has");
    }
    if (!svl_backend_takes(owners[0]->store->queue.backend, SVL_REQUEST_WRITE_TOGETHER))
        return svl_error_set(error, SVL_INVALID,
                             "this store's backend cannot save several owners in one commit; "
                             "SQLite, PostgreSQL and memory can");
    return svl_ties_add(owners, count) ? SVL_OK : svl_error_no_memory(error);
}

svl_status svl_save_together(svl_owner *const *owners, size_t count, svl_error *error)
{
    const svl_status status = trades_tie(owners, count, error);
    return status == SVL_OK ? svl_save(owners[0], error) : status;
}

svl_status svl_save_together_async(svl_owner *const *owners, size_t count, svl_callback *done,
                                   void *user, svl_error *error)
{
    const svl_status status = trades_tie(owners, count, error);
    return status == SVL_OK ? svl_save_async(owners[0], NULL, done, user, error) : status;
}
