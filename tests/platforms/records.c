/* Reads and writes the frozen records, on whatever platform it is built for.
 *
 *   records FOLDER           checks this build against the records in the folder
 *   records FOLDER --freeze  first writes them there, as for a new format */
#include <math.h>
#include <string.h>

#include "expect.h"
#include "one.h"
#include "record_files.h"
#include "two.h"

enum {
    TURN = 0x11223344
};

static void expect_text(svl_string string, const char *text)
{
    EXPECT(svl_string_equal(string, svl_string_view(text)));
}

static void expect_single_values(const one_kinds *kinds)
{
    EXPECT(kinds->Flag && kinds->Number == 0x0102030405060708 && kinds->Letter == 0xFE);
    EXPECT(kinds->Ratio == 0.1 && kinds->Glyph == 0x1F409 && kinds->Element == one_element_Earth);
    EXPECT(kinds->Text.size == 6 && memcmp(kinds->Text.data, "caf\0\xC3\xA9", 7) == 0);
    EXPECT(kinds->Point.Tag == 'p' && kinds->Point.X == -2.5);
    EXPECT(kinds->Place.X == 1.0 && kinds->Place.Y == 2.0 && kinds->Place.Z == 3.0);
    EXPECT(kinds->Pair._0 && kinds->Pair._1 == -2);
    EXPECT(kinds->Present.has && kinds->Present.value == 4294967296 && !kinds->Absent.has);
    EXPECT(kinds->Chain.Next && !kinds->Chain.Next->Next);
    expect_text(kinds->Chain.Label, "first");
    expect_text(kinds->Chain.Next->Label, "last");
}

static void expect_collections(const one_kinds *kinds)
{
    const int64_t *const numbers = kinds->Numbers.items;
    EXPECT(kinds->Numbers.count == 3 && numbers[0] == INT64_MIN && numbers[1] == INT64_MAX);
    const double *const floats = kinds->Floats.items;
    EXPECT(kinds->Floats.count == 4 && floats[0] == 0.0 && 1.0 / floats[0] < 0.0);
    EXPECT(floats[1] == 5.0e-324 && floats[2] == HUGE_VAL && floats[3] != floats[3]);
    EXPECT(kinds->Glyphs.count == 2 && kinds->Glyphs.items[1] == 0x10FFFF);
    EXPECT(kinds->Elements.count == 3 && kinds->Elements.items[0] == one_element_Water);
    EXPECT(kinds->Elements.items[2] == one_element_Earth);
    EXPECT(kinds->Points.count == 2 && kinds->Points.items[1].Tag == 'b');
    EXPECT(kinds->Points.items[1].X == 1.0e300);
    EXPECT(kinds->Stock.count == 2 && kinds->Stock.items[1].value == 70000);
    expect_text(kinds->Stock.items[1].key, "a lamp with a long name");
    EXPECT(kinds->Cells.count == 2 && kinds->Cells.items[0].key._0 == -1);
    EXPECT(kinds->Cells.items[0].key._1 == one_element_Water);
    EXPECT(kinds->Cells.items[0].value == 0.25);
}

static one_world load_in_release_1(struct record record)
{
    one_world world;
    EXPECT(one_world_deserialize(&world, record.data, record.size, &arena, NULL) == SVL_OK);
    EXPECT(world.Turn == TURN && world.Pets.count == 2);
    expect_single_values(&world.Kinds);
    expect_collections(&world.Kinds);
    return world;
}

static two_world load_in_release_2(struct record record)
{
    two_world world;
    EXPECT(two_world_deserialize(&world, record.data, record.size, &arena, NULL) == SVL_OK);
    EXPECT(world.Turn == TURN && two_kinds_equal(&world.Extra, &world.Kinds));
    return world;
}

/* What release 1 makes of a save of release 2: it adds a pet, and keeps what it does not know. */
static void save_after_rollback(struct record newer)
{
    one_world world = load_in_release_1(newer);
    EXPECT(world.Version == 2 && !one_mood_is_known(world.Pets.items[1].Mood));
    EXPECT(one_pet_init(&world.Pets.items[0], &arena) == SVL_OK);
    world.Pets.items[0].Mood = one_mood_Angry;
    EXPECT(one_world_serialize(&world, &saved, NULL) == SVL_OK);
}

static void make_records(const char *folder, void (*take)(const char *folder, const char *name))
{
    one_world first;
    EXPECT(one_world_init(&first, &arena) == SVL_OK);
    first.Turn = TURN;
    EXPECT(one_world_serialize(&first, &saved, NULL) == SVL_OK);
    take(folder, "release-1.save");

    two_world second;
    EXPECT(two_world_init(&second, &arena) == SVL_OK);
    second.Turn = TURN;
    EXPECT(two_world_serialize(&second, &saved, NULL) == SVL_OK);
    take(folder, "release-2.save");

    save_after_rollback(read_record(folder, "release-2.save", 0));
    take(folder, "rolled-back.save");
}

static void read_records(const char *folder, size_t offset)
{
    const struct record older = read_record(folder, "release-1.save", offset);
    const struct record newer = read_record(folder, "release-2.save", offset);
    const struct record rolled_back = read_record(folder, "rolled-back.save", offset);

    const one_world first = load_in_release_1(older);
    EXPECT(first.Version == 1 && first.Pets.items[1].Mood == one_mood_Angry);
    EXPECT(one_world_serialize(&first, &saved, NULL) == SVL_OK);
    expect_saved(older);

    two_world second = load_in_release_2(newer);
    EXPECT(two_world_serialize(&second, &saved, NULL) == SVL_OK);
    expect_saved(newer);

    second = load_in_release_2(older);
    EXPECT(second.Version == 1 && second.Pets.items[1].Weight == 4.5);
    EXPECT(second.Pets.items[1].Mood == two_mood_Angry);

    save_after_rollback(newer);
    expect_saved(rolled_back);
    second = load_in_release_2(rolled_back);
    EXPECT(second.Pets.items[0].Mood == two_mood_Angry && second.Pets.items[0].Weight == 4.5);
    EXPECT(second.Pets.items[1].Mood == two_mood_Proud && second.Pets.items[1].Weight == 9.75);
}

int main(int argc, char **argv)
{
    EXPECT(argc == 2 || (argc == 3 && strcmp(argv[2], "--freeze") == 0));
    make_records(argv[1], argc == 3 ? write_saved : compare_saved);
    for (size_t offset = 0; offset < OFFSETS; offset++)
        read_records(argv[1], offset);
    svl_buffer_free(&saved);
    svl_arena_free(&arena);
    return EXIT_SUCCESS;
}
