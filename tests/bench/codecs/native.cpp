/* Copies the workloads into C++ values. None of this is timed. */
#include "native.hpp"

namespace native
{
inline namespace MEMORY
{

static int64_t from(int64_t number)
{
    return number;
}

static string from(svl_string text)
{
    return {text.data, text.size};
}

static vector3 from(const bench_vector3 &value)
{
    return {value.X, value.Y, value.Z};
}

static item from(const bench_item &value)
{
    return {value.Id, value.Amount, value.Wear, value.Equipped, value.Rank, from(value.Name)};
}

static counter from(const bench_map_of_string_to_int_entry &entry)
{
    return {from(entry.key), entry.value};
}

static prop from(const bench_prop &value)
{
    return {value.Id,
            {from(value.Place.Position), from(value.Place.Rotation), from(value.Place.Scale)}};
}

static entity from(const bench_entity &value);

template <typename List> static auto list_from(const List &list)
{
    vector<decltype(from(*list.items))> copy;
    copy.reserve(list.count);
    for (size_t i = 0; i < list.count; i++)
        copy.push_back(from(list.items[i]));
    return copy;
}

static entity from(const bench_entity &value)
{
    const auto target = value.Target.has ? std::optional(value.Target.value) : std::nullopt;
    return {value.Id,     from(value.Position), from(value.Velocity),
            value.Health, value.Awake,          value.Rank,
            target,       from(value.Name),     list_from(value.Tags)};
}

profile from(const bench_profile &value)
{
    return {value.Id,         value.Level,       value.Experience,       value.Gold,
            value.Wins,       value.Losses,      value.Health,           value.Stamina,
            value.Hours,      value.Hardcore,    value.Subtitles,        value.Rank,
            from(value.Name), from(value.Title), list_from(value.Quests)};
}

save from(const bench_save &value)
{
    return {from(value.Player), list_from(value.Items), list_from(value.Counters),
            list_from(value.Props), list_from(value.History)};
}

world from(const bench_world &value)
{
    return {list_from(value.Entities)};
}

} // namespace MEMORY
} // namespace native
