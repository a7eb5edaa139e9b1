/* Reads and writes the file that holds one save. */
#include "store/backends/files/container.h"

#include <savelore/internal/tables.h>
#include <string.h>

#include "os/paths.h"

enum {
    CONTAINER_FORMAT = 1,
    /* The magic, format, flags and head's size, then the head, then a CRC of all that. Every later
     * format keeps this frame, so that a newer file is told from a damaged one. */
    CONTAINER_OPENING_BYTES = 12,
    CONTAINER_FRAME_BYTES = CONTAINER_OPENING_BYTES + 4,
    CONTAINER_MAX_HEAD_BYTES = 1 << 24,
    /* After a root's name: its NUL, size and CRC. */
    CONTAINER_ENTRY_BYTES = 1 + 8 + 4
};

static const uint8_t container_magic[] = {0x89, 'S', 'V', 'F'};

/* Once it has run past the end, it gives zeros and empty text. */
typedef struct container_cursor {
    const uint8_t *at;
    size_t left;
    bool overrun;
} container_cursor;

static uint64_t container_take_number(container_cursor *cursor, size_t size)
{
    uint64_t number = 0;
    cursor->overrun |= cursor->left < size;
    for (size_t i = 0; i < size && !cursor->overrun; i++, cursor->left--)
        number |= (uint64_t)*cursor->at++ << 8 * i;
    return number;
}

static const char *container_take_text(container_cursor *cursor)
{
    const char *const text = (const char *)cursor->at;
    while (container_take_number(cursor, 1) != 0)
        continue;
    return cursor->overrun ? "" : text;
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
static svl_status container_parse(svl_container *container, container_cursor head, uint64_t offset,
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
    if (container->count > head.left / CONTAINER_ENTRY_BYTES)
        return container_damaged(container, "its head counts more roots than it lists", error);
    svl_container_entry *const entries =
        (svl_container_entry *)svl_arena_allocate(arena, (container->count + 1) * sizeof *entries);
    if (!entries)
        return svl_error_no_memory(error);
    container->entries = entries;
    bool sound = true;
    for (size_t i = 0; i < container->count && sound; i++) {
        entries[i].root = container_take_text(&head);
        entries[i].offset = offset;
        entries[i].size = container_take_number(&head, 8);
        entries[i].crc = (uint32_t)container_take_number(&head, 4);
        offset += entries[i].size;
        sound = offset >= entries[i].offset &&
                strcmp(i > 0 ? entries[i - 1].root : "", entries[i].root) < 0;
    }
    return sound && !head.overrun && head.left == 0
               ? SVL_OK
               : container_damaged(container, "its head contradicts itself", error);
}

static svl_status container_read_head(svl_container *container, svl_arena *arena, svl_error *error)
{
    const uint8_t *opening = NULL;
    svl_status status =
        container_fetch(container, 0, CONTAINER_OPENING_BYTES, &opening, arena, error);
    if (status != SVL_OK)
        return status;
    container_cursor cursor = {opening + 4, CONTAINER_OPENING_BYTES - 4, false};
    const unsigned format = (unsigned)container_take_number(&cursor, 2);
    const unsigned flags = (unsigned)container_take_number(&cursor, 2);
    const size_t size = (size_t)container_take_number(&cursor, 4);
    if (memcmp(opening, container_magic, 4) != 0 || size > CONTAINER_MAX_HEAD_BYTES)
        return container_damaged(container, "it does not start as a store's file does", error);

    const uint8_t *head = NULL;
    status = container_fetch(container, CONTAINER_OPENING_BYTES, size + 4, &head, arena, error);
    if (status != SVL_OK)
        return status;
    cursor = (container_cursor){head + size, 4, false};
    if (container_take_number(&cursor, 4) !=
        svl_crc32c(svl_crc32c(0, opening, CONTAINER_OPENING_BYTES), head, size))
        return container_damaged(container, "its head's checksum is wrong", error);
    if (format != CONTAINER_FORMAT || flags != 0)
        return svl_error_set(error, SVL_NEWER,
                             "%.400s was written by a newer version (format %u, flags %u)",
                             container->path, format, flags);
    cursor = (container_cursor){head, size, false};
    return container_parse(container, cursor, CONTAINER_FRAME_BYTES + size, arena, error);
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

svl_status svl_container_salvage(const svl_container *container, const svl_container_entry *entry,
                                 svl_blob *blob, svl_arena *arena, svl_error *error)
{
    const uint64_t start = entry->offset < container->size ? entry->offset : container->size;
    const uint64_t rest = container->size - start;
    const uint64_t size = entry->size < rest ? entry->size : rest;
    const uint8_t *data = NULL;
    const svl_status status = container_fetch(container, start, size, &data, arena, error);
    *blob = (svl_blob){entry->root, data, (size_t)size};
    return status;
}

svl_status svl_container_read(const svl_container *container, const svl_container_entry *entry,
                              svl_blob *blob, svl_arena *arena, svl_error *error)
{
    const uint8_t *data = NULL;
    const svl_status status =
        container_fetch(container, entry->offset, entry->size, &data, arena, error);
    if (status != SVL_OK)
        return status;
    if (svl_crc32c(0, data, (size_t)entry->size) != entry->crc)
        return svl_error_set(error, SVL_DAMAGED, "%.360s is damaged: the checksum of %s is wrong",
                             container->path, entry->root);
    *blob = (svl_blob){entry->root, data, (size_t)entry->size};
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
        size += strlen(saved->blobs[i].root) + CONTAINER_ENTRY_BYTES;
    if (size > CONTAINER_MAX_HEAD_BYTES)
        return svl_error_set(error, SVL_TOO_LARGE, "the names in one save take more than %d bytes",
                             CONTAINER_MAX_HEAD_BYTES);
    uint8_t *const start = (uint8_t *)svl_arena_allocate(arena, CONTAINER_FRAME_BYTES + size);
    if (!start)
        return svl_error_no_memory(error);

    uint8_t *at = container_put_bytes(start, container_magic, 4);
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
    container_put_number(at, svl_crc32c(0, start, CONTAINER_OPENING_BYTES + size), 4);
    *frame = (svl_blob){"", start, CONTAINER_FRAME_BYTES + size};
    return SVL_OK;
}

bool svl_container_is_at(const svl_system *system, const char *path)
{
    uint8_t start[sizeof container_magic];
    svl_file file = 0;
    uint64_t size = 0;
    if (system->open(system->user, path, &file, &size, NULL) != SVL_OK)
        return false;
    const bool is_read = size >= sizeof start && system->read(system->user, path, file, 0, start,
                                                              sizeof start, NULL) == SVL_OK;
    system->close(system->user, path, file, NULL);
    return is_read && memcmp(start, container_magic, sizeof start) == 0;
}
