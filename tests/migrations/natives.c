/* A legacy field whose instances a native function builds, in releases whose classes differ. */
#include <savelore/json.h>

#include "hues.h"
#include "one.h"
#include "slots.h"
#include "support/fixture.h"

#define COPY_PRICES(release, name, from, source, to)                                         \
    svl_status release##_##name(release##_array_of_##to *result,                             \
                                const release##_array_of_##from *(source), svl_arena *arena, \
                                svl_error *error)                                            \
    {                                                                                        \
        (void)error;                                                                         \
        const svl_status status =                                                            \
            release##_array_of_##to##_resize(result, (source)->count, arena);                \
        for (size_t i = 0; i < result->count; i++)                                           \
            result->items[i].Price = (source)->items[i].Price;                               \
        return status;                                                                       \
    }

COPY_PRICES(slots, ToSlots, item, Loot, slot)
COPY_PRICES(slots, ToLoot, slot, Slots, item)
COPY_PRICES(hues, ToSlots, item, Loot, slot)
COPY_PRICES(hues, ToLoot, slot, Slots, item)

START_TEST(only_a_change_that_the_player_made_is_an_edit)
{
    hues_hero newest;
    slots_hero middle;
    one_hero old;
    assert_ok(hues_hero_init(&newest, &arena));
    assert_ok(hues_array_of_slot_push(&newest.Slots, &(hues_slot){5, 77, NULL}, &arena));
    PASS(hues_hero, &newest, one_hero, &old);
    PASS(one_hero, &old, slots_hero, &middle);
    ck_assert_int_eq(middle.Slots.items[0].Wear, 77);
    PASS(slots_hero, &middle, one_hero, &old);
    PASS(one_hero, &old, hues_hero, &newest);
    ck_assert_int_eq(newest.Slots.items[0].Wear, 77);

    PASS(hues_hero, &newest, one_hero, &old);
    old.Loot.items[0].Price = 6;
    PASS(one_hero, &old, slots_hero, &middle);
    ck_assert(middle.Slots.items[0].Price == 6 && middle.Slots.items[0].Wear == 0);
}
END_TEST

START_TEST(bare_json_needs_no_legacy_field_even_if_that_has_no_default)
{
    const char text[] = "{\"Slots\": [{\"Price\": 3}]}";
    slots_hero hero;
    assert_ok(
        svl_json_deserialize(&slots_hero_descriptor, &hero, text, strlen(text), &arena, &error));
    ck_assert(hero.Slots.count == 1 && hero.Slots.items[0].Price == 3);
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("natives", (const TTest *[]){
                                   only_a_change_that_the_player_made_is_an_edit,
                                   bare_json_needs_no_legacy_field_even_if_that_has_no_default,
                                   NULL,
                               });
}
