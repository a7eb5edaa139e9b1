/* Moves bytes from one open file to another through buffers of a bounded size, so that a large root
 * takes little memory and many small ones take few calls on the system. */
#ifndef SVL_STORE_BACKENDS_FILES_TRANSFER_H
#define SVL_STORE_BACKENDS_FILES_TRANSFER_H

#include "store/backends/files/container.h"

/* A file that is being read. Its buffer holds `held` bytes from `offset` on. */
typedef struct svl_file_input {
    const svl_system *system;
    const char *path;
    svl_file file;
    uint64_t size;
    uint8_t *buffer;
    size_t capacity;
    uint64_t offset;
    size_t held;
} svl_file_input;

/* A file that is being written. Its buffer holds `held` bytes that the system has yet to get. */
typedef struct svl_file_output {
    const svl_system *system;
    const char *path;
    svl_file file;
    uint8_t *buffer;
    size_t capacity;
    size_t held;
} svl_file_output;

/* These give a buffer to an input or an output whose file is set, and fail only for lack of memory.
 * `size` is how much will be written. */
svl_status svl_input_begin(svl_file_input *input, svl_arena *arena, svl_error *error);
svl_status svl_output_begin(svl_file_output *output, uint64_t size, svl_arena *arena,
                            svl_error *error);

/* Returns the input for an open container, which has yet to begin. */
svl_file_input svl_input_of(const svl_container *container);

/* Gives the first part of `size` bytes at `offset`, which the file must have. The piece is not
 * empty unless `size` is 0, and lasts until the next call. */
svl_status svl_input_read(svl_file_input *input, uint64_t offset, uint64_t size, svl_blob *piece,
                          svl_error *error);

svl_status svl_output_write(svl_file_output *output, const void *data, size_t size,
                            svl_error *error);
svl_status svl_output_flush(svl_file_output *output, svl_error *error);

/* Reads `size` bytes at `offset`, gives their CRC, and writes them unless `output` is NULL. */
svl_status svl_transfer(svl_file_input *input, uint64_t offset, uint64_t size,
                        svl_file_output *output, uint32_t *crc, svl_error *error);

/* Checks one of the container's roots without keeping its bytes. */
svl_status svl_input_check(svl_file_input *input, const svl_container *container,
                           const svl_container_root *root, svl_error *error);

#endif
