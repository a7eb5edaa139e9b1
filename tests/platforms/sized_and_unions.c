/* Reads and writes the records in tests/frozen/sized-and-unions, on whatever platform it is built
 * for. Its argument is that folder. The late release reads late.save with generated code, and
 * every other load goes through the converter. */
#include "early.h"
#include "record_files.h"
#include "sample.h"

static void load_in_late_release(struct record record, bool was_played)
{
    late_world world;
    EXPECT(late_world_deserialize(&world, record.data, record.size, &arena, NULL) == SVL_OK);
    expect_sample(&world, was_played);
    EXPECT(late_world_serialize(&world, &saved, NULL) == SVL_OK);
}

static void roll_back_to_early_release(struct record record)
{
    early_world world;
    EXPECT(early_world_deserialize(&world, record.data, record.size, &arena, NULL) == SVL_OK);
    EXPECT(world.Bag.count == 4 && world.Bag.items[2].tag == early_item_unknown);
    EXPECT(world.Prices.count == 4 && world.Prices.items[0].key.tag == early_ticket_unknown);
    EXPECT(early_world_copy(&world, &world, &arena) == SVL_OK);
    EXPECT(early_world_serialize(&world, &saved, NULL) == SVL_OK);
}

static void roll_back_to_first_release(struct record record)
{
    first_world world;
    EXPECT(first_world_deserialize(&world, record.data, record.size, &arena, NULL) == SVL_OK);
    play_first_release(&world);
    EXPECT(first_world_serialize(&world, &saved, NULL) == SVL_OK);
}

static void read_records(const char *folder, size_t offset)
{
    const struct record late = read_record(folder, "late.save", offset);
    const struct record rolled_back = read_record(folder, "rolled-back.save", offset);
    const struct record carried = read_record(folder, "carried.save", offset);

    load_in_late_release(late, false);
    expect_saved(late);

    roll_back_to_early_release(late);
    expect_saved(rolled_back);
    load_in_late_release(rolled_back, false);
    expect_saved(late);

    roll_back_to_first_release(late);
    expect_saved(carried);
    load_in_late_release(carried, true);
}

int main(int argc, char **argv)
{
    EXPECT(argc == 2);
    const late_world world = make_sample(&arena);
    expect_sample(&world, false);
    EXPECT(late_world_serialize(&world, &saved, NULL) == SVL_OK);
    compare_saved(argv[1], "late.save");
    for (size_t offset = 0; offset < OFFSETS; offset++)
        read_records(argv[1], offset);
    svl_buffer_free(&saved);
    svl_arena_free(&arena);
    return EXIT_SUCCESS;
}
