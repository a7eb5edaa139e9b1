/* Fills the workloads through the generated interface, as a game would. */
#include "workloads.h"

#include <stdio.h>
#include <stdlib.h>

struct maker {
    uint64_t random;
    svl_arena *arena;
};

static void must(svl_status status)
{
    if (status != SVL_OK) {
        fprintf(stderr, "cannot make a workload: %s\n", svl_status_text(status));
        exit(EXIT_FAILURE);
    }
}

/* From `least` to `most`, by the high half of a linear congruential generator. */
static int64_t between(struct maker *maker, int64_t least, int64_t most)
{
    maker->random = maker->random * 6364136223846793005U + 1442695040888963407U;
    return least + (int64_t)((maker->random >> 32) * (uint64_t)(most - least + 1) >> 32);
}

static bool chance(struct maker *maker, int percent)
{
    return between(maker, 0, 99) < percent;
}

/* Most numbers in a save are small. */
static int64_t make_int(struct maker *maker)
{
    const int64_t percentile = between(maker, 0, 99);
    if (percentile == 99)
        return between(maker, -1000, -1);
    return between(maker, 0, percentile < 60 ? 127 : percentile < 90 ? 16383 : INT32_MAX);
}

static double make_float(struct maker *maker)
{
    return (double)between(maker, -INT32_MAX, INT32_MAX) / 2147483.0;
}

static bench_rarity make_rarity(struct maker *maker)
{
    return (bench_rarity)between(maker, 0, bench_rarity_count - 1);
}

static bench_vector3 make_vector(struct maker *maker)
{
    bench_vector3 vector;
    vector.X = make_float(maker);
    vector.Y = make_float(maker);
    vector.Z = make_float(maker);
    return vector;
}

/* Words, cut to a size from `least` to `most` bytes. One in twenty has a two-byte character. */
static svl_string make_string(struct maker *maker, int least, int most)
{
    static const char *const words[] = {
        "amber ", "blade ", "cave ",   "dragon ",  "ember ", "frost ",  "gate ", "hollow ",
        "iron ",  "jade ",  "keep ",   "lantern ", "moss ",  "night ",  "oak ",  "potion ",
        "quest ", "rune ",  "shield ", "tower ",   "urn ",   "valley ", "wolf ", "yew ",
    };
    const size_t size = (size_t)between(maker, least, most);
    char text[64];
    for (size_t filled = 0; filled < size;) {
        const char *const word = words[between(maker, 0, sizeof words / sizeof *words - 1)];
        filled += (size_t)snprintf(text + filled, sizeof text - filled, "%s", word);
    }
    if (chance(maker, 5)) {
        char *const place = text + between(maker, 0, (int64_t)size - 2);
        place[0] = "é"[0];
        place[1] = "é"[1];
    }
    svl_string string;
    must(svl_string_set_bytes(&string, text, size, maker->arena));
    return string;
}

static void fill_ints(struct maker *maker, bench_array_of_int *ints, size_t count)
{
    must(bench_array_of_int_resize(ints, count, maker->arena));
    for (size_t i = 0; i < count; i++)
        ints->items[i] = make_int(maker);
}

static void fill_profile(struct maker *maker, bench_profile *profile)
{
    profile->Id = make_int(maker);
    profile->Level = make_int(maker);
    profile->Experience = make_int(maker);
    profile->Gold = make_int(maker);
    profile->Wins = make_int(maker);
    profile->Losses = make_int(maker);
    profile->Health = make_float(maker);
    profile->Stamina = make_float(maker);
    profile->Hours = make_float(maker);
    profile->Hardcore = chance(maker, 50);
    profile->Subtitles = chance(maker, 50);
    profile->Rank = make_rarity(maker);
    profile->Name = make_string(maker, 6, 16);
    profile->Title = make_string(maker, 10, 24);
    must(bench_array_of_string_resize(&profile->Quests, 8, maker->arena));
    for (size_t i = 0; i < profile->Quests.count; i++)
        profile->Quests.items[i] = make_string(maker, 10, 24);
}

static void fill_item(struct maker *maker, bench_item *item)
{
    item->Id = make_int(maker);
    item->Amount = make_int(maker);
    item->Wear = make_float(maker);
    item->Equipped = chance(maker, 50);
    item->Rank = make_rarity(maker);
    item->Name = make_string(maker, 6, 20);
}

static void fill_prop(struct maker *maker, bench_prop *prop)
{
    prop->Id = make_int(maker);
    prop->Place.Position = make_vector(maker);
    prop->Place.Rotation = make_vector(maker);
    prop->Place.Scale = make_vector(maker);
}

static void fill_entity(struct maker *maker, bench_entity *entity)
{
    entity->Id = make_int(maker);
    entity->Position = make_vector(maker);
    entity->Velocity = make_vector(maker);
    entity->Health = make_float(maker);
    entity->Awake = chance(maker, 50);
    entity->Rank = make_rarity(maker);
    if (chance(maker, 25))
        must(bench_option_of_int_set(&entity->Target, make_int(maker), maker->arena));
    entity->Name = make_string(maker, 6, 20);
    fill_ints(maker, &entity->Tags, (size_t)between(maker, 0, 3));
}

static struct maker new_maker(uint64_t seed, svl_arena *arena)
{
    return (struct maker){seed * 0x9E3779B97F4A7C15U, arena};
}

bench_profile make_profile(uint64_t seed, svl_arena *arena)
{
    struct maker maker = new_maker(seed, arena);
    bench_profile profile;
    must(bench_profile_init(&profile, arena));
    fill_profile(&maker, &profile);
    return profile;
}

bench_save make_save(uint64_t seed, size_t scale, svl_arena *arena)
{
    struct maker maker = new_maker(seed, arena);
    bench_save save;
    must(bench_save_init(&save, arena));
    fill_profile(&maker, &save.Player);
    must(bench_array_of_item_resize(&save.Items, 600 * scale, arena));
    for (size_t i = 0; i < save.Items.count; i++)
        fill_item(&maker, &save.Items.items[i]);
    while (save.Counters.count < 300 * scale) {
        const svl_string key = make_string(&maker, 10, 24);
        must(bench_map_of_string_to_int_set(&save.Counters, key, make_int(&maker), arena));
    }
    must(bench_array_of_prop_resize(&save.Props, 500 * scale, arena));
    for (size_t i = 0; i < save.Props.count; i++)
        fill_prop(&maker, &save.Props.items[i]);
    fill_ints(&maker, &save.History, 2000 * scale);
    return save;
}

bench_world make_world(uint64_t seed, size_t scale, svl_arena *arena)
{
    struct maker maker = new_maker(seed, arena);
    bench_world world;
    must(bench_world_init(&world, arena));
    must(bench_array_of_entity_resize(&world.Entities, 100000 * scale, arena));
    for (size_t i = 0; i < world.Entities.count; i++)
        fill_entity(&maker, &world.Entities.items[i]);
    return world;
}
