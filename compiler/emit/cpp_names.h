/* The C++ names of a schema's types, and the order in which C++ can define them.
 *
 * A name in the namespace PREFIX is the C name without PREFIX_, and a field has its C name. So no
 * two clash. A name that C++, a header or its own type has taken gets a trailing underscore. */
#ifndef EMIT_CPP_NAMES_H
#define EMIT_CPP_NAMES_H

#include "emit/names.h"

struct cpp_type {
    const struct c_type *c;
    const char *name;     /* a named type's, as it is declared; otherwise NULL */
    const char *spelling; /* for use in the namespace, such as `std::vector<pet>` */
    const char **members; /* its fields, the values of an enum or the alternatives of a union */
    size_t component;     /* equal for types that lead to one another */
};

struct cpp_program {
    const struct program *c;
    struct cpp_type *types;        /* parallel to `c->types` */
    const struct cpp_type **order; /* each comes after its parts, unless they lead back to it */
};

static inline const struct cpp_type *cpp_part(const struct cpp_program *program,
                                              const struct cpp_type *type, size_t index)
{
    return &program->types[type->c->parts[index]->lowered->index];
}

/* Whether a part holds, at any depth, the type that it is a part of. */
static inline bool cpp_leads_back(const struct cpp_program *program, const struct cpp_type *type,
                                  size_t index)
{
    return cpp_part(program, type, index)->component == type->component;
}

/* The name of the struct that holds a union's alternatives. */
static inline const char *cpp_alternatives_name(struct pool *pool, const struct cpp_type *type)
{
    return pool_format(pool, "svlg_of_%s", type->name);
}

/* The name in the namespace for a C name that starts with the prefix. */
const char *cpp_name_of(struct pool *pool, const struct cpp_program *program, const char *c_name);

/* Such a name as it is written anywhere, such as `::save::pet`. */
const char *cpp_qualify(struct pool *pool, const struct cpp_program *program, const char *name);

const char *cpp_spelling_of(struct pool *pool, const struct cpp_program *program,
                            const struct type *type);

/* Returns NULL if it reported an error. */
const struct cpp_program *name_cpp_program(const struct program *program, struct report *report);

#endif
