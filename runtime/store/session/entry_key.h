/* The stored name of a paged root's entry is "@ROOT[KEY]". docs/backends.md says how a key is
 * spelled. That can never change, or entries would no longer be found. */
#ifndef SVL_STORE_SESSION_ENTRY_KEY_H
#define SVL_STORE_SESSION_ENTRY_KEY_H

#include <savelore/internal/tables.h>

#include "store/base/saved.h"

typedef char svl_entry_name[SVL_MAX_ENTRY_NAME_BYTES + 1];

/* Fails if the name would be too long, or if the key has an enum that is out of range. */
svl_status svl_entry_name_spell(svl_entry_name name, const svl_root *root, const void *key,
                                svl_error *error);

/* Sets `key` from the name of one of the root's entries. A name that no key has is SVL_DAMAGED. */
svl_status svl_entry_name_read(const char *name, const svl_root *root, void *key, svl_arena *arena,
                               svl_error *error);

#endif
