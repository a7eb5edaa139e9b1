/* The workloads as a C++ game would hold them, for the peers that have no owned values of their
 * own. The map is a plain list, which spares them its index. */
#pragma once

#include <optional>

#include "trial.hpp"

namespace native
{

struct vector3 {
    double x, y, z;
    bool operator==(const vector3 &) const = default;
};

struct profile {
    int64_t id, level, experience, gold, wins, losses;
    double health, stamina, hours;
    bool hardcore, subtitles;
    bench_rarity rank;
    std::string name, title;
    std::vector<std::string> quests;
    bool operator==(const profile &) const = default;
};

struct item {
    int64_t id, amount;
    double wear;
    bool equipped;
    bench_rarity rank;
    std::string name;
    bool operator==(const item &) const = default;
};

struct counter {
    std::string key;
    int64_t value;
    bool operator==(const counter &) const = default;
};

struct prop {
    int64_t id;
    vector3 position, rotation, scale;
    bool operator==(const prop &) const = default;
};

struct save {
    profile player;
    std::vector<item> items;
    std::vector<counter> counters;
    std::vector<prop> props;
    std::vector<int64_t> history;
    bool operator==(const save &) const = default;
};

struct entity {
    int64_t id;
    vector3 position, velocity;
    double health;
    bool awake;
    bench_rarity rank;
    std::optional<int64_t> target;
    std::string name;
    std::vector<int64_t> tags;
    bool operator==(const entity &) const = default;
};

struct world {
    std::vector<entity> entities;
    bool operator==(const world &) const = default;
};

profile from(const bench_profile &value);
save from(const bench_save &value);
world from(const bench_world &value);

} // namespace native
