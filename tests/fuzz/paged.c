/* Any roots, markers and entries as a stored save with paged roots. A key that is listed must never
 * read as missing, and saving one entry must leave all the others as they were.
 *
 * An input is a byte that chooses the backend, and then blobs: each a name with its NUL, a size in
 * 2 bytes, and that many bytes. Checksums are mended, unless the size has its top bit set. */
#include <savelore/memory.h>
#include <savelore/sqlite.h>
#include <savelore/store.h>
#include <savelore/zstd.h>
#include <string.h>

#include "atlas.h"
#include "core/base/utf8.h"
#include "fuzz.h"
#include "store/base/saved.h"
#include "support/records.h"

enum {
    MOST_BLOBS = 64,
    KEEP_CHECKSUM = 0x8000,
    NEW_KEY = 0x5EED,
};

static svl_saved read_blobs(const uint8_t *at, const uint8_t *end, svl_arena *arena)
{
    svl_blob *const blobs = svl_arena_allocate(arena, MOST_BLOBS * sizeof *blobs);
    svl_saved saved = {{{{1}}, 1, ""}, blobs, 0};
    for (const uint8_t *nul;
         saved.count < MOST_BLOBS && (nul = memchr(at, 0, (size_t)(end - at)));) {
        const size_t left = (size_t)(end - nul);
        const size_t header = left < 3 ? 0 : nul[1] | (size_t)nul[2] << 8;
        const size_t size = header & ~(size_t)KEEP_CHECKSUM;
        const char *const name = (const char *)at;
        if (left < 3 + size || !*name || nul - at > SVL_MAX_NAME_BYTES ||
            !svl_is_utf8(name, strlen(name)) || svl_saved_find(&saved, name))
            break;
        uint8_t *const bytes = memcpy(svl_arena_allocate(arena, size + 1), nul + 3, size);
        if (size >= 4 && !(header & KEEP_CHECKSUM))
            mend_checksum(bytes, size);
        blobs[saved.count++] = (svl_blob){name, bytes, size};
        at = nul + 3 + size;
    }
    return saved;
}

/* What the entries of each root add up to, in any order. One that cannot be read adds nothing, and
 * a root whose keys cannot be listed has 0. */
struct sums {
    uint64_t chunks;
    uint64_t signs;
};

static struct sums add_entries(svl_owner *owner, svl_arena *arena)
{
    int64_t *keys = NULL;
    atlas_spot *spots = NULL;
    size_t count = 0;
    struct sums sums = {0, 0};
    sums.chunks = atlas_Chunks_keys(owner, &keys, &count, arena, NULL) == SVL_OK;
    for (size_t i = 0; keys && i < count; i++) {
        const atlas_chunk *chunk = NULL;
        const svl_status status = atlas_Chunks_get(owner, keys[i], &chunk, NULL);
        REQUIRE(status != SVL_NOT_FOUND);
        if (status == SVL_OK && keys[i] != NEW_KEY)
            sums.chunks += 1 + (uint64_t)keys[i] + (uint64_t)chunk->Ore + chunk->Tiles.count;
    }
    sums.signs = atlas_Signs_keys(owner, &spots, &count, arena, NULL) == SVL_OK;
    for (size_t i = 0; spots && i < count; i++) {
        const int64_t *sign = NULL;
        const svl_status status = atlas_Signs_get(owner, &spots[i], &sign, NULL);
        REQUIRE(status != SVL_NOT_FOUND);
        if (status == SVL_OK)
            sums.signs += 1 + spots[i].Seed + (uint64_t)*sign;
    }
    return sums;
}

static void require_entries(svl_owner *owner, struct sums before, svl_arena *arena)
{
    const struct sums now = add_entries(owner, arena);
    REQUIRE(before.chunks == 0 || now.chunks == before.chunks);
    REQUIRE(before.signs == 0 || now.signs == before.signs);
}

static void play(svl_store *store, svl_arena *arena)
{
    svl_owner *owner = NULL;
    if (svl_join(store, "a", &owner, NULL) != SVL_OK)
        return;
    const struct sums before = add_entries(owner, arena);
    const atlas_chunk added = {.Ore = 7};
    REQUIRE(atlas_Chunks_set(owner, NEW_KEY, &added, NULL) == SVL_OK);
    REQUIRE(svl_leave(owner, NULL) == SVL_OK && svl_join(store, "a", &owner, NULL) == SVL_OK);

    const atlas_chunk *found = NULL;
    REQUIRE(atlas_Chunks_get(owner, NEW_KEY, &found, NULL) == SVL_OK && found->Ore == added.Ore);
    require_entries(owner, before, arena);
    if (svl_load(owner, NULL, SVL_COPY_PREVIOUS, NULL) == SVL_OK)
        require_entries(owner, before, arena);
    svl_abandon(owner);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const svl_address address = {"", "a", ""};
    if (size == 0)
        return 0;
    svl_arena arena = {0};
    svl_backend backend = {0};
    svl_store *store = NULL;
    const svl_commit commit = {NULL, NULL, true, read_blobs(data + 1, data + size, &arena)};
    const svl_store_options options = {
        .backend = &backend, .formats = {svl_zstd_format()}, .no_threads = true};
    /* Only a database reads single entries, and brings its backup up to date by the markers. */
    REQUIRE((data[0] == 'S' ? svl_sqlite_driver()->open(&backend, "sqlite:paged.db", NULL, NULL)
                            : svl_memory_open(&backend, NULL, NULL)) == SVL_OK);
    REQUIRE(backend.write(backend.self, &address, &commit, NULL) == SVL_OK);
    REQUIRE(svl_store_open(&store, &atlas_schema, &options, NULL) == SVL_OK);
    play(store, &arena);
    REQUIRE(svl_slot_delete(store, "a", NULL, NULL) == SVL_OK);
    REQUIRE(svl_store_close(store, NULL) == SVL_OK);
    backend.close(backend.self);
    svl_arena_free(&arena);
    return 0;
}
