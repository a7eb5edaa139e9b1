/* The structs of a store on the game's side.
 *
 * The game's thread holds each owner's values, and encodes them into a draft. A job takes the draft
 * to the owner's committer, on the store's thread, and comes back as an event in a later tick. A
 * call that blocks waits for the queue to empty instead, and then uses the committer itself. */
#ifndef SVL_STORE_SESSION_STATE_H
#define SVL_STORE_SESSION_STATE_H

#include <savelore/internal/binding.h>
#include <savelore/internal/roots.h>

#include "store/backends/modes.h"
#include "store/commit/committer.h"
#include "store/session/queue.h"
#include "store/session/root_state.h"

typedef struct svl_job {
    svl_task task;
    /* Runs on the game's thread, and returns whether to send an event. NULL always sends one. */
    bool (*finish)(struct svl_job *job);
    svl_owner *owner;
    svl_event_kind kind;
    svl_callback *done;
    void *user;
    void *object; /* freed afterwards, with the draft; NULL for a job that is part of its owner */
    bool is_pending;

    svl_snapshot *draft;
    const char *slot;
    bool rotates;
    svl_entry_messages messages; /* for the backend's side of the owner's entries */
    struct svl_entry *entry;     /* that the job loads */
    uint64_t serial;             /* from the owner's, for a save or the load of an entry */
    const svl_root *misused;     /* the owner's `misused` at the time when the save began */
    svl_outcome outcome;
} svl_job;

/* A value that is never saved, for accessors to use when the owner lacks their root. */
typedef struct svl_spare {
    struct svl_spare *next;
    const svl_root *root;
    svl_root_state state;
} svl_spare;

typedef enum svl_owner_phase {
    SVL_OWNER_LOADING,
    SVL_OWNER_JOINED,
    SVL_OWNER_LEAVING,
    SVL_OWNER_GONE
} svl_owner_phase;

struct svl_owner {
    svl_link link; /* in the store's table; its name is NULL for a temporary owner */
    svl_store *store;
    svl_owner_phase phase;
    size_t references; /* one until the owner is gone, and one for each pending job */

    svl_root_state *states;  /* of its roots, by their index in the schema */
    struct svl_paged *paged; /* NULL unless it has a paged root */
    uint64_t serial;         /* counts the saves that were encoded and the loads of entries */
    svl_name_text group;
    svl_name_text best_copy; /* the newest usable copy if the last load found no save; else "" */
    svl_decoded loaded;      /* by the last load; once its hooks have run, they count too */
    bool is_dirty;           /* it was edited since the last autosave began */
    bool has_moved_records;  /* some root's record was made or removed */
    svl_table claims;        /* from svl_key_claim */
    svl_spare *spares;
    const svl_root *misused; /* a root whose spare value was changed since the last save */

    double unsaved_seconds;
    size_t pending_saves;  /* whose events have not been delivered */
    bool is_held;          /* by svl_autosave_hold */
    bool is_due;           /* an autosave is to start as soon as it can */
    bool has_failed;       /* the last autosave failed, so the timer runs even with autosaves off */
    double renewed_at;     /* by the steady clock */
    double leased_seconds; /* since the last renewal, by the game's clock */

    /* These jobs are part of the owner, so that starting one cannot fail for lack of memory. */
    svl_job autosave;
    svl_job renewal;
    svl_job release;
    svl_job backup_notice;
    svl_job missing_notice;
    svl_job misuse_notice;
    svl_job behind_notice;

    svl_committer committer;
};

struct svl_store {
    svl_arena arena;
    svl_store_options options; /* its strings are the game's, and may be gone after opening */
    svl_backend given_backend; /* `options` points to these copies of the game's structs */
    svl_format given_formats[SVL_FORMAT_COUNT];
    const svl_binding *binding; /* NULL unless the values live elsewhere, as in C++ */
    svl_backends backends;
    svl_store_context context;
    svl_queue queue;
    size_t pending;
    bool is_delivering;
    bool has_schema;
    bool is_closing;

    svl_table owners; /* all but those that are gone */
    svl_owner *globals;
    void **defaults; /* the default value of each root */
};

#endif
