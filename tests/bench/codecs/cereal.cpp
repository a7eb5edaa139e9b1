/* cereal's binary archive, on streams that use memory in place. */
#include <cereal/archives/binary.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <istream>
#include <ostream>

#include "native.hpp"

namespace native
{

void serialize(auto &archive, vector3 &value)
{
    archive(cereal::binary_data(&value, sizeof value));
}

void serialize(auto &archive, profile &value)
{
    archive(value.id, value.level, value.experience, value.gold, value.wins, value.losses,
            value.health, value.stamina, value.hours, value.hardcore, value.subtitles, value.rank,
            value.name, value.title, value.quests);
}

void serialize(auto &archive, item &value)
{
    archive(value.id, value.amount, value.wear, value.equipped, value.rank, value.name);
}

void serialize(auto &archive, counter &value)
{
    archive(value.key, value.value);
}

void serialize(auto &archive, prop &value)
{
    archive(value.id, value.position, value.rotation, value.scale);
}

void serialize(auto &archive, save &value)
{
    archive(value.player, value.items, value.counters, value.props, value.history);
}

void serialize(auto &archive, entity &value)
{
    archive(value.id, value.position, value.velocity, value.health, value.awake, value.rank,
            value.target, value.name, value.tags);
}

void serialize(auto &archive, world &value)
{
    archive(value.entities);
}

} // namespace native

/* The streams are made once, since making one costs more than a small record does. */
struct cereal_codec : std::streambuf {
    std::string buffer = std::string(largest_record, '\0');
    std::iostream stream{this};

    auto adopt(const auto &value)
    {
        return native::from(value);
    }

    std::string_view save(const auto &value)
    {
        setp(buffer.data(), buffer.data() + buffer.size());
        cereal::BinaryOutputArchive{stream}(value);
        return {pbase(), pptr()};
    }

    template <bool checks, typename Value> void load(const Value &own, std::string_view bytes)
    {
        char *const start = const_cast<char *>(bytes.data());
        setg(start, start, start + bytes.size());
        Value value;
        cereal::BinaryInputArchive{stream}(value);
        keep(value);
        require(!checks || value == own, "cereal's round trip");
    }
};

void add_cereal(trials &all, const workloads &values)
{
    add_trials<cereal_codec>(all, "cereal", values);
}
