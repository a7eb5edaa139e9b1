/* Comparing and searching saves, in the form in which a backend gives them. */
#ifndef SVL_STORE_BASE_SAVED_H
#define SVL_STORE_BASE_SAVED_H

#include <savelore/backend.h>

/* The name of a paged root's entry is "@ROOT[KEY]", as in "@Chunks[3,-4]". So every entry's name
 * lies between these two, and no root's does. */
#define SVL_ENTRIES_AFTER "@"
#define SVL_ENTRIES_BEFORE "A"
#define SVL_MAX_ENTRY_NAME_BYTES 1024

static inline bool svl_is_entry(const char *name)
{
    return name[0] == '@' && name[1] != '\0';
}

/* Compares the bytes, and ignores the roots' names. */
bool svl_blob_equal(const svl_blob *a, const svl_blob *b);

/* Whether two saves have the same group and roots, whatever their ids and times. */
bool svl_saved_equal(const svl_saved *a, const svl_saved *b);

/* Returns NULL if the save lacks the root. */
const svl_blob *svl_saved_find(const svl_saved *saved, const char *root);

#endif
