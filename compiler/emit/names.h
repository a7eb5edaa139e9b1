/* The C names of a schema's types, fields and functions.
 *
 * Each depends on its own name in the schema alone, so nothing that is added later renames it. Two
 * things that need the same name are therefore an error. */
#ifndef EMIT_NAMES_H
#define EMIT_NAMES_H

#include "emit/emit.h"
#include "lower/lower.h"

/* A lowered schema that has its C names. */
struct program {
    const struct lowered *lowered;
    const char *name;
    const char *prefix;
    const char **hooks; /* by a versioned class's number, its member of PREFIX_migrations */
};

/* Sets the names on the nodes and roots. Returns NULL if it reported an error. */
const struct program *name_program(struct lowered *lowered, const struct emit_options *options,
                                   struct report *report);

#endif
