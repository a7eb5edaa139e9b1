/* Reads a store's file with the store's own code, after mending one changed byte in its head or in
 * a root that is JSON. A binary root has a checksum of its own, which damage.c goes by. */
#include "saves/store_file.h"

#include <savelore/internal/generated.h>

#include "saves/mend.h"
#include "store/backends/files/container.h"

/* The head is framed by the magic, the format, the flags and its size, and a CRC of all that. */
enum {
    MAGIC_BYTES = 4,
    HEAD_SIZE_AT = 8,
    HEAD_AT = 12,
    HEAD_FRAME_BYTES = HEAD_AT + 4,
};

struct store_file {
    struct text contents;
    svl_system system;
    svl_container container;
    svl_error error;     /* of the head as it was stored */
    const char *mending; /* where the head was mended, or NULL */
};

/* A store's file, read from memory, since it may have come through a pipe. */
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

/* The size of the head in its frame, or 0 if the bytes have no room for that. */
static size_t framed_head_size(const uint8_t *data, size_t size)
{
    if (size < HEAD_FRAME_BYTES || svl_get_u32(data + HEAD_SIZE_AT) > size - HEAD_FRAME_BYTES)
        return 0;
    return HEAD_FRAME_BYTES + (size_t)svl_get_u32(data + HEAD_SIZE_AT);
}

static bool has_sound_head(const uint8_t *data, size_t size)
{
    const size_t framed = framed_head_size(data, size);
    return framed > 0 && svl_crc32c(0, data, framed) == CRC_WITH_OWN_CHECKSUM;
}

bool store_file_recognize(const struct text *contents)
{
    const uint8_t *const data = (const uint8_t *)contents->data;
    const size_t size = contents->size;
    if (size < MAGIC_BYTES)
        return false;
    const size_t framed = framed_head_size(data, size);
    const uint32_t magic_crc = svl_crc32c(0, STORE_FILE_MAGIC, MAGIC_BYTES);
    if (framed > 0 &&
        svl_crc32c(magic_crc, data + MAGIC_BYTES, framed - MAGIC_BYTES) == CRC_WITH_OWN_CHECKSUM)
        return true;
    /* A record's magic is only one byte away, and its checksum tells whether it was that. */
    return memcmp(data, STORE_FILE_MAGIC, MAGIC_BYTES) == 0 &&
           svl_record_verify(data, size, NULL) != SVL_DAMAGED;
}

/* A wrong size hides where the checksum is, so each change of one of its bytes is tried. */
static bool mend_head_size(uint8_t *data, size_t size, size_t *changed)
{
    for (*changed = HEAD_SIZE_AT; *changed < HEAD_AT; ++*changed) {
        /* The last step brings the byte back to what it was. */
        for (int step = 0; step <= UINT8_MAX; step++) {
            data[*changed]++;
            if (has_sound_head(data, size))
                return true;
        }
    }
    return false;
}

static bool head_makes_sense(const uint8_t *data, size_t size, const void *context)
{
    (void)context;
    return has_sound_head(data, size);
}

/* Opens a mended copy of the file. */
static bool mend_head(struct store_file *file)
{
    struct pool *const pool = file->contents.pool;
    const size_t size = file->contents.size;
    if (file->error.status != SVL_DAMAGED || size < HEAD_FRAME_BYTES)
        return false;
    file->contents.data = pool_copy(pool, file->contents.data, size);
    uint8_t *const data = (uint8_t *)file->contents.data;
    const struct mending head = {data, framed_head_size(data, size), CRC_WITH_OWN_CHECKSUM,
                                 head_makes_sense, NULL};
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

/* What a root is opened with. */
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
static void open_text_root(const struct store_file *file, const svl_container_entry *entry,
                           const struct catalog *catalog, struct save *save)
{
    struct pool *const pool = file->contents.pool;
    const struct root_context context = {catalog, entry->root};
    const struct mending root = {save->record, save->size, entry->crc, root_makes_sense, &context};
    size_t changed;
    const uint8_t *const mended =
        save->size == entry->size ? mend_one_byte(pool, root, &changed) : NULL;
    if (mended) {
        save->record = mended;
        save->mending = pool_format(pool, "the checksum points to byte %zu of the JSON", changed);
    }
    save_open(pool, catalog, save);
}

static void add_root(const struct store_file *file, const svl_container_entry *entry,
                     const char *label, const struct catalog *catalog, struct saves *saves)
{
    const struct text *const contents = &file->contents;
    struct pool *const pool = contents->pool;
    const size_t start = entry->offset < contents->size ? (size_t)entry->offset : contents->size;
    const size_t rest = contents->size - start;
    struct save save = {.label = pool_format(pool, "%s (%s)", label, entry->root),
                        .root = entry->root,
                        .record = (const uint8_t *)contents->data + start,
                        .size = entry->size < rest ? (size_t)entry->size : rest};
    svl_blob blob;
    if (svl_record_verify(save.record, save.size, NULL) == SVL_NOT_A_RECORD)
        open_text_root(file, entry, catalog, &save);
    else
        save_open(pool, catalog, &save);
    /* A record's own checks say more than the file's, which only JSON needs. */
    if (save.error.status == SVL_OK &&
        svl_container_read(&file->container, entry, &blob, &pool->arena, &save.error) == SVL_OK &&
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
    for (size_t i = 0; i < container->count; i++) {
        text_format(&names, " %s", container->entries[i].root);
        if (!root || strcmp(root, container->entries[i].root) == 0)
            add_root(&file, &container->entries[i], label, catalog, saves);
    }
    if (root && saves->count == 0)
        report_error(report, (struct location){0}, "%s has no root `%s`", label, root)->help =
            pool_format(pool, "it holds%s", container->count > 0 ? names.data : " none");
    return !root || saves->count > 0;
}
