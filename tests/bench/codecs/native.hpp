/* The workloads as a C++ game would hold them, for the peers that have no owned values of their
 * own. The map is a plain list, which spares them its index.
 *
 * Strings and vectors lie in the arena, unless the file is compiled WITH_MALLOC. */
#pragma once

#include <optional>

#include "arena.hpp"

#ifdef WITH_MALLOC
#define MEMORY with_malloc
template <typename Item> using native_allocator = std::allocator<Item>;
#else
#define MEMORY with_arena
template <typename Item> using native_allocator = arena::allocator<Item>;
#endif

namespace native
{
inline namespace MEMORY
{

using string = std::basic_string<char, std::char_traits<char>, native_allocator<char>>;
template <typename Item> using vector = std::vector<Item, native_allocator<Item>>;

/* Gives an empty string its text. Constructing it again is quicker than assigning. */
inline void fill(string &empty, std::string_view text)
{
    new (&empty) string(text);
}

struct vector3 {
    double x, y, z;
    bool operator==(const vector3 &) const = default;
};

struct profile {
    int64_t id, level, experience, gold, wins, losses;
    double health, stamina, hours;
    bool hardcore, subtitles;
    bench_rarity rank;
    string name, title;
    vector<string> quests;
    bool operator==(const profile &) const = default;
};

struct item {
    int64_t id, amount;
    double wear;
    bool equipped;
    bench_rarity rank;
    string name;
    bool operator==(const item &) const = default;
};

struct counter {
    string key;
    int64_t value;
    bool operator==(const counter &) const = default;
};

struct placement {
    vector3 position, rotation, scale;
    bool operator==(const placement &) const = default;
};

struct prop {
    int64_t id;
    placement place;
    bool operator==(const prop &) const = default;
};

struct save {
    profile player;
    vector<item> items;
    vector<counter> counters;
    vector<prop> props;
    vector<int64_t> history;
    bool operator==(const save &) const = default;
};

struct entity {
    int64_t id;
    vector3 position, velocity;
    double health;
    bool awake;
    bench_rarity rank;
    std::optional<int64_t> target;
    string name;
    vector<int64_t> tags;
    bool operator==(const entity &) const = default;
};

struct world {
    vector<entity> entities;
    bool operator==(const world &) const = default;
};

profile from(const bench_profile &value);
save from(const bench_save &value);
world from(const bench_world &value);

} // namespace MEMORY
} // namespace native
