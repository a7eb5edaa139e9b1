// Walking, planting, growing, picking and selling.
#include "rules.hpp"

static const char *const ground[garden_rows] = {
    ".....$......", ".....:......", ".....:......", "::::::::::::",
    "........:...", "........:...", "~~......:...", "~~~.....:...",
};

const variety &variety_of(save::fruit fruit)
{
    for (const variety &known : varieties)
        if (known.fruit == fruit)
            return known;
    return varieties[0]; // A fruit from a later release passes for an apple, and is saved as it
                         // was.
}

char ground_at(int x, int y)
{
    return x >= 0 && x < garden_columns && y >= 0 && y < garden_rows ? ground[y][x] : '~';
}

static save::tree *tree_at(save::garden &garden, save::tile at)
{
    for (save::tree &tree : garden.Trees)
        if (tree.At == at)
            return &tree;
    return nullptr;
}

// The farmer can walk under trees, and so can never be fenced in by them.
void walk(save::garden &garden, int right, int down)
{
    const save::tile to = {static_cast<std::int16_t>(garden.Farmer.X + right),
                           static_cast<std::int16_t>(garden.Farmer.Y + down)};
    if (ground_at(to.X, to.Y) == '$') {
        for (const auto &[fruit, count] : garden.Basket)
            garden.Coins += count * variety_of(fruit).price;
        garden.Basket.clear();
    } else if (ground_at(to.X, to.Y) != '~') {
        garden.Farmer = to;
    }
}

void plant_or_pick(save::garden &garden)
{
    const save::tile at = garden.Farmer;
    if (save::tree *const tree = tree_at(garden, at)) {
        if (tree->Age >= variety_of(tree->Fruit).ripe_age) {
            garden.Basket[tree->Fruit] += 3;
            tree->Age = grown_age;
        }
    } else if (ground_at(at.X, at.Y) == '.' && garden.Coins >= variety_of(garden.Seed).cost) {
        garden.Coins -= variety_of(garden.Seed).cost;
        save::tree &planted = garden.Trees.emplace_back();
        planted.At = at;
        planted.Fruit = garden.Seed;
    }
}

void grow_for_a_second(save::garden &garden)
{
    for (save::tree &tree : garden.Trees)
        if (tree.Age < variety_of(tree.Fruit).ripe_age)
            tree.Age++;
}
