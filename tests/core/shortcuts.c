/* The edges of the shortcuts that saving and loading take for speed. */
#include <savelore/internal/tables.h>
#include <stdio.h>
#include <stdlib.h>

#include "kinds.h"
#include "support/fixture.h"

/* The text, the record and the arena each end where an allocation does, so that ASan sees a copy
 * in blocks that goes past one. */
static void pass_strings(size_t size)
{
    kinds_note note;
    kinds_note loaded;
    assert_ok(kinds_note_init(&note, &arena));
    note.Title = note.Body.Text = (svl_string){malloc(size + (size == 0)), size};
    for (size_t i = 0; i < size; i++)
        note.Title.data[i] = (char)('0' + i);
    assert_ok(kinds_note_serialize(&note, &bytes, &error));
    void *const record = memcpy(malloc(bytes.size), bytes.data, bytes.size);

    for (size_t room = 1; room <= 256; room++) {
        void *const memory = malloc(room);
        svl_arena fixed = svl_arena_fixed(memory, room);
        const svl_status status = kinds_note_deserialize(&loaded, record, bytes.size, &fixed, NULL);
        ck_assert(status == SVL_OK || (status == SVL_NO_MEMORY && room < 256));
        if (status == SVL_OK) {
            ck_assert(kinds_note_equal(&loaded, &note));
            ck_assert(loaded.Title.data[size] == '\0' && loaded.Body.Text.data[size] == '\0');
        }
        free(memory);
    }
    free(record);
    free(note.Title.data);
}

START_TEST(strings_of_every_size_are_copied_within_their_bounds)
{
    for (size_t size = 0; size <= 70; size++)
        pass_strings(size);
}
END_TEST

#define ONE "\1\0\0\0\0\0\0\0"
#define TWO "\2\0\0\0\0\0\0\0"
#define WITH_CELL "everything\nclass everything Cell:cell\nstruct cell "

START_TEST(a_struct_of_numbers_is_copied_whole_only_if_its_fields_line_up)
{
    kinds_everything value;
    FORGE(WITH_CELL "X:int Y:int\n", "\0" ONE TWO);
    assert_ok(LOAD(kinds_everything, &value));
    ck_assert(value.Cell.X == 1 && value.Cell.Y == 2);
    FORGE(WITH_CELL "Y:int X:int\n", "\0" ONE TWO);
    assert_ok(LOAD(kinds_everything, &value));
    ck_assert(value.Cell.X == 2 && value.Cell.Y == 1);
    FORGE(WITH_CELL "X:int Y:float\n", "\0" ONE TWO);
    assert_status(LOAD(kinds_everything, &value), SVL_MISMATCH);
    FORGE(WITH_CELL "X:int Y:int\n", "\0" ONE "\2\0\0\0\0\0\0");
    assert_status(LOAD(kinds_everything, &value), SVL_DAMAGED);
    ck_assert_str_eq(error.path, "Cell.Y");
}
END_TEST

/* A map is indexed in batches, and a key whose slot is taken waits for the end of its batch. */
START_TEST(the_first_repeated_key_is_named_wherever_it_stands)
{
    kinds_Counters map;
    char text[32];
    assert_ok(kinds_Counters_init(&map, &arena));
    for (int i = 0; i < 200; i++) {
        snprintf(text, sizeof text, "counter %d", i);
        assert_ok(kinds_map_of_string_to_int_set(&map, svl_string_view(text), i, &arena));
    }
    for (size_t repeat = map.count - 1; repeat > 0; repeat--) {
        map.items[repeat].key = map.items[repeat * 7 / 8].key;
        assert_status(kinds_Counters_serialize(&map, &bytes, &error), SVL_INVALID);
        snprintf(text, sizeof text, "[%zu]", repeat);
        ck_assert_str_eq(error.path, text);
    }
}
END_TEST

static void add_counter(kinds_Counters *map, const char *key)
{
    assert_ok(kinds_map_of_string_to_int_set(map, svl_string_view(key), 0, &arena));
}

/* A save trusts a map's index while the keys hash as they did. Here the game hides a key from the
 * index, adds it again, and may then put everything back where it was. */
START_TEST(an_index_does_not_vouch_for_a_key_that_was_added_while_hidden)
{
    for (int way = 0; way < 4; way++) {
        kinds_Counters map = {0};
        for (char key[] = "a"; key[0] <= 'z'; key[0]++)
            add_counter(&map, key);
        assert_ok(kinds_Counters_serialize(&map, &bytes, &error));
        const svl_string first = map.items[0].key;
        const svl_string second = map.items[1].key;
        map.items[0].key = way & 1 ? second : svl_string_view("hidden");
        map.items[1].key = way & 1 ? first : second;
        add_counter(&map, "a");
        ck_assert_uint_eq(map.count, 27);
        if (way & 2) {
            map.items[0].key = first;
            map.items[1].key = second;
        }
        assert_status(kinds_Counters_serialize(&map, &bytes, &error),
                      way == 0 ? SVL_OK : SVL_INVALID);
    }
}
END_TEST

/* As for strings, the items and the arena end where their allocations do. */
START_TEST(arrays_of_a_few_numbers_are_copied_within_their_bounds)
{
    for (size_t count = 0; count <= 6; count++) {
        kinds_rack rack = {0};
        kinds_rack loaded;
        rack.Ints.items = count > 0 ? malloc(count * sizeof(int64_t)) : NULL;
        for (; rack.Ints.count < count; rack.Ints.count++)
            rack.Ints.items[rack.Ints.count] = -1 - (int64_t)rack.Ints.count;
        assert_ok(kinds_rack_serialize(&rack, &bytes, &error));
        for (size_t room = 1; room <= 128; room++) {
            void *const memory = malloc(room);
            svl_arena fixed = svl_arena_fixed(memory, room);
            const svl_status status =
                kinds_rack_deserialize(&loaded, bytes.data, bytes.size, &fixed, NULL);
            ck_assert(status == SVL_OK || (status == SVL_NO_MEMORY && room < 128));
            ck_assert(status != SVL_OK || (kinds_rack_equal(&loaded, &rack) &&
                                           (loaded.Ints.items == NULL) == (count == 0)));
            free(memory);
        }
        free(rack.Ints.items);
    }
}
END_TEST

/* Writing an empty option asks for room that it does not use. The buffer has to grow just there. */
START_TEST(a_value_at_the_limit_may_end_in_an_empty_option)
{
    const kinds_rack rack = {0};
    const size_t size = kinds_rack_size(&rack);
    const size_t capacity = kinds_rack_descriptor.prefix_size + 4 + size;
    for (size_t limit = size - 1; limit <= size; limit++) {
        svl_buffer buffer = {.data = malloc(capacity), .capacity = capacity};
        assert_status(svl_record_save(&kinds_rack_descriptor, &rack, limit, &buffer, &error),
                      limit < size ? SVL_TOO_LARGE : SVL_OK);
        svl_buffer_free(&buffer);
    }
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("shortcuts", (const TTest *[]){
                                     strings_of_every_size_are_copied_within_their_bounds,
                                     a_struct_of_numbers_is_copied_whole_only_if_its_fields_line_up,
                                     the_first_repeated_key_is_named_wherever_it_stands,
                                     an_index_does_not_vouch_for_a_key_that_was_added_while_hidden,
                                     arrays_of_a_few_numbers_are_copied_within_their_bounds,
                                     a_value_at_the_limit_may_end_in_an_empty_option,
                                     NULL,
                                 });
}
