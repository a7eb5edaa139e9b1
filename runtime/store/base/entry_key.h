/* The stored name of a paged root's entry is "@ROOT[KEY]". docs/backends.md says how a key is
 * spelled. That can never change, or entries would no longer be found. */
#ifndef SVL_STORE_BASE_ENTRY_KEY_H
#define SVL_STORE_BASE_ENTRY_KEY_H

#include <savelore/internal/tables.h>

#include "store/base/names.h"

/* Fails if the key has an enum that is out of range, or the root's name leaves it no room. */
svl_status svl_entry_name_spell(svl_name_text name, const svl_root *root, const void *key,
                                svl_error *error);

/* Whether the key was too long to spell, so that only the entry's record has all of it. */
bool svl_entry_name_is_shortened(const char *name);

/* Sets `key` from a name of the root's that is not shortened. A name that no key has is
 * SVL_DAMAGED. */
svl_status svl_entry_name_read(const char *name, const svl_root *root, void *key, svl_arena *arena,
                               svl_error *error);

/* Fails with SVL_DAMAGED unless `name` is what the key spells. */
svl_status svl_entry_name_check(const char *name, const svl_root *root, const void *key,
                                svl_error *error);

#endif
