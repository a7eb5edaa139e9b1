/* Any bytes as a file of the file backend. Its checksums are mended, so that inputs get past them.
 * Whatever can be read must be written and read again the same. */
#include <savelore/internal/tables.h>
#include <string.h>

#include "backends/disk.h"
#include "fuzz.h"

static uint64_t get_number(const uint8_t *at, size_t size)
{
    uint64_t number = 0;
    while (size-- > 0)
        number = number << 8 | at[size];
    return number;
}

static void put_checksum(uint8_t *at, const uint8_t *data, size_t size)
{
    const uint32_t crc = svl_crc32c(0, data, size);
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(crc >> 8 * i);
}

static size_t skip_text(const uint8_t *file, size_t at, size_t end)
{
    while (at < end && file[at])
        at++;
    return at + 1;
}

static void mend(uint8_t *file, size_t size)
{
    if (size < 16 || get_number(file + 8, 4) > size - 16)
        return;
    const size_t end = 12 + (size_t)get_number(file + 8, 4);
    size_t at = 12 + 16 + 8;
    for (int i = 0; i < 4; i++)
        at = skip_text(file, at, end);
    size_t offset = end + 4;
    for (at = skip_text(file, at + 4, end); at + 12 <= end; at = skip_text(file, at + 12, end)) {
        const uint64_t length = get_number(file + at, 8);
        if (length > size - offset)
            break;
        put_checksum(file + at + 8, file + offset, (size_t)length);
        offset += (size_t)length;
    }
    put_checksum(file + end, file, end);
}

static svl_status count_save(void *user, const svl_address *address, const svl_head *head)
{
    (void)address, (void)head;
    ++*(int *)user;
    return SVL_OK;
}

static void require_same(const svl_saved *a, const svl_saved *b)
{
    REQUIRE(memcmp(&a->head.id, &b->head.id, sizeof a->head.id) == 0 &&
            a->head.saved_at == b->head.saved_at && strcmp(a->head.group, b->head.group) == 0 &&
            a->count == b->count);
    for (size_t i = 0; i < a->count; i++)
        REQUIRE(strcmp(a->blobs[i].root, b->blobs[i].root) == 0 &&
                a->blobs[i].size == b->blobs[i].size &&
                memcmp(a->blobs[i].data, b->blobs[i].data, a->blobs[i].size) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const svl_address address = {"", "a", ""};
    static struct disk disk;
    /* Writing it again may add the owner's name. */
    if (size == 0 || size >= DISK_FILE_BYTES)
        return 0;
    memset(&disk, 0, sizeof disk);
    disk_put(&disk, "/saves/a.save", data, size);
    mend(disk.files[1].data, size);

    const svl_system system = disk_system(&disk);
    svl_backend backend;
    svl_arena arena = {0};
    svl_saved first;
    svl_saved second;
    int saves = 0;
    REQUIRE(system.make_folder(&disk, "/saves", NULL) == SVL_OK &&
            svl_files_open_on(&backend, &system, "/saves", NULL, NULL) == SVL_OK);
    REQUIRE(backend.list(backend.self, NULL, NULL, count_save, &saves, NULL) == SVL_OK &&
            saves == 1);
    const svl_status status = backend.read(backend.self, &address, NULL, &first, &arena, NULL);
    REQUIRE(status == SVL_OK || status == SVL_DAMAGED || status == SVL_NEWER);
    if (status == SVL_OK) {
        const svl_commit commit = {&first.head.id, NULL, false, {first.head, NULL, 0}};
        REQUIRE(backend.write(backend.self, &address, &commit, NULL) == SVL_OK &&
                backend.read(backend.self, &address, NULL, &second, &arena, NULL) == SVL_OK);
        require_same(&first, &second);
    }
    svl_arena_free(&arena);
    backend.close(backend.self);
    return 0;
}
