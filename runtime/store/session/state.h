/* The store on the game's side.
 *
 * The game's thread holds each owner's values, and encodes them into a draft. A job takes the draft
 * to the owner's committer, on the store's thread, and comes back as an event in a later tick. A
 * call that blocks drains the queue instead, and then uses the committer itself. */
#ifndef SVL_STORE_SESSION_STATE_H
#define SVL_STORE_SESSION_STATE_H

#include <savelore/internal/roots.h>

#include "store/backends/modes.h"
#include "store/commit/committer.h"
#include "store/session/queue.h"
#include "store/session/root_state.h"

typedef struct svl_job svl_job;
typedef struct svl_spare svl_spare;

struct svl_job {
    svl_task task;
    /* Runs on the game's thread, and returns whether there is an event. NULL means that there is.
     */
    bool (*finish)(svl_job *job);
    svl_owner *owner;
    svl_event_kind kind;
    svl_callback *done;
    void *user;
    void *object; /* to free afterwards, with the draft; NULL for a job that is part of its owner */
    bool is_pending;

    svl_snapshot *draft;
    const char *slot;
    bool rotates;
    const svl_root *misused; /* as the owner's was when the save began */
    svl_outcome outcome;
};

typedef enum svl_stage {
    SVL_STAGE_LOADING,
    SVL_STAGE_JOINED,
    SVL_STAGE_LEAVING,
    SVL_STAGE_GONE
} svl_stage;

struct svl_owner {
    svl_link link; /* with no name for a temporary owner */
    svl_store *store;
    svl_stage stage;
    size_t holds; /* one until it is gone, and one for each pending job */

    svl_root_state *places;
    svl_name_text group;
    svl_name_text survivor; /* the newest copy if the last load found no save; or "" */
    int age;
    bool is_migrated;
    bool is_dirty;
    bool is_reshaped; /* a record was made or removed */
    svl_table claims;
    svl_spare *spares;
    const svl_root *misused; /* another schema's root that was changed since the last save */

    double unsaved_seconds;
    bool is_held;
    bool is_due;
    bool has_failed;
    double renewed_at;     /* by the steady clock */
    double leased_seconds; /* by the game's */

    /* None of these can fail for lack of memory. */
    svl_job autosave;
    svl_job renewal;
    svl_job release;
    svl_job backup_notice;
    svl_job missing_notice;
    svl_job misuse_notice;

    svl_committer committer;
};

struct svl_store {
    svl_arena arena;
    svl_store_options options; /* whose texts are not kept */
    svl_backends backends;
    svl_store_context context;
    svl_queue queue;
    size_t pending;
    bool is_delivering;
    bool has_schema;
    bool is_closing;

    svl_table owners; /* that are not gone */
    svl_owner *globals;
    void **defaults; /* of each root */
};

/* ---- store.c ---- */

/* A job with an arena of its own, for a call that ends in _async; or NULL. */
svl_job *svl_job_create(const svl_store *store, svl_event_kind kind, svl_callback *done, void *user,
                        const char *slot);
void svl_job_free(svl_job *job);

/* Queues the job. With `run` NULL, it only brings the outcome that it has to the game. */
void svl_job_start(svl_job *job, svl_owner *owner, void (*run)(svl_task *task),
                   bool (*finish)(svl_job *job));

/* ---- owner.c ---- */

/* Joins "" as the store's global roots. */
svl_status svl_owner_join_globals(svl_store *store, svl_error *error);

/* Refuses an owner that is loading or leaving. */
svl_status svl_owner_check(const svl_owner *owner, svl_error *error);

/* Takes the owner out of the store. It is freed with its last hold. */
void svl_owner_retire(svl_owner *owner);
void svl_owner_drop(svl_owner *owner);

/* Renews the lease if that is due. */
void svl_owner_tick_lease(svl_owner *owner, double seconds, double now);

/* ---- saving.c ---- */

/* Starts an autosave if one is due. */
void svl_owner_tick_autosave(svl_owner *owner, double seconds);

/* ---- slots.c and keys.c ---- */

/* Refuses a bad name, and a slot that is joined here. */
svl_status svl_slot_check_free(const svl_store *store, const char *slot, svl_error *error);

void svl_keys_release_all(svl_owner *owner);

/* ---- misuse.c ---- */

/* The spare value that svl_root_index gave `index` for; NULL if there was no memory for it. */
svl_root_state *svl_misuse_root_state(const svl_owner *owner, size_t index);

/* Notes that the game changes that spare value, and fails. */
svl_status svl_misuse_note_change(svl_owner *owner, size_t index, svl_error *error);

/* Fails with SVL_INVALID, and a message that names the root. */
svl_status svl_misuse_report(const svl_root *root, svl_error *error);

void svl_misuse_free(svl_owner *owner);

/* ---- options.c ---- */

/* Checks the options and fills in their defaults. */
svl_status svl_options_complete(svl_store_options *options, const svl_format **format,
                                svl_error *error);

#endif
