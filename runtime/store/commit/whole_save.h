/* A whole save, whose entries need not be in memory. A large world can so be checked, compared and
 * copied in little memory, if the backend takes requests. */
#ifndef SVL_STORE_COMMIT_WHOLE_SAVE_H
#define SVL_STORE_COMMIT_WHOLE_SAVE_H

#include "store/commit/raw_store.h"

/* `saved` has all the roots. Any entries that it has replace or remove those of `source`. */
typedef struct svl_whole_save {
    svl_saved saved;
    svl_entry_source source;
} svl_whole_save;

static inline svl_whole_save svl_whole_save_of(const svl_saved *saved)
{
    return (svl_whole_save){*saved, {NULL, {NULL, NULL, NULL}, {{0}}}};
}

/* Reads as svl_raw_store_read does. The save is usable only while the stored one stays. */
svl_status svl_whole_save_read(const svl_raw_store *raw_store, const char *owner, const char *copy,
                               svl_whole_save *save, svl_arena *arena, svl_error *error);

/* Reads the entries of a source a few at a time, and gives each to `visit` until that fails. One
 * that the backend finds damaged is given as lost. */
typedef svl_status svl_entry_visitor(void *user, const svl_blob *entry, svl_error *error);
svl_status svl_entry_source_visit(const svl_entry_source *source, svl_allocator allocator,
                                  svl_entry_visitor *visit, void *user, svl_error *error);

/* Runs the raw store's `check` on each root and entry. */
svl_status svl_whole_save_check(const svl_raw_store *raw_store, const svl_whole_save *save,
                                svl_error *error);

/* Whether a failure of that check is the save's own, and not a failure to reach it. */
static inline bool svl_is_unsound(svl_status status)
{
    return status != SVL_OK && status != SVL_NO_MEMORY && status != SVL_IO && status != SVL_BUSY &&
           status != SVL_CONFLICT;
}

/* Whether two saves have the same group and roots, whatever their ids and times. The markers of
 * paged roots stand for their entries. */
bool svl_whole_save_equal(const svl_whole_save *a, const svl_whole_save *b);

/* Adds to `changes` the removal of each entry that `old` has of a root. */
svl_status svl_whole_save_add_removals(const svl_whole_save *old, const char *root,
                                       svl_saved *changes, svl_arena *arena, svl_error *error);

/* Writes the save under a new id with the same origin. `expected` is as in svl_commit. */
svl_status svl_whole_save_write(const svl_raw_store *raw_store, const char *owner, const char *copy,
                                const svl_whole_save *save, const svl_id *expected,
                                svl_error *error);

/* Writes the save as the copy "KIND-SUFFIX", where `kind` is SVL_COPY_MIGRATION or
 * SVL_COPY_CONFLICT. No one else writes to that name, so leases are ignored. */
svl_status svl_whole_save_keep(const svl_raw_store *raw_store, const char *owner, const char *kind,
                               const svl_id *suffix, const svl_whole_save *save, svl_error *error);

/* Sets `copy` to the name of the owner's newest undamaged copy that has any roots. Failing that, it
 * names a damaged copy, or else is "". */
svl_status svl_whole_save_find_best(const svl_raw_store *raw_store, const char *owner,
                                    svl_name_text copy, svl_error *error);

#endif
