/* Reads a store's file with the store's own code, after mending one changed byte in its head or in
 * a root that is JSON. A binary root has a checksum of its own, which damage.c uses. */
#include "saves/store_file.h"

#include <savelore/internal/generated.h>

#include "saves/compressed.h"
#include "saves/mend.h"
#include "store/backends/files/container.h"
#include "store/base/marker.h"
#include "store/base/saved.h"

struct store_file {
    struct text contents;
    svl_system system;
    svl_container container;
    svl_error error;     /* what was wrong with the head before any mending */
    const char *mending; /* where the head was mended, or NULL */
};

/* These three make an svl_system that reads from memory, since the file may have been a pipe. */
static svl_status open_text(void *user, const char *path, svl_file *file, uint64_t *size,
                            svl_error *error)
{
    (void)path, (void)error;
    *file = 0;
    *size = ((const struct text *)user)->size;
    return SVL_OK;
}

static svl_status read_text(void *user, const char *path, svl_file file, uint64_t offset,
                            void *data, size_t size, svl_error *error)
{
    (void)path, (void)file, (void)error;
    memcpy(data, ((const struct text *)user)->data + offset, size);
    return SVL_OK;
}

static svl_status close_text(void *user, const char *path, svl_file file, svl_error *error)
{
    (void)user, (void)path, (void)file, (void)error;
    return SVL_OK;
}

static svl_status open_container(struct store_file *file, svl_error *error)
{
    file->system = (svl_system){
        .user = &file->contents, .open = open_text, .read = read_text, .close = close_text};
    return svl_container_open(&file->container, &file->system, "the file",
                              &file->contents.pool->arena, error);
}

/* Returns the size of the head with its frame, or 0 if the bytes have no room for that. */
static size_t framed_head_size(const uint8_t *data, size_t size)
{
    if (size < SVL_CONTAINER_FRAME_BYTES ||
        svl_get_u32(data + SVL_CONTAINER_HEAD_SIZE_AT) > size - SVL_CONTAINER_FRAME_BYTES)
        return 0;
    return SVL_CONTAINER_FRAME_BYTES + (size_t)svl_get_u32(data + SVL_CONTAINER_HEAD_SIZE_AT);
}

static bool has_sound_head(const uint8_t *data, size_t size, const void *context)
{
    (void)context;
    const size_t framed = framed_head_size(data, size);
    return framed > 0 && svl_crc32c(0, data, framed) == CRC_WITH_OWN_CHECKSUM;
}

bool store_file_recognize(const struct text *contents)
{
    const uint8_t *const data = (const uint8_t *)contents->data;
    const size_t size = contents->size;
    if (size < SVL_CONTAINER_MAGIC_BYTES)
        return false;
    const size_t framed = framed_head_size(data, size);
    const uint32_t magic_crc = svl_crc32c(0, SVL_CONTAINER_MAGIC, SVL_CONTAINER_MAGIC_BYTES);
    if (framed > 0 && svl_crc32c(magic_crc, data + SVL_CONTAINER_MAGIC_BYTES,
                                 framed - SVL_CONTAINER_MAGIC_BYTES) == CRC_WITH_OWN_CHECKSUM)
        return true;
    /* One changed byte can turn a record's magic into this one, but its checksum then shows it. */
    return memcmp(data, SVL_CONTAINER_MAGIC, SVL_CONTAINER_MAGIC_BYTES) == 0 &&
           compressed_verify(data, size, NULL) != SVL_DAMAGED;
}

/* A wrong size hides where the checksum is, so each change of one of its bytes is tried. */
static bool mend_head_size(uint8_t *data, size_t size, size_t *changed)
{
    for (*changed = SVL_CONTAINER_HEAD_SIZE_AT; *changed < SVL_CONTAINER_HEAD_AT; ++*changed) {
        /* The last step brings the byte back to what it was. */
        for (int step = 0; step <= UINT8_MAX; step++) {
            data[*changed]++;
            if (has_sound_head(data, size, NULL))
                return true;
        }
    }
    return false;
}

/* Opens a mended copy of the file. */
static bool mend_head(struct store_file *file)
{
    struct pool *const pool = file->contents.pool;
    const size_t size = file->contents.size;
    if (file->error.status != SVL_DAMAGED || size < SVL_CONTAINER_FRAME_BYTES)
        return false;
    file->contents.data = pool_copy(pool, file->contents.data, size);
    uint8_t *const data = (uint8_t *)file->contents.data;
    const struct mending head = {data, framed_head_size(data, size), CRC_WITH_OWN_CHECKSUM,
                                 has_sound_head, NULL};
    size_t changed;
    const uint8_t *const mended = mend_one_byte(pool, head, &changed);
    if (mended)
        data[changed] = mended[changed];
    else if (!mend_head_size(data, size, &changed))
        return false;
    file->mending =
        pool_format(pool, "the checksum points to byte %zu, in the file's head", changed);
    return open_container(file, NULL) == SVL_OK;
}

struct root_context {
    const struct catalog *catalog;
    const char *root;
};

static bool root_makes_sense(const uint8_t *data, size_t size, const void *context)
{
    const struct root_context *const given = context;
    struct pool scratch = {0};
    struct save save = {.root = given->root, .record = data, .size = size};
    save_open(&scratch, given->catalog, &save);
    pool_free(&scratch);
    return save.error.status == SVL_OK;
}

/* Opens a root that is no binary record, and so has only the file's checksum. */
static void open_text_root(const struct store_file *file, const svl_container_root *listed,
                           const struct catalog *catalog, struct save *save)
{
    struct pool *const pool = file->contents.pool;
    const struct root_context context = {catalog, listed->name};
    const struct mending root = {save->record, save->size, listed->crc, root_makes_sense, &context};
    size_t changed;
    const uint8_t *const mended =
        save->size == listed->size ? mend_one_byte(pool, root, &changed) : NULL;
    if (mended) {
        save->record = mended;
        save->mending = pool_format(pool, "the checksum points to byte %zu of the JSON", changed);
    }
    save_open(pool, catalog, save);
}

static void add_root(const struct store_file *file, const svl_container_root *listed,
                     const char *label, const struct catalog *catalog, struct saves *saves)
{
    const struct text *const contents = &file->contents;
    struct pool *const pool = contents->pool;
    const size_t start = listed->offset < contents->size ? (size_t)listed->offset : contents->size;
    const size_t rest = contents->size - start;
    struct save save = {.label = pool_format(pool, "%s (%s)", label, listed->name),
                        .root = listed->name,
                        .record = (const uint8_t *)contents->data + start,
                        .size = listed->size < rest ? (size_t)listed->size : rest};
    svl_blob blob = {listed->name, save.record, save.size};
    svl_marker marker;
    /* A marker holds no value, and matters only if it would stop the game from loading. */
    if (svl_marker_recognize(&blob) && !catalog_has_unpaged(catalog, listed->name)) {
        if (svl_marker_read(&marker, &blob, &save.error) == SVL_OK)
            return;
        save.record = NULL;
        save.size = 0;
    } else if (!compressed_recognize(save.record, save.size) &&
               svl_record_verify(save.record, save.size, NULL) == SVL_NOT_A_RECORD) {
        open_text_root(file, listed, catalog, &save);
    } else {
        save_open(pool, catalog, &save);
    }
    /* A record's own errors say more, so the file's checksum comes last. Only JSON needs it. */
    if (save.error.status == SVL_OK &&
        svl_container_read(&file->container, listed, &blob, &pool->arena, &save.error) == SVL_OK &&
        file->mending) {
        save.error = file->error;
        save.mending = file->mending;
    }
    PUSH(pool, saves->items, saves->count, save);
}

bool store_file_read(const struct text *contents, const char *label, const char *root,
                     const struct catalog *catalog, struct saves *saves, struct report *report)
{
    struct pool *const pool = report->pool;
    struct store_file file = {.contents = *contents};
    const svl_container *const container = &file.container;
    if (open_container(&file, &file.error) != SVL_OK &&
        (!mend_head(&file) || container->count == 0)) {
        const struct save whole = {.label = label, .error = file.error};
        PUSH(pool, saves->items, saves->count, whole);
        return true;
    }
    struct text names = text_new(pool);
    bool is_found = !root;
    for (size_t i = 0; i < container->count; i++) {
        const char *const name = container->roots[i].name;
        if (svl_entry_root_size(name) == 0)
            text_format(&names, " %s", name);
        if (root && strcmp(root, name) != 0 && !svl_name_is_in_root(name, root))
            continue;
        is_found = true;
        add_root(&file, &container->roots[i], label, catalog, saves);
    }
    if (!is_found)
        report_error(report, nowhere, "%s has no root `%s`", label, root)->help =
            pool_format(pool, "it holds%s", container->count > 0 ? names.data : " none");
    return is_found;
}
