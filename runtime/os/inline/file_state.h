/* Which file is at a path, and when it was last written. */
#ifndef SVL_OS_INLINE_FILE_STATE_H
#define SVL_OS_INLINE_FILE_STATE_H

#include <stdbool.h>
#include <stdint.h>

#ifndef _WIN32
#include <sys/stat.h>
#endif

/* Every member is zero if the file is missing. */
typedef struct svl_file_state {
    bool exists;
    uint64_t device;
    uint64_t inode;
    int64_t size;
    int64_t written_at; /* in seconds */
} svl_file_state;

/* Follows links. Windows lets no one delete or rename a file that SQLite has open, so there every
 * file has the same state. */
static inline svl_file_state svl_file_state_of(const char *path)
{
    svl_file_state state = {false, 0, 0, 0, 0};
#ifdef _WIN32
    (void)path;
#else
    struct stat facts;
    if (stat(path, &facts) == 0)
        state = (svl_file_state){true, (uint64_t)facts.st_dev, (uint64_t)facts.st_ino,
                                 (int64_t)facts.st_size, (int64_t)facts.st_mtime};
#endif
    return state;
}

#endif
