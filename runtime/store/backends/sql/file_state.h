/* Tells whether the file at a path is still the one that was there before. */
#ifndef SVL_STORE_BACKENDS_SQL_FILE_STATE_H
#define SVL_STORE_BACKENDS_SQL_FILE_STATE_H

#include <stdbool.h>
#include <stdint.h>

#ifndef _WIN32
#include <sys/stat.h>
#endif

/* All zeros for a file that is missing. */
typedef struct file_state {
    bool exists;
    uint64_t device;
    uint64_t inode;
    int64_t size;
    int64_t written_at; /* in seconds */
} file_state;

/* Follows links. Windows lets no one delete or rename a file that SQLite has open, so there every
 * file has the same state. */
static inline file_state file_state_of(const char *path)
{
    file_state state = {false, 0, 0, 0, 0};
#ifdef _WIN32
    (void)path;
#else
    struct stat facts;
    if (stat(path, &facts) == 0)
        state = (file_state){true, (uint64_t)facts.st_dev, (uint64_t)facts.st_ino,
                             (int64_t)facts.st_size, (int64_t)facts.st_mtime};
#endif
    return state;
}

/* The file must have been open since `before`, or another could have been given its inode. */
static inline bool file_is_still_at(const file_state *before, const char *path)
{
    const file_state now = file_state_of(path);
    return now.exists == before->exists && now.device == before->device &&
           now.inode == before->inode;
}

static inline bool file_was_written(const file_state *before, const char *path)
{
    const file_state now = file_state_of(path);
    return now.size != before->size || now.written_at != before->written_at;
}

#endif
