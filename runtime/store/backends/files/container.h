/* One save as one file: a checksummed head that lists the roots, and then their bytes.
 * docs/backends.md gives the format. */
#ifndef SVL_STORE_BACKENDS_FILES_CONTAINER_H
#define SVL_STORE_BACKENDS_FILES_CONTAINER_H

#include "os/file_system.h"

typedef struct svl_container_entry {
    const char *root;
    uint64_t offset;
    uint64_t size;
    uint32_t crc;
} svl_container_entry;

typedef struct svl_container {
    const svl_system *system;
    const char *path;
    svl_file file;
    uint64_t size;
    svl_address address; /* where it was written, which a person may have renamed it from */
    svl_head head;
    const svl_container_entry *entries; /* in the order of strcmp */
    size_t count;
} svl_container;

/* Opens the file and reads its head, and no root, into `arena`. After a failure it is closed. */
svl_status svl_container_open(svl_container *container, const svl_system *system, const char *path,
                              svl_arena *arena, svl_error *error);
void svl_container_close(const svl_container *container);

svl_status svl_container_read(const svl_container *container, const svl_container_entry *entry,
                              svl_blob *blob, svl_arena *arena, svl_error *error);

/* The same, but gives whatever is left of the root, with no check. */
svl_status svl_container_salvage(const svl_container *container, const svl_container_entry *entry,
                                 svl_blob *blob, svl_arena *arena, svl_error *error);

/* The bytes that come before the roots' in a new file. The blobs are in the order of strcmp, and
 * all have data. */
svl_status svl_container_spell(const svl_address *address, const svl_saved *saved, svl_blob *frame,
                               svl_arena *arena, svl_error *error);

/* Whether the file can be read, and starts as a store's file does. */
bool svl_container_is_at(const svl_system *system, const char *path);

#endif
