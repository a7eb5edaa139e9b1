/* A paged world, of which a square of 256 chunks is loaded, and 10 are edited between autosaves. */
#include <stdio.h>
#include <string.h>

#include "land.h"
#include "measure.h"
#include "support/dice.h"

enum {
    TILES = 8192,
    ROW = 256, /* chunks in a row of the world */
    SIDE = 16, /* of the loaded square */
    EDITED = 10,
    JOINS = 11,
    AUTOSAVES = 200
};

static uint64_t dice;

static size_t roll(size_t sides)
{
    dice = dice_mix(dice, 0);
    return (size_t)(dice % sides);
}

static land_tuple2_of_int_int key_at(size_t column, size_t row)
{
    return (land_tuple2_of_int_int){(int64_t)column, (int64_t)row};
}

/* Terrain comes in runs of one kind of tile, so it compresses as a real world's does. */
static void fill_tiles(land_chunk *chunk)
{
    uint16_t kind = 0;
    for (size_t i = 0; i < TILES; i++) {
        kind = roll(8) == 0 ? (uint16_t)roll(200) : kind;
        chunk->Tiles.items[i] = kind;
    }
}

static svl_owner *join(svl_store *store)
{
    svl_owner *owner = NULL;
    require(svl_join(store, "world", &owner, &cause));
    return owner;
}

/* It is saved a row at a time, as a game saves what a player explores. */
void build_world(size_t chunks)
{
    svl_store *const store = open_store(&land_schema);
    svl_owner *const owner = join(store);
    const double start = milliseconds();
    for (size_t i = 0; i < chunks; i++) {
        const land_tuple2_of_int_int key = key_at(i % ROW, i / ROW);
        land_chunk *chunk = NULL;
        require(land_Chunks_edit(owner, &key, &chunk, &cause));
        require(land_array_of_uint16_resize(&chunk->Tiles, TILES, land_Chunks_arena(owner, &key)));
        fill_tiles(chunk);
        require(land_Chunks_unload(owner, &key, &cause));
        if (i % ROW == ROW - 1)
            require(svl_save(owner, &cause));
    }
    require(svl_store_close(store, &cause));
    printf("built in %.1f s, with a peak of %.1f MB\n", (milliseconds() - start) / 1e3,
           peak_memory() / 1e6);
}

/* The time includes opening the store. */
static double time_joins(void)
{
    double times[JOINS];
    for (size_t i = 0; i < JOINS; i++) {
        const double start = milliseconds();
        svl_store *const store = open_store(&land_schema);
        join(store);
        times[i] = milliseconds() - start;
        require(svl_store_close(store, &cause));
    }
    return percentile(times, JOINS, 0.5);
}

/* Either changes a few tiles of each chunk, or all of them and the record's size too. Returns the
 * bytes of those chunks' values. */
static double edit_chunks(svl_owner *owner, size_t first_row, bool rewrites)
{
    bool is_edited[SIDE * SIDE] = {false};
    double bytes = 0;
    for (size_t count = 0; count < EDITED;) {
        const size_t at = roll(sizeof is_edited);
        const land_tuple2_of_int_int key = key_at(at % SIDE, first_row + at / SIDE);
        land_chunk *chunk = NULL;
        if (is_edited[at])
            continue;
        is_edited[at] = true;
        count++;
        require(land_Chunks_edit(owner, &key, &chunk, &cause));
        const size_t first = roll(TILES - 8);
        for (size_t i = first; i < first + 8; i++)
            chunk->Tiles.items[i]++;
        if (rewrites) {
            fill_tiles(chunk);
            require(land_array_of_int_push(&chunk->Drops, 1, land_Chunks_arena(owner, &key)));
        }
        bytes += (double)land_chunk_size(chunk);
    }
    land_Miner_edit(owner)->Ore++;
    return bytes;
}

void play_world(size_t chunks, const char *edit)
{
    const double joining = time_joins();
    svl_store *const store = open_store(&land_schema);
    svl_owner *const owner = join(store);
    const size_t first_row = (chunks / ROW - SIDE) / 2;
    const double start = milliseconds();
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        const land_tuple2_of_int_int key = key_at(i % SIDE, first_row + i / SIDE);
        const land_chunk *chunk = NULL;
        require(land_Chunks_get(owner, &key, &chunk, &cause));
    }
    const double loading = (milliseconds() - start) / (SIDE * SIDE);
    double stalls[AUTOSAVES];
    double totals[AUTOSAVES];
    double ratios[AUTOSAVES];
    dice = (uint64_t)land_Miner_get(owner)->Ore;
    for (size_t i = 0; i < AUTOSAVES; i++) {
        const double edited = edit_chunks(owner, first_row, strcmp(edit, "rewrite") == 0);
        const struct autosave autosave = time_autosave(store, owner);
        stalls[i] = autosave.stall;
        totals[i] = autosave.total;
        ratios[i] = autosave.bytes / edited;
    }
    require(svl_store_close(store, &cause));
    const double first = ratios[0];
    printf("game's thread %.3f ms (99%% %.3f), written %.2fx (99%% %.2fx, first %.2fx), "
           "durable after %.1f ms, join %.1f ms, load a chunk %.3f ms, peak %.1f MB\n",
           percentile(stalls, AUTOSAVES, 0.5), percentile(stalls, AUTOSAVES, 0.99),
           percentile(ratios, AUTOSAVES, 0.5), percentile(ratios, AUTOSAVES, 0.99), first,
           percentile(totals, AUTOSAVES, 0.5), joining, loading, peak_memory() / 1e6);
}

static void report(const char *step, svl_status status, double *start)
{
    require(status);
    printf("%s %.1f s, peak so far %.1f MB\n", step, (milliseconds() - *start) / 1e3,
           peak_memory() / 1e6);
    *start = milliseconds();
}

void copy_world(void)
{
    svl_store *const store = open_store(&land_schema);
    svl_owner *owner = join(store);
    svl_arena arena = {0};
    land_tuple2_of_int_int *keys = NULL;
    size_t count = 0;
    double start = milliseconds();
    report("keys", land_Chunks_keys(owner, &keys, &count, &arena, &cause), &start);
    svl_arena_free(&arena);
    report("checkpoint", svl_checkpoint(owner, "boss", &cause), &start);
    require(svl_leave(owner, &cause));
    report("restore", svl_slot_restore(store, "world", NULL, &cause), &start);
    owner = join(store);
    report("load", svl_load(owner, NULL, "boss", &cause), &start);
    report("the save after it", svl_save(owner, &cause), &start);
    require(svl_store_close(store, &cause));
}
