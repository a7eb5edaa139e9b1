/* Where a store keeps its bytes. Fill in an svl_backend to save to a console's storage or a web
 * API, and pass it as svl_store_options.backend.
 *
 * A backend holds saves. A save has an address, a head and any number of named roots, whose bytes
 * mean nothing to the backend. Backups, checkpoints, slots, retries and conflicts are all built on
 * these few calls by the store.
 *
 * A store makes one call at a time, though not always from the same thread, and a call may block.
 * Pointers passed to a call are valid until it returns. A call that fails fills `error`, which may
 * be NULL, with svl_error_set. Any call may fail with SVL_IO, SVL_BUSY or SVL_NO_MEMORY, or with
 * SVL_NEWER for storage whose format it does not know. */
#ifndef SAVELORE_BACKEND_H
#define SAVELORE_BACKEND_H

#include "savelore.h"

#pragma pack(push, 8)
#ifdef __cplusplus
extern "C" {
#endif

/* The longest namespace, owner, copy, group or entry name, in bytes. */
#define SVL_MAX_NAME_BYTES 512

/* Names a commit or the holder of a lease. The store makes them, and never the same one twice on
 * any machine. All zeros means "none". */
typedef struct svl_id {
    uint8_t bytes[16];
} svl_id;

/* Each part is any UTF-8 text, never NULL, and compared byte by byte. Saves at different addresses
 * are independent: damage to one must not take another with it. */
typedef struct svl_address {
    const char *space; /* the namespace; "" is the ordinary one */
    const char *owner; /* a player or slot; "" holds the global roots */
    const char *copy;  /* "" is the owner's current save; the rest are backups and checkpoints */
} svl_address;

/* The description of a commit. The backend stores it as given. */
typedef struct svl_head {
    svl_id id;
    int64_t saved_at;  /* milliseconds since 1970, UTC; it decides the order of saves */
    const char *group; /* never NULL */
} svl_head;

/* One root's bytes. `data` is NULL only in a commit, to remove the root; `size` may be 0.
 * Each entry of a paged root is a blob too, whose name starts with "@". One with no bytes stands
 * for an entry that was lost. Only requests tell entries from roots. */
typedef struct svl_blob {
    const char *root; /* never empty */
    const void *data;
    size_t size;
} svl_blob;

typedef struct svl_saved {
    svl_head head;
    const svl_blob *blobs; /* in any order, each root once */
    size_t count;
} svl_saved;

typedef struct svl_commit {
    /* The id that the stored head must have: all zeros if there must be no save yet. NULL replaces
     * whatever is there, even if it is damaged, and comes only with `whole`. */
    const svl_id *expected;
    /* The lease holder who writes, or all zeros for a tool that takes none. NULL ignores leases. */
    const svl_id *holder;
    /* Whether roots that `saved` does not name are removed. Otherwise they stay as they are. */
    bool whole;
    svl_saved saved;
} svl_commit;

/* `list` calls this for each save. `head` is NULL if it is too damaged to read. A visitor must not
 * call the backend. Any result but SVL_OK ends `list`, which returns it with `error` untouched. */
typedef svl_status svl_visitor(void *user, const svl_address *address, const svl_head *head);

#if SVL_API_LEVEL >= 2
/* Requests are work that a backend may be able to do at less cost than the store can with the
 * plain calls. Each fails as `read` or `write` does, and later releases may add kinds. */
typedef enum svl_request_kind {
    /* Reads the head and every root, but no entry. */
    SVL_REQUEST_READ_ROOTS = 0,
    /* Reads the head and the first `limit` entries whose names lie between `after` and `before`, in
     * the order of strcmp. */
    SVL_REQUEST_READ_ENTRIES = 1,
    /* Does the same, but gives only the names, each with no bytes. */
    SVL_REQUEST_LIST_ENTRIES = 2,
    /* Applies `commit`, which is whole, on top of the entries of the save at `source`. Those
     * keep their bytes, damaged or not. It is SVL_CONFLICT unless that save has `source_id`. */
    SVL_REQUEST_WRITE_WITH_ENTRIES = 3,
    /* Applies `commit` to a current save, and makes the save that it replaces the copy "@previous",
     * with the head that it had. The copy is replaced only if the commit succeeds, and only by a
     * save whose every byte is known to be as it was written, and that has no lost entry. */
    SVL_REQUEST_WRITE_AND_BACK_UP = 4,
    /* Reads only the head, but is SVL_DAMAGED unless every root is known to be as it was written.
     * Entries do not count. */
    SVL_REQUEST_CHECK_ROOTS = 5,
    /* Applies all of `parts` or none. They are SVL_REQUEST_WRITEs for different owners, and a
     * failure of any is reported in this request. */
    SVL_REQUEST_WRITE_TOGETHER = 6,
    /* Does what `lease` does, for a lease that the holder most likely has. All of a store's come in
     * one call, with no other request. */
    SVL_REQUEST_RENEW = 7,

    /* These are the plain calls. If a backend takes all six, the store works on many owners at a
     * time, and sends their requests together. */
    SVL_REQUEST_READ = 8,
    SVL_REQUEST_WRITE = 9,
    SVL_REQUEST_ERASE = 10,
    SVL_REQUEST_LIST = 11, /* of `address.space` and `.owner`; it may stop after `limit` saves */
    SVL_REQUEST_LEASE = 12,
    SVL_REQUEST_RELEASE = 13,
    SVL_REQUEST_WIDTH_ = 0x7fffffff
} svl_request_kind;

/* The store owns a request, and later releases may add members at its end. */
typedef struct svl_request {
    svl_request_kind kind;
    svl_address address;
    svl_arena *arena; /* for what is read */

    const char *after; /* these two are not themselves included */
    const char *before;
    size_t limit;

    svl_commit commit;
    svl_address source; /* never the same as `address` */
    svl_id source_id;
    const struct svl_request *parts;
    size_t part_count;

    /* The other arguments of the plain calls. */
    const char *root;
    const svl_id *holder;
    double seconds;
    svl_visitor *visit;
    void *user;

    /* A backend need not keep the others waiting for a request that has to wait its turn. If it
     * `may_postpone`, it can do nothing and set `postponed`. The store then sends it again. */
    bool may_postpone;
    double postponed_seconds; /* since it was first sent */

    /* The backend fills these in. They come cleared, which means success. */
    svl_error error;
    svl_saved saved;  /* what was read */
    svl_error backup; /* why "@previous" was not replaced, though the commit succeeded */
    bool postponed;
} svl_request;
#endif

typedef struct svl_backend {
    void *self;

    /* Reads a save as one commit left it, into `arena`. With `root` NULL it gives every root;
     * otherwise only that one, or none if the save lacks it, so "" reads the head alone. It neither
     * takes nor heeds a lease, and changes nothing. SVL_NOT_FOUND only if there is definitely no
     * save, since that starts a new player; SVL_DAMAGED if there is one that cannot be read. For
     * one root of a copy whose name starts with "@damaged", it may give whatever is left of it. */
    svl_status (*read)(void *self, const svl_address *address, const char *root, svl_saved *saved,
                       svl_arena *arena, svl_error *error);

    /* Applies all of a commit or none of it, and returns SVL_OK only once it is durable. It checks,
     * in this order and as one step with the write:
     *   SVL_BUSY      someone other than `holder` has a lease on the owner that has not ended
     *   SVL_DAMAGED   the stored save is too damaged to tell its id, or to keep its other roots
     *   SVL_CONFLICT  the stored id is not `expected`
     * After SVL_IO the commit may or may not have been applied; the store finds out by its id. For
     * the same reason a backend may send a commit again, and report the conflict with itself.
     *
     * Only the backend can reach the bytes of a save that `read` calls SVL_DAMAGED, so it should
     * keep them when a commit with `expected` NULL replaces one. A current save becomes the copy
     * "@damaged". An earlier copy of that name, or a damaged copy that is being replaced, becomes
     * "@damaged-ID", with the commit's id in 32 small hex digits. */
    svl_status (*write)(void *self, const svl_address *address, const svl_commit *commit,
                        svl_error *error);

    /* Removes one save, damaged or not; SVL_OK if there was none. `holder` is as in a commit. */
    svl_status (*erase)(void *self, const svl_address *address, const svl_id *holder,
                        svl_error *error);

    /* Visits saves in any order, without reading their roots. With `owner` NULL: the current save
     * of each owner in `space`. With an owner: all of its saves, the current one included. With
     * both NULL: the current save of each owner in every namespace. */
    svl_status (*list)(void *self, const char *space, const char *owner, svl_visitor *visit,
                       void *user, svl_error *error);

    /* Optional, as a pair. A lease covers all of an owner's saves, whether or not any exist, so
     * `address->copy` is ignored. `lease` takes it, or renews it, for `seconds` by the backend's
     * own clock; it fails with SVL_BUSY if another holder's has not ended. A lock that ends with
     * its process may ignore `seconds`. Once it returns, no earlier holder's write can still land.
     * `release` ends the lease if `holder` has it, and is otherwise SVL_OK too. */
    svl_status (*lease)(void *self, const svl_address *address, const svl_id *holder,
                        double seconds, svl_error *error);
    svl_status (*release)(void *self, const svl_address *address, const svl_id *holder,
                          svl_error *error);

    /* Optional. Frees `self`. Whoever opened the backend calls it. */
    void (*close)(void *self);

#if SVL_API_LEVEL >= 2
    /* Its leases are locks that end with their process, so none is ever at risk. */
    bool ignores_lease_time;

    /* Optional, as a pair. `requests` has the bit 1 << KIND for each kind that `perform` takes. The
     * requests of one call are for different owners or only read, so it may work on them all at
     * once; each succeeds or fails by itself. */
    uint32_t requests;
    void (*perform)(void *self, svl_request *const *requests, size_t count);
#endif
} svl_backend;

/* Lets a store open a backend from a location such as "sqlite:saves.db". To register a driver, put
 * it in svl_store_options.drivers. */
typedef struct svl_driver {
    const char *schemes[2]; /* what comes before the colon, and another spelling or NULL */
    /* `location` includes the scheme. `allocator` may be NULL, for malloc. */
    svl_status (*open)(svl_backend *backend, const char *location, const svl_allocator *allocator,
                       svl_error *error);
} svl_driver;

#ifdef __cplusplus
}
#endif
#pragma pack(pop)

#endif
