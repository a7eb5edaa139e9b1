/* What the `savelore store` commands share: opening a STORE operand, and reporting its problems. */
#ifndef CLI_STORE_ACCESS_H
#define CLI_STORE_ACCESS_H

#include "cli/command.h"
#include "store/commit/raw_store.h"

#define STORE_DETAILS \
    "STORE is a folder, sqlite:FILE or a postgresql:// URL. The OWNER '' holds the global roots."

#define REFUSES_HELD "It refuses an owner that a running game holds.\n"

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

/* Returns a raw store with which to change `owner`. If the owner's backup is known to be good,
 * bytes that cannot be checked will not replace it. */
svl_raw_store store_guard_backup(const struct store *store, const char *owner, struct pool *pool);

/* Names an owner for a message, with its namespace unless that is the ordinary one. */
const char *store_owner_label(struct pool *pool, const char *space, const char *owner);

/* Reports a failure to do `action`, such as "delete", to an owner. Returns the exit status. */
enum exit_status store_outcome(struct invocation *invocation, svl_status status,
                               const svl_error *error, const char *action, const char *owner);

/* Does the same for a command that goes through several namespaces. */
enum exit_status store_outcome_in(struct invocation *invocation, svl_status status,
                                  const svl_error *error, const char *action, const char *space,
                                  const char *owner);

/* If the first operand is a folder, warns of what `store list` and `store copy` pass over in it:
 * saves under names that the store does not read, and copies whose save is gone. */
void store_warn_of_unlisted(struct invocation *invocation);

/* Makes a name from a store safe to print on a terminal. */
const char *store_printable(struct pool *pool, const char *name);

#endif
