/* The structs of a store on the game's side.
 *
 * The game's thread holds each owner's values, and encodes them into a draft. A job takes the draft
 * to the owner's committer, on the store's thread, and comes back as an event in a later tick. A
 * call that blocks waits for the queue to empty instead, and then uses the committer itself. */
#ifndef SVL_STORE_SESSION_STATE_H
#define SVL_STORE_SESSION_STATE_H

#include <savelore/fleet.h>
#include <savelore/internal/binding.h>
#include <savelore/internal/roots.h>

#include "store/backends/modes.h"
#include "store/commit/committer.h"
#include "store/queue/queue.h"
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
    svl_turn turn;      /* among the owner's jobs */
    svl_turn slot_turn; /* among those of the slot that it writes */

    svl_snapshot *draft;
    const char *slot;
    bool rotates;
    bool is_last;                /* the owner is to go after this save */
    bool is_rehearsal;           /* it only finds out whether there is anything to save */
    svl_entry_messages messages; /* for the backend's side of the owner's entries */
    struct svl_entry *entry;     /* that the job loads */
    uint64_t serial;             /* from the owner's, for a save or the load of an entry */
    const svl_root *misused;     /* the owner's `misused` at the time when the save began */
    double encoded_at;           /* by the steady clock */
    svl_outcome outcome;

    /* A save of an owner that is tied to others has a part for each: a job that is never queued. */
    struct svl_job *next_part;
    struct svl_tie_use *ties; /* those that bound this owner when the save was encoded */
    svl_arena tie_memory;     /* on the first part: holds those lists */
    bool has_settled;         /* on the first part: the save has put an end to those ties */
} svl_job;

/* An owner's lease, as the game's thread knows it. */
typedef struct svl_lease {
    double confirmed_at; /* by the steady clock, when its last successful request was sent */
    bool is_lost;
    bool was_warned_of;
    svl_job notice;

    /* The store's thread has these while a renewal is pending. */
    svl_owner *next; /* in that renewal */
    bool was_sent;
    svl_request request;
} svl_lease;

/* The one task that renews all the leases. */
typedef struct svl_renewal {
    svl_task task;
    svl_owner *owners; /* NULL unless it is pending */
    size_t count;
    double sent_at; /* by the steady clock, as the next two are */
    double due_at;
    double retry_at;     /* 0 unless the last renewal failed */
    double game_seconds; /* since it was last due */
    bool is_retry;
} svl_renewal;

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
    size_t pending_saves; /* whose events have not been delivered */
    bool is_held;         /* by svl_autosave_hold */
    bool is_due;          /* an autosave is to start as soon as it can */
    bool has_failed;      /* the last autosave failed, so the timer runs even with autosaves off */

    /* By the steady clock, or 0: the first edit since a save was last encoded, and the oldest edit
     * before that which is not known to be stored. */
    double edited_at;
    double unsaved_since;
    uint64_t saved_serial; /* of the last save to its own slot that was encoded */

    svl_lease lease;
    struct svl_tie_member *ties; /* trades of this owner that may not be stored yet */
    size_t failed_ties;          /* how many of those a save has failed to settle */
    uint64_t gathered;           /* see ties.c */
    bool is_visited;             /* a sweep has it, so nothing else may save it or let it go */

    /* These jobs are part of the owner, so that starting one cannot fail for lack of memory. */
    svl_job autosave;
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
    svl_renewal renewal;
    svl_stats stats;
    uint64_t gathering; /* see ties.c */
    size_t pending;
    uint64_t events; /* that have been sent */
    bool is_delivering;
    bool is_sweeping;
    bool has_schema;
    bool is_closing;

    svl_table owners; /* all but those that are gone */
    svl_owner *globals;
    void **defaults; /* the default value of each root */
};

#endif
