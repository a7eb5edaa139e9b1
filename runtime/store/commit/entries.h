/* The entries of one owner's paged roots, on the backend's side. Most stay in the backend. A table
 * has the records of those that the game holds, and of those that have changed since the last
 * commit. Only the thread that is running the store's jobs uses it. */
#ifndef SVL_STORE_COMMIT_ENTRIES_H
#define SVL_STORE_COMMIT_ENTRIES_H

#include "store/commit/entry_record.h"
#include "store/commit/whole_save.h"

typedef struct svl_entries {
    svl_arena arena;
    const svl_store_context *context;
    bool is_global; /* they belong to the global roots */
    svl_table records;
    svl_entry_messages inbox; /* applied to the table before it is next read or prepared */

    bool is_whole;  /* the table has every entry, and the backend is not asked */
    bool is_loaded; /* they are another save's, and replace all the stored ones */
    /* Unless it is whole, the rest are in this copy of this owner: the current save, with this id,
     * or else this game's side of a conflict. */
    const char *owner;
    svl_name_text copy;
    svl_id id;

    /* Each root's marker as it was before the changes in the table, and as it is with them. */
    svl_buffer *markers;
    svl_buffer *next_markers;
    bool is_prepared;          /* nothing has changed since `next_markers` were made */
    bool needs_migration_copy; /* the changes are the first that this build has migrated */
} svl_entries;

/* Returns a whole table with no entries, or NULL for lack of memory. Freeing accepts NULL. */
svl_entries *svl_entries_create(const svl_store_context *context, bool is_global);
void svl_entries_free(svl_entries *entries);

/* Adds a stored entry to the whole table `user`, as a lost one if it is damaged. That does not keep
 * the player from the rest of the world, any more than in a join. It is an svl_entry_visitor. */
svl_status svl_entries_take(void *user, const svl_blob *blob, svl_error *error);

/* Notes the markers among a save's roots, which are by their index in the schema. */
svl_status svl_entries_take_markers(svl_entries *entries, const svl_stored_record *roots,
                                    svl_error *error);

/* ---- Reading. If the save is no longer the one that was loaded, these are SVL_CONFLICT. ---- */

/* Sets `record` to an entry's record, or to NULL if there is definitely no such entry. The game
 * then holds it, until svl_entries_release or a message says otherwise. */
svl_status svl_entries_read(svl_entries *entries, size_t root, const char *name,
                            const svl_buffer **record, svl_error *error);
void svl_entries_release(svl_entries *entries, const char *name);

/* Lists the entries of a root in the order of their names, and with no bytes. */
svl_status svl_entries_list(svl_entries *entries, size_t root, svl_saved *names, svl_arena *arena,
                            svl_error *error);

/* Makes `save` whole, with the table's records and a source for the other entries, and checks it.
 */
svl_status svl_entries_complete(const svl_entries *entries, svl_whole_save *save, svl_arena *arena,
                                svl_error *error);

/* ---- Saving ---- */

/* Gets the changes ready to commit, and includes each paged root's marker among a draft's roots. */
svl_status svl_entries_prepare(svl_entries *entries, svl_stored_record *roots, svl_error *error);

/* Adds the table's records to `saved`: all that it has, or only the changes. A removal is left out
 * if the table is whole. Returns false for lack of memory. */
bool svl_entries_add_to(const svl_entries *entries, bool only_changes, svl_saved *saved,
                        svl_arena *arena);

/* Notes that the prepared changes are committed to the copy `copy` of `owner`. With `owner` NULL
 * they are not stored anywhere, and the table keeps them. */
void svl_entries_adopt(svl_entries *entries, const char *owner, const char *copy, const svl_id *id);

#endif
