/* Cap'n Proto, to and from native structs. It builds each message in the buffer that is saved, and
 * reads it where it lies, so neither way copies or allocates a segment. */
#include <capnp/any.h>
#include <capnp/message.h>
#include <capnp/serialize.h>

#include <cstring>

#include "native.hpp"
#include "workloads.capnp.h"

namespace
{

capnp::Text::Reader text(const native::string &string)
{
    return {string.c_str(), string.size()};
}

void write(auto to, const native::vector3 &from)
{
    to.setX(from.x);
    to.setY(from.y);
    to.setZ(from.z);
}

void read(native::vector3 &to, auto from)
{
    to = {from.getX(), from.getY(), from.getZ()};
}

void read(native::string &to, capnp::Text::Reader from)
{
    native::fill(to, {from.begin(), from.size()});
}

/* A list of 64-bit numbers lies packed, so it is copied in one step. */
void read(native::vector<int64_t> &to, capnp::List<int64_t>::Reader from)
{
    const auto bytes = capnp::AnyList::Reader(from).getRawBytes();
    require(bytes.size() == from.size() * sizeof(int64_t), "a packed list");
    to.resize(from.size());
    if (!to.empty())
        std::memcpy(to.data(), bytes.begin(), bytes.size());
}

void write(capn::Item::Builder to, const native::item &from)
{
    to.setId(from.id);
    to.setAmount(from.amount);
    to.setWear(from.wear);
    to.setEquipped(from.equipped);
    to.setRank(static_cast<capn::Rarity>(from.rank));
    to.setName(text(from.name));
}

void read(native::item &to, capn::Item::Reader from)
{
    to.id = from.getId();
    to.amount = from.getAmount();
    to.wear = from.getWear();
    to.equipped = from.getEquipped();
    to.rank = static_cast<bench_rarity>(from.getRank());
    read(to.name, from.getName());
}

void write(capn::Counter::Builder to, const native::counter &from)
{
    to.setKey(text(from.key));
    to.setValue(from.value);
}

void read(native::counter &to, capn::Counter::Reader from)
{
    read(to.key, from.getKey());
    to.value = from.getValue();
}

void write(capn::Prop::Builder to, const native::prop &from)
{
    to.setId(from.id);
    write(to.getPosition(), from.place.position);
    write(to.getRotation(), from.place.rotation);
    write(to.getScale(), from.place.scale);
}

void read(native::prop &to, capn::Prop::Reader from)
{
    to.id = from.getId();
    read(to.place.position, from.getPosition());
    read(to.place.rotation, from.getRotation());
    read(to.place.scale, from.getScale());
}

void write(capn::Entity::Builder to, const native::entity &from)
{
    to.setId(from.id);
    write(to.getPosition(), from.position);
    write(to.getVelocity(), from.velocity);
    to.setHealth(from.health);
    to.setAwake(from.awake);
    to.setRank(static_cast<capn::Rarity>(from.rank));
    to.setHasTarget(from.target.has_value());
    to.setTarget(from.target.value_or(0));
    to.setName(text(from.name));
    if (!from.tags.empty())
        to.setTags(kj::arrayPtr(from.tags.data(), from.tags.size()));
}

void read(native::entity &to, capn::Entity::Reader from);

template <typename Item> void write_list(auto to, const native::vector<Item> &from)
{
    for (unsigned i = 0; i < from.size(); i++)
        write(to[i], from[i]);
}

template <typename Item> void read_list(native::vector<Item> &to, auto from)
{
    to.reserve(from.size());
    for (const auto item : from)
        read(to.emplace_back(), item);
}

void read(native::entity &to, capn::Entity::Reader from)
{
    to.id = from.getId();
    read(to.position, from.getPosition());
    read(to.velocity, from.getVelocity());
    to.health = from.getHealth();
    to.awake = from.getAwake();
    to.rank = static_cast<bench_rarity>(from.getRank());
    if (from.getHasTarget())
        to.target = from.getTarget();
    read(to.name, from.getName());
    if (from.hasTags())
        read(to.tags, from.getTags());
}

void write(capn::Profile::Builder to, const native::profile &from)
{
    to.setId(from.id);
    to.setLevel(from.level);
    to.setExperience(from.experience);
    to.setGold(from.gold);
    to.setWins(from.wins);
    to.setLosses(from.losses);
    to.setHealth(from.health);
    to.setStamina(from.stamina);
    to.setHours(from.hours);
    to.setHardcore(from.hardcore);
    to.setSubtitles(from.subtitles);
    to.setRank(static_cast<capn::Rarity>(from.rank));
    to.setName(text(from.name));
    to.setTitle(text(from.title));
    auto quests = to.initQuests(from.quests.size());
    for (unsigned i = 0; i < quests.size(); i++)
        quests.set(i, text(from.quests[i]));
}

void read(native::profile &to, capn::Profile::Reader from)
{
    to.id = from.getId();
    to.level = from.getLevel();
    to.experience = from.getExperience();
    to.gold = from.getGold();
    to.wins = from.getWins();
    to.losses = from.getLosses();
    to.health = from.getHealth();
    to.stamina = from.getStamina();
    to.hours = from.getHours();
    to.hardcore = from.getHardcore();
    to.subtitles = from.getSubtitles();
    to.rank = static_cast<bench_rarity>(from.getRank());
    read(to.name, from.getName());
    read(to.title, from.getTitle());
    read_list(to.quests, from.getQuests());
}

void write(capn::Save::Builder to, const native::save &from)
{
    write(to.initPlayer(), from.player);
    write_list(to.initItems(from.items.size()), from.items);
    write_list(to.initCounters(from.counters.size()), from.counters);
    write_list(to.initProps(from.props.size()), from.props);
    to.setHistory(kj::arrayPtr(from.history.data(), from.history.size()));
}

void read(native::save &to, capn::Save::Reader from)
{
    read(to.player, from.getPlayer());
    read_list(to.items, from.getItems());
    read_list(to.counters, from.getCounters());
    read_list(to.props, from.getProps());
    read(to.history, from.getHistory());
}

void write(capn::World::Builder to, const native::world &from)
{
    write_list(to.initEntities(from.entities.size()), from.entities);
}

void read(native::world &to, capn::World::Reader from)
{
    read_list(to.entities, from.getEntities());
}

template <typename Root> struct capnproto_codec {
    std::vector<uint64_t> buffer = std::vector<uint64_t>(largest_record / sizeof(capnp::word));
    size_t used = 0;

    auto adopt(const auto &value)
    {
        return native::from(value);
    }

    /* A builder needs zeros, so what the last message took is cleared. */
    std::string_view save(const auto &value)
    {
        std::memset(buffer.data(), 0, used);
        capnp::FlatMessageBuilder message(
            {reinterpret_cast<capnp::word *>(buffer.data()), buffer.size()});
        write(message.initRoot<Root>(), value);
        used = message.getSegmentsForOutput()[0].asBytes().size();
        return view_of(buffer.data(), used);
    }

    template <bool checks, typename Value> void load(const Value &own, std::string_view bytes)
    {
        const kj::ArrayPtr<const capnp::word> segment(
            reinterpret_cast<const capnp::word *>(bytes.data()),
            bytes.size() / sizeof(capnp::word));
        capnp::SegmentArrayMessageReader message({&segment, 1});
        const arena::scope scope;
        auto &value = arena::make<Value>();
        read(value, message.getRoot<Root>());
        keep(value);
        require(!checks || value == own, "Cap'n Proto's round trip");
    }
};

} // namespace

void add_capnproto(trials &all, const workloads &values)
{
    add_trials<capnproto_codec<capn::Profile>>(all, "capnproto", "S", values.small);
    add_trials<capnproto_codec<capn::Save>>(all, "capnproto", "M", values.medium);
    add_trials<capnproto_codec<capn::World>>(all, "capnproto", "L", values.large);
}
