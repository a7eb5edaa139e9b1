/* Fast JSON, to and from native structs: RapidJSON writes, and simdjson reads. The text has the
 * keys and values of Savelore's JSON and is indented too, but has no layout. */
#include <rapidjson/prettywriter.h>
#include <simdjson.h>

#include "native.hpp"

namespace
{

/* Each gives `field` the keys and the members of one struct. */
template <typename Value> constexpr auto fields = nullptr;

template <>
constexpr auto fields<native::vector3> = [](auto &value, auto field) {
    field("X", value.x);
    field("Y", value.y);
    field("Z", value.z);
};

template <>
constexpr auto fields<native::profile> = [](auto &value, auto field) {
    field("Id", value.id);
    field("Level", value.level);
    field("Experience", value.experience);
    field("Gold", value.gold);
    field("Wins", value.wins);
    field("Losses", value.losses);
    field("Health", value.health);
    field("Stamina", value.stamina);
    field("Hours", value.hours);
    field("Hardcore", value.hardcore);
    field("Subtitles", value.subtitles);
    field("Rank", value.rank);
    field("Name", value.name);
    field("Title", value.title);
    field("Quests", value.quests);
};

template <>
constexpr auto fields<native::item> = [](auto &value, auto field) {
    field("Id", value.id);
    field("Amount", value.amount);
    field("Wear", value.wear);
    field("Equipped", value.equipped);
    field("Rank", value.rank);
    field("Name", value.name);
};

template <>
constexpr auto fields<native::placement> = [](auto &value, auto field) {
    field("Position", value.position);
    field("Rotation", value.rotation);
    field("Scale", value.scale);
};

template <>
constexpr auto fields<native::prop> = [](auto &value, auto field) {
    field("Id", value.id);
    field("Place", value.place);
};

template <>
constexpr auto fields<native::save> = [](auto &value, auto field) {
    field("Player", value.player);
    field("Items", value.items);
    field("Counters", value.counters);
    field("Props", value.props);
    field("History", value.history);
};

constexpr std::string_view rarities[] = {"Common", "Uncommon", "Rare", "Epic", "Legendary"};

struct json_writer {
    rapidjson::StringBuffer text;
    rapidjson::PrettyWriter<rapidjson::StringBuffer> out{text};

    void write(int64_t number)
    {
        out.Int64(number);
    }

    void write(double number)
    {
        out.Double(number);
    }

    void write(bool logic)
    {
        out.Bool(logic);
    }

    void write(bench_rarity rank)
    {
        out.String(rarities[rank].data(), rarities[rank].size());
    }

    void write(const native::string &string)
    {
        out.String(string.data(), string.size());
    }

    void write(const native::vector<native::counter> &map)
    {
        out.StartObject();
        for (const native::counter &entry : map) {
            write(entry.key);
            write(entry.value);
        }
        out.EndObject();
    }

    template <typename Item> void write(const native::vector<Item> &list)
    {
        out.StartArray();
        for (const Item &item : list)
            write(item);
        out.EndArray();
    }

    template <typename Struct> void write(const Struct &value)
    {
        out.StartObject();
        fields<Struct>(value, [this](std::string_view key, const auto &member) {
            out.Key(key.data(), key.size());
            this->write(member);
        });
        out.EndObject();
    }
};

/* Bad text makes simdjson throw. */
struct json_reader {
    using json = simdjson::ondemand::value;

    template <typename Number>
    static void read(Number &to, json from) requires std::is_arithmetic_v<Number>
    {
        to = from.get<Number>();
    }

    static void read(bench_rarity &to, json from)
    {
        const auto *const name = std::find(rarities, std::end(rarities), std::string_view(from));
        require(name != std::end(rarities), "an enum in JSON");
        to = static_cast<bench_rarity>(name - rarities);
    }

    static void read(native::string &to, json from)
    {
        native::fill(to, std::string_view(from));
    }

    static void read(native::vector<native::counter> &to, json from)
    {
        for (simdjson::ondemand::field entry : from.get_object()) {
            native::fill(to.emplace_back().key, entry.unescaped_key());
            read(to.back().value, entry.value());
        }
    }

    template <typename Item> static void read(native::vector<Item> &to, json from)
    {
        for (const json item : from.get_array())
            read(to.emplace_back(), item);
    }

    /* Keys may come in any order, and the written one is the quickest. */
    template <typename Struct>
    static void read(Struct &to, json from) requires std::is_class_v<Struct>
    {
        simdjson::ondemand::object object = from.get_object();
        fields<Struct>(to, [&](std::string_view key, auto &member) { read(member, object[key]); });
    }
};

struct fast_json_codec {
    json_writer writer;
    simdjson::ondemand::parser parser;

    static native::save adopt(const bench_save &value)
    {
        return native::from(value);
    }

    std::string_view save(const native::save &value)
    {
        writer.text.Clear();
        writer.out.Reset(writer.text);
        writer.out.SetIndent(' ', 2);
        writer.write(value);
        return {writer.text.GetString(), writer.text.GetSize()};
    }

    template <bool checks> void load(const native::save &own, std::string_view text)
    {
        const arena::scope scope;
        auto &value = arena::make<native::save>();
        simdjson::ondemand::document document = parser.iterate(text, text.size() + record_padding);
        json_reader::read(value, document.get_value());
        keep(value);
        require(!checks || value == own, "the round trip through RapidJSON and simdjson");
    }
};

} // namespace

void add_json(trials &all, const workloads &values)
{
    add_trials<fast_json_codec>(all, "fast-JSON", "M", values.medium);
}
