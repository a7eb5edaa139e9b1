/* Fails each allocation of each call in turn.
 *
 * An arena asks its allocator only when it runs out, so a call is tried in a fixed arena of every
 * size until it succeeds: that fails each of its steps. Saving takes its scratch memory from the
 * buffer's allocator, whose calls fail one by one. */
#include "kinds.h"
#include "one.h"
#include "support/fixture.h"
#include "three.h"

static struct values {
    kinds_everything everything;
    kinds_sparse sparse;
    one_hero first;
    three_hero third;
} values;

static svl_buffer first_record;
static svl_buffer third_record;

static svl_status migrate_hero(three_hero *hero, const svl_migration *migration)
{
    svl_string title;
    three_camp camp;
    (void)hero;
    const svl_status status = svl_retired_string(migration, "Title", &title);
    return status != SVL_OK ? status
                            : svl_retired_read(migration, "Camp", &three_camp_descriptor, &camp);
}

static svl_status reset_pet(three_companion *pet, const svl_migration *migration)
{
    (void)pet, (void)migration;
    return SVL_RESET;
}

/* Gives `first` unknown fields, and `third` old versions that need migrating. */
static void make_values(void)
{
    assert_ok(three_hero_init(&values.third, &arena));
    assert_ok(three_array_of_companion_resize(&values.third.Pets, 20, &arena));
    assert_ok(three_option_of_collar_set(&values.third.Pets.items[0].Collar, NULL, &arena));
    assert_ok(three_map_of_metal_to_string_add(&values.third.Pets.items[0].Collar->Metals,
                                               three_metal_Tin, NULL, &arena));
    values.third.Version = values.third.Pets.items[1].Version = 0;
    assert_ok(three_hero_serialize(&values.third, &third_record, &error));
    PASS(three_hero, &values.third, one_hero, &values.first);
    assert_ok(one_hero_serialize(&values.first, &first_record, &error));
    PASS(one_hero, &values.first, three_hero, &values.third);
    assert_ok(kinds_sparse_init(&values.sparse, &arena));
    assert_ok(kinds_everything_init(&values.everything, &arena));
    assert_ok(kinds_everything_serialize(&values.everything, &bytes, &error));
}

enum {
    CALLS = 16
};

static svl_status make_call(int which, svl_arena *small)
{
    static const three_migrations hooks = {.hero = migrate_hero, .companion = reset_pet};
    kinds_everything *const all = &values.everything;
    svl_age age;
    switch (which) {
    case 0:
        return kinds_everything_init(all, small);
    case 1:
        return kinds_everything_copy(all, all, small);
    case 2:
        return kinds_everything_deserialize(all, bytes.data, bytes.size, small, &error);
    case 3:
        return kinds_sparse_init(&values.sparse, small);
    case 4:
        return kinds_array_of_pet_insert(&all->Pets, 0, NULL, small);
    case 5:
        return kinds_array_of_pet_resize(&all->Pets, 5, small);
    case 6:
        return kinds_option_of_pet_set(&all->MaybePet, NULL, small);
    case 7:
        return kinds_map_of_cell_to_pet_add(&all->Stable, &all->Cell, NULL, small);
    case 8:
        return kinds_map_of_string_to_int_set(&all->Scores, all->String, 3, small);
    case 9:
        return kinds_map_of_int_to_string_set(&all->Names, 10, all->String, small);
    case 10:
        return svl_string_set(&all->String, "other", small);
    case 11:
        return one_hero_copy(&values.first, &values.first, small);
    case 12:
        return one_hero_deserialize(&values.first, third_record.data, third_record.size, small,
                                    &error);
    case 13:
        return three_hero_deserialize(&values.third, first_record.data, first_record.size, small,
                                      &error);
    case 14:
        return three_hero_migrate(&values.third, &hooks, NULL, small, &error);
    default:
        return svl_record_age(&one_hero_descriptor, third_record.data, third_record.size, &age,
                              small, &error);
    }
}

START_TEST(a_call_that_runs_out_of_memory_changes_nothing)
{
    static uint64_t memory[8192];
    struct values before;
    kinds_everything original;
    make_values();
    assert_ok(kinds_everything_init(&original, &arena));
    memcpy(&before, &values, sizeof values);
    for (int which = 0; which < CALLS; which++) {
        size_t size = 0;
        for (svl_status status = SVL_NO_MEMORY; status != SVL_OK; size += 4) {
            ck_assert_msg(status == SVL_NO_MEMORY && size < sizeof memory, "call %d: %s", which,
                          error.message);
            ck_assert_mem_eq(&values, &before, sizeof values);
            ck_assert(kinds_everything_equal(&values.everything, &original));
            svl_arena small = svl_arena_fixed(memory, size);
            status = make_call(which, &small);
        }
        ck_assert_msg(size > 4, "call %d never failed", which);
        memcpy(&values, &before, sizeof values);
    }
    svl_buffer_free(&first_record);
    svl_buffer_free(&third_record);
}
END_TEST

START_TEST(a_failed_allocator_leaks_nothing)
{
    make_values();
    for (int which = 0; which < CALLS + 2; which++) {
        const struct values before = values;
        bool has_failed = true;
        for (size_t fail_at = 1; has_failed; fail_at++) {
            struct meter own = {.fail_at = fail_at};
            svl_arena small = {.allocator = metered(&own)};
            svl_buffer out = {.allocator = metered(&own)};
            const svl_status status =
                which < CALLS    ? make_call(which, &small)
                : which == CALLS ? one_hero_serialize(&values.first, &out, &error)
                                 : kinds_everything_serialize(&values.everything, &out, &error);
            has_failed = own.calls >= fail_at;
            /* A load may still succeed, since it falls back from generated code to the tables. */
            ck_assert(status == SVL_OK || (status == SVL_NO_MEMORY && has_failed && out.size == 0));
            if (status == SVL_OK && which >= CALLS)
                ck_assert_uint_eq(out.size, which == CALLS ? first_record.size : bytes.size);
            svl_arena_free(&small);
            svl_buffer_free(&out);
            ck_assert_uint_eq(own.held, 0);
            values = before;
        }
    }
    svl_buffer_free(&first_record);
    svl_buffer_free(&third_record);
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("allocations", (const TTest *[]){
                                       a_call_that_runs_out_of_memory_changes_nothing,
                                       a_failed_allocator_leaks_nothing,
                                       NULL,
                                   });
}
