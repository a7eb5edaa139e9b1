/* One save as one file: a checksummed head that lists the roots, and then their bytes.
 * docs/backends.md gives the format. */
#ifndef SVL_STORE_BACKENDS_FILES_CONTAINER_H
#define SVL_STORE_BACKENDS_FILES_CONTAINER_H

#include "os/file_system.h"

#define SVL_CONTAINER_MAGIC "\x89SVF"

/* The head is framed by the magic, the format, the flags and its size, and then a CRC of all that.
 * Every later format keeps this frame, so that a newer file is told from a damaged one. */
enum {
    SVL_CONTAINER_MAGIC_BYTES = 4,
    SVL_CONTAINER_HEAD_SIZE_AT = 8,
    SVL_CONTAINER_HEAD_AT = 12,
    SVL_CONTAINER_FRAME_BYTES = SVL_CONTAINER_HEAD_AT + 4
};

typedef struct svl_container_root {
    const char *name;
    uint64_t offset;
    uint64_t size;
    uint32_t crc;
} svl_container_root;

typedef struct svl_container {
    const svl_system *system;
    const char *path;
    svl_file file;
    uint64_t size;
    svl_address address; /* where it was written, which a person may have renamed it from */
    svl_head head;
    const svl_container_root *roots; /* in the order of strcmp */
    size_t count;
    uint64_t start; /* where the roots' bytes start */
    uint64_t end;   /* where they end, which is past `size` if the file was cut short */
    uint32_t crc;   /* of the head */
} svl_container;

/* Opens the file and reads only its head, into `arena`. After a failure the file is closed. */
svl_status svl_container_open(svl_container *container, const svl_system *system, const char *path,
                              svl_arena *arena, svl_error *error);
void svl_container_close(const svl_container *container);

/* Opens `path` for a container that is closed, without reading the head again. It is SVL_CONFLICT
 * unless the file has the same size, commit id and checksum of its head. */
svl_status svl_container_reopen(svl_container *container, const char *path, svl_error *error);

/* Returns the index of the first root whose name is not before `name`, or else the count. */
size_t svl_container_find(const svl_container *container, const char *name);

/* These give SVL_DAMAGED if the file ends before the root does, and if `crc` is not the root's. */
svl_status svl_container_check_size(const svl_container *container, const svl_container_root *root,
                                    svl_error *error);
svl_status svl_container_check_crc(const svl_container *container, const svl_container_root *root,
                                   uint32_t crc, svl_error *error);

/* Reads and checks a root. The blob borrows its name from the container. */
svl_status svl_container_read(const svl_container *container, const svl_container_root *root,
                              svl_blob *blob, svl_arena *arena, svl_error *error);

/* Does the same for one or more neighbours, with one call on the system. */
svl_status svl_container_read_run(const svl_container *container, const svl_container_root *roots,
                                  size_t count, svl_blob *blobs, svl_arena *arena,
                                  svl_error *error);

/* Reads whatever is left of a root in a damaged file, and ignores its checksum. */
svl_status svl_container_salvage(const svl_container *container, const svl_container_root *root,
                                 svl_blob *blob, svl_arena *arena, svl_error *error);

/* Makes the framed head that a new file starts with. The roots must be in the order of strcmp, and
 * their offsets are ignored. */
svl_status svl_container_spell(const svl_address *address, const svl_head *head,
                               const svl_container_root *roots, size_t count, svl_blob *frame,
                               svl_arena *arena, svl_error *error);

#endif
