/* The rules that a schema keeps wherever it came from. */
#ifndef MODEL_VALIDATE_H
#define MODEL_VALIDATE_H

#include "model/schema.h"
#include "support/diagnostics.h"

/* The end of the advice for a file or folder that repeats another. */
#define EXCLUDE_HELP "list it under `exclude:` in savelore.yaml"

/* Checks a finished schema in linear time, so that later stages can trust it:
 * - names and stored names are well formed, and no two fields of a type, or roots, share a name;
 * - every named type is defined, no map key holds a class, and no type holds itself directly;
 * - every union has a variant, and no more than a record can tell apart;
 * - every default matches its type and sets each field that has no default;
 * - no default repeats a map key, since any repeats are merged here;
 * - every initial value can be made, and is within the limits of support/bounds.h.
 * Types and values must come from schema_load, type_parse or value_parse, which bound their depth.
 * Returns false if it reported an error. */
bool schema_validate(const struct schema *schema, struct report *report);

/* Makes the same checks except those of types and defaults, which resolve/ has already made for a
 * schema from source files. A field that resolve/ refused may have no type. */
bool schema_validate_evaluated(const struct schema *schema, struct report *report);

void report_long_name(struct report *report, struct location location);
void report_repeated(struct report *report, const char *name, struct location again,
                     struct location first);
void report_no_variants(struct report *report, const struct definition *definition);

/* Checks that there are at most `limit` stored roots, and that at the limit one holds a class. */
bool schema_check_roots(const struct schema *schema, size_t limit, struct report *report);

#endif
