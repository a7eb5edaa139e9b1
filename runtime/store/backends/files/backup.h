/* Makes the save that a commit replaces the copy "@previous". The old save gets a temporary name
 * before the commit, by a hard link or else as a copy, and is renamed once the commit is durable.
 * A backup that fails never fails the commit: it notes why, and its later steps do nothing. */
#ifndef SVL_STORE_BACKENDS_FILES_BACKUP_H
#define SVL_STORE_BACKENDS_FILES_BACKUP_H

#include "store/backends/files/folder.h"

typedef struct svl_file_backup {
    svl_folder_call call; /* on "@previous", within the commit's turn */
    svl_status status;
    svl_replacement replacement;
    bool replaces_damage; /* the copy that is there has to be set aside */
    bool is_linked;
    bool is_staged; /* the temporary name exists */
} svl_file_backup;

/* Starts the backup of the call's save, whose head `old` has read. The file must be closed. If it
 * is linked, this opens the link as `old`, so that the bytes that get checked are the backup's own.
 */
void svl_file_backup_begin(svl_file_backup *backup, svl_folder_call *current, svl_container *old,
                           svl_arena *arena);

/* Copies the open file `old` unless it is linked. `flaw` is what the commit found wrong with it,
 * having read all of it if it is linked. */
void svl_file_backup_stage(svl_file_backup *backup, const svl_container *old,
                           const svl_error *flaw);

/* Ends the backup, once `old` is closed. `commit` is the id of the commit, or NULL if that failed.
 * Fills `error` only if the commit succeeded and the backup did not. */
void svl_file_backup_end(svl_file_backup *backup, svl_container *old, const svl_id *commit,
                         svl_error *error);

#endif
