/* What `save show --salvage` gets out of a compressed record. These call what the command calls,
 * since there are too many cases to start a process for each. */
#include <zstd.h>

#include "saves/compressed.h"
#include "saves/damage.h"
#include "worlds.h"

/* Enough for three of zstd's blocks. */
enum {
    MANY_NAMES = 15000
};

/* Salvages, packs and loads. Returns the note on the damage. If nothing is left, Turn is -1. */
static const char *salvage(const uint8_t *data, size_t size, game_world *world)
{
    static const struct catalog no_schema;
    struct pool pool = {0};
    struct save save = {.record = data, .size = size};
    struct text json = text_new(&pool);
    svl_string note;
    save_open(&pool, &no_schema, &save);
    ck_assert_msg(save_is_damaged(&save), "%s", save.error.message);
    assert_ok(svl_string_set(&note, damage_locate(&pool, &save), &arena));
    *world = (game_world){.Turn = -1};
    if (damage_salvage(&save, &no_schema, &json)) {
        struct save packed = {.record = (const uint8_t *)json.data, .size = json.size};
        save_open(&pool, &no_schema, &packed);
        assert_ok(game_world_deserialize(world, packed.record, packed.size, &arena, &error));
    }
    pool_free(&pool);
    return note.data;
}

/* Asserts that the world has at least that many names, and that those are right. */
static void assert_starts_right(game_world salvaged, game_world sound, size_t names)
{
    ck_assert_uint_ge(salvaged.Names.count, names);
    salvaged.Names.count = sound.Names.count = names;
    ck_assert(game_world_equal(&salvaged, &sound));
}

START_TEST(any_one_changed_byte_is_mended)
{
    const game_world world = make_world(12);
    const svl_buffer records[] = {compressed_record(&world), plain_record(&world)};
    game_world salvaged;
    for (size_t at = 0; at < records->size; at++) {
        const uint8_t change = (uint8_t)(at < 16 ? 1 : at % 255 + 1);
        records->data[at] ^= change;
        assert_contains(salvage(records->data, records->size, &salvaged), "the checksum points to");
        ck_assert(game_world_equal(&salvaged, &world));
        records->data[at] ^= change;
    }
    /* This plain record now starts as a compressed one does. */
    records[1].data[6] = 1;
    assert_contains(salvage(records[1].data, records[1].size, &salvaged), "in the header");
    ck_assert(game_world_equal(&salvaged, &world));
}
END_TEST

START_TEST(text_mode_is_undone)
{
    const game_world world = make_world(1000);
    const svl_buffer record = compressed_record(&world);
    game_world salvaged;
    for (size_t at = 0; at < record.size; at++) {
        add_repeated(&bytes, "\r", 1, record.data[at] == '\n');
        add_repeated(&bytes, record.data + at, 1, 1);
    }
    assert_contains(salvage(bytes.data, bytes.size, &salvaged), "text mode");
    ck_assert(game_world_equal(&salvaged, &world));
}
END_TEST

START_TEST(a_small_record_that_is_cut_gives_all_or_nothing)
{
    const game_world world = make_world(12);
    const svl_buffer record = compressed_record(&world);
    game_world salvaged;
    for (size_t size = 7; size < record.size; size++) {
        const bool has_block = size >= record.size - 4;
        assert_contains(salvage(record.data, size, &salvaged),
                        has_block ? "inside is whole" : "nothing can be decompressed");
        ck_assert(has_block ? game_world_equal(&salvaged, &world) : salvaged.Turn == -1);
    }
}
END_TEST

START_TEST(a_large_record_that_is_cut_gives_its_whole_blocks)
{
    const game_world world = make_world(MANY_NAMES);
    const svl_buffer record = compressed_record(&world);
    game_world salvaged;
    const char *const note = salvage(record.data, record.size - 100, &salvaged);
    assert_contains(note, "only its first 262144 bytes can be decompressed, and the rest is lost");
    assert_lacks(note, "trusted");
    assert_starts_right(salvaged, world, 13100);
    assert_starts_right(salvaged, world, salvaged.Names.count);
}
END_TEST

/* The offset of the second block's header, by zstd's format: each gives its block's size. */
static size_t find_second_block(svl_buffer record)
{
    const size_t first = 16 + 9;
    const uint8_t *const header = record.data + first;
    return first + 3 + (size_t)((header[0] | header[1] << 8 | header[2] << 16) >> 3);
}

START_TEST(wide_damage_spares_the_blocks_before_it)
{
    const game_world world = make_world(MANY_NAMES);
    for (size_t offset = 0; offset <= 5000; offset += 5000) {
        const svl_buffer record = compressed_record(&world);
        game_world salvaged;
        memset(record.data + find_second_block(record) + offset, 0xFF, 64);
        assert_contains(salvage(record.data, record.size, &salvaged),
                        "no byte from the damage on can be trusted");
        assert_starts_right(salvaged, world, 6500);
    }
}
END_TEST

static size_t recovered_size(svl_buffer record, const char **obstacle)
{
    struct recovery recovery = compressed_recover(record.data, record.size);
    const size_t size = recovery.plain.size;
    *obstacle = recovery.obstacle;
    svl_buffer_free(&recovery.plain);
    return size;
}

START_TEST(salvage_keeps_to_the_limits_of_loading)
{
    const game_world world = make_world(12);
    const svl_buffer plain = plain_record(&world);
    const char *obstacle;
    ck_assert_uint_eq(recovered_size(forge_with_window(plain, 23), &obstacle), plain.size);
    ck_assert_uint_eq(recovered_size(forge_with_window(plain, 24), &obstacle), 0);

    /* A frame that gives no size, and whose blocks each repeat one byte 128 Ki times: 1 GiB in all.
     */
    add_repeated(&bytes, "\x28\xB5\x2F\xFD\0\x38", 6, 1);
    add_repeated(&bytes, "\2\0\x10x", 4, 8192);
    const svl_buffer bomb = forge_envelope(100, bytes.data, bytes.size);
    const size_t limit = (64U << 20) + 32 * bomb.size;
    ck_assert_uint_eq(recovered_size(bomb, &obstacle), limit - limit % ZSTD_BLOCKSIZE_MAX);
    assert_contains(obstacle, "the limit");
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("salvage of compressed records",
                    (const TTest *[]){
                        any_one_changed_byte_is_mended,
                        text_mode_is_undone,
                        a_small_record_that_is_cut_gives_all_or_nothing,
                        a_large_record_that_is_cut_gives_its_whole_blocks,
                        wide_damage_spares_the_blocks_before_it,
                        salvage_keeps_to_the_limits_of_loading,
                        NULL,
                    });
}
