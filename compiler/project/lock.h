/* savelore.lock: every release that was published, each as its changes to the one before.
 * docs/commands.md has the format. */
#ifndef PROJECT_LOCK_H
#define PROJECT_LOCK_H

#include "model/schema.h"
#include "project/document.h"

enum {
    LOCK_FORMAT = 1,
    MAX_RELEASE_NAME_BYTES = 100,
};

struct release {
    const char *name;
    const char *digest;
};

/* When things happened to a type, member or root, as the names of releases; NULL for never. */
struct past {
    const char *first;   /* published */
    const char *before;  /* the release before that */
    const char *changed; /* last given a kind, type or default */
    const char *without_default;
    const char *retired;
};

/* A lock's releases up to one of them. */
struct lock {
    const struct source *source;
    struct release *releases;
    size_t release_count;
    size_t indent;               /* of each release's "-" */
    const struct schema *schema; /* of the last of them */
    struct table types;
    struct table roots;
};

/* Reads up to the release called `last`, or to the end if that is NULL or the lock has no such
 * release. Both functions return NULL once they have reported an error, with its remedy. */
const struct lock *lock_read(const struct source *source, const char *last, struct report *report);
const struct lock *lock_from_document(const struct document_node *top, const char *last,
                                      struct report *report);

/* NULL if the lock has no such release. */
const struct release *lock_find_release(const struct lock *lock, const char *name);

/* By stored names. NULL for what was never published. */
const struct past *lock_type_past(const struct lock *lock, const char *type);
const struct past *lock_member_past(const struct lock *lock, const char *type, const char *member);
const struct past *lock_root_past(const struct lock *lock, const char *root);

/* Of a release's map, less its own `digest`. `previous` is "" for the first release. */
const char *lock_digest(struct pool *pool, const char *previous,
                        const struct document_node *release);

/* "class", "struct", "open enum" or "closed enum". */
const char *lock_kind(const struct definition *definition);

/* A lock with no releases. */
extern const char empty_lock[];

/* Whether a release may have this name, or else an error. */
bool release_name_check(const char *name, struct report *report);

/* Adds a release to `file`, which holds the whole of `lock` as it is on disk. The schema must break
 * nothing in it. Returns false once it has reported an error. */
bool lock_append(const struct lock *lock, const char *name, const struct schema *schema,
                 struct text *file, struct report *report);

#endif
