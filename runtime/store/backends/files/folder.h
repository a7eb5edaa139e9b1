/* A file store's folder, and what each call on it starts from.
 *
 *     hero.save                     the current save of the owner "hero"
 *     hero.copies/@previous.save    one of its copies
 *     hero.lock                     exists while the owner is leased
 *     hero.busy                     exists during a call that has the owner's turn
 *     hero.new, hero.copies/.new    the file that a write is making
 *     debug.space/                  the same again for the namespace "debug" */
#ifndef SVL_STORE_BACKENDS_FILES_FOLDER_H
#define SVL_STORE_BACKENDS_FILES_FOLDER_H

#include "os/paths.h"
#include "store/backends/files/container.h"

typedef struct svl_folder {
    svl_arena arena;
    const svl_system *system;
    const char *path;
    svl_table leases; /* by the paths of their locks */
} svl_folder;

/* One call on the backend. */
typedef struct svl_folder_call {
    svl_folder *folder;
    const svl_system *system;
    svl_arena scratch;
    svl_error error; /* the caller sees it only if the call fails */

    svl_address address;
    bool shortened;         /* the paths do not spell the whole address */
    const char *space_path; /* the folder of the namespace */
    const char *owner_path; /* the owner's files there, up to their endings */
    const char *home_path;  /* the folder that holds the save */
    const char *save_path;
    const char *current_path; /* of the owner's current save */
    const char *stray_path;   /* NULL unless a stray was found in place of `save_path` */

    const char *turn_path; /* NULL unless the call has the owner's turn */
    svl_file turn;
} svl_folder_call;

/* Fails only for lack of memory. Whatever it returns, svl_folder_end follows. */
svl_status svl_folder_begin(svl_folder_call *call, void *self, const svl_address *address);

/* Returns `status`, except that a path that was not found is a failure like any other. */
svl_status svl_folder_end(svl_folder_call *call, svl_status status, svl_error *error);

/* Whether to try again what gave `status`. It waits a little longer each time, and gives up. */
bool svl_folder_retry(const svl_folder_call *call, svl_status status, unsigned *tries);

/* svl_container_open, with retries. */
svl_status svl_folder_open(svl_folder_call *call, const char *path, svl_container *container,
                           svl_arena *arena);

/* The file that the link `path` leads to, or `path` itself if that is no link. */
svl_status svl_folder_resolve(svl_folder_call *call, const char *path, const char **target);

/* The backend's `list`. */
svl_status svl_folder_list(void *self, const char *space, const char *owner, svl_visitor *visit,
                           void *user, svl_error *error);

#endif
