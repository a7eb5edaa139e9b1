/* Which thing in one schema is which in another. Types, their members and roots are all paired in
 * one way: by the name that saves hold. */
#ifndef COMPAT_PAIRS_H
#define COMPAT_PAIRS_H

#include "model/schema.h"

/* A type, a field, an enum's value or a root. */
struct thing {
    const char *name;
    const char *stored_name;
    struct location location;
    const struct definition *definition; /* one of these three */
    const struct field *field;
    const struct root *root;
    bool is_published; /* with these two names, in its own project's last release */
};

struct pair {
    const struct thing *old;    /* NULL if it was added */
    const struct thing *now;    /* NULL if it was removed */
    const struct thing *likely; /* an added thing that may be the removed one under a new name */
    const struct pair *origin;  /* the reverse of that */
    bool takes_name;            /* its new name was another thing's */
    struct pairs *members;      /* of a type that both sides have */
};

/* The old things in their order, then the added ones. The two things of a pair have different
 * stored names only where a `renamed` entry was deleted, or has changed its meaning. */
struct pairs {
    struct pair *items;
    size_t count;
    struct table by_old_name;
    struct table by_new_name;
};

/* The types, built-in ones included, and the stored roots. `published` is the last release of the
 * project that `now` is from, or NULL. */
struct pairs *pair_types(struct pool *pool, const struct schema *old, const struct schema *now,
                         const struct schema *published);
struct pairs *pair_roots(struct pool *pool, const struct schema *old, const struct schema *now,
                         const struct schema *published);

/* Whether saves hold the same for both. */
bool types_match(const struct pairs *types, const struct type *old, const struct type *now);

/* For values of types that match. A field that both leave out counts as the same, so that a changed
 * default is found once, where it is declared. */
bool values_match(struct pool *pool, const struct pairs *types, const struct value *old,
                  const struct value *now);

#endif
