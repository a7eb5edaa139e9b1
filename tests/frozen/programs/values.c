/* Generated types and their helpers, memory, strings and errors. */
#include <string.h>

#include "save.h"
#include "show.h"

static svl_arena arena;
static svl_buffer bytes;

/* Calls every function of a class, struct or root, and prints the size of its defaults. */
#define ROUND_TRIP(type)                                                                        \
    do {                                                                                        \
        type first, copy, loaded;                                                               \
        svl_age age;                                                                            \
        MUST(type##_init(&first, &arena));                                                      \
        MUST(type##_copy(&copy, &first, &arena));                                               \
        MUST(type##_serialize(&copy, &bytes, &error));                                          \
        MUST(type##_deserialize(&loaded, bytes.data, bytes.size, &arena, &error));              \
        MUST(type##_migrate(&loaded, NULL, NULL, &arena, &error));                              \
        MUST(svl_record_age(&type##_descriptor, bytes.data, bytes.size, &age, &arena, &error)); \
        printf("%s: size %zu, fits %d, equal %d, age %d\n", #type, type##_size(&loaded),        \
               type##_fits(&loaded), type##_equal(&first, &loaded), (int)age);                  \
    } while (0)

static void use_every_type(void)
{
    ROUND_TRIP(save_kit);
    ROUND_TRIP(save_cell);
    ROUND_TRIP(save_Bank_purse);
    ROUND_TRIP(save_vector3);
    ROUND_TRIP(save_Heroes);
    ROUND_TRIP(save_Settings);
    ROUND_TRIP(save_Steps);
    ROUND_TRIP(save_Combo);
}

static void show_defaults(const save_kit *kit)
{
    const save_tuple2_of_int_string pair = kit->Pair;
    const save_color tint = kit->Tint;
    SHOW(kit->Ready);
    SHOW(kit->Letter);
    SHOW(kit->Glyph);
    SHOW(kit->Side);
    SHOW_FLOAT(kit->Home.Z);
    SHOW_FLOAT(tint.R);
    SHOW(kit->Purse.Coins);
    SHOW(pair._0);
    SHOW_TEXT(pair._1.data);
    SHOW(kit->errno_);
    SHOW(kit->MAX_HP_);
}

static void use_enums(void)
{
    const save_side sides[save_side_count] = {save_side_Left, save_side_Right, save_side_count_};
    const save_mood moods[save_mood_count + 1] = {save_mood_Calm, save_mood_Rowdy, save_mood_Sleepy,
                                                  save_mood_count};
    for (size_t i = 0; i < save_side_count; i++)
        printf("side %d: %s, known %d\n", (int)sides[i], save_side_name(sides[i]),
               save_side_is_known(sides[i]));
    for (size_t i = 0; i <= save_mood_count; i++)
        printf("mood %d: %s, known %d\n", (int)moods[i], save_mood_name(moods[i]),
               save_mood_is_known(moods[i]));
}

static void use_arrays(save_array_of_int *rolls, save_array_of_string *notes)
{
    MUST(save_array_of_int_push(rolls, 6, &arena));
    MUST(save_array_of_int_insert(rolls, 0, -1, &arena));
    MUST(save_array_of_int_remove(rolls, 1));
    MUST(save_array_of_int_resize(rolls, 4, &arena));
    SHOW(save_array_of_int_remove(rolls, 4));
    for (size_t i = 0; i < rolls->count; i++)
        SHOW(rolls->items[i]);

    MUST(save_array_of_string_push(notes, svl_string_view("dropped"), &arena));
    save_array_of_string_clear(notes);
    MUST(save_array_of_string_push(notes, svl_string_view("a note too long to be copied inline"),
                                   &arena));
    SHOW(notes->count);
}

static void use_maps(save_map_of_string_to_int *kills, save_map_of_cell_to_pet *stable)
{
    int64_t *count;
    MUST(save_map_of_string_to_int_add(kills, svl_string_view("rat"), &count, &arena));
    ++*count;
    MUST(save_map_of_string_to_int_set(kills, svl_string_view("bat"), 8, &arena));
    MUST(save_map_of_string_to_int_add(kills, svl_string_view("ant"), NULL, &arena));
    SHOW(*save_map_of_string_to_int_find(kills, svl_string_view("bat")));
    SHOW(save_map_of_string_to_int_remove(kills, svl_string_view("bat")));
    SHOW(save_map_of_string_to_int_remove(kills, svl_string_view("bat")));
    for (size_t i = 0; i < kills->count; i++) {
        const save_map_of_string_to_int_entry *const entry = &kills->items[i];
        printf("%s => %d\n", entry->key.data, (int)entry->value);
    }

    const save_cell stall = {3, false};
    save_pet *pet;
    MUST(save_map_of_cell_to_pet_set(stable, &stall, NULL, &arena));
    save_map_of_cell_to_pet_clear(stable);
    SHOW(save_map_of_cell_to_pet_find(stable, &stall) == NULL);
    MUST(save_map_of_cell_to_pet_add(stable, &stall, &pet, &arena));
    SHOW_TEXT(pet->Name.data);
    SHOW(stable->items[0].key.X);
}

static void use_options(save_option_of_int *luck, save_option_of_pet *mount)
{
    MUST(save_option_of_int_set(luck, 13, &arena));
    SHOW(luck->has);
    SHOW(luck->value);
    save_option_of_int_clear(luck);
    SHOW(luck->has);
    MUST(save_option_of_pet_set(mount, NULL, &arena));
    save_option_of_pet_clear(mount);
    SHOW(*mount == NULL);
    MUST(save_option_of_pet_set(mount, NULL, &arena));
    SHOW_TEXT((*mount)->Name.data);
}

static void use_strings(void)
{
    svl_string text;
    MUST(svl_string_set_bytes(&text, "a\0b", 3, &arena));
    SHOW(text.size);
    SHOW(text.data[3]);
    SHOW(svl_string_equal(text, svl_string_view("a")));
    MUST(svl_string_set(&text, "a", &arena));
    SHOW(svl_string_equal(text, svl_string_view("a")));
}

static void meet_errors(save_kit *kit)
{
    save_hero hero;
    MUST(save_kit_serialize(kit, &bytes, &error));
    SHOW(save_hero_deserialize(&hero, bytes.data, bytes.size, &arena, NULL));
    SHOW(save_kit_deserialize(kit, bytes.data, bytes.size - 1, &arena, &error));
    SHOW(save_kit_deserialize(kit, "no record at all", 16, &arena, &error));
    bytes.data[bytes.size - 5] ^= 1;
    SHOW(save_kit_deserialize(kit, bytes.data, bytes.size, &arena, &error));
    SHOW(error.status);
    SHOW(kit->Rolls.count);

    MUST(save_array_of_int_resize(&kit->Rolls, 512, &arena));
    SHOW(save_kit_fits(kit));
    SHOW(save_kit_serialize(kit, &bytes, &error));
    SHOW(bytes.size);

    SHOW(svl_error_set(&error, SVL_FAILED, "%d %s", 3, "lives"));
    SHOW_TEXT(error.message);
    SHOW_TEXT(error.path);
    SHOW(strlen(svl_status_text(SVL_IO)) > 0);
}

static void use_own_memory(const save_kit *kit)
{
    size_t held = 0;
    const svl_allocator allocator = {counted_allocate, counted_release, &held};
    svl_arena own = {.allocator = {.allocate = allocator.allocate,
                                   .release = allocator.release,
                                   .user = allocator.user}};
    SHOW((uintptr_t)svl_arena_allocate(&own, 100) % 8);
    SHOW(svl_arena_size(&own) >= 100 && held >= 100);
    svl_arena_reset(&own);
    SHOW(svl_arena_size(&own));
    svl_arena_free(&own);
    SHOW(held);

    svl_buffer buffer = {NULL, 0, 0, allocator};
    MUST(svl_buffer_append(&buffer, "abc", 3));
    SHOW(buffer.size);
    SHOW(buffer.capacity >= 3 && held >= 3);
    svl_buffer_free(&buffer);
    SHOW(held);
    SHOW(buffer.allocator.user == &held);

    uint64_t memory[1024];
    save_kit copy;
    svl_arena fixed = svl_arena_fixed(memory, sizeof memory);
    MUST(save_kit_copy(&copy, kit, &fixed));
    SHOW(save_array_of_int_resize(&copy.Rolls, 1024, &fixed));
}

int main(void)
{
    save_kit kit, loaded;
    use_every_type();
    use_enums();
    use_strings();
    MUST(save_kit_init(&kit, &arena));
    show_defaults(&kit);
    use_arrays(&kit.Rolls, &kit.Notes);
    use_maps(&kit.Kills, &kit.Stable);
    use_options(&kit.Luck, &kit.Mount);

    MUST(save_kit_serialize(&kit, &bytes, &error));
    show_hex(&bytes);
    MUST(save_kit_deserialize(&loaded, bytes.data, bytes.size, &arena, &error));
    SHOW(save_kit_equal(&kit, &loaded));
    SHOW(*save_map_of_string_to_int_find(&loaded.Kills, svl_string_view("rat")));
    loaded.Purse.Coins++;
    SHOW(save_kit_equal(&kit, &loaded));

    use_own_memory(&kit);
    meet_errors(&kit);
    svl_buffer_free(&bytes);
    svl_arena_free(&arena);
    return 0;
}
