/* Reads ahead and gathers writes, a buffer at a time. */
#include "store/backends/files/transfer.h"

#include <savelore/internal/tables.h>

#include "core/base/arena.h"
#include "core/base/error.h"

/* A piece of this size is still in the processor's cache when its CRC is taken. */
enum {
    TRANSFER_BUFFER_BYTES = 1 << 17
};

static svl_status transfer_allocate(uint8_t **buffer, size_t *capacity, uint64_t size,
                                    svl_arena *arena, svl_error *error)
{
    *capacity = size < TRANSFER_BUFFER_BYTES ? (size_t)size + 1 : (size_t)TRANSFER_BUFFER_BYTES;
    *buffer = (uint8_t *)svl_arena_allocate(arena, *capacity);
    return *buffer ? SVL_OK : svl_error_no_memory(error);
}

svl_status svl_input_begin(svl_file_input *input, svl_arena *arena, svl_error *error)
{
    return transfer_allocate(&input->buffer, &input->capacity, input->size, arena, error);
}

svl_status svl_output_begin(svl_file_output *output, uint64_t size, svl_arena *arena,
                            svl_error *error)
{
    return transfer_allocate(&output->buffer, &output->capacity, size, arena, error);
}

svl_file_input svl_input_of(const svl_container *container)
{
    return (svl_file_input){.system = container->system,
                            .path = container->path,
                            .file = container->file,
                            .size = container->size};
}

static svl_status transfer_fill(svl_file_input *input, uint64_t offset, uint64_t size,
                                svl_error *error)
{
    const svl_system *const system = input->system;
    const size_t count = size < input->capacity ? (size_t)size : input->capacity;
    const svl_status status =
        system->read(system->user, input->path, input->file, offset, input->buffer, count, error);
    input->offset = offset;
    input->held = status == SVL_OK ? count : 0;
    return status;
}

svl_status svl_input_read(svl_file_input *input, uint64_t offset, uint64_t size, svl_blob *piece,
                          svl_error *error)
{
    *piece = (svl_blob){"", input->buffer, 0};
    if (size == 0)
        return SVL_OK;
    if (offset < input->offset || offset - input->offset >= input->held) {
        svl_status status = transfer_fill(input, offset, input->size - offset, error);
        /* A bad sector in what was only read ahead must not cost the bytes that are wanted. */
        if (status != SVL_OK && size < input->capacity && size < input->size - offset)
            status = transfer_fill(input, offset, size, error);
        if (status != SVL_OK)
            return status;
    }
    const size_t skipped = (size_t)(offset - input->offset);
    const size_t rest = input->held - skipped;
    *piece = (svl_blob){"", input->buffer + skipped, size < rest ? (size_t)size : rest};
    return SVL_OK;
}

svl_status svl_output_flush(svl_file_output *output, svl_error *error)
{
    const svl_system *const system = output->system;
    const size_t size = output->held;
    output->held = 0;
    return size > 0 ? system->write(system->user, output->path, output->file, output->buffer, size,
                                    error)
                    : SVL_OK;
}

svl_status svl_output_write(svl_file_output *output, const void *data, size_t size,
                            svl_error *error)
{
    const svl_system *const system = output->system;
    const svl_status status =
        size >= output->capacity - output->held ? svl_output_flush(output, error) : SVL_OK;
    if (status != SVL_OK)
        return status;
    if (size >= output->capacity)
        return system->write(system->user, output->path, output->file, data, size, error);
    memcpy(output->buffer + output->held, data, size);
    output->held += size;
    return SVL_OK;
}

svl_status svl_transfer(svl_file_input *input, uint64_t offset, uint64_t size,
                        svl_file_output *output, uint32_t *crc, svl_error *error)
{
    *crc = 0;
    for (uint64_t done = 0; done < size;) {
        svl_blob piece;
        svl_status status = svl_input_read(input, offset + done, size - done, &piece, error);
        if (status == SVL_OK && output)
            status = svl_output_write(output, piece.data, piece.size, error);
        if (status != SVL_OK)
            return status;
        *crc = svl_crc32c(*crc, piece.data, piece.size);
        done += piece.size;
    }
    return SVL_OK;
}

svl_status svl_input_check(svl_file_input *input, const svl_container *container,
                           const svl_container_root *root, svl_error *error)
{
    uint32_t crc = 0;
    svl_status status = svl_container_check_size(container, root, error);
    if (status == SVL_OK)
        status = svl_transfer(input, root->offset, root->size, NULL, &crc, error);
    return status == SVL_OK ? svl_container_check_crc(container, root, crc, error) : status;
}
