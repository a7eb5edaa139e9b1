/* cereal's binary archive, on streams that use memory in place. It is compiled twice: for the
 * arena, and WITH_MALLOC. */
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
    archive(value.id, cereal::binary_data(&value.place, sizeof value.place));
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

namespace
{

/* The stream and the archives are made once, since that costs more than a small record does. */
struct cereal_codec final : std::streambuf {
    std::string buffer = std::string(largest_record, '\0');
    std::iostream stream{this};
    cereal::BinaryOutputArchive output{stream};
    cereal::BinaryInputArchive input{stream};

    /* These two are quicker than the general ones in std::streambuf. */
    std::streamsize xsputn(const char *data, std::streamsize size) override
    {
        require(size <= epptr() - pptr(), "room for cereal");
        char *const to = pptr();
        pbump(static_cast<int>(size));
        std::copy_n(data, size, to);
        return size;
    }

    std::streamsize xsgetn(char *data, std::streamsize size) override
    {
        require(size <= egptr() - gptr(), "cereal's bounds");
        const char *const from = gptr();
        gbump(static_cast<int>(size));
        std::copy_n(from, size, data);
        return size;
    }

    auto adopt(const auto &value)
    {
        return native::from(value);
    }

    std::string_view save(const auto &value)
    {
        setp(buffer.data(), buffer.data() + buffer.size());
        output(value);
        return {pbase(), pptr()};
    }

    template <bool checks, typename Value> void load(const Value &own, std::string_view bytes)
    {
        char *const start = const_cast<char *>(bytes.data());
        setg(start, start, start + bytes.size());
#ifdef WITH_MALLOC
        Value value;
#else
        const arena::scope scope;
        auto &value = arena::make<Value>();
#endif
        input(value);
        keep(value);
        require(!checks || value == own, "cereal's round trip");
    }
};

} // namespace

#ifdef WITH_MALLOC
void add_cereal_with_malloc(trials &all, const workloads &values)
{
    add_trials<cereal_codec>(all, "cereal-malloc", values);
}
#else
void add_cereal(trials &all, const workloads &values)
{
    add_trials<cereal_codec>(all, "cereal", values);
}
#endif
