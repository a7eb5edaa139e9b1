/* The file backend, which a store uses when its location is a folder. Each save is one file, and
 * is replaced durably and in one step. */
#ifndef SAVELORE_FILES_H
#define SAVELORE_FILES_H

#include "backend.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `folder` is UTF-8, and is made, with those above it, by the first write or lease. `allocator`
 * may be NULL. End the backend with `backend->close(backend->self)`, after its store. */
SVL_API svl_status svl_files_open(svl_backend *backend, const char *folder,
                                  const svl_allocator *allocator, svl_error *error);

/* Finds where this platform expects a game's saves: `game`, such as "Studio/Dungeon", inside
 * %APPDATA% on Windows, ~/Library/Application Support on macOS, and elsewhere $XDG_DATA_HOME or
 * ~/.local/share. It makes no folder. Returns SVL_NOT_FOUND if the environment names no place. */
SVL_API svl_status svl_files_user_folder(const char *game, const char **folder, svl_arena *arena,
                                         svl_error *error);

#ifdef __cplusplus
}
#endif

#endif
