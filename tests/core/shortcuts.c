/* The edges of the shortcuts that saving and loading take for speed. */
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

Suite *test_suite(void)
{
    return suite_of("shortcuts", (const TTest *[]){
                                     strings_of_every_size_are_copied_within_their_bounds,
                                     a_struct_of_numbers_is_copied_whole_only_if_its_fields_line_up,
                                     the_first_repeated_key_is_named_wherever_it_stands,
                                     NULL,
                                 });
}
