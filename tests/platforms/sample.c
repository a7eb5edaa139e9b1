/* Each value is spelled out here again, so that no check rests on the compiler's defaults. */
#include "sample.h"

#include <string.h>

#include "expect.h"

static const uint32_t signalling_nan = 0x7F800001;
static const uint32_t negative_nan = 0xFFC12345;

late_world make_sample(svl_arena *arena)
{
    late_sample sample;
    EXPECT(late_sample_init(&sample, arena) == SVL_OK);
    memcpy(&sample.World.Heat, &signalling_nan, sizeof(float));
    memcpy(&sample.World.Float32s.items[6], &negative_nan, sizeof(float));
    return sample.World;
}

void play_first_release(first_world *world)
{
    EXPECT(world->Turn == 7 && world->Pets.count == 2);
    const first_pet pet = world->Pets.items[0];
    world->Pets.items[0] = world->Pets.items[1];
    world->Pets.items[1] = pet;
    world->Turn++;
}

static uint32_t bits_of(const float *real)
{
    uint32_t bits;
    memcpy(&bits, real, sizeof bits);
    return bits;
}

static bool holds(svl_string string, const char *bytes, size_t size)
{
    return string.size == size && memcmp(string.data, bytes, size + 1) == 0;
}

#define EXPECT_THREE(array, a, b, c)                                                   \
    EXPECT((array).count == 3 && (array).items[0] == (a) && (array).items[1] == (b) && \
           (array).items[2] == (c))

static void expect_arrays_of_numbers(const late_world *world)
{
    const uint32_t reals[] = {0x80000000, 1,          0x7F7FFFFF,  0xFF800000,
                              0x3DCCCCCD, 0x7FC00000, negative_nan};
    EXPECT_THREE(world->Int8s, INT8_MIN, INT8_MAX, -2);
    EXPECT_THREE(world->Int16s, INT16_MIN, INT16_MAX, 0x0102);
    EXPECT_THREE(world->Int32s, INT32_MIN, INT32_MAX, 0x01020304);
    EXPECT_THREE(world->Uint8s, 0, UINT8_MAX, 1);
    EXPECT_THREE(world->Uint16s, 0, UINT16_MAX, 0x0102);
    EXPECT_THREE(world->Uint32s, 0, UINT32_MAX, 0x01020304);
    EXPECT_THREE(world->Uint64s, 0, UINT64_MAX, 0x0102030405060708);
    EXPECT(world->Float32s.count == sizeof reals / sizeof *reals);
    for (size_t i = 0; i < world->Float32s.count; i++)
        EXPECT(bits_of(&world->Float32s.items[i]) == reals[i]);
}

static void expect_single_values(const late_world *world)
{
    EXPECT(world->Singles._0 == -3 && world->Singles._1 == -0x0203);
    EXPECT(world->Singles._2 == -0x02030405 && world->Singles._3 == 0x82);
    EXPECT(world->Singles._4 == 0x8203 && world->Singles._5 == 0x82030405);
    EXPECT(world->Singles._6 == 0x8203040506070809);
    EXPECT(bits_of(&world->Heat) == signalling_nan);
    EXPECT(world->Maybe.has && world->Maybe.value == 0x0304);
    EXPECT(holds(world->Picture, "\x89\0\xFF\n", 4));
    EXPECT(world->Level == 9 && world->Health == 0.75);
}

static void expect_rock(const late_tile *tile)
{
    EXPECT(tile->Seed == 0x8102030405060708 && tile->Height == -0x01020304);
    EXPECT(bits_of(&tile->Heat) == 0x3DCCCCCD && tile->Id == 0x8102 && tile->Tilt == -0x0102);
    EXPECT(tile->Light == 0x81 && tile->Slope == -2 && tile->Mark == 'r' && tile->Shade == 3);
}

static void expect_sand(const late_tile *tile)
{
    EXPECT(tile->Seed == 1 && tile->Height == 2 && tile->Heat == 3.0F && tile->Id == 4);
    EXPECT(tile->Tilt == 5 && tile->Light == 6 && tile->Slope == 7);
    EXPECT(tile->Mark == 's' && tile->Shade == 8);
}

static void expect_structs(const late_world *world)
{
    EXPECT(world->Tiles.count == 2 && world->Patches.count == 2 && world->Gaps.count == 2);
    expect_rock(&world->Tiles.items[0]);
    expect_sand(&world->Tiles.items[1]);
    const late_patch *const patches = world->Patches.items;
    expect_sand(&patches[0].Tile);
    expect_rock(&patches[1].Tile);
    EXPECT(patches[0].Area == 0x01020304 && patches[0].Wet == 0.5F);
    EXPECT(patches[1].Area == 9 && patches[1].Wet == -2.0F);
    const late_gap *const gaps = world->Gaps.items;
    EXPECT(gaps[0].Kind == 1 && gaps[0].Id == 0x02030405 && gaps[0].Tilt == -6);
    EXPECT(gaps[1].Kind == 7 && gaps[1].Id == 8 && gaps[1].Tilt == 0x090A);
}

static void expect_unions(const late_world *world)
{
    const late_item *const bag = world->Bag.items;
    EXPECT(world->Bag.count == 4 && bag[0].tag == late_item_Coins && bag[0].as.Coins == -5);
    EXPECT(bag[1].tag == late_item_Gift && bag[1].as.Gift->tag == late_item_Sword);
    EXPECT(bag[1].as.Gift->as.Sword.Edge == 300);
    EXPECT(bag[2].tag == late_item_Gem && bag[2].as.Gem._0 == 2.5F);
    EXPECT(holds(bag[2].as.Gem._1, "\1\2", 2));
    EXPECT(bag[3].tag == late_item_Sword && bag[3].as.Sword.Edge == -300);

    EXPECT(world->Tree.tag == late_tree_Fork && world->Tree.as.Fork->_1.tag == late_tree_Bare);
    const late_tree *const twig = &world->Tree.as.Fork->_0;
    EXPECT(twig->tag == late_tree_Twig && twig->as.Twig->tag == late_tree_Leaf);
    EXPECT(twig->as.Twig->as.Leaf == 0x0506);
}

static void expect_maps(const late_world *world)
{
    static const late_map_of_ticket_to_uint32_entry prices[] = {
        {{late_ticket_Row, {.Row = 1}}, 10},
        {{late_ticket_Seat, {.Seat = 1}}, 20},
        {{late_ticket_Row, {.Row = 2}}, 30},
        {{late_ticket_Pass, {0}}, 0x04050607},
    };
    EXPECT(world->Prices.count == sizeof prices / sizeof *prices);
    for (size_t i = 0; i < world->Prices.count; i++) {
        const uint32_t *const price = &world->Prices.items[i].value;
        EXPECT(late_map_of_ticket_to_uint32_find(&world->Prices, &prices[i].key) == price);
        EXPECT(*price == prices[i].value);
    }
    EXPECT(world->Seen.count == 2 && world->Seen.items[0].key == 0x0100);
    EXPECT(world->Seen.items[1].key == 1);
    const late_map_of_bytes_to_float32_entry *const blobs = world->Blobs.items;
    EXPECT(world->Blobs.count == 2 && holds(blobs[0].key, "", 0) && blobs[0].value == 1.5F);
    EXPECT(holds(blobs[1].key, "\xFF\0", 2) && blobs[1].value == -1.5F);
}

void expect_sample(const late_world *world, bool was_played)
{
    EXPECT(world->Turn == 7 + was_played && world->Pets.count == 2);
    const late_pet *const moss = &world->Pets.items[was_played];
    const late_pet *const ash = &world->Pets.items[!was_played];
    EXPECT(holds(moss->Name, "Moss", 4) && moss->Holds.tag == late_item_Keys);
    EXPECT(moss->Holds.as.Keys == 2);
    EXPECT(holds(ash->Name, "Ash", 3) && ash->Holds.tag == late_item_Empty);
    expect_arrays_of_numbers(world);
    expect_single_values(world);
    expect_structs(world);
    expect_unions(world);
    expect_maps(world);
}
