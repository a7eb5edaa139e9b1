/* A schema as the runtime's type tables. The emitter prints these, and the `save` commands use them
 * as they are, so both work on records exactly as a game does. */
#ifndef LOWER_LOWER_H
#define LOWER_LOWER_H

#include "model/schema.h"
#include "support/diagnostics.h"

/* One distinct type. Its table has the sizes and offsets of a 64-bit target, which are also the
 * memory costs on every platform. Its parts are the types of its fields, items or members. */
struct lowered_type {
    svl_type table;                      /* first, so that a pointer to it can be cast back */
    svl_field *fields;                   /* `table.fields`, but not const */
    const struct definition *definition; /* for a named type; otherwise NULL */
    const struct type *expression;       /* for the other kinds; otherwise NULL */
    struct location location;            /* of the definition, or of the first use */
    svl_descriptor descriptor;           /* for a class, struct or union, or a root's type */
    size_t index;                        /* in `lowered.types` */

    uint32_t align;
    uint32_t least_payload; /* the fewest payload bytes that a whole value can take */
    uint32_t height;        /* the most levels that a value nests, unless it is deep */
    bool is_deep;           /* it can nest more than SVL_SHALLOW_DEPTH levels */
    bool is_plain;          /* it has only numbers and no padding, so its memory is its payload */
    uint32_t number_width;  /* of all the numbers in a plain type, or 0 if they differ */
    bool is_repeated;       /* it is an array or map, or lies in one */
    bool is_item;           /* it is the item of some array */
    bool is_saved;          /* some record can hold it; if not, only an expression makes one */
    bool is_root;           /* it is some root's type */
    /* Generated tables have these as flags, and more after them. The command runs no migration. */
    bool holds_formulas;
    bool holds_steps;
};

struct lowered_root {
    const struct root *root;
    struct lowered_type *type;
    svl_descriptor descriptor;
};

struct lowered {
    const struct schema *schema;
    struct lowered_type **types; /* a container or tuple comes after its parts */
    size_t type_count;
    struct lowered_type **inner_first; /* `types` again, each after all that it holds in place */
    struct lowered_root *roots;
    size_t root_count;
    struct table by_name; /* from a definition's name, or another type's spelling, to the type */
    bool has_migrations;  /* the schema declares field migrations or steps */
};

/* Lowers every type that the schema declares, the built-in ones that they use, and the roots.
 * A value that only the engine can compute is lowered as zero, so a caller that uses the defaults
 * calls schema_check_computed first. Returns NULL if it reported an error. */
struct lowered *lower_schema(const struct schema *schema, struct report *report);

/* Returns NULL for a scalar that no field holds, and that needs no table. */
struct lowered_type *lowered_find(struct pool *pool, const struct lowered *lowered,
                                  const struct type *type);

/* Returns the payload bytes of a value of the type. */
struct text value_payload(struct pool *pool, const struct lowered_type *type,
                          const struct value *value);

static inline struct lowered_type *lowered_part(const struct lowered_type *type, size_t index)
{
    return (struct lowered_type *)type->fields[index].type;
}

/* Whether the type is a class, struct or union, each of which can be saved by itself. */
static inline bool lowered_has_descriptor(const struct lowered_type *type)
{
    return type->definition && type->table.kind != SVL_TYPE_ENUM;
}

/* Whether a value's parts lie inside it, apart from any variant that is boxed. */
static inline bool lowered_holds_in_place(const struct lowered_type *type)
{
    return !svl_is_list(type->table.kind) && !(type->table.flags & SVL_FLAG_BOXED);
}

static inline bool lowered_is_boxed(const struct lowered_type *type, size_t variant)
{
    return (type->fields[variant].flags & SVL_FIELD_BOXED) != 0;
}

/* An enum's table counts its values as fields, but they are not parts. */
static inline size_t lowered_part_count(const struct lowered_type *type)
{
    return svl_is_composite(type->table.kind) ? type->table.count : 0;
}

#endif
