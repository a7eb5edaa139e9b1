// The rules of the garden. They edit the generated types directly.
#pragma once

#include "save.hpp"

constexpr int garden_columns = 12, garden_rows = 8;
constexpr int sapling_age = 3, grown_age = 6;

struct variety {
    save::fruit fruit;
    int cost, price, ripe_age; // A seed has a cost, and each fruit sells for a price.
    std::uint32_t colour, leaves;
};
inline constexpr variety varieties[] = {
    {save::fruit::Apple, 4, 1, 14, 0xe5483f, 0x2f7d3f},
    {save::fruit::Pear, 12, 3, 20, 0xf7dc55, 0x5a8f29},
    {save::fruit::Plum, 30, 8, 30, 0x7a3fb0, 0xe89ab8},
};
const variety &variety_of(save::fruit fruit);

// The ground is '.' for grass, ':' for the path, '~' for water or '$' for the market stall.
char ground_at(int x, int y);

void walk(save::garden &garden, int right, int down);
void plant_or_pick(save::garden &garden);
void grow_for_a_second(save::garden &garden);
