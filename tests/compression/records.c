/* The format "zstd" by itself: what it writes, and all that it refuses. */
#include <savelore/internal/generated.h>
#include <stdlib.h>
#include <zstd.h>

#include "support/dice.h"
#include "worlds.h"

#define MIB ((size_t)1 << 20)

static svl_status load(game_world *world, const void *data, size_t size)
{
    return svl_format_deserialize(svl_zstd_format(), &game_world_descriptor, world, data, size,
                                  &arena, &error);
}

/* Both leave their result in `bytes`. */
static svl_status compress(svl_buffer record)
{
    return svl_zstd_format()->from_record(record.data, record.size, &bytes, &error);
}

static svl_status expand(svl_buffer record)
{
    return svl_zstd_format()->to_record(NULL, record.data, record.size, &bytes, &error);
}

static void assert_holds(svl_buffer expected)
{
    ck_assert(bytes.size == expected.size && memcmp(bytes.data, expected.data, bytes.size) == 0);
}

static void assert_refused_unallocated(svl_buffer record, svl_status status, const char *reason)
{
    svl_buffer_free(&bytes);
    const size_t calls = meter.calls;
    assert_status(expand(record), status);
    assert_contains(error.message, reason);
    ck_assert_uint_eq(meter.calls, calls);
}

/* Does what mend_checksum does, which is too slow for many megabytes. */
static void seal(svl_buffer record)
{
    svl_put_u32(record.data + record.size - 4, svl_crc32c(0, record.data, record.size - 4));
}

/* A record of exactly `size` bytes, whose payload is zeros or noise. The caller frees it. */
static svl_buffer filled_record(size_t size, bool is_noise)
{
    static const char start[] = "\x89SVL\1\0\0\0\7\0\0\0string\n";
    const size_t payload_at = sizeof start - 1 + 4;
    const svl_buffer record = {calloc(size, 1), size, size, {0}};
    memcpy(record.data, start, sizeof start - 1);
    svl_put_u32(record.data + payload_at - 4, (uint32_t)(size - payload_at - 4));
    for (size_t i = payload_at; is_noise && i < size; i++)
        record.data[i] = (uint8_t)dice_mix(2, i);
    seal(record);
    return record;
}

START_TEST(a_value_comes_back_from_fewer_bytes)
{
    for (size_t names = 20; names <= 20000; names *= 10) {
        const game_world world = make_world(names);
        const svl_buffer plain = plain_record(&world);
        const svl_buffer record = compressed_record(&world);
        game_world loaded;
        ck_assert_uint_lt(record.size, plain.size * 3 / 4);
        assert_ok(load(&loaded, record.data, record.size));
        ck_assert(game_world_equal(&world, &loaded));
        assert_ok(load(&loaded, plain.data, plain.size));
        ck_assert(game_world_equal(&world, &loaded));
        assert_ok(expand(record));
        assert_holds(plain);
    }
}
END_TEST

START_TEST(the_bytes_are_as_the_manual_describes_them)
{
    const game_world world = make_world(50);
    const svl_buffer plain = plain_record(&world);
    uint8_t data[2000];
    const size_t size =
        ZSTD_compress(data, sizeof data, plain.data, plain.size, ZSTD_CLEVEL_DEFAULT);
    assert_ok(compress(plain));
    assert_holds(forge_envelope(plain.size, data, size));
}
END_TEST

static svl_buffer read_frozen(const char *name)
{
    size_t size;
    run_expecting(0, "cp \"$SOURCE_ROOT/tests/frozen/%s\" sample", name);
    const char *const data = read_file("sample", &size);
    return copy_of(data, size);
}

/* Another version of libzstd may write other bytes, so these are only read. */
START_TEST(the_frozen_records_still_open)
{
    sandbox_enter();
    assert_ok(expand(read_frozen("compressed/late.save")));
    assert_holds(read_frozen("sized-and-unions/late.save"));
    assert_ok(expand(read_frozen("compressed/padded.save")));
    ck_assert_uint_eq(bytes.size, 64 * MIB + 100000);
    sandbox_leave();
}
END_TEST

START_TEST(what_would_not_shrink_stays_plain)
{
    for (size_t size = 31; size < 400000; size *= 3) {
        svl_buffer plain = filled_record(size, true);
        assert_ok(compress(plain));
        assert_holds(plain);
        assert_ok(expand(plain));
        assert_holds(plain);
        svl_buffer_free(&plain);
    }
}
END_TEST

START_TEST(only_a_sound_plain_record_is_compressed)
{
    const game_world world = make_world(50);
    assert_status(compress(compressed_record(&world)), SVL_NEWER);
    assert_status(compress(copy_of("Dear diary", 10)), SVL_NOT_A_RECORD);
    ck_assert_uint_eq(bytes.size, 0);
}
END_TEST

START_TEST(without_the_format_it_is_newer)
{
    game_world world = make_world(50);
    const svl_buffer record = compressed_record(&world);
    assert_status(game_world_deserialize(&world, record.data, record.size, &arena, &error),
                  SVL_NEWER);
    assert_contains(error.message, "compressed, and needs savelore-zstd");

    /* A game's own format is not asked, so this one's missing functions are not called. */
    const svl_format own = {.name = "own"};
    assert_status(svl_format_deserialize(&own, &game_world_descriptor, &world, record.data,
                                         record.size, &arena, &error),
                  SVL_NEWER);
}
END_TEST

START_TEST(another_format_or_flag_is_still_newer)
{
    game_world world = make_world(50);
    for (size_t at = 4; at < 8; at++) {
        const svl_buffer record = compressed_record(&world);
        record.data[at] += 4;
        mend_checksum(record.data, record.size);
        assert_status(load(&world, record.data, record.size), SVL_NEWER);
        assert_contains(error.message, "newer version");
    }
}
END_TEST

static bool is_damage(svl_status status)
{
    return status == SVL_DAMAGED || status == SVL_TRUNCATED;
}

START_TEST(any_change_of_one_byte_is_damage)
{
    game_world world = make_world(12);
    const svl_buffer records[] = {compressed_record(&world), plain_record(&world)};
    for (const svl_buffer *record = records; record < records + 2; record++) {
        for (size_t at = 0; at < record->size; at++) {
            /* The header gets every value, and the rest every flip of one bit. */
            for (unsigned change = 1; change < 256; change += at < 16 ? 1 : change) {
                record->data[at] ^= (uint8_t)change;
                if (!is_damage(load(&world, record->data, record->size)) ||
                    !is_damage(expand(*record)))
                    ck_abort_msg("byte %zu, changed by %u: %s", at, change, error.message);
                record->data[at] ^= (uint8_t)change;
            }
        }
    }
}
END_TEST

START_TEST(a_record_cut_at_any_byte_is_truncated)
{
    game_world world = make_world(12);
    svl_buffer record = compressed_record(&world);
    for (size_t size = 1; size < record.size; size++) {
        const svl_buffer cut = {memcpy(malloc(size), record.data, size), size, size, {0}};
        assert_status(load(&world, cut.data, size), SVL_TRUNCATED);
        assert_status(expand(cut), SVL_TRUNCATED);
        free(cut.data);
    }
    add_number(&record, 0, 1);
    assert_refused_unallocated(record, SVL_DAMAGED, "but says");
}
END_TEST

static svl_buffer envelope_around(svl_buffer plain)
{
    uint8_t data[2000];
    const size_t size = ZSTD_compress(data, sizeof data, plain.data, plain.size, 1);
    return forge_envelope(plain.size, data, size);
}

START_TEST(a_right_checksum_does_not_vouch_for_what_is_inside)
{
    const game_world world = make_world(20);
    const svl_buffer plain = plain_record(&world);
    const svl_buffer record = compressed_record(&world);
    svl_buffer data = copy_of(record.data + 16, record.size - 20);
    const char *const reason = "not one zstd frame";
    assert_refused_unallocated(forge_envelope(plain.size + 1, data.data, data.size), SVL_DAMAGED,
                               reason);
    assert_refused_unallocated(forge_envelope(plain.size, data.data, data.size - 1), SVL_DAMAGED,
                               reason);
    assert_refused_unallocated(forge_envelope(plain.size, "", 0), SVL_DAMAGED, reason);
    assert_refused_unallocated(envelope_around(copy_of("", 0)), SVL_DAMAGED, reason);
    add_repeated(&data, record.data + 16, record.size - 20, 1);
    assert_refused_unallocated(forge_envelope(plain.size, data.data, data.size), SVL_DAMAGED,
                               reason);

    assert_status(expand(envelope_around(record)), SVL_DAMAGED);
    assert_contains(error.message, "another compressed record");
    assert_status(expand(envelope_around(copy_of(plain.data + 1, 100))), SVL_DAMAGED);
    assert_status(expand(envelope_around(copy_of(plain.data, 100))), SVL_DAMAGED);
    for (size_t at = 16; at < record.size - 4; at++) {
        const svl_buffer changed = copy_of(record.data, record.size);
        changed.data[at] ^= 0x55;
        mend_checksum(changed.data, changed.size);
        /* A few bits of zstd's data mean nothing, and some give the format of the record inside. */
        if (expand(changed) == SVL_OK)
            assert_holds(plain);
        else
            ck_assert_msg((error.status == SVL_DAMAGED || error.status == SVL_NEWER) &&
                              bytes.size == 0,
                          "%s", error.message);
    }
}
END_TEST

/* Streaming would refuse this window, and allocate a smaller one. */
START_TEST(the_window_that_a_frame_asks_for_is_not_used)
{
    const game_world world = make_world(20);
    const svl_buffer plain = plain_record(&world);
    assert_ok(expand(forge_with_window(plain, 30)));
    assert_holds(plain);
}
END_TEST

START_TEST(saving_pads_to_the_very_ratio_that_loading_takes)
{
    const size_t least = 5000;
    svl_buffer plain = filled_record(64 * MIB + 32 * least, false);
    assert_ok(compress(plain));
    ck_assert_uint_eq(bytes.size, least);
    ck_assert_uint_eq(bytes.capacity, least);
    const svl_buffer record = copy_of(bytes.data, bytes.size);
    assert_ok(expand(record));
    assert_holds(plain);
    ck_assert_uint_eq(bytes.capacity, plain.size);

    /* The same record with one byte less of padding, and with none. */
    const svl_buffer data = copy_of(record.data + 16, least - 20);
    const size_t frame_size = ZSTD_findFrameCompressedSize(data.data, data.size);
    svl_put_u32(data.data + frame_size + 4, (uint32_t)(data.size - frame_size - 8 - 1));
    assert_refused_unallocated(forge_envelope(plain.size, data.data, data.size - 1), SVL_TOO_LARGE,
                               "64 MiB plus 32 times");
    assert_refused_unallocated(forge_envelope(plain.size, data.data, frame_size), SVL_TOO_LARGE,
                               "64 MiB plus 32 times");
    svl_buffer_free(&plain);

    plain = filled_record(64 * MIB + 32 * least + 1, false);
    assert_ok(compress(plain));
    ck_assert_uint_eq(bytes.size, least + 1);
    svl_buffer_free(&plain);
}
END_TEST

START_TEST(no_stored_size_allows_more_than_the_largest_record)
{
    const size_t size = 31 * MIB;
    svl_buffer record = {calloc(size, 1), size, size, {0}};
    memcpy(record.data, forge_envelope(SVL_MAX_RECORD_BYTES, "", 0).data, 12);
    svl_put_u32(record.data + 12, (uint32_t)(size - 20));
    seal(record);
    assert_refused_unallocated(record, SVL_DAMAGED, "not one zstd frame");
    svl_put_u32(record.data + 8, SVL_MAX_RECORD_BYTES + 1);
    seal(record);
    assert_refused_unallocated(record, SVL_TOO_LARGE, "1 GiB");
    svl_buffer_free(&record);
}
END_TEST

START_TEST(each_allocation_may_fail)
{
    const game_world world = make_world(100);
    bool has_failed = true;
    for (size_t failing = 1; has_failed; failing++) {
        struct meter own = {.fail_at = failing};
        svl_buffer record = {.allocator = metered(&own)};
        svl_arena memory = {.allocator = metered(&own)};
        game_world loaded;
        svl_status status = svl_format_serialize(svl_zstd_format(), &game_world_descriptor, &world,
                                                 &record, &error);
        ck_assert((status == SVL_OK) == (record.size > 0));
        if (status == SVL_OK)
            status = svl_format_deserialize(svl_zstd_format(), &game_world_descriptor, &loaded,
                                            record.data, record.size, &memory, &error);
        has_failed = own.calls >= failing;
        ck_assert_msg(status == SVL_OK ? game_world_equal(&world, &loaded)
                                       : has_failed && status == SVL_NO_MEMORY,
                      "allocation %zu: %s", failing, error.message);
        svl_buffer_free(&record);
        svl_arena_free(&memory);
        ck_assert_uint_eq(own.held, 0);
    }
}
END_TEST

START_TEST(a_buffer_that_cannot_be_fitted_is_kept)
{
    svl_buffer plain = filled_record(2 * MIB, false);
    meter.fail_at = meter.calls + 2;
    assert_ok(compress(plain));
    ck_assert_uint_eq(bytes.capacity, plain.size);
    assert_ok(expand(copy_of(bytes.data, bytes.size)));
    assert_holds(plain);
    svl_buffer_free(&plain);
}
END_TEST

START_TEST(a_fixed_arena_holds_the_plain_record_too)
{
    static uint64_t memory[1000];
    const game_world world = make_world(50);
    const svl_buffer record = compressed_record(&world);
    game_world loaded;
    svl_arena fixed = svl_arena_fixed(memory, 500);
    assert_status(svl_format_deserialize(svl_zstd_format(), &game_world_descriptor, &loaded,
                                         record.data, record.size, &fixed, &error),
                  SVL_NO_MEMORY);
    fixed = svl_arena_fixed(memory, sizeof memory);
    assert_ok(svl_format_deserialize(svl_zstd_format(), &game_world_descriptor, &loaded,
                                     record.data, record.size, &fixed, &error));
    ck_assert(game_world_equal(&world, &loaded));
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("compressed records", (const TTest *[]){
                                              a_value_comes_back_from_fewer_bytes,
                                              the_bytes_are_as_the_manual_describes_them,
                                              the_frozen_records_still_open,
                                              what_would_not_shrink_stays_plain,
                                              only_a_sound_plain_record_is_compressed,
                                              without_the_format_it_is_newer,
                                              another_format_or_flag_is_still_newer,
                                              any_change_of_one_byte_is_damage,
                                              a_record_cut_at_any_byte_is_truncated,
                                              a_right_checksum_does_not_vouch_for_what_is_inside,
                                              the_window_that_a_frame_asks_for_is_not_used,
                                              saving_pads_to_the_very_ratio_that_loading_takes,
                                              no_stored_size_allows_more_than_the_largest_record,
                                              each_allocation_may_fail,
                                              a_buffer_that_cannot_be_fitted_is_kept,
                                              a_fixed_arena_holds_the_plain_record_too,
                                              NULL,
                                          });
}
