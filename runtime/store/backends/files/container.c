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
    if (input->overrun)
        return 0;
    for (size_t i = 0; i < size; i++)
        number |= (uint64_t)input->at[i] << 8 * i;
    input->at += size;
    input->left -= size;
    return number;
}

static const char *container_take_text(container_input *input)
{
    const uint8_t *const text = input->at;
    const uint8_t *const end = (const uint8_t *)memchr(text, 0, input->left);
    input->overrun |= !end;
    if (!end)
        return "";
    input->at = end + 1;
    input->left -= (size_t)(input->at - text);
    return (const char *)text;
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
    container->start = offset;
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
    container->end = offset;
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
    container->crc = (uint32_t)container_take_number(&input, 4);
    if (container->crc != svl_crc32c(svl_crc32c(0, opening, SVL_CONTAINER_HEAD_AT), head, size))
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

svl_status svl_container_reopen(svl_container *container, const char *path, svl_error *error)
{
    const svl_system *const system = container->system;
    uint64_t size = 0;
    svl_id id;
    uint8_t crc[4];
    container->path = path;
    svl_status status = system->open(system->user, path, &container->file, &size, error);
    if (status != SVL_OK)
        return status;
    if (size == container->size) {
        status = system->read(system->user, path, container->file, SVL_CONTAINER_HEAD_AT, id.bytes,
                              sizeof id.bytes, error);
        if (status == SVL_OK)
            status = system->read(system->user, path, container->file,
                                  container->start - sizeof crc, crc, sizeof crc, error);
        container_input input = {crc, sizeof crc, false};
        if (status == SVL_OK && memcmp(id.bytes, container->head.id.bytes, sizeof id.bytes) == 0 &&
            container_take_number(&input, sizeof crc) == container->crc)
            return SVL_OK;
    }
    svl_container_close(container);
    return status == SVL_OK
               ? svl_error_set(error, SVL_CONFLICT, "%.400s has changed since it was read", path)
               : status;
}

size_t svl_container_find(const svl_container *container, const char *name)
{
    size_t low = 0;
    for (size_t high = container->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(container->roots[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

svl_status svl_container_check_size(const svl_container *container, const svl_container_root *root,
                                    svl_error *error)
{
    if (root->offset + root->size <= container->size)
        return SVL_OK;
    svl_error_set(error, SVL_DAMAGED, "%.360s is damaged: its end is missing, which cuts off %s",
                  container->path, root->name);
    return SVL_DAMAGED;
}

svl_status svl_container_check_crc(const svl_container *container, const svl_container_root *root,
                                   uint32_t crc, svl_error *error)
{
    if (crc == root->crc)
        return SVL_OK;
    svl_error_set(error, SVL_DAMAGED, "%.360s is damaged: the checksum of %s is wrong",
                  container->path, root->name);
    return SVL_DAMAGED;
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
    return svl_container_read_run(container, root, 1, blob, arena, error);
}

svl_status svl_container_read_run(const svl_container *container, const svl_container_root *roots,
                                  size_t count, svl_blob *blobs, svl_arena *arena, svl_error *error)
{
    const svl_container_root *const last = &roots[count - 1];
    const uint8_t *data = NULL;
    svl_status status = svl_container_check_size(container, last, error);
    if (status == SVL_OK)
        status = container_fetch(container, roots->offset,
                                 last->offset + last->size - roots->offset, &data, arena, error);
    for (size_t i = 0; i < count && status == SVL_OK; i++) {
        const size_t size = (size_t)roots[i].size;
        status = svl_container_check_crc(container, &roots[i], svl_crc32c(0, data, size), error);
        if (status == SVL_OK)
            blobs[i] = (svl_blob){roots[i].name, data, size};
        data += size;
    }
    return status;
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

svl_status svl_container_spell(const svl_address *address, const svl_head *head,
                               const svl_container_root *roots, size_t count, svl_blob *frame,
                               svl_arena *arena, svl_error *error)
{
    const char *const texts[] = {head->group, address->space, address->owner, address->copy};
    size_t size = sizeof head->id.bytes + 8 + 4;
    for (size_t i = 0; i < 4; i++)
        size += strlen(texts[i]) + 1;
    for (size_t i = 0; i < count; i++)
        size += strlen(roots[i].name) + CONTAINER_ROOT_BYTES;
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
    at = container_put_bytes(at, head->id.bytes, sizeof head->id.bytes);
    at = container_put_number(at, (uint64_t)head->saved_at, 8);
    for (size_t i = 0; i < 4; i++)
        at = container_put_bytes(at, texts[i], strlen(texts[i]) + 1);
    at = container_put_number(at, count, 4);
    for (size_t i = 0; i < count; i++) {
        at = container_put_bytes(at, roots[i].name, strlen(roots[i].name) + 1);
        at = container_put_number(at, roots[i].size, 8);
        at = container_put_number(at, roots[i].crc, 4);
    }
    container_put_number(at, svl_crc32c(0, start, SVL_CONTAINER_HEAD_AT + size), 4);
    *frame = (svl_blob){"", start, SVL_CONTAINER_FRAME_BYTES + size};
    return SVL_OK;
}
