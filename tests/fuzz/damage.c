/* Every way to load a record agrees, on records of other releases and on each with a byte changed
 * or its end cut off. The checksum is mended, so that the damage reaches the code that reads
 * values. */
#include <savelore/internal/generated.h>
#include <stdlib.h>

#include "after.h"
#include "agreement.h"
#include "before.h"
#include "core/value/value.h"
#include "early.h"
#include "kinds.h"
#include "late.h"
#include "support/dice.h"
#include "support/fixture.h"

static const svl_descriptor *const pairs[][2] = {
    {&before_hero_descriptor, &before_hero_descriptor},
    {&after_hero_descriptor, &after_hero_descriptor},
    {&before_hero_descriptor, &after_hero_descriptor},
    {&after_hero_descriptor, &before_hero_descriptor},
    {&early_hero_descriptor, &late_hero_descriptor},
    {&late_hero_descriptor, &early_hero_descriptor},
    {&kinds_everything_descriptor, &kinds_everything_descriptor},
};

static uint64_t seed;

static uint32_t below(uint32_t count)
{
    seed = dice_mix(seed, 0);
    return (uint32_t)(seed % count);
}

static void fill(const svl_type *type, void *value, uint32_t depth);

static void fill_map(const svl_type *type, void *map, uint32_t depth)
{
    const svl_type *const key_type = type->fields->type;
    void *const key = svl_arena_allocate(&arena, key_type->size);
    for (uint32_t left = below(12); left > 0; left--) {
        void *item;
        assert_ok(svl_value_init(key_type, key, &arena));
        fill(key_type, key, depth + 1);
        assert_ok(svl_map_add(type, map, key, &item, &arena));
        fill(type->fields[1].type, item, depth + 1);
    }
}

/* Changes a sound value at random. Sizes reach past those of the shortcuts for small values. */
static void fill(const svl_type *type, void *value, uint32_t depth)
{
    static const char text[] = "The quick brown fox jumps over the lazy dog";
    if (svl_is_string(type->kind))
        assert_ok(svl_string_set_bytes(value, text, below(sizeof text), &arena));
    else if (type->kind == SVL_TYPE_ENUM || type->kind == SVL_TYPE_LOGIC)
        svl_number_store(type, value, below(type->kind == SVL_TYPE_ENUM ? type->count : 2));
    for (uint32_t i = 0; svl_is_any_bits(type->kind) && i < type->size; i++)
        ((uint8_t *)value)[i] = (uint8_t)below(256);
    if (!svl_is_composite(type->kind) || depth > 6)
        return;
    if (type->kind == SVL_TYPE_MAP) {
        fill_map(type, value, depth);
        return;
    }
    if (type->kind == SVL_TYPE_ARRAY)
        assert_ok(svl_array_resize(type, value, below(7), &arena));
    else if (type->kind == SVL_TYPE_UNION)
        assert_ok(svl_union_set(type, value, below(type->count), NULL, &arena));
    else if (type->kind == SVL_TYPE_OPTION && below(2))
        assert_ok(svl_option_set(type, value, NULL, &arena));
    const svl_items list = svl_items_of(type, value);
    for (size_t i = 0; i < list.count; i++)
        for (uint32_t j = list.first; j < list.end; j++)
            fill(type->fields[j].type,
                 svl_member(list.items + i * type->item_size, &type->fields[j]), depth + 1);
}

/* The record ends where its allocation does, so that ASan sees a read past it. */
static svl_status load_copy(const svl_descriptor *descriptor, const svl_buffer *record)
{
    const svl_buffer copy = {.data = memcpy(malloc(record->size), record->data, record->size),
                             .size = record->size};
    svl_arena scratch = {0};
    void *value;
    const svl_status status = load_every_way(descriptor, &copy, &value, &scratch);
    svl_arena_free(&scratch);
    free(copy.data);
    return status;
}

static void try_damage(const svl_descriptor *descriptor)
{
    const size_t layout_size = svl_get_u32(bytes.data + 8);
    char *const layout = strndup((const char *)bytes.data + 12, layout_size);
    uint8_t *const payload = bytes.data + 16 + layout_size;
    const size_t size = bytes.size - 20 - layout_size;
    svl_buffer damaged = {0};
    size_t refused = 0;
    for (size_t i = 0; i < size; i++) {
        const uint8_t change = below(2) ? (uint8_t)(1U << below(3)) : (uint8_t)(1 + below(255));
        forge_record(&damaged, layout, payload, i);
        ck_assert_int_eq(load_copy(descriptor, &damaged), SVL_DAMAGED);
        payload[i] ^= change;
        forge_record(&damaged, layout, payload, size);
        payload[i] ^= change;
        refused += load_copy(descriptor, &damaged) != SVL_OK;
    }
    ck_assert(refused > 0 && refused < size);
    svl_buffer_free(&damaged);
    free(layout);
}

/* Passes a random value from one release to the other and back. */
static void pass_record(const svl_descriptor *writer, const svl_descriptor *reader, bool damages)
{
    void *const value = svl_arena_allocate(&arena, writer->type->size);
    void *loaded;
    assert_ok(svl_value_init(writer->type, value, &arena));
    fill(writer->type, value, 0);
    assert_ok(svl_record_save(writer, value, SIZE_MAX, &bytes, &error));
    assert_ok(load_every_way(reader, &bytes, &loaded, &arena));
    if (damages)
        try_damage(reader);
    assert_ok(svl_record_save(reader, loaded, SIZE_MAX, &bytes, &error));
    assert_ok(load_every_way(reader, &bytes, &loaded, &arena));
    assert_ok(load_every_way(writer, &bytes, &loaded, &arena));
    /* What an earlier release gets back also carries the later one's defaults. */
    if (writer != &before_hero_descriptor && writer != &early_hero_descriptor)
        ck_assert(svl_value_equal(writer->type, value, loaded));
    if (damages && writer != reader)
        try_damage(writer);
}

START_TEST(all_ways_agree_on_sound_records)
{
    for (size_t i = 0; i < 40 * (sizeof pairs / sizeof *pairs); i++) {
        seed = i;
        pass_record(pairs[i / 40][0], pairs[i / 40][1], false);
    }
}
END_TEST

START_TEST(all_ways_agree_on_damaged_records)
{
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        seed = 3;
        pass_record(pairs[i][0], pairs[i][1], true);
    }
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("damage", (const TTest *[]){
                                  all_ways_agree_on_sound_records,
                                  all_ways_agree_on_damaged_records,
                                  NULL,
                              });
}
