/* The store keeps a game's roots for each owner, a player or a save slot, and saves them.
 *
 *     svl_store_options options = {.location = "saves"};
 *     svl_store_open(&store, &save_schema, &options, &error);
 *     svl_join(store, "hero", &hero, &error);
 *     save_Profile_edit(hero)->XP += 10;
 *     svl_store_tick(store, seconds);          each frame
 *     svl_leave(hero, &error);
 *     svl_store_close(store, &error);
 *
 * The generated header has these for each root. A global root's take the store for the owner.
 *
 *     _has(owner)      whether there is a record; a new owner has none
 *     _get(owner)      the value to read; the defaults if there is no record
 *     _edit(owner)     the value to change; makes the record, and cannot fail
 *     _arena(owner)    where strings, arrays and maps that are added to the value belong
 *     _set(owner, value, error)    copies a value in, unless it is past the root's limit
 *     _clear(owner)    removes the record
 *     _compact(owner)  frees what edits have left in the arena, if that is worthwhile
 *     _peek(store, slot, value, arena, error)    loads this root alone, hooks included
 *
 * The pointers from _get, _edit and _arena stay valid until the owner leaves, and a change made
 * through a kept _edit pointer is saved too. Pointers into the value's strings, arrays, maps and
 * options end at _set, _clear, _compact, svl_load and svl_reload.
 *
 * A paged root has these instead. Each entry of its map loads and is saved by itself.
 *
 *     _get(owner, key, &item, error)     loads it; SVL_NOT_FOUND only if there is no such entry
 *     _edit(owner, key, &item, error)    loads or adds it, and marks it for the next save
 *     _find(owner, key)                  the entry if it is in memory, or NULL; never waits
 *     _arena(owner, key)                 of an entry that is in memory, or NULL
 *     _set(owner, key, item, error)      replaces it, even if it is damaged
 *     _remove(owner, key, error)         removes it in the same way
 *     _load_async(owner, key, done, user, error)    after which _get and _edit do not wait
 *     _unload(owner, key, error)         frees it; its changes go out with the next save
 *     _keys(owner, &keys, &count, arena, error)     lists every key
 *
 * An entry's pointers end at its _remove or _unload, and at svl_load, svl_reload and leaving. Call
 * _edit again for a change in a later frame: a save in the background sees only marked entries.
 *
 * Use a store and its owners from one thread at a time, the game's. Hooks and callbacks run on it,
 * but a load in the background calls the <native> functions of field migrations on the store's.
 * Autosaves and the functions that end in _async use the backend on a thread of the store's. Any
 * other function that needs the backend first waits for those, so all happens in the game's order.
 * On PostgreSQL, only the background work of different owners overlaps, and may end in any order.
 * In a browser without ASYNCIFY, blocking calls that write return SVL_BUSY: see docs/builds.md.
 */
#ifndef SAVELORE_STORE_H
#define SAVELORE_STORE_H

#include "backend.h"

#pragma pack(push, 8)
#ifdef __cplusplus
extern "C" {
#endif

typedef struct svl_store svl_store;
typedef struct svl_owner svl_owner;
struct svl_format;

/* ---- Events ---- */

typedef enum svl_event_kind {
    SVL_EVENT_JOIN = 0,   /* svl_join_async ended */
    SVL_EVENT_SAVE = 1,   /* svl_save_async ended, or an autosave wrote something or failed */
    SVL_EVENT_LEAVE = 2,  /* svl_leave_async ended, or closing the store could not save an owner */
    SVL_EVENT_BACKUP = 3, /* a save succeeded, but the one before could not be kept */
    /* A lease could not be renewed, or its renewal is so late that only a third of it is left. With
     * SVL_BUSY it is lost, and with any other status it is at risk. */
    SVL_EVENT_LEASE = 4,
    /* A join or a reload found no save, but copies of one, and has started a new game. The error is
     * SVL_NOT_FOUND, though no call has failed. The copies outlive the new game's saves: to go on
     * from one, svl_load the first of svl_slot_list_copies that loads. A new save would add to that
     * list, so hold autosaves off while the player decides. */
    SVL_EVENT_MISSING = 5,
    /* An accessor was given an owner that lacks its root, as one of another schema does. It got a
     * spare value. If that was changed, the owner's next save writes the real roots, and then fails
     * with SVL_INVALID. */
    SVL_EVENT_MISUSE = 6,
    /* A load left an instance below this build's Version, since its class has no hook. The error is
     * SVL_MISMATCH, with the path, though no call has failed. What the game now adds to that
     * instance would be migrated by a later build that has the hook. */
    SVL_EVENT_BEHIND = 7,
    SVL_EVENT_ENTRY = 8, /* a paged root's _load_async ended; it succeeds for a missing entry too */
    SVL_EVENT_WIDTH_ = 0x7fffffff
} svl_event_kind;

/* An event is valid until the callback returns. */
typedef struct svl_event {
    svl_event_kind kind;
    svl_owner *owner;       /* NULL if it is not joined any more, or never was */
    const char *name;       /* the owner's; "" for the global roots and a temporary owner */
    const svl_error *error; /* NULL on success */
} svl_event;

/* Runs inside svl_store_tick, _wait or _close, and may call anything but those three. */
typedef void svl_callback(void *user, const svl_event *event);

/* ---- Opening a store ---- */

typedef enum svl_autosave {
    SVL_AUTOSAVE_TIMER = 0, /* every `autosave_seconds` */
    SVL_AUTOSAVE_FRAME = 1, /* also in any tick after an _edit, _set or _clear */
    SVL_AUTOSAVE_OFF = 2,   /* only when asked, and on leaving */
    SVL_AUTOSAVE_WIDTH_ = 0x7fffffff
} svl_autosave;

typedef enum svl_mode {
    SVL_MODE_LIVE = 0,
    SVL_MODE_OFF = 1,      /* nothing is read or kept */
    SVL_MODE_NEW_USER = 2, /* the real saves are not even opened */
    SVL_MODE_IMPORT = 3,   /* the real saves are read, and never written or leased */
    SVL_MODE_WIDTH_ = 0x7fffffff
} svl_mode;

/* Zero means the default. The members down to `no_threads`, `refuse_ahead`, `compression` and
 * `history_days` can also be set from text. */
typedef struct svl_store_options {
    /* A folder, "memory:", or what one of `drivers` opens. The default is the folder "saves". */
    const char *location;
    const char *format;      /* to write: "binary", the default, or the name of one of `formats` */
    const char *space;       /* a namespace, whose saves are apart from all others */
    svl_autosave autosave;   /* as text: timer, frame or off */
    double autosave_seconds; /* 30 */
    double lease_seconds;    /* 30: how long a server that stops ticking keeps its owners */
    svl_mode mode;           /* as text: live, off, new_user or import */
    const char *scratch;     /* the location of what new_user and import write; "memory:" */
    bool refuse_newer;       /* loading a newer build's save fails with SVL_NEWER */
    bool no_threads;         /* background work runs inside svl_store_tick */

    const svl_backend *backend;          /* in place of `location`; the game closes it */
    const svl_driver *drivers[4];        /* such as svl_sqlite_driver() */
    const struct svl_format *formats[4]; /* such as svl_json_format(); all of them load */

    const void *migrations; /* a PREFIX_migrations, which must outlive the store */
    /* Runs after the roots' migrations whenever a save is loaded into an owner, to move data
     * between roots with their accessors; it calls nothing else of the store. If it fails, so does
     * the load. It does not run for a new owner, a peek or the global roots. */
    svl_status (*migrate_owner)(void *user, svl_owner *owner, svl_error *error);
    svl_callback *on_event; /* for events that have no callback of their own */
    void *user;             /* for migrations, migrate_owner and on_event */

    /* This is called from the game's thread and the store's. All zeros means malloc and free, with
     * huge pages for large blocks on Linux. */
    svl_allocator allocator;

#if SVL_API_LEVEL >= 2
    /* Loading fails with SVL_NEWER if some instance's Version is above this build's. Unlike
     * `refuse_newer`, this accepts a save that only has new fields. */
    bool refuse_ahead;
    /* Runs before a save in which a root carries less for newer builds than it did: fewer unknown
     * fields, or fewer Versions that are ahead. The game has then removed or rebuilt instances.
     * `error` comes filled with the root and the counts. Return SVL_OK to save all the same, or a
     * failure to fail the save. It calls nothing of the store but the accessors. */
    svl_status (*before_dropping)(void *user, svl_owner *owner, svl_error *error);
    /* In a development build, set this to svl_lenient_deserialize. A save that it has to change is
     * kept as SVL_COPY_MIGRATION before it is replaced, and svl_owner_lenient_changes lists the
     * paths. */
    svl_status (*lenient)(const svl_descriptor *descriptor, void *value, const void *data,
                          size_t size, svl_buffer *changes, svl_arena *arena, svl_error *error);
    /* "none", the default, or "zstd" once svl_zstd_format() is among `formats`. It applies to what
     * is written from now on, and needs the binary format. */
    const char *compression;
    /* Keeps past saves as copies for this many days: the last of each hour for one day, and then
     * the last of each day. 0 keeps none, and removes none. */
    double history_days;
#endif
} svl_store_options;

/* Sets the member named `key` from text, as in a config file. A logic is true or false. `value` is
 * not copied, and must last until svl_store_open. */
SVL_API svl_status svl_store_options_set(svl_store_options *options, const char *key,
                                         const char *value, svl_error *error);

/* Opens the backend and loads the global roots. `options` may be NULL. With `schema` NULL nothing
 * is loaded and only the svl_slot_ functions are of use, as to restore damaged global roots; a
 * join or a peek is SVL_INVALID. */
SVL_API svl_status svl_store_open(svl_store **store, const svl_schema *schema,
                                  const svl_store_options *options, svl_error *error);

/* Above level 1, those two also tell the library which members the game's structs have. */
SVL_API svl_status svl_store_options_set_at_level(int api_level, svl_store_options *options,
                                                  const char *key, const char *value,
                                                  svl_error *error);
SVL_API svl_status svl_store_open_at_level(int api_level, svl_store **store,
                                           const svl_schema *schema,
                                           const svl_store_options *options, svl_error *error);
#if SVL_API_LEVEL > 1
#define svl_store_options_set(...) svl_store_options_set_at_level(SVL_API_LEVEL, __VA_ARGS__)
#define svl_store_open(...) svl_store_open_at_level(SVL_API_LEVEL, __VA_ARGS__)
#endif

/* Call it each frame, with the time since the last. It starts the autosaves that are due, renews
 * leases and delivers events, and never waits for the backend unless there are no threads. Returns
 * the status of the first failure that it delivered, other than SVL_EVENT_MISSING and
 * SVL_EVENT_BEHIND. A failed autosave is tried again. */
SVL_API svl_status svl_store_tick(svl_store *store, double seconds);

/* Waits for all background work and delivers its events. Returns as svl_store_tick does. */
SVL_API svl_status svl_store_wait(svl_store *store);

/* Saves the global roots and every joined owner, and frees the store whatever happens. Returns the
 * first of those saves' failures; `on_event` hears of each, and may still save the owner elsewhere.
 * A join that is under way fails. `store` may be NULL. */
SVL_API svl_status svl_store_close(svl_store *store, svl_error *error);

/* The owner of the global roots, for svl_save, svl_reload and the like. It cannot leave, and takes
 * no lease: of two stores that both change it, the second gets SVL_CONFLICT. */
/* NOLINTNEXTLINE(readability-redundant-declaration): generated headers declare it too */
SVL_API svl_owner *svl_store_globals(svl_store *store);

/* ---- Joining and leaving ---- */

/* Takes the owner's lease, then loads and migrates every root. If any of that fails, nothing is
 * joined and what is stored stays untouched. SVL_BUSY means that it is joined here or elsewhere,
 * and SVL_DAMAGED stands for every kind of damage.
 * `name` is any UTF-8 text but "". NULL makes a temporary owner, which has no save of its own:
 * what svl_save_as or a rotation has not written is discarded when it leaves. */
SVL_API svl_status svl_join(svl_store *store, const char *name, svl_owner **owner,
                            svl_error *error);

/* Saves and frees the owner. If the save fails, the owner stays joined with all its changes. */
SVL_API svl_status svl_leave(svl_owner *owner, svl_error *error);

/* Frees the owner without saving. Saves that were already started still finish. */
SVL_API void svl_abandon(svl_owner *owner);

/* These join and leave in the background. If one returns SVL_OK, `done` (or else `on_event`) is
 * called exactly once. Do not use a leaving owner, unless its event then reports that it could not
 * leave. A join is SVL_BUSY at once if the owner is joined, joining or leaving here, and in its
 * event if the owner is joined elsewhere. */
SVL_API svl_status svl_join_async(svl_store *store, const char *name, svl_callback *done,
                                  void *user, svl_error *error);
SVL_API svl_status svl_leave_async(svl_owner *owner, svl_callback *done, void *user,
                                   svl_error *error);

/* How the build that wrote what was loaded relates to this one. A root that this build does not
 * know makes it newer. */
SVL_API svl_age svl_owner_age(const svl_owner *owner);

/* Whether the last join or load migrated anything. Hooks also run for peeks and for loads that then
 * fail, so tell the player from here, and not from a hook. */
SVL_API bool svl_owner_migrated(const svl_owner *owner);

/* What the option `lenient` changed in the last join or load: a line for each path, which starts
 * with its root. It is "" if nothing was, and lasts until the next load. */
SVL_API const char *svl_owner_lenient_changes(const svl_owner *owner);

/* Labels the owner's saves from now on, with a level for instance, for svl_slot_list. */
SVL_API svl_status svl_owner_set_group(svl_owner *owner, const char *group, svl_error *error);

/* ---- Saving and loading ---- */

/* The copies that the store keeps beside an owner's save. There may be several of the last two,
 * each with a suffix; the bare name means the newest. A copy that would be overwritten, and exists
 * nowhere else, is first set aside as NAME-ID, or a checkpoint as @checkpoint-ID-NAME. */
#define SVL_COPY_PREVIOUS "@previous"   /* the save before the current one */
#define SVL_COPY_REPLACED "@replaced"   /* what svl_slot_restore or _copy last replaced */
#define SVL_COPY_DAMAGED "@damaged"     /* the last damaged save that was replaced */
#define SVL_COPY_MIGRATION "@migration" /* the save as it was before a migration */
#define SVL_COPY_CONFLICT "@conflict"   /* the game's side of a conflict */
/* The option `history_days` adds copies that are named for their times in UTC, such as
 * "@history-2031-05-17T140509Z". */
#define SVL_COPY_HISTORY "@history"

/* Writes the roots that changed, all or none. SVL_CONFLICT means that something else has changed,
 * damaged or deleted the save. That side stays, and until svl_reload this owner's saves go to its
 * SVL_COPY_CONFLICT and report the same; they also take the place of a save that was deleted. With
 * no changes, it checks that the save is still there, and that its roots are whole. */
SVL_API svl_status svl_save(svl_owner *owner, svl_error *error);

/* Says that the game has finished editing a root, where `value` is from its _edit or _get. Once its
 * changes are saved, no save encodes it, and a change through a kept pointer is not noticed. That
 * lasts until the next _edit, _set or _clear. */
SVL_API svl_status svl_edit_finish(svl_owner *owner, const void *value, svl_error *error);

/* Writes all the owner's roots over another slot: a quicksave, or a named manual save. If that
 * held another playthrough, its checkpoints are set aside. */
SVL_API svl_status svl_save_as(svl_owner *owner, const char *slot, svl_error *error);

/* Saves the values as they are now in the background: as svl_save_as does, or with `slot` NULL as
 * svl_save does. */
SVL_API svl_status svl_save_async(svl_owner *owner, const char *slot, svl_callback *done,
                                  void *user, svl_error *error);

/* Saves, and keeps a copy under `name`, which does not start with "@", to go back to. */
SVL_API svl_status svl_checkpoint(svl_owner *owner, const char *name, svl_error *error);

/* Replaces the owner's values with a slot's (a quickload), as an edit that its next save writes.
 * `slot` NULL is the owner itself. `copy` is a checkpoint or an SVL_COPY_, or NULL for the current
 * save. If it fails, the values stay as they were. */
SVL_API svl_status svl_load(svl_owner *owner, const char *slot, const char *copy, svl_error *error);

/* Drops unsaved changes and joins afresh, in place, which ends a conflict. If it fails, the values
 * stay as they were. */
SVL_API svl_status svl_reload(svl_owner *owner, svl_error *error);

/* ---- Autosave ---- */

/* Holds the owner's autosaves off, during a fight say. One that falls due runs on release. Holds
 * do not nest: one call with false ends any number with true. */
SVL_API void svl_autosave_hold(svl_owner *owner, bool hold);

/* Makes an autosave due, as at the end of a level, even with SVL_AUTOSAVE_OFF. */
SVL_API void svl_autosave_now(svl_owner *owner);

/* From now on each timed or requested autosave that has something new is also written over the
 * oldest of the slots PREFIX1 to PREFIX`count`. One that is joined is passed over. A temporary
 * owner also does this on leaving. `count` is at most 100, and 0 ends the rotation. */
SVL_API svl_status svl_autosave_rotate(svl_owner *owner, const char *prefix, unsigned count,
                                       svl_error *error);

/* ---- Slots ----
 * These work on what is stored, and "" names the global roots. Those that write fail with SVL_BUSY
 * on a slot that is joined, here or elsewhere, except to delete a copy of one that is joined here.
 */

typedef struct svl_slot {
    const char *name;
    const char *group;
    int64_t saved_at; /* milliseconds since 1970, UTC; never before an earlier save's */
    bool damaged;     /* so badly that its group and time are unknown */
} svl_slot;

/* The newest slot comes first. */
typedef struct svl_slots {
    const svl_slot *items;
    size_t count;
} svl_slots;

/* Lists the slots of one group, or all if `group` is NULL. No record is loaded. */
SVL_API svl_status svl_slot_list(svl_store *store, const char *group, svl_slots *slots,
                                 svl_arena *arena, svl_error *error);

/* Lists one slot's checkpoints and other copies. */
SVL_API svl_status svl_slot_list_copies(svl_store *store, const char *slot, svl_slots *copies,
                                        svl_arena *arena, svl_error *error);

/* A slot whose save is damaged counts as existing. */
SVL_API svl_status svl_slot_exists(svl_store *store, const char *slot, bool *exists,
                                   svl_error *error);

/* Copies a slot with its copies. What `to` held is kept among its copies. */
SVL_API svl_status svl_slot_copy(svl_store *store, const char *from, const char *to,
                                 svl_error *error);

/* Deletes one copy or, with `copy` NULL, the slot and all its copies. SVL_NOT_FOUND means that
 * there is no such slot or copy. */
SVL_API svl_status svl_slot_delete(svl_store *store, const char *slot, const char *copy,
                                   svl_error *error);

/* Makes a copy the slot's current save, as after damage. `copy` NULL means SVL_COPY_PREVIOUS. */
SVL_API svl_status svl_slot_restore(svl_store *store, const char *slot, const char *copy,
                                    svl_error *error);

/* ---- Keys of world objects ---- */

#define SVL_KEY_SIZE 33

/* Makes a key that no other call makes, on any machine: 32 hex digits and a NUL. */
SVL_API svl_status svl_key_make(char key[SVL_KEY_SIZE], svl_error *error);

/* An object claims its key when it appears, and releases it when it goes. A claim on a key that is
 * taken fails with SVL_CONFLICT, and a message that gives both `object` descriptions. */
SVL_API svl_status svl_key_claim(svl_owner *owner, const char *key, const char *object,
                                 svl_error *error);
SVL_API void svl_key_release(svl_owner *owner, const char *key);

#ifdef __cplusplus
}
#endif
#pragma pack(pop)

#endif
