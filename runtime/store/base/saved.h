/* Comparing, searching and combining saves, in the form in which a backend gives them. */
#ifndef SVL_STORE_BASE_SAVED_H
#define SVL_STORE_BASE_SAVED_H

#include <savelore/backend.h>

/* The name of a paged root's entry is "@ROOT[KEY]", as in "@Chunks[3,-4]". So every entry's name
 * lies between these two, and no root's does. */
#define SVL_ENTRIES_AFTER "@"
#define SVL_ENTRIES_BEFORE "A"

static inline bool svl_is_entry(const char *name)
{
    return name[0] == '@' && name[1] != '\0';
}

/* An entry whose bytes are gone is stored with none, so that it does not pass for a missing one. */
static inline svl_blob svl_lost_entry(const char *name)
{
    return (svl_blob){name, "", 0};
}

svl_status svl_error_entry_is_lost(svl_error *error);

/* Returns the length of ROOT if the name has the form of an entry's, and else 0. */
size_t svl_entry_root_size(const char *name);

/* Whether `name` is the root itself, or one of its entries. */
bool svl_name_is_in_root(const char *name, const char *root);

/* Puts a root's or an entry's name before an error's path and message, and returns `status`. */
svl_status svl_error_in_root(svl_error *error, svl_status status, const char *root);

/* Compares the bytes, and ignores the roots' names. */
bool svl_blob_equal(const svl_blob *a, const svl_blob *b);

/* Returns NULL if the save lacks the root. */
const svl_blob *svl_saved_find(const svl_saved *saved, const char *root);

/* These sort by name in the order of strcmp, and search what is so sorted. */
void svl_blobs_sort(svl_blob *blobs, size_t count);
const svl_blob *svl_blobs_find(const svl_blob *sorted, size_t count, const char *name);

/* ---- These give a save a new list of blobs in `arena`, and fail only for lack of memory. ---- */

/* Makes room for `more` blobs after its own, and returns the list, or NULL. */
svl_blob *svl_saved_extend(svl_saved *saved, size_t more, svl_arena *arena);

/* Turns a partial commit into the save that it makes of `base`, in order. `base` may be NULL. */
bool svl_saved_overlay(svl_saved *changes, const svl_saved *base, svl_arena *arena);

/* Turns a save into the partial commit that makes it of `stored`, which must have few blobs. */
bool svl_saved_subtract(svl_saved *wanted, const svl_saved *stored, svl_arena *arena);

#endif
