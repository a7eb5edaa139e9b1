/* The frozen stores with paged roots open whole, and today's build writes entries as they have
 * them.
 */
#include <math.h>
#include <savelore/postgres.h>
#include <savelore/sqlite.h>
#include <savelore/store.h>
#include <savelore/zstd.h>

#include "atlas.h"
#include "frozen_store.h"
#include "support/status.h"
#include "support/suite.h"

#define SAMPLE "paged-stores"

/* Each kind of key, and each way in which a key's name escapes it. A sign holds its index here. */
static const atlas_spot spots[] = {
    {.Name = {"", 0}},
    {{"a,b]%\n'--", 9}, atlas_layer_Sky, -128, UINT64_MAX, -0.0, true},
    {{"城\0\xFF", 5}, 0x80000005U, 127, 1, 1.5, false},
    {.Name = {"%41", 3}, .Height = NAN},
};
static const atlas_tuple2_of_int_int zone = {-3, 4};
static const int64_t chunk_keys[] = {INT64_MIN, 0, 1, 2, INT64_MAX};

enum {
    SPOT_COUNT = sizeof spots / sizeof *spots,
    CHUNK_COUNT = sizeof chunk_keys / sizeof *chunk_keys,
    TILE_COUNT = 500
};

/* The ore of each chunk in the hero's first four saves, or 0 where a save lacks the chunk. */
enum save {
    CHECKPOINT,
    BACKUP,
    CURRENT,
    NEXT
};
static const int64_t ores[][CHUNK_COUNT] = {
    {10, 20, 30, 40, 0}, {10, 21, 30, 0, 0}, {10, 21, 32, 0, 52}, {13, 21, 32, 43, 0}};

static svl_error error;

static svl_store *open_store(const char *location, const char *compression)
{
    const svl_store_options options = {.location = location,
                                       .drivers = {svl_sqlite_driver(), svl_postgres_driver()},
                                       .formats = {svl_zstd_format()},
                                       .compression = compression};
    svl_store *store = NULL;
    assert_ok(svl_store_open(&store, &atlas_schema, &options, &error));
    return store;
}

static svl_owner *join(svl_store *store, const char *name)
{
    svl_owner *owner = NULL;
    assert_ok(svl_join(store, name, &owner, &error));
    return owner;
}

/* Changes only the chunks that differ from the save before. */
static void make_save(svl_owner *hero, enum save save)
{
    uint8_t tiles[TILE_COUNT];
    for (size_t i = 0; i < CHUNK_COUNT; i++) {
        const atlas_chunk chunk = {.Ore = ores[save][i],
                                   .Tiles = {.items = tiles, .count = TILE_COUNT}};
        if (chunk.Ore == (save == CHECKPOINT ? 0 : ores[save - 1][i]))
            continue;
        memset(tiles, (int)chunk.Ore, sizeof tiles);
        assert_ok(chunk.Ore ? atlas_Chunks_set(hero, chunk_keys[i], &chunk, &error)
                            : atlas_Chunks_remove(hero, chunk_keys[i], &error));
    }
    atlas_Hero_edit(hero)->Gold = 100 + save;
    assert_ok(svl_save(hero, &error));
}

/* Does what made each of the frozen stores. */
static void play(const char *location)
{
    svl_store *store = open_store(location, "none");
    svl_owner *hero = join(store, "hero");
    assert_ok(atlas_Zones_set(store, &zone, 7, &error));
    for (int64_t i = 0; i < SPOT_COUNT; i++)
        assert_ok(atlas_Signs_set(hero, &spots[i], i, &error));
    make_save(hero, CHECKPOINT);
    assert_ok(svl_checkpoint(hero, "boss", &error));
    assert_ok(svl_store_close(store, &error));

    store = open_store(location, "zstd");
    hero = join(store, "hero");
    make_save(hero, BACKUP);
    make_save(hero, CURRENT);
    assert_ok(svl_store_close(store, &error));
}

static void assert_chunks(svl_owner *owner, enum save save, svl_arena *arena)
{
    int64_t *keys = NULL;
    size_t count = 0;
    assert_ok(atlas_Chunks_keys(owner, &keys, &count, arena, &error));
    for (size_t i = 0; i < CHUNK_COUNT; i++) {
        const atlas_chunk *chunk = NULL;
        uint8_t tiles[TILE_COUNT];
        assert_status(atlas_Chunks_get(owner, chunk_keys[i], &chunk, &error),
                      ores[save][i] ? SVL_OK : SVL_NOT_FOUND);
        if (!ores[save][i])
            continue;
        count--;
        memset(tiles, (int)ores[save][i], sizeof tiles);
        ck_assert_int_eq(chunk->Ore, ores[save][i]);
        ck_assert_uint_eq(chunk->Tiles.count, TILE_COUNT);
        ck_assert_mem_eq(chunk->Tiles.items, tiles, TILE_COUNT);
    }
    ck_assert_uint_eq(count, 0);
}

static void assert_signs(svl_owner *owner, svl_arena *arena)
{
    atlas_spot *keys = NULL;
    size_t count = 0;
    assert_ok(atlas_Signs_keys(owner, &keys, &count, arena, &error));
    ck_assert_uint_eq(count, SPOT_COUNT);
    for (size_t i = 0; i < count; i++) {
        const int64_t *index = NULL;
        assert_ok(atlas_Signs_get(owner, &keys[i], &index, &error));
        ck_assert(*index >= 0 && *index < SPOT_COUNT && atlas_spot_equal(&keys[i], &spots[*index]));
    }
}

static void assert_save(svl_owner *owner, enum save save)
{
    svl_arena arena = {0};
    ck_assert_int_eq(atlas_Hero_get(owner)->Gold, 100 + save);
    assert_chunks(owner, save, &arena);
    assert_signs(owner, &arena);
    svl_arena_free(&arena);
}

static void assert_copy(svl_store *store, const char *copy, enum save save)
{
    svl_owner *const looker = join(store, NULL);
    assert_ok(svl_load(looker, "hero", copy, &error));
    assert_save(looker, save);
    svl_abandon(looker);
}

START_TEST(a_frozen_store_opens_whole)
{
    svl_store *const store = open_store(copy_frozen_store(SAMPLE, _i), "none");
    const int64_t *level = NULL;
    assert_ok(atlas_Zones_get(store, &zone, &level, &error));
    ck_assert_int_eq(*level, 7);
    assert_save(join(store, "hero"), CURRENT);
    assert_copy(store, SVL_COPY_PREVIOUS, BACKUP);
    assert_copy(store, "boss", CHECKPOINT);
    assert_ok(svl_store_close(store, &error));
}
END_TEST

/* In a database, the frozen markers decide which entries the next backup takes. */
START_TEST(a_frozen_store_takes_a_further_save_and_backs_up_the_last)
{
    svl_store *const store = open_store(copy_frozen_store(SAMPLE, _i), "none");
    make_save(join(store, "hero"), NEXT);
    assert_copy(store, NULL, NEXT);
    assert_copy(store, SVL_COPY_PREVIOUS, CURRENT);
    assert_ok(svl_store_close(store, &error));
}
END_TEST

/* A marker has random stamps, and compressed bytes depend on the version of libzstd, so those two
 * are compared only by their first 8 bytes, in which the seventh is not 0. */
START_TEST(todays_entries_have_the_frozen_names_and_bytes)
{
    const char *const frozen = copy_frozen_store(SAMPLE, _i);
    if (_i != IN_SQLITE)
        run_expecting(0, "rm saves.db && savelore store copy '%s' sqlite:saves.db", frozen);
    const char *const written = _i == IN_FOLDER   ? "written"
                                : _i == IN_SQLITE ? "sqlite:written.db"
                                                  : empty_postgres();
    play(written);
    if (_i != IN_SQLITE)
        run_expecting(0, "savelore store copy '%s' sqlite:written.db", written);
    write_file("describe.sql",
               "SELECT owner, copy, root, hex(CASE substr(data, 7, 1) WHEN x'00' THEN data"
               " ELSE substr(data, 1, 8) END) FROM savelore_roots"
               " WHERE copy IN ('', '@previous', 'boss') ORDER BY 1, 2, 3;");
    run_expecting(0, "for name in saves written; do "
                     "sqlite3 -bail $name.db <describe.sql >$name.txt || exit; done");
    assert_contains(read_file("saves.txt", NULL), "hero||@Chunks[1]|8953564C01000100\n");
    run_expecting(0, "diff saves.txt written.txt");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("paged stores");
    TCase *const tests = tcase_create("frozen");
    tcase_add_checked_fixture(tests, sandbox_enter, sandbox_leave);
    tcase_add_loop_test(tests, a_frozen_store_opens_whole, 0, STORE_FORM_COUNT);
    tcase_add_loop_test(tests, a_frozen_store_takes_a_further_save_and_backs_up_the_last, 0,
                        STORE_FORM_COUNT);
    tcase_add_loop_test(tests, todays_entries_have_the_frozen_names_and_bytes, 0, STORE_FORM_COUNT);
    suite_add_tcase(suite, tests);
    return suite;
}
