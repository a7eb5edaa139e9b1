/* The two names that a type, field, enum value or root has: in the source, and in records. */
#ifndef MODEL_NAMES_H
#define MODEL_NAMES_H

#include "model/schema.h"

/* Such as `XP`. */
bool is_plain_name(const char *text);

/* Such as `XP` or `Bank.purse`. */
bool is_dotted_name(const char *text);

/* "owner.member", or just the member if `owner` is NULL. */
const char *qualified_name(struct pool *pool, const char *owner, const char *member);

/* "purse" of "Bank.purse". */
const char *last_name(const char *name);

/* Sorts a class's retired names, as is_retired needs them. */
void sort_retired(struct definition *definition);
bool is_retired(const struct definition *definition, const char *stored_name);

/* A finished schema in which each name has changed places with its stored name, inside types and
 * defaults too. Doing it twice gives the first schema again. NULL if two types would share a name.
 */
const struct schema *schema_swap_names(struct pool *pool, const struct schema *schema);

#endif
