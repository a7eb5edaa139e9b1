/* A legal edit for each breaking change, with the same effect. What is to be written stands between
 * backticks, ready to paste. */
#ifndef COMPAT_ADVICE_H
#define COMPAT_ADVICE_H

#include "compat/comparison.h"

/* Puts it back, or lists it under `renamed` or `retired`. */
const char *advise_on_removal(const struct comparison *comparison, struct place place);

/* For a `renamed` entry that was deleted or changed. */
const char *advise_on_entry(const struct comparison *comparison, struct place place);

/* For a new field that has no default. */
const char *advise_default(const struct comparison *comparison, const struct field *field);

/* For a field or root: keeps it, and adds one of the new type. */
const char *advise_on_retype(const struct comparison *comparison, struct place place);

/* For a type that cannot change: keeps it, and adds a successor. */
const char *advise_successor(const struct comparison *comparison, const struct pair *type);

/* Has the old declaration stand. */
const char *advise_keeping(const struct comparison *comparison, struct place place);

/* Whether a field that is gone had a default in every release. */
bool can_retire(const struct comparison *comparison, struct place place);

#endif
