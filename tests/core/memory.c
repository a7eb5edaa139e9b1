/* Arenas, buffers, strings and errors. */
#include "core/base/spelling.h"

#include "kinds.h"
#include "support/fixture.h"

START_TEST(allocations_are_aligned_and_apart)
{
    unsigned char *blocks[300];
    for (size_t i = 0; i < 300; i++) {
        svl_string odd;
        assert_ok(svl_string_set(&odd, "ab", &arena));
        blocks[i] = svl_arena_allocate(&arena, i * 7);
        ck_assert_ptr_nonnull(blocks[i]);
        ck_assert_uint_eq((uintptr_t)blocks[i] % 8, 0);
        memset(blocks[i], (int)i, i * 7);
    }
    for (size_t i = 1; i < 300; i++)
        ck_assert(blocks[i][0] == (uint8_t)i && blocks[i][i * 7 - 1] == (uint8_t)i);
    ck_assert_uint_ge(svl_arena_size(&arena), (size_t)7 * 299 * 150);
    ck_assert_uint_lt(meter.calls, 16);
    ck_assert_ptr_null(svl_arena_allocate(&arena, SIZE_MAX));
}
END_TEST

START_TEST(a_reset_arena_reuses_its_memory)
{
    ck_assert_ptr_nonnull(svl_arena_allocate(&arena, 10));
    ck_assert_ptr_nonnull(svl_arena_allocate(&arena, 100000));
    ck_assert_ptr_nonnull(svl_arena_allocate(&arena, 5000));
    svl_arena_reset(&arena);
    ck_assert_uint_eq(svl_arena_size(&arena), 0);
    meter.fail_at = meter.calls + 1;
    ck_assert_ptr_nonnull(svl_arena_allocate(&arena, 100000));
}
END_TEST

START_TEST(a_fixed_arena_of_any_size_works_or_runs_out)
{
    static unsigned char memory[8192];
    kinds_everything value;
    kinds_everything loaded;
    size_t successes = 0;
    assert_ok(kinds_everything_init(&value, &arena));
    assert_ok(kinds_everything_serialize(&value, &bytes, &error));
    for (size_t size = 0; size < 3000; size++) {
        memset(memory, 0x5A, sizeof memory);
        svl_arena fixed = svl_arena_fixed(memory + size % 8, size);
        const svl_status status =
            kinds_everything_deserialize(&loaded, bytes.data, bytes.size, &fixed, &error);
        if (status == SVL_OK ? !kinds_everything_equal(&loaded, &value) : status != SVL_NO_MEMORY)
            ck_abort_msg("with %zu bytes: %s", size, error.message);
        if (memory[size % 8 + size] != 0x5A)
            ck_abort_msg("an arena of %zu bytes was overrun", size);
        successes += status == SVL_OK;
        svl_arena_free(&fixed);
        if (status == SVL_OK && !svl_arena_allocate(&fixed, 64))
            ck_abort_msg("a freed arena of %zu bytes has lost its memory", size);
    }
    ck_assert(successes > 0 && successes < 2900);
}
END_TEST

START_TEST(copying_to_a_new_arena_bounds_the_memory_of_edits)
{
    kinds_everything value;
    assert_ok(kinds_everything_init(&value, &arena));
    for (int i = 0; i < 100000; i++) {
        if (svl_string_set(&value.String, "a name that the player keeps changing", &arena) !=
            SVL_OK)
            ck_abort();
        if (svl_arena_size(&arena) > 16384) {
            svl_arena fresh = {.allocator = arena.allocator};
            assert_ok(kinds_everything_copy(&value, &value, &fresh));
            svl_arena_free(&arena);
            arena = fresh;
        }
    }
    ck_assert_uint_lt(meter.peak, 65536);
    ck_assert_str_eq(value.MaybePet->Name.data, "Moss");
}
END_TEST

START_TEST(a_reused_buffer_needs_no_allocation)
{
    kinds_everything value;
    assert_ok(kinds_everything_init(&value, &arena));
    assert_ok(kinds_everything_serialize(&value, &bytes, &error));
    meter.fail_at = meter.calls + 1;
    assert_ok(kinds_everything_serialize(&value, &bytes, &error));
    ck_assert_uint_lt(meter.calls, meter.fail_at);
    assert_status(svl_buffer_append(&bytes, "", SIZE_MAX), SVL_NO_MEMORY);
}
END_TEST

START_TEST(strings_hold_any_bytes_and_end_in_nul)
{
    kinds_everything value;
    kinds_everything loaded;
    char text[70];
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = (char)(i * 37);
    assert_ok(kinds_everything_init(&value, &arena));
    assert_ok(kinds_array_of_string_resize(&value.Texts, sizeof text, &arena));
    for (size_t i = 0; i < sizeof text; i++)
        assert_ok(svl_string_set_bytes(&value.Texts.items[i], text, i, &arena));
    PASS(kinds_everything, &value, kinds_everything, &loaded);
    for (size_t i = 0; i < sizeof text; i++) {
        ck_assert_uint_eq(loaded.Texts.items[i].size, i);
        ck_assert_mem_eq(loaded.Texts.items[i].data, text, i);
        ck_assert_int_eq(loaded.Texts.items[i].data[i], 0);
    }
    ck_assert(svl_string_equal(svl_string_view(""), (svl_string){NULL, 0}));
    ck_assert(!svl_string_equal(svl_string_view("ab"), svl_string_view("ac")));
}
END_TEST

START_TEST(every_status_has_its_own_text)
{
    for (int i = SVL_OK; i <= SVL_IO + 1; i++)
        for (int j = SVL_OK; j < i; j++)
            ck_assert_str_ne(svl_status_text((svl_status)i), svl_status_text((svl_status)j));
    ck_assert_int_eq(svl_error_set(NULL, SVL_IO, "lost"), SVL_IO);
    svl_error_set(&error, SVL_IO, "disk %d", 2);
    svl_error_set(&error, SVL_FAILED, "%s is full%1000s", error.message, "");
    ck_assert_int_eq(error.status, SVL_FAILED);
    ck_assert_mem_eq(error.message, "disk 2 is full ", 15);
    ck_assert_uint_eq(strlen(error.message), sizeof error.message - 1);
}
END_TEST

START_TEST(slips_of_spelling_are_near)
{
    ck_assert_uint_eq(svl_spelling_distance("gold", "Gold"), 0);
    ck_assert_uint_eq(svl_spelling_distance("Glod", "Gold"), 1);
    ck_assert_uint_eq(svl_spelling_distance("Invntry", "Inventory"), 2);
    ck_assert_uint_eq(svl_spelling_distance("XP", "HP"), SIZE_MAX);
    ck_assert_uint_eq(svl_spelling_distance("Gold", "Rank"), SIZE_MAX);
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("memory", (const TTest *[]){
                                  allocations_are_aligned_and_apart,
                                  a_reset_arena_reuses_its_memory,
                                  a_fixed_arena_of_any_size_works_or_runs_out,
                                  copying_to_a_new_arena_bounds_the_memory_of_edits,
                                  a_reused_buffer_needs_no_allocation,
                                  strings_hold_any_bytes_and_end_in_nul,
                                  every_status_has_its_own_text,
                                  slips_of_spelling_are_near,
                                  NULL,
                              });
}
