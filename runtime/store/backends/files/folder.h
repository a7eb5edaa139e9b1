/* The files in a store's folder, and the state of one call on the file backend.
 *
 *     hero.save                     the current save of the owner "hero"
 *     hero.copies/@previous.save    one of its copies
 *     hero.lock                     exists while the owner is leased
 *     hero.busy                     exists while a call has the owner's turn
 *     hero.new, hero.copies/.new    the file that a write is making
 *     hero.copies/.previous.new     a hard link to the old save, while a write replaces that
 *     debug.space/                  the same again for the namespace "debug"
 *
 * An owner has two locks. The lease is held until it is released or its process ends. The turn is
 * held for one call, so that nothing comes between checking a save and replacing it. */
#ifndef SVL_STORE_BACKENDS_FILES_FOLDER_H
#define SVL_STORE_BACKENDS_FILES_FOLDER_H

#include "core/base/error.h"
#include "os/atomic_write.h"
#include "os/paths.h"
#include "store/backends/files/container.h"
#include "store/backends/files/stem.h"
#include "store/base/objects.h"

typedef struct svl_folder {
    svl_arena arena;
    svl_backend table; /* see store/base/built_in.h */
    const svl_system *system;
    const char *path;
    svl_table leases; /* by the paths of their locks */
    /* The head that entries were last read by, and its memory. See reading.c. */
    svl_container known;
    svl_arena known_memory;
} svl_folder;

/* One call on the backend. */
typedef struct svl_folder_call {
    svl_folder *folder;
    const svl_system *system;
    svl_arena scratch;
    svl_error error; /* the caller sees it only if the call fails */

    svl_address address;
    const svl_id *expected; /* the commit id that a write must find, or NULL for any */
    bool shortened;         /* the paths do not spell the whole address */
    const char *space_path; /* the folder of the namespace */
    const char *owner_path; /* what the owner's files there start with, as in "saves/hero" */
    const char *home_path;  /* the folder that holds the save */
    const char *save_path;
    const char *current_path; /* of the owner's current save */
    const char *copies_path;
    const char *lease_path;
    const char *stray_path; /* NULL unless a stray (see strays.h) stands in for `save_path` */

    const char *turn_path; /* NULL unless the call has the owner's turn */
    svl_file turn;
} svl_folder_call;

/* Works out the call's paths, and fails only for lack of memory. Call svl_folder_end even then. */
svl_status svl_folder_begin(svl_folder_call *call, void *self, const svl_address *address);

/* Ends the call and returns `status`, except that SVL_NOT_FOUND becomes SVL_IO. */
svl_status svl_folder_end(svl_folder_call *call, svl_status status, svl_error *error);

/* Calls svl_container_open, and tries again while the file is busy. */
svl_status svl_folder_open(svl_folder_call *call, const char *path, svl_container *container,
                           svl_arena *arena);

/* Finds the file that the link `path` leads to, or gives `path` itself if that is no link. */
svl_status svl_folder_resolve(svl_folder_call *call, const char *path, const char **target);

/* Makes the path of the file that a write fills before renaming it: one for the owner's current
 * save, and one for all of its copies. Returns NULL for lack of memory. */
const char *svl_folder_new_path(svl_folder_call *call, bool of_copy);

/* Makes the path of the hard link that is about to become the owner's backup. It may be a second
 * name of the current save, so nothing may write to it. That is why it is not the path of a new
 * copy, which the first release on Windows empties and fills. Returns NULL for lack of memory. */
const char *svl_folder_link_path(svl_folder_call *call);

/* Aims a replacement at one of the owner's files, or at the file that it is a link to, and chooses
 * its `new_path` and `models`. For a copy, it also makes the folder. */
svl_status svl_folder_aim(svl_folder_call *call, svl_replacement *replacement, bool of_copy);

/* Durably renames a replacement that svl_atomic_prepare has written. */
svl_status svl_folder_finish(svl_folder_call *call, const svl_replacement *replacement);

void svl_folder_forget_head(svl_folder *folder);

/* Waits for the owner's turn, which lasts until svl_folder_end. Then fails with SVL_BUSY if
 * someone other than `holder` has the lease. A `holder` of NULL ignores leases. */
svl_status svl_folder_take_turn(svl_folder_call *call, const svl_id *holder);

/* The backend's `lease`, `release` and `close`. */
svl_status svl_folder_lease(void *self, const svl_address *address, const svl_id *holder,
                            double seconds, svl_error *error);
svl_status svl_folder_release(void *self, const svl_address *address, const svl_id *holder,
                              svl_error *error);
void svl_folder_close(void *self);

#endif
