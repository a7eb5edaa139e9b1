/* From Verse text to the schema model. Each function that can fail adds every error that it finds
 * to the report and returns NULL. */
#ifndef RESOLVE_LOAD_H
#define RESOLVE_LOAD_H

#include "model/schema.h"
#include "support/diagnostics.h"

struct module_source {
    const struct source *source;
    const char *module; /* "" for the top one, else its folders, as in "Bank/Old Vault" */
};

/* Returns a finished and valid schema, with the built-in types and the default limits. Each stored
 * name is the name itself. The number of roots is left to schema_check_roots. It may report
 * warnings either way. Of a source that is one of Epic's digests, it takes only what the others
 * need: see imports.h. */
struct schema *schema_load(const struct module_source *sources, size_t count,
                           struct report *report);

/* The same for a project whose saves belong to UEFN: no error's advice offers what Verse lacks. */
struct schema *schema_load_verse(const struct module_source *sources, size_t count,
                                 struct report *report);

/* Adds fresh copies of the built-in definitions. This parses them again, so many schemas should
 * share the definitions of one call. */
void schema_add_builtins(struct pool *pool, struct schema *schema);

/* Reads what type_spell wrote. That text is a piece of another file, so its first error is reported
 * at `where`. Whether the names in it are defined is left to schema_validate. */
const struct type *type_parse(const char *text, struct location where, struct report *report);

/* Reads what value_spell wrote, as a value of `type`. The schema must hold the definitions that the
 * value names, with the types of their fields. It need not hold their defaults, or be finished. */
const struct value *value_parse(const char *text, const struct type *type,
                                const struct schema *schema, struct location where,
                                struct report *report);

#endif
