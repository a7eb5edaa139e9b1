/* Lists owners, and goes through them with a pool for each, so that only their names add up. */
#include "cli/store_owners.h"

#include <stdlib.h>

#include "cli/progress.h"

/* One unreadable file must not stop the rest, but a database that is gone would fail for each. */
enum {
    MOST_IO_FAILURES_IN_A_ROW = 5
};

static svl_status add_owner(void *user, const svl_address *address, const svl_head *head)
{
    (void)head;
    struct owners *const owners = user;
    struct pool *const pool = owners->invocation->pool;
    const svl_address kept = {pool_string(pool, address->space), pool_string(pool, address->owner),
                              ""};
    PUSH(pool, owners->items, owners->count, kept);
    return SVL_OK;
}

static int compare_owners(const void *left, const void *right)
{
    return svl_address_compare_owners(left, right);
}

bool owners_find(struct owners *owners, const struct store *store, struct invocation *invocation,
                 size_t operand)
{
    *owners = (struct owners){.store = store, .invocation = invocation};
    if (operand < invocation->operand_count) {
        add_owner(owners, &(svl_address){store->raw_store.space, invocation->operands[operand], ""},
                  NULL);
        return true;
    }
    svl_error error;
    const svl_status status = store->backend.list(
        store->backend.self, flag_value(invocation, "space"), NULL, add_owner, owners, &error);
    if (store_outcome(invocation, status, &error, "list", NULL) != STATUS_FINE)
        return false;
    if (owners->count > 0)
        qsort(owners->items, owners->count, sizeof *owners->items, compare_owners);
    store_warn_of_unlisted(invocation);
    return true;
}

void owners_visit(const struct owners *owners, const char *action, const char *doing,
                  owner_visitor *visit, void *user)
{
    struct progress progress = progress_start(doing, owners->count);
    svl_raw_store raw_store = owners->store->raw_store;
    size_t done = 0;
    for (int failures = 0; done < owners->count && failures < MOST_IO_FAILURES_IN_A_ROW; done++) {
        const char *const owner = owners->items[done].owner;
        struct pool scratch = {0};
        svl_error error;
        raw_store.space = owners->items[done].space;
        progress_show(&progress, done);
        const svl_status status = visit(user, &raw_store, owner, &scratch, &error);
        store_outcome_in(owners->invocation, status, &error, action, raw_store.space, owner);
        failures = status == SVL_IO ? failures + 1 : 0;
        pool_free(&scratch);
    }
    progress_end(&progress);
    if (done < owners->count)
        report_error(owners->invocation->report, nowhere,
                     "the store keeps failing, so this stopped after %zu of %zu owners", done,
                     owners->count);
}
