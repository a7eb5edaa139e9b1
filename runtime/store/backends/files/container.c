/* Reads and writes the file that holds one save. */
#include "store/backends/files/container.h"

#include <savelore/internal/tables.h>

#include "core/base/arena.h"
#include "core/base/error.h"

enum {
    CONTAINER_FORMAT = 1,
    CONTAINER_MAX_HEAD_BYTES = 1 << 24,
    /* In the head, each root's name is followed by its NUL, its size and its CRC. */
    CONTAINER_ROOT_BYTES = 1 + 8 + 4
};

/* The bytes that are still to be parsed. Past the end, they read as zeros and empty text. */
typedef struct container_input {
    const uint8_t *at;
    size_t left;
    bool overrun;
} container_input;

static uint64_t container_take_number(container_input *input, size_t size)
{
    uint64_t number = 0;
    input->overrun |= input->left < size;
    for (size_t i = 0; i < size && !input->overrun; i++, input->left--)
        number |= (uint64_t)*input->at++ << 8 * i;
    return number;
}

static const char *container_take_text(container_input *input)
{
    const char *const text = (const char *)input->at;
    while (container_take_number(input, 1) != 0)
        continue;
    return input->overrun ? "" : text;
}

static svl_status container_damaged(const svl_container *container, const char *cause,
                                    svl_error *error)
{
    svl_error_set(error, SVL_DAMAGED, "%.400s is damaged: %s", container->path, cause);
    return SVL_DAMAGED;
}

static svl_status container_fetch(const svl_container *container, uint64_t offset, uint64_t size,
                                  const uint8_t **data, svl_arena *arena, svl_error *error)
{
    if (offset > container->size || size > container->size - offset)
        return container_damaged(container, container->size ? "its end is missing" : "it is empty",
                                 error);
    uint8_t *const bytes =
        size < SIZE_MAX / 2 ? (uint8_t *)svl_arena_allocate(arena, (size_t)size + 1) : NULL;
    if (!bytes)
        return svl_error_no_memory(error);
    *data = bytes;
    const svl_system *const system = container->system;
    return system->read(system->user, container->path, container->file, offset, bytes, (size_t)size,
                        error);
}

/* `offset` is where the first root's bytes start. */
static svl_status container_parse(svl_container *container, container_input head, uint64_t offset,
                                  svl_arena *arena, svl_error *error)
{
    for (size_t i = 0; i < sizeof container->head.id.bytes; i++)
        container->head.id.bytes[i] = (uint8_t)container_take_number(&head, 1);
    container->head.saved_at = (int64_t)container_take_number(&head, 8);
    container->head.group = container_take_text(&head);
    container->address.space = container_take_text(&head);
    container->address.owner = container_take_text(&head);
    container->address.copy = container_take_text(&head);
    container->count = (size_t)container_take_number(&head, 4);
    if (container->count > head.left / CONTAINER_ROOT_BYTES)
        return container_damaged(container, "its head counts more roots than it lists", error);
    svl_container_root *const roots =
        (svl_container_root *)svl_arena_allocate(arena, (container->count + 1) * sizeof *roots);
    if (!roots)
        return svl_error_no_memory(error);
    container->roots = roots;
    bool sound = true;
    for (size_t i = 0; i < container->count && sound; i++) {
        roots[i].name = container_take_text(&head);
        roots[i].offset = offset;
        roots[i].size = container_take_number(&head, 8);
        roots[i].crc = (uint32_t)container_take_number(&head, 4);
        offset += roots[i].size;
        sound =
            offset >= roots[i].offset && strcmp(i > 0 ? roots[i - 1].name : "", roots[i].name) < 0;
    }
    return sound && !head.overrun && head.left == 0
               ? SVL_OK
               : container_damaged(container, "its head contradicts itself", error);
}

static svl_status container_read_head(svl_container *container, svl_arena *arena, svl_error *error)
{
    const uint8_t *opening = NULL;
    svl_status status =
        container_fetch(container, 0, SVL_CONTAINER_HEAD_AT, &opening, arena, error);
    if (status != SVL_OK)
        return status;
    container_input input = {opening + SVL_CONTAINER_MAGIC_BYTES,
                             SVL_CONTAINER_HEAD_AT - SVL_CONTAINER_MAGIC_BYTES, false};
    const unsigned format = (unsigned)container_take_number(&input, 2);
    const unsigned flags = (unsigned)container_take_number(&input, 2);
    const size_t size = (size_t)container_take_number(&input, 4);
    if (memcmp(opening, SVL_CONTAINER_MAGIC, SVL_CONTAINER_MAGIC_BYTES) != 0 ||
        size > CONTAINER_MAX_HEAD_BYTES)
        return container_damaged(container, "it does not start as a store's file does", error);

    const uint8_t *head = NULL;
    status = container_fetch(container, SVL_CONTAINER_HEAD_AT, size + 4, &head, arena, error);
    if (status != SVL_OK)
        return status;
    input = (container_input){head + size, 4, false};
    if (container_take_number(&input, 4) !=
        svl_crc32c(svl_crc32c(0, opening, SVL_CONTAINER_HEAD_AT), head, size))
        return container_damaged(container, "its head's checksum is wrong", error);
    if (format != CONTAINER_FORMAT || flags != 0)
        return svl_error_set(error, SVL_NEWER,
                             "%.400s was written by a newer version (format %u, flags %u)",
                             container->path, format, flags);
    input = (container_input){head, size, false};
    return container_parse(container, input, SVL_CONTAINER_FRAME_BYTES + size, arena, error);
}

svl_status svl_container_open(svl_container *container, const svl_system *system, const char *path,
                              svl_arena *arena, svl_error *error)
{
    *container = (svl_container){.system = system, .path = path};
    svl_status status = system->open(system->user, path, &container->file, &container->size, error);
    if (status != SVL_OK)
        return status;
    status = container_read_head(container, arena, error);
    if (status != SVL_OK)
        svl_container_close(container);
    return status;
}

void svl_container_close(const svl_container *container)
{
    container->system->close(container->system->user, container->path, container->file, NULL);
}

svl_status svl_container_salvage(const svl_container *container, const svl_container_root *root,
                                 svl_blob *blob, svl_arena *arena, svl_error *error)
{
    const uint64_t start = root->offset < container->size ? root->offset : container->size;
    const uint64_t rest = container->size - start;
    const uint64_t size = root->size < rest ? root->size : rest;
    const uint8_t *data = NULL;
    const svl_status status = container_fetch(container, start, size, &data, arena, error);
    *blob = (svl_blob){root->name, data, (size_t)size};
    return status;
}

svl_status svl_container_read(const svl_container *container, const svl_container_root *root,
                              svl_blob *blob, svl_arena *arena, svl_error *error)
{
    const uint8_t *data = NULL;
    const svl_status status =
        container_fetch(container, root->offset, root->size, &data, arena, error);
    if (status != SVL_OK)
        return status;
    if (svl_crc32c(0, data, (size_t)root->size) != root->crc)
        return svl_error_set(error, SVL_DAMAGED, "%.360s is damaged: the checksum of %s is wrong",
                             container->path, root->name);
    *blob = (svl_blob){root->name, data, (size_t)root->size};
    return SVL_OK;
}

static uint8_t *container_put_number(uint8_t *at, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *at++ = (uint8_t)(number >> 8 * i);
    return at;
}

static uint8_t *container_put_bytes(uint8_t *at, const void *data, size_t size)
{
    memcpy(at, data, size);
    return at + size;
}

svl_status svl_container_spell(const svl_address *address, const svl_saved *saved, svl_blob *frame,
                               svl_arena *arena, svl_error *error)
{
    const char *const texts[] = {saved->head.group, address->space, address->owner, address->copy};
    size_t size = sizeof saved->head.id.bytes + 8 + 4;
    for (size_t i = 0; i < 4; i++)
        size += strlen(texts[i]) + 1;
    for (size_t i = 0; i < saved->count; i++)
        size += strlen(saved->blobs[i].root) + CONTAINER_ROOT_BYTES;
    if (size > CONTAINER_MAX_HEAD_BYTES)
        return svl_error_set(error, SVL_TOO_LARGE, "the names in one save take more than %d bytes",
                             CONTAINER_MAX_HEAD_BYTES);
    uint8_t *const start = (uint8_t *)svl_arena_allocate(arena, SVL_CONTAINER_FRAME_BYTES + size);
    if (!start)
        return svl_error_no_memory(error);

    uint8_t *at = container_put_bytes(start, SVL_CONTAINER_MAGIC, SVL_CONTAINER_MAGIC_BYTES);
    at = container_put_number(at, CONTAINER_FORMAT, 2);
    at = container_put_number(at, 0, 2);
    at = container_put_number(at, size, 4);
    at = container_put_bytes(at, saved->head.id.bytes, sizeof saved->head.id.bytes);
    at = container_put_number(at, (uint64_t)saved->head.saved_at, 8);
    for (size_t i = 0; i < 4; i++)
        at = container_put_bytes(at, texts[i], strlen(texts[i]) + 1);
    at = container_put_number(at, saved->count, 4);
    for (size_t i = 0; i < saved->count; i++) {
        const svl_blob *const blob = &saved->blobs[i];
        at = container_put_bytes(at, blob->root, strlen(blob->root) + 1);
        at = container_put_number(at, blob->size, 8);
        at = container_put_number(at, svl_crc32c(0, blob->data, blob->size), 4);
    }
    container_put_number(at, svl_crc32c(0, start, SVL_CONTAINER_HEAD_AT + size), 4);
    *frame = (svl_blob){"", start, SVL_CONTAINER_FRAME_BYTES + size};
    return SVL_OK;
}
