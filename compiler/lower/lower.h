/* A schema as the runtime's tables. The emitter prints these, and the `save` commands use them as
 * they are, so both work on records exactly as a game does. */
#ifndef LOWER_LOWER_H
#define LOWER_LOWER_H

#include <savelore/internal/tables.h>

#include "model/schema.h"
#include "support/diagnostics.h"

/* One distinct type. Its table has the sizes and offsets of a 64-bit target, which on every
 * platform are also the weights of the memory budget. */
struct lowered_type {
    svl_type table;                      /* first, so that a table leads to its node */
    svl_field *fields;                   /* the table's */
    const struct definition *definition; /* NULL unless it is a class, struct or enum */
    const struct type *type;             /* NULL if it is */
    struct location location;            /* of the definition, or of the first use */
    svl_descriptor descriptor;           /* for a class or struct */

    uint32_t align;
    uint32_t least;   /* the smallest payload of a value */
    uint32_t height;  /* the most levels that a value nests, unless it is deep */
    bool is_deep;     /* it can nest more than SVL_SHALLOW_DEPTH levels */
    bool is_words;    /* ints and floats alone, so that its memory is its payload */
    bool is_repeated; /* it is an array or map, or lies in one */
    bool is_item;     /* it is the item of some array */
    bool is_root;     /* it is some root's type */
    size_t number;    /* its place in `nodes` */

    const char *stem;     /* its C name without the prefix; this and the rest are set by naming */
    const char *c_name;   /* of its C type */
    const char **members; /* the C names of its fields, or of its enum's constants */
};

struct lowered_root {
    const struct root *root;
    struct lowered_type *node;
    svl_descriptor descriptor;
    const char *c_name;
};

struct lowered {
    const struct schema *schema;
    struct lowered_type **nodes; /* a container comes after its parts */
    size_t node_count;
    struct lowered_type **by_size; /* the same, each after all that it holds in place */
    struct lowered_root *roots;
    size_t root_count;
    struct table by_name; /* a definition's name or a container's spelling, to its node */
};

/* Takes in every type that the schema declares, the built-in ones that they use, and the roots.
 * Returns NULL if it reported an error. */
struct lowered *lower_schema(const struct schema *schema, struct report *report);

/* The descriptor of the root, class or struct that has this name in the source, or failing that,
 * in records. NULL if there is none. */
const svl_descriptor *lowered_find(const struct lowered *lowered, const char *name);

static inline struct lowered_type *node_part(const struct lowered_type *node, size_t index)
{
    return (struct lowered_type *)node->fields[index].type;
}

/* An enum's values are fields too, but no parts. */
static inline size_t node_part_count(const struct lowered_type *node)
{
    return node->table.kind >= SVL_TYPE_OPTION ? node->table.count : 0;
}

static inline bool node_is_object(const struct lowered_type *node)
{
    return node->table.kind >= SVL_TYPE_STRUCT;
}

#endif
