/* Works out which declaration of one schema is which in another. Types, their members and roots are
 * all paired in one way: by their stored names. */
#ifndef COMPAT_PAIRS_H
#define COMPAT_PAIRS_H

#include "project/schema_version.h"

/* One declaration in a schema: a type, a root or a member, which is a field, a union's variant or
 * an enum's value. */
struct declared {
    const char *name;
    const char *stored_name;
    struct location location;
    const struct type *type;             /* of a field, variant or root; otherwise NULL */
    const struct definition *definition; /* only one of `definition`, `field` and `root` is set */
    const struct field *field;
    const struct root *root;
    bool is_version; /* it is its class's `Version:int` field */
};

/* The declaration must have a type. */
static inline struct location declared_type_location(const struct declared *declaration)
{
    return declaration->root ? declaration->root->type_location : declaration->field->type_location;
}

struct pair {
    const struct declared *old;        /* NULL if it was added */
    const struct declared *now;        /* NULL if it was removed */
    const struct pair *owner;          /* of a member: its type */
    struct pairs *members;             /* of a type that both sides have */
    const struct declared *renamed_to; /* a guess: the addition that may be this removal */
    const struct pair *renamed_from;   /* a guess: the removal that may be this addition */
    bool is_shipped;                   /* an addition that another line has: so no rename */
    bool takes_name;                   /* its new name was another declaration's */
};

/* The old declarations in their order, then the added ones. The two sides of a pair have different
 * stored names only where a `renamed` entry was deleted, or has changed its meaning. */
struct pairs {
    struct pair *items;
    size_t count;
    struct table by_old_name;
    struct table by_new_name;
    bool is_verse; /* values are matched as Verse would, which has no negative zero */
};

/* These pair the types, built-in ones included, and the stored roots. */
struct pairs *pair_types(struct pool *pool, const struct schema *old,
                         const struct schema_version *now);
struct pairs *pair_roots(struct pool *pool, const struct schema *old,
                         const struct schema_version *now);

/* Returns the pair of a type's member by its new name, or NULL if only one side has the type. */
static inline const struct pair *pair_member(const struct pair *type, const char *name)
{
    return type->members ? table_get(&type->members->by_new_name, name) : NULL;
}

static inline bool pair_is_class_in_both(const struct pair *type)
{
    return type->members && type->old->definition->kind == SVL_TYPE_CLASS &&
           type->now->definition->kind == SVL_TYPE_CLASS;
}

/* Returns the pair's newest name, with that of its type, as in "player_profile.XP". */
const char *pair_name(struct pool *pool, const struct pair *pair);

/* Returns the key of the pair's oldest declaration: see model/keys.h. */
const char *pair_key(struct pool *pool, const struct pair *pair);

/* Whether two types are the same, apart from renames and ranges. */
bool types_match(const struct pairs *types, const struct type *old, const struct type *now);

/* Whether two values of matching types are the same, or are both NULL. A field that both leave out
 * counts as the same, so that a changed default is found once, where it is declared. */
bool values_match(struct pool *pool, const struct pairs *types, const struct value *old,
                  const struct value *now);

#endif
