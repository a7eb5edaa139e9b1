/* The C names of a schema's types, fields and functions.
 *
 * Each depends on its own name in the schema alone, so nothing that is added later renames it. Two
 * things that need the same name are therefore an error. The exception is a function that the first
 * release did not generate, which gives way. Names that are private to NAME.c start with `svlg_`,
 * which no prefix may, and hold the prefix, so that several files compile as one. */
#ifndef EMIT_NAMES_H
#define EMIT_NAMES_H

#include "emit/emit.h"
#include "lower/lower.h"

/* A lowered type with its C names. */
struct c_type {
    const struct lowered_type *lowered;
    const svl_type *table;
    const struct definition *definition;
    const svl_descriptor *descriptor; /* if the header declares one; otherwise NULL */
    const struct c_type **parts;
    const char *shown;       /* as a schema writes it, such as `[]int` */
    const char *stem;        /* its share of other names, such as `array_of_int` */
    const char *id;          /* PREFIX_stem, which ends its private names */
    const char *c_name;      /* such as `save_array_of_int` or `int64_t` */
    const char *item_name;   /* the C type of a container's items, or of a union's tag */
    const char **members;    /* the C names of its parts, or of its enum's constants */
    const char **tags;       /* the constants of a union's variants */
    const char *hook;        /* a versioned class's member of PREFIX_migrations */
    const char **steps;      /* the functions of its declared steps, or NULL */
    const struct root *root; /* set only in `program.roots` */
    /* The ends of the names of its later functions: see functions.h. */
    const char **later_suffixes;
};

/* A native function that some migration calls, with its C names. */
struct c_native {
    const struct native *native;
    const char *c_name;
    const char **parameters;
};

/* A lowered schema with its C names. The two arrays are parallel to those of `lowered`. */
struct program {
    const struct lowered *lowered;
    const char *name;
    const char *prefix;
    struct c_type *types;
    struct c_type *roots; /* each is a copy of the root's type, with its own name and descriptor */
    const struct c_native **natives;
    size_t native_count;
    struct table natives_by_name;
    struct table reserved; /* the words that C, C++ and common system headers have taken */
};

/* The first returns NULL for a scalar that has no table. The second gives any type's C name. */
const struct c_type *c_type_of(struct pool *pool, const struct program *program,
                               const struct type *type);
const char *c_name_of(struct pool *pool, const struct program *program, const struct type *type);

/* Whether a name is of a form that headers keep for their macros. */
bool looks_like_macro(const char *name);

/* Returns NULL if it reported an error. */
const struct program *name_program(const struct lowered *lowered,
                                   const struct emit_options *options, struct report *report);

#endif
