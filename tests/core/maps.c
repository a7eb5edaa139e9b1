/* The helpers of maps, held against a plain list, and the room that a map's index takes. */
#include <stdio.h>

#include "core/value/map_index.h"
#include "kinds.h"
#include "support/dice.h"
#include "support/fixture.h"

typedef kinds_map_of_int_to_int int_map;
typedef kinds_map_of_int_to_int_entry int_entry;

enum {
    KEYS = 600,
    MANY = 20000
};

/* The entries of a map in their order, as a plain list. */
struct model {
    int_entry entries[KEYS];
    size_t count;
};

static size_t slots_of(const int_map *map)
{
    return map->index_ ? (size_t)((const svl_index *)map->index_)->mask + 1 : 0;
}

static void fill(int_map *map, int64_t count)
{
    bool is_ok = true;
    for (int64_t key = 0; key < count; key++)
        is_ok = is_ok && kinds_map_of_int_to_int_set(map, key, key, &arena) == SVL_OK;
    ck_assert(is_ok && map->count == (size_t)count);
}

static bool is_multiple(void *user, const int_entry *entry)
{
    return entry->value % *(const int64_t *)user == 0;
}

static bool is_at_least(void *user, const int_entry *entry)
{
    return entry->key >= *(const int64_t *)user;
}

static size_t place_of(const struct model *model, int64_t key)
{
    size_t place = 0;
    while (place < model->count && model->entries[place].key != key)
        place++;
    return place;
}

static bool agrees(const int_map *map, const struct model *model)
{
    bool is_same = map->count == model->count;
    for (size_t i = 0; is_same && i < model->count; i++)
        is_same = map->items[i].key == model->entries[i].key &&
                  map->items[i].value == model->entries[i].value &&
                  kinds_map_of_int_to_int_find(map, map->items[i].key) == &map->items[i].value;
    return is_same;
}

static void remove_key(int_map *map, struct model *model, int64_t key, bool keeps_order)
{
    size_t place = place_of(model, key);
    const bool is_held = place < model->count;
    ck_assert(is_held == (keeps_order ? kinds_map_of_int_to_int_remove(map, key)
                                      : kinds_map_of_int_to_int_swap_remove(map, key)));
    model->count -= is_held;
    if (is_held && !keeps_order)
        model->entries[place] = model->entries[model->count];
    for (; keeps_order && place < model->count; place++)
        model->entries[place] = model->entries[place + 1];
}

static void remove_multiples(int_map *map, struct model *model, int64_t divisor)
{
    size_t kept = 0;
    for (size_t i = 0; i < model->count; i++)
        if (!is_multiple(&divisor, &model->entries[i]))
            model->entries[kept++] = model->entries[i];
    ck_assert_uint_eq(kinds_map_of_int_to_int_remove_if(map, is_multiple, &divisor),
                      model->count - kept);
    model->count = kept;
}

static void add_key(int_map *map, struct model *model, int64_t key, int64_t value)
{
    const size_t place = place_of(model, key);
    int64_t *item;
    assert_ok(kinds_map_of_int_to_int_add(map, key, &item, &arena));
    *item = value;
    model->entries[place] = (int_entry){key, value};
    model->count += place == model->count;
}

/* The map grows and drains by turns, so that its index passes through every size. */
static void step_map(int_map *map, struct model *model, uint64_t seed, uint64_t step)
{
    const uint64_t roll = dice_mix(seed, 2 * step) % 1000;
    const uint64_t pick = dice_mix(seed, 2 * step + 1);
    int64_t key = (int64_t)(pick % KEYS) << 32;
    if (roll == 0) {
        kinds_map_of_int_to_int_clear(map);
        model->count = 0;
    } else if (roll < 5) {
        remove_multiples(map, model, (int64_t)(pick % 20) + 1);
    } else if (roll < 10) {
        map->count = model->count -= model->count / 8;
        add_key(map, model, -1, 0);
        remove_key(map, model, -1, pick % 2);
    } else if (roll < (step / 700 % 2 ? 900 : 150)) {
        const size_t reach = roll % 3 == 0 && model->count > 8 ? 8 : model->count;
        if (reach > 0 && roll % 5 != 0)
            key = model->entries[model->count - 1 - pick % reach].key;
        remove_key(map, model, key, roll % 2);
        ck_assert_ptr_null(kinds_map_of_int_to_int_find(map, key));
    } else {
        add_key(map, model, key, (int64_t)step);
    }
}

START_TEST(a_map_agrees_with_a_plain_list)
{
    static struct model model;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        int_map map = {0};
        model.count = 0;
        for (uint64_t step = 0; step < 4200; step++) {
            step_map(&map, &model, seed, step);
            ck_assert_msg(agrees(&map, &model), "seed %d, step %d", (int)seed, (int)step);
            ck_assert(slots_of(&map) <= 32 || slots_of(&map) <= 8 * map.count);
        }
    }
}
END_TEST

enum way {
    BY_REMOVE,
    BY_SWAP_REMOVE,
    BY_REMOVE_IF,
    BY_CLEAR,
    BY_HAND,
    WAY_COUNT
};

/* Takes a map that `fill` made down to three entries. */
static void shrink(int_map *map, enum way way)
{
    int64_t kept = 3;
    for (int64_t key = MANY - 1; way == BY_REMOVE && key >= kept; key--)
        kinds_map_of_int_to_int_remove(map, key);
    for (int64_t key = kept; way == BY_SWAP_REMOVE && key < MANY; key++)
        kinds_map_of_int_to_int_swap_remove(map, key);
    if (way == BY_REMOVE_IF)
        kinds_map_of_int_to_int_remove_if(map, is_at_least, &kept);
    if (way == BY_CLEAR)
        kinds_map_of_int_to_int_clear(map);
    if (way == BY_HAND)
        map->count = 0;
    fill(map, kept);
}

START_TEST(an_index_shrinks_and_grows_again_in_place)
{
    for (int way = 0; way < WAY_COUNT; way++) {
        int_map map = {0};
        fill(&map, MANY);
        const size_t size = svl_arena_size(&arena);
        shrink(&map, (enum way)way);
        ck_assert_uint_eq(slots_of(&map), 32);
        fill(&map, MANY);
        ck_assert_uint_eq(svl_arena_size(&arena), size);
    }
}
END_TEST

START_TEST(a_map_that_hovers_at_any_size_settles_on_one_index)
{
    int_map map = {0};
    fill(&map, 300);
    for (int64_t key = 299; key > 2; key--) {
        size_t resizes = 0;
        for (int step = 0; step < 24; step++) {
            const size_t slots = slots_of(&map);
            if (step / 3 % 2 == 0)
                kinds_map_of_int_to_int_swap_remove(&map, key - step % 3);
            else
                assert_ok(kinds_map_of_int_to_int_add(&map, key - step % 3, NULL, &arena));
            resizes += slots_of(&map) != slots;
        }
        ck_assert_uint_le(resizes, 2);
        ck_assert(kinds_map_of_int_to_int_swap_remove(&map, key));
    }
}
END_TEST

static bool is_odd_in_turn(void *user, const kinds_map_of_string_to_int_entry *entry)
{
    ck_assert_int_eq(entry->value, (*(int64_t *)user)++);
    return entry->value % 2 != 0;
}

START_TEST(a_predicate_sees_each_entry_once_and_the_rest_are_saved)
{
    kinds_Counters map = {0};
    kinds_Counters loaded;
    int64_t calls = 0;
    ck_assert_uint_eq(kinds_map_of_string_to_int_remove_if(&map, is_odd_in_turn, &calls), 0);
    for (int i = 0; i < 40; i++) {
        char key[16];
        snprintf(key, sizeof key, "key %d", i);
        assert_ok(kinds_map_of_string_to_int_set(&map, svl_string_view(key), i, &arena));
    }
    ck_assert_uint_eq(kinds_map_of_string_to_int_remove_if(&map, is_odd_in_turn, &calls), 20);
    ck_assert_int_eq(calls, 40);
    ck_assert(kinds_map_of_string_to_int_swap_remove(&map, map.items[0].key));
    PASS(kinds_Counters, &map, kinds_Counters, &loaded);
    ck_assert(loaded.count == 19 && kinds_Counters_equal(&map, &loaded));
    ck_assert_str_eq(loaded.items[0].key.data, "key 38");
}
END_TEST

START_TEST(entries_that_the_game_supplies_leave_the_original_its_index)
{
    int_entry own[] = {{5, 0}, {6, 1}, {7, 2}, {8, 3}};
    int_map original = {0};
    int64_t least = 7;
    fill(&original, 100);
    int_map map = original;
    map.items = own;
    map.count = map.capacity_ = 4;
    ck_assert(kinds_map_of_int_to_int_swap_remove(&map, 5) && own[0].key == 8);
    ck_assert_uint_eq(kinds_map_of_int_to_int_remove_if(&map, is_at_least, &least), 2);
    ck_assert_ptr_eq(kinds_map_of_int_to_int_find(&map, 6), &own[0].value);
    ck_assert_uint_eq(((const svl_index *)original.index_)->count, 100);
}
END_TEST

START_TEST(removing_a_repeated_key_uncovers_the_next)
{
    for (int keeps_order = 0; keeps_order < 2; keeps_order++) {
        int_map map = {0};
        fill(&map, 101);
        map.items[50].key = map.items[99].key = 7;
        map.count = 100;
        assert_ok(kinds_map_of_int_to_int_set(&map, 100, 100, &arena));
        for (int i = 0; i < 3; i++)
            ck_assert(keeps_order ? kinds_map_of_int_to_int_remove(&map, 7)
                                  : kinds_map_of_int_to_int_swap_remove(&map, 7));
        ck_assert(map.count == 98 && !kinds_map_of_int_to_int_find(&map, 7));
    }
}
END_TEST

START_TEST(a_key_that_the_game_changed_leaves_no_slot_behind)
{
    for (int keeps_order = 0; keeps_order < 2; keeps_order++) {
        int_map map = {0};
        fill(&map, 100);
        map.items[99].key = 1000;
        ck_assert(keeps_order ? kinds_map_of_int_to_int_remove(&map, 98)
                              : kinds_map_of_int_to_int_swap_remove(&map, 98));
        ck_assert_ptr_eq(kinds_map_of_int_to_int_find(&map, 1000), &map.items[98].value);
        ck_assert_ptr_null(kinds_map_of_int_to_int_find(&map, 99));
    }
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("maps", (const TTest *[]){
                                a_map_agrees_with_a_plain_list,
                                an_index_shrinks_and_grows_again_in_place,
                                a_map_that_hovers_at_any_size_settles_on_one_index,
                                a_predicate_sees_each_entry_once_and_the_rest_are_saved,
                                entries_that_the_game_supplies_leave_the_original_its_index,
                                removing_a_repeated_key_uncovers_the_next,
                                a_key_that_the_game_changed_leaves_no_slot_behind,
                                NULL,
                            });
}
