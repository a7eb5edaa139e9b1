/* What the `savelore store` commands share: opening a STORE operand, and reporting its problems. */
#ifndef CLI_STORE_ACCESS_H
#define CLI_STORE_ACCESS_H

#include "cli/command.h"
#include "store/commit/raw_store.h"

#define STORE_DETAILS \
    "STORE is a folder, sqlite:FILE or a postgresql:// URL. The OWNER '' holds the global roots."

#define SPACE_FLAG                                                                          \
    {                                                                                       \
        .name = "space", .value = "NAME", .help = "a namespace other than the ordinary one" \
    }

enum store_need {
    STORE_MUST_EXIST,
    STORE_MAY_BE_NEW,
};

struct store {
    svl_backend backend;
    svl_timeline timeline;
    svl_raw_store raw_store; /* in the namespace that --space names */
};

/* Opens a store, but creates nothing. `store` must not move, and may be closed if this fails. */
bool store_open(struct store *store, const char *location, enum store_need need,
                struct invocation *invocation);
void store_close(struct store *store);

/* Runs `work` on the store that the first operand names. */
enum exit_status store_run(struct invocation *invocation, enum store_need need,
                           enum exit_status (*work)(const struct store *, struct invocation *));

/* A raw store's `check` that accepts only a sound record, plain or compressed, or JSON object. */
svl_status store_check_known(const void *user, const svl_blob *blob, svl_error *error);

/* Reports a failure to do `action`, such as "delete", to an owner. Returns the exit status. */
enum exit_status store_outcome(struct invocation *invocation, svl_status status,
                               const svl_error *error, const char *action, const char *owner);

/* If the first operand is a folder, warns of what `store list` and `store copy` pass over in it:
 * saves under names that the store does not read, and copies whose save is gone. */
void store_warn_of_unlisted(struct invocation *invocation);

/* Makes a name from a store safe to print on a terminal. */
const char *store_printable(struct pool *pool, const char *name);

#endif
