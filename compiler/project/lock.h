/* Reads savelore.lock, which holds every published release as its changes to the one before.
 * docs/commands.md has the format. */
#ifndef PROJECT_LOCK_H
#define PROJECT_LOCK_H

#include "model/schema.h"
#include "project/document.h"

enum {
    /* A lock stays in format 1 until it records a migration, so that Savelore 1.0 can read it. */
    LOCK_FORMAT_WITH_MIGRATIONS = 2,
    LOCK_FORMAT = 2,
    MAX_RELEASE_NAME_BYTES = 100,
};

struct release {
    const char *name;
    const char *digest;
};

/* The names of the releases in which things happened to a type, member or root; NULL for never. */
struct history {
    const char *first;           /* it was first published */
    const char *before;          /* the release before `first` */
    const char *changed;         /* it was last given a kind, type or default */
    const char *without_default; /* it was last published with no default */
    const char *retired;
};

/* A lock's releases up to one of them. */
struct lock {
    const struct source *source;
    size_t format;
    struct location format_location; /* of that number */
    struct release *releases;
    size_t release_count;
    size_t indent;               /* the spaces before each release's "-" */
    const struct schema *schema; /* as of the last release that was read */
    struct table types;          /* `types` and `roots` are for lock_history */
    struct table roots;
};

/* Reads up to the release called `last`, or to the end if that is NULL or the lock has no such
 * release. Both functions return NULL once they have reported an error, with its remedy. */
const struct lock *lock_read(const struct source *source, const char *last, struct report *report);
const struct lock *lock_from_document(const struct document *top, const char *last,
                                      struct report *report);

/* Returns NULL if the lock has no such release. */
const struct release *lock_find_release(const struct lock *lock, const char *name);

/* These take stored names, and return NULL for what was never published. `declarations` is a lock's
 * `types` or `roots`. */
const struct history *lock_history(const struct table *declarations, const char *stored_name);
const struct history *lock_member_history(const struct lock *lock, const char *type,
                                          const char *member);

/* Computes the digest of a release's map, without its own `digest` key. `previous` is the digest of
 * the release before, or "" for the first. */
const char *lock_digest(struct pool *pool, const char *previous, const struct document *release);

/* Returns the kind as a lock spells it: "class", "struct", "open enum" or "closed enum". */
const char *lock_kind(const struct definition *definition);

/* The text of a lock with no releases. */
extern const char empty_lock[];

#endif
