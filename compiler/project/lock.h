/* Reads savelore.lock, which holds every published release as its changes to the one that it
 * follows. So the releases form a tree. docs/commands.md has the format.
 *
 * Each release suits all that it follows or has merged. So the sources suit every release if they
 * suit the last of each line, and only those are made into schemas. */
#ifndef PROJECT_LOCK_H
#define PROJECT_LOCK_H

#include "model/schema.h"
#include "project/document.h"

enum {
    /* A lock stays in the first format until it needs more, so that Savelore 1.0 can read it. */
    FIRST_LOCK_FORMAT = 1,
    LOCK_FORMAT = 2,
    MAX_RELEASE_NAME_BYTES = 100,
    MAX_LINES = 256,
};

struct release {
    const char *name;
    const char *digest;
    const char *commit;            /* the git commit that it was recorded from, or NULL */
    size_t index;                  /* its place in the lock, which is after all that it follows */
    const struct release *parent;  /* the one that it follows, or NULL */
    const struct release **merged; /* the last releases of the other lines that it brought in */
    size_t merged_count;
    const struct document *entry;
    const struct document *withdrawal; /* the entry that withdraws it, or NULL */
};

/* A release that no other has followed or merged, with all that led to it. */
struct line {
    const struct lock *lock;
    const struct release *last; /* NULL if no release binds the schema */
    const bool *binds;          /* by a release's index: it is in the line, and binds the schema */
    const struct schema *schema;
    const struct schema *stored; /* the same, with its names swapped: see schema_swap_names */
};

struct lock {
    const struct source *source;
    size_t format;
    struct location format_location; /* of that number */
    size_t indent;                   /* the spaces before each release's "-" */
    struct release **releases;
    size_t release_count;
    struct table releases_by_name;
    struct table mentions; /* for lock_history.c */
    /* The rest depends on which releases bind the schema: see lock_select. */
    const bool *binds;  /* by a release's index */
    struct line *lines; /* at least one, in the order of their last releases */
    size_t line_count;
};

/* In the result, each release binds the schema unless it is withdrawn. These and the next two
 * return NULL once they have reported an error, with its remedy. */
const struct lock *lock_read(const struct source *source, struct report *report);
const struct lock *lock_from_document(const struct document *top, struct report *report);

/* Returns a view of the lock in which only the releases that `binds` marks bind the schema. */
const struct lock *lock_select(const struct lock *lock, const bool *binds, struct report *report);

/* Returns a view of one line, which ends in `last` even if that is withdrawn. */
const struct lock *lock_until(const struct lock *lock, const struct release *last,
                              struct report *report);

/* Returns the number under `format`, or 0 once it has reported that this version cannot read it. */
size_t lock_format(const struct document *top, struct report *report);

/* Reports the first of a lock's faults, since nobody should mend one by hand. Returns NULL. */
const struct lock *lock_report_damage(const struct report *faults, struct report *report);

/* Returns NULL if the lock has no release of that name. */
const struct release *lock_find_release(const struct lock *lock, const char *name);

/* Returns this lock's copy of another lock's release, or NULL if it has none just like it. */
const struct release *lock_find_same(const struct lock *lock, const struct release *release);

static inline const struct line *lock_last_line(const struct lock *lock)
{
    return &lock->lines[lock->line_count - 1];
}

/* Returns why the release was withdrawn, or NULL if it was not. */
const char *release_withdrawn_for(const struct release *release);

/* Computes the digest of a release or withdrawal, without its `digest` and `follows`. `previous` is
 * the digest of the release that it follows or withdraws, or "" if there is none. */
const char *lock_digest(struct pool *pool, const char *previous, const struct document *entry);

/* Returns the kind as a lock spells it, such as "class", "open enum" or "closed union". */
const char *lock_kind(const struct definition *definition);

/* Whether the schema stores a union, a sized type, a range or `void`, which format 1 lacks. */
bool has_types_past_first_format(const struct schema *schema);

/* The text of a lock with no releases. */
extern const char empty_lock[];

#endif
