/* Savelore on a class with field migrations, and on a class with the same fields and none. */
#include "migrated.h"
#include "plain.h"
#include "savelore.hpp"
#include "unmigrated.h"

GENERATED(migrated_armory);
GENERATED(plain_armory);
GENERATED(unmigrated_armory);

static unmigrated_armory make_armory(uint64_t seed, svl_arena *arena)
{
    unmigrated_armory armory{};
    const bench_save save = make_save(seed, 3, arena);
    for (const bench_item &item : items_of(save.Items)) {
        const unmigrated_gear gear = {item.Id, item.Name, item.Amount, item.Rank, nullptr};
        require(unmigrated_array_of_gear_push(&armory.Gear, &gear, arena) == SVL_OK, "making gear");
    }
    return armory;
}

static void drop_carried(unmigrated_armory &armory)
{
    drop_carried_from(armory.Gear);
}

/* The trip back to the old build also checks the migrations: the legacy fields that it reads are
 * worked out from the new ones. */
template <typename Armory>
static void add_build(trials &all, const char *workload, const std::vector<unmigrated_armory> &olds,
                      svl_arena *arena)
{
    savelore_codec codec;
    std::vector<Armory> values;
    values.reserve(olds.size());
    for (const unmigrated_armory &old : olds)
        values.push_back(codec.read<Armory>(codec.save(old), arena));
    add_trials<savelore_codec>(all, "Savelore", workload, values);
    add_trials<other_build_codec<Armory>>(all, "older", workload, olds);
}

void add_migrations(trials &all, const workloads &values)
{
    static svl_arena arena;
    std::vector<unmigrated_armory> olds;
    for (uint64_t seed = 1; seed <= values.medium.size(); seed++)
        olds.push_back(make_armory(seed, &arena));
    add_build<migrated_armory>(all, "migrated", olds, &arena);
    add_build<plain_armory>(all, "plain", olds, &arena);
}
