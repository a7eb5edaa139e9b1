/* FlatBuffers, to and from native structs, and read in place. Both loads verify first. The object
 * API is left out, since it allocates each table with `new`. */
#include <bit>

#include "native.hpp"
#include "workloads_generated.h"

namespace
{

using builder = flatbuffers::FlatBufferBuilder;

auto write(builder &to, const native::string &from)
{
    return to.CreateString(from.data(), from.size());
}

/* An empty list is left out. */
auto write(builder &to, const native::vector<int64_t> &from)
{
    return from.empty() ? 0 : to.CreateVector(from.data(), from.size());
}

auto write(builder &to, const native::item &from)
{
    return flat::CreateItem(to, from.id, from.amount, from.wear, from.equipped,
                            flat::Rarity(from.rank), write(to, from.name));
}

auto write(builder &to, const native::counter &from)
{
    return flat::CreateCounter(to, write(to, from.key), from.value);
}

auto write(builder &to, const native::prop &from)
{
    const auto place = std::bit_cast<flat::Placement>(from.place);
    return flat::CreateProp(to, from.id, &place);
}

auto write(builder &to, const native::entity &from)
{
    const auto position = std::bit_cast<flat::Vector3>(from.position);
    const auto velocity = std::bit_cast<flat::Vector3>(from.velocity);
    return flat::CreateEntity(to, from.id, &position, &velocity, from.health, from.awake,
                              flat::Rarity(from.rank), from.target, write(to, from.name),
                              write(to, from.tags));
}

template <typename Item> auto write_list(builder &to, const native::vector<Item> &from)
{
    const arena::scope scope;
    auto *const offsets = arena::allocator<decltype(write(to, from[0]))>::allocate(from.size());
    for (size_t i = 0; i < from.size(); i++)
        offsets[i] = write(to, from[i]);
    return to.CreateVector(offsets, from.size());
}

auto write(builder &to, const native::profile &from)
{
    return flat::CreateProfile(to, from.id, from.level, from.experience, from.gold, from.wins,
                               from.losses, from.health, from.stamina, from.hours, from.hardcore,
                               from.subtitles, flat::Rarity(from.rank), write(to, from.name),
                               write(to, from.title), write_list(to, from.quests));
}

auto write(builder &to, const native::save &from)
{
    return flat::CreateSave(to, write(to, from.player), write_list(to, from.items),
                            write_list(to, from.counters), write_list(to, from.props),
                            write(to, from.history));
}

auto write(builder &to, const native::world &from)
{
    return flat::CreateWorld(to, write_list(to, from.entities));
}

void copy(native::string &to, const flatbuffers::String *from)
{
    native::fill(to, from->string_view());
}

void copy(native::vector<int64_t> &to, const flatbuffers::Vector<int64_t> *from)
{
    if (from) {
        to.resize(from->size());
        std::copy_n(from->data(), from->size(), to.data());
    }
}

void copy(native::item &to, const flat::Item *from)
{
    to.id = from->id();
    to.amount = from->amount();
    to.wear = from->wear();
    to.equipped = from->equipped();
    to.rank = static_cast<bench_rarity>(from->rank());
    copy(to.name, from->name());
}

void copy(native::counter &to, const flat::Counter *from)
{
    copy(to.key, from->key());
    to.value = from->value();
}

void copy(native::prop &to, const flat::Prop *from)
{
    to.id = from->id();
    to.place = std::bit_cast<native::placement>(*from->place());
}

void copy(native::entity &to, const flat::Entity *from)
{
    to.id = from->id();
    to.position = std::bit_cast<native::vector3>(*from->position());
    to.velocity = std::bit_cast<native::vector3>(*from->velocity());
    to.health = from->health();
    to.awake = from->awake();
    to.rank = static_cast<bench_rarity>(from->rank());
    to.target = from->target();
    copy(to.name, from->name());
    copy(to.tags, from->tags());
}

template <typename Item> void copy_list(native::vector<Item> &to, const auto *from)
{
    to.reserve(from->size());
    for (const auto *const item : *from)
        copy(to.emplace_back(), item);
}

void copy(native::profile &to, const flat::Profile *from)
{
    to.id = from->id();
    to.level = from->level();
    to.experience = from->experience();
    to.gold = from->gold();
    to.wins = from->wins();
    to.losses = from->losses();
    to.health = from->health();
    to.stamina = from->stamina();
    to.hours = from->hours();
    to.hardcore = from->hardcore();
    to.subtitles = from->subtitles();
    to.rank = static_cast<bench_rarity>(from->rank());
    copy(to.name, from->name());
    copy(to.title, from->title());
    copy_list(to.quests, from->quests());
}

void copy(native::save &to, const flat::Save *from)
{
    copy(to.player, from->player());
    copy_list(to.items, from->items());
    copy_list(to.counters, from->counters());
    copy_list(to.props, from->props());
    copy(to.history, from->history());
}

void copy(native::world &to, const flat::World *from)
{
    copy_list(to.entities, from->entities());
}

/* Reading in place is adding up every number, and each string's size and first byte. */
uint64_t read(std::integral auto number)
{
    return static_cast<uint64_t>(number);
}

uint64_t read(double number)
{
    return std::bit_cast<uint64_t>(number);
}

uint64_t read(const flatbuffers::String *string)
{
    return string->size() + read(*string->data());
}

uint64_t read(const flat::Vector3 *vector)
{
    return read(vector->x()) + read(vector->y()) + read(vector->z());
}

template <typename Item> uint64_t read(const flatbuffers::Vector<Item> *list);

uint64_t read_all(auto... fields)
{
    return (read(fields) + ...);
}

uint64_t read(const flat::Profile *from)
{
    return read_all(from->id(), from->level(), from->experience(), from->gold(), from->wins(),
                    from->losses(), from->health(), from->stamina(), from->hours(),
                    from->hardcore(), from->subtitles(), int(from->rank()), from->name(),
                    from->title(), from->quests());
}

uint64_t read(const flat::Item *from)
{
    return read_all(from->id(), from->amount(), from->wear(), from->equipped(), int(from->rank()),
                    from->name());
}

uint64_t read(const flat::Counter *from)
{
    return read_all(from->key(), from->value());
}

uint64_t read(const flat::Prop *from)
{
    const flat::Placement *const place = from->place();
    return read_all(from->id(), &place->position(), &place->rotation(), &place->scale());
}

uint64_t read(const flat::Save *from)
{
    return read(from->player()) +
           read_all(from->items(), from->counters(), from->props(), from->history());
}

uint64_t read(const flat::Entity *from)
{
    return read_all(from->id(), from->position(), from->velocity(), from->health(), from->awake(),
                    int(from->rank()), from->target().value_or(0), from->name(), from->tags());
}

uint64_t read(const flat::World *from)
{
    return read(from->entities());
}

template <typename Item> uint64_t read(const flatbuffers::Vector<Item> *list)
{
    uint64_t sum = 0;
    for (flatbuffers::uoffset_t i = 0, count = list ? list->size() : 0; i < count; i++)
        sum += read(list->Get(i));
    return sum;
}

template <typename Table> const Table *verified(std::string_view bytes)
{
    flatbuffers::Verifier verifier(reinterpret_cast<const uint8_t *>(bytes.data()), bytes.size());
    require(verifier.VerifyBuffer<Table>(nullptr), "FlatBuffers' verifier");
    return flatbuffers::GetRoot<Table>(bytes.data());
}

template <typename Table> struct copying_codec {
    builder buffer;

    /* Writing default values too makes saves and loads quicker, and records barely larger. */
    copying_codec()
    {
        buffer.ForceDefaults(true);
    }

    auto adopt(const auto &value)
    {
        return native::from(value);
    }

    std::string_view save(const auto &value)
    {
        buffer.Clear();
        buffer.Finish(write(buffer, value));
        return view_of(buffer.GetBufferPointer(), buffer.GetSize());
    }

    template <bool checks, typename Value> void load(const Value &own, std::string_view bytes)
    {
        const arena::scope scope;
        auto &value = arena::make<Value>();
        copy(value, verified<Table>(bytes));
        keep(value);
        require(!checks || value == own, "FlatBuffers' round trip");
    }
};

template <typename Table> struct in_place_codec : copying_codec<Table> {
    static constexpr bool only_loads = true;

    template <bool checks> void load(const auto &, std::string_view bytes)
    {
        keep(read(verified<Table>(bytes)));
    }
};

template <typename Table> void add_both(trials &all, const char *workload, const auto &values)
{
    add_trials<copying_codec<Table>>(all, "flatbuffers", workload, values);
    add_trials<in_place_codec<Table>>(all, "flatbuffers-in-place", workload, values);
}

} // namespace

void add_flatbuffers(trials &all, const workloads &values)
{
    add_both<flat::Profile>(all, "S", values.small);
    add_both<flat::Save>(all, "M", values.medium);
    add_both<flat::World>(all, "L", values.large);
}
