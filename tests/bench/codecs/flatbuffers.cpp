/* FlatBuffers, by its object API and by reading in place. Both verify first. */
#include <bit>

#include "native.hpp"
#include "workloads_generated.h"

namespace
{

flat::Vector3 object_of(const native::vector3 &from)
{
    return {from.x, from.y, from.z};
}

flat::ItemT object_of(const native::item &from)
{
    return {{}, from.id, from.amount, from.wear, from.equipped, flat::Rarity(from.rank), from.name};
}

flat::CounterT object_of(const native::counter &from)
{
    return {{}, from.key, from.value};
}

flat::PropT object_of(const native::prop &from)
{
    return {
        {}, from.id, {object_of(from.position), object_of(from.rotation), object_of(from.scale)}};
}

flat::EntityT object_of(const native::entity &from)
{
    return {{},          from.id,    object_of(from.position), object_of(from.velocity),
            from.health, from.awake, flat::Rarity(from.rank),  from.target,
            from.name,   from.tags};
}

template <typename Item> auto objects_of(const std::vector<Item> &from)
{
    using object = decltype(object_of(from[0]));
    std::vector<std::unique_ptr<object>> objects;
    objects.reserve(from.size());
    for (const Item &item : from)
        objects.push_back(std::make_unique<object>(object_of(item)));
    return objects;
}

flat::ProfileT object_of(const native::profile &from)
{
    return {{},
            from.id,
            from.level,
            from.experience,
            from.gold,
            from.wins,
            from.losses,
            from.health,
            from.stamina,
            from.hours,
            from.hardcore,
            from.subtitles,
            flat::Rarity(from.rank),
            from.name,
            from.title,
            from.quests};
}

flat::SaveT object_of(const native::save &from)
{
    flat::SaveT save;
    save.player = std::make_unique<flat::ProfileT>(object_of(from.player));
    save.items = objects_of(from.items);
    save.counters = objects_of(from.counters);
    save.props = objects_of(from.props);
    save.history = from.history;
    return save;
}

flat::WorldT object_of(const native::world &from)
{
    flat::WorldT world;
    world.entities = objects_of(from.entities);
    return world;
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

struct object_codec {
    flatbuffers::FlatBufferBuilder builder;

    auto adopt(const auto &value)
    {
        return object_of(native::from(value));
    }

    template <typename Object> std::string_view save(const Object &object)
    {
        builder.Clear();
        builder.Finish(Object::TableType::Pack(builder, &object));
        return view_of(builder.GetBufferPointer(), builder.GetSize());
    }

    template <bool checks, typename Object> void load(const Object &, std::string_view bytes)
    {
        Object object;
        verified<typename Object::TableType>(bytes)->UnPackTo(&object);
        keep(object);
        require(!checks || save(object) == bytes, "FlatBuffers' round trip");
    }
};

struct in_place_codec : object_codec {
    static constexpr bool only_loads = true;

    template <bool checks, typename Object> void load(const Object &, std::string_view bytes)
    {
        keep(read(verified<typename Object::TableType>(bytes)));
    }
};

} // namespace

void add_flatbuffers(trials &all, const workloads &values)
{
    add_trials<object_codec>(all, "flatbuffers", values);
    add_trials<in_place_codec>(all, "flatbuffers-in-place", values);
}
