/* Paths, and how any name is spelled as part of one. */
#ifndef SVL_OS_PATHS_H
#define SVL_OS_PATHS_H

#include "os/file_system.h"

#include "store/base/basics.h"

/* The longest stem, which with its ending fits every file system's limit on a name. */
#define SVL_MAX_STEM_BYTES 120

typedef struct svl_stem {
    char text[SVL_MAX_STEM_BYTES + 1];
    bool shortened; /* it holds only the start of the name, and a hash */
} svl_stem;

/* Spells a name in ASCII that means the same file, and no other name's, on every OS. */
svl_stem svl_stem_of(const char *name);

/* The reverse, for a file's name: `name` learns the name, or the stem itself if that is shortened.
 * False unless the file's name is a stem followed by `ending`. */
bool svl_stem_read(const char *file_name, const char *ending, svl_stem *name);

/* NULL for lack of memory, or if `first` is NULL. */
const char *svl_path_join(svl_arena *arena, const char *first, const char *second,
                          const char *third);

/* The same. A root has the parent "". */
const char *svl_path_parent(svl_arena *arena, const char *path);

/* Whether both exist and are one file or folder, by device and inode. */
bool svl_path_is_same(const char *first, const char *second);

/* Where this user's programs keep their data. */
svl_status svl_path_user_data(const char **folder, svl_arena *arena, svl_error *error);

#endif
