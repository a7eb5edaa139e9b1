/* protobuf C++ on arenas, its JSON, and protobuf-c. */
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/message_differencer.h>

#include "native.hpp"
#include "workloads.pb-c.h"
#include "workloads.pb.h"

namespace
{

namespace protobuf = google::protobuf;
using protobuf::util::MessageDifferencer;

void fill(proto::Vector3 *to, const native::vector3 &from)
{
    to->set_x(from.x);
    to->set_y(from.y);
    to->set_z(from.z);
}

void fill(proto::Profile *to, const native::profile &from)
{
    to->set_id(from.id);
    to->set_level(from.level);
    to->set_experience(from.experience);
    to->set_gold(from.gold);
    to->set_wins(from.wins);
    to->set_losses(from.losses);
    to->set_health(from.health);
    to->set_stamina(from.stamina);
    to->set_hours(from.hours);
    to->set_hardcore(from.hardcore);
    to->set_subtitles(from.subtitles);
    to->set_rank(proto::Rarity(from.rank));
    to->set_name(from.name);
    to->set_title(from.title);
    to->mutable_quests()->Add(from.quests.begin(), from.quests.end());
}

void fill(proto::Item *to, const native::item &from)
{
    to->set_id(from.id);
    to->set_amount(from.amount);
    to->set_wear(from.wear);
    to->set_equipped(from.equipped);
    to->set_rank(proto::Rarity(from.rank));
    to->set_name(from.name);
}

void fill(proto::Prop *to, const native::prop &from)
{
    to->set_id(from.id);
    fill(to->mutable_place()->mutable_position(), from.position);
    fill(to->mutable_place()->mutable_rotation(), from.rotation);
    fill(to->mutable_place()->mutable_scale(), from.scale);
}

void fill(proto::Save *to, const native::save &from)
{
    fill(to->mutable_player(), from.player);
    for (const native::item &item : from.items)
        fill(to->add_items(), item);
    for (const native::counter &counter : from.counters)
        (*to->mutable_counters())[counter.key] = counter.value;
    for (const native::prop &prop : from.props)
        fill(to->add_props(), prop);
    to->mutable_history()->Add(from.history.begin(), from.history.end());
}

void fill(proto::Entity *to, const native::entity &from)
{
    to->set_id(from.id);
    fill(to->mutable_position(), from.position);
    fill(to->mutable_velocity(), from.velocity);
    to->set_health(from.health);
    to->set_awake(from.awake);
    to->set_rank(proto::Rarity(from.rank));
    if (from.target)
        to->set_target(*from.target);
    to->set_name(from.name);
    to->mutable_tags()->Add(from.tags.begin(), from.tags.end());
}

void fill(proto::World *to, const native::world &from)
{
    for (const native::entity &entity : from.entities)
        fill(to->add_entities(), entity);
}

/* Each load's arena starts in a reused block that is large enough, so it allocates no other. */
template <typename Message> struct arena_codec {
    protobuf::Arena values;
    std::vector<char> block = std::vector<char>(2 * largest_record);
    std::vector<uint8_t> buffer = std::vector<uint8_t>(largest_record);

    const Message *adopt(const auto &value)
    {
        Message *const message = protobuf::Arena::CreateMessage<Message>(&values);
        fill(message, native::from(value));
        return message;
    }

    std::string_view save(const Message *message)
    {
        const size_t size = message->ByteSizeLong();
        message->SerializeWithCachedSizesToArray(buffer.data());
        return view_of(buffer.data(), size);
    }

    template <bool checks> void load(const Message *own, std::string_view bytes)
    {
        protobuf::Arena arena(block.data(), block.size());
        Message *const message = protobuf::Arena::CreateMessage<Message>(&arena);
        require(message->ParseFromArray(bytes.data(), int(bytes.size())), "protobuf's parser");
        require(!checks || MessageDifferencer::Equals(*message, *own), "protobuf's round trip");
    }
};

struct json_codec : arena_codec<proto::Save> {
    std::string text;

    std::string_view save(const proto::Save *message)
    {
        text.clear();
        require(protobuf::util::MessageToJsonString(*message, &text).ok(), "protobuf's JSON");
        return text;
    }

    template <bool checks> void load(const proto::Save *own, std::string_view json)
    {
        protobuf::Arena arena(block.data(), block.size());
        auto *const message = protobuf::Arena::CreateMessage<proto::Save>(&arena);
        require(protobuf::util::JsonStringToMessage({json.data(), json.size()}, message).ok() &&
                    (!checks || MessageDifferencer::Equals(*message, *own)),
                "the round trip through protobuf's JSON");
    }
};

/* Its values are what it unpacks from the C++ library's bytes. */
template <typename Message, const ProtobufCMessageDescriptor *descriptor> struct c_codec {
    arena_codec<Message> source;

    static ProtobufCMessage *unpack(std::string_view bytes)
    {
        ProtobufCMessage *const message = protobuf_c_message_unpack(
            descriptor, nullptr, bytes.size(), reinterpret_cast<const uint8_t *>(bytes.data()));
        require(message, "protobuf-c's parser");
        return message;
    }

    const ProtobufCMessage *adopt(const auto &value)
    {
        return unpack(source.save(source.adopt(value)));
    }

    std::string_view save(const ProtobufCMessage *message)
    {
        require(protobuf_c_message_get_packed_size(message) <= source.buffer.size(), "room");
        return view_of(source.buffer.data(),
                       protobuf_c_message_pack(message, source.buffer.data()));
    }

    template <bool checks> void load(const ProtobufCMessage *, std::string_view bytes)
    {
        ProtobufCMessage *const message = unpack(bytes);
        require(!checks || save(message) == bytes, "protobuf-c's round trip");
        protobuf_c_message_free_unpacked(message, nullptr);
    }
};

template <typename Message, const ProtobufCMessageDescriptor *descriptor>
void add_both(trials &all, const char *workload, const auto &values)
{
    add_trials<arena_codec<Message>>(all, "protobuf", workload, values);
    add_trials<c_codec<Message, descriptor>>(all, "protobuf-c", workload, values);
}

} // namespace

void add_protobuf(trials &all, const workloads &values)
{
    add_both<proto::Profile, &proto__profile__descriptor>(all, "S", values.small);
    add_both<proto::Save, &proto__save__descriptor>(all, "M", values.medium);
    add_both<proto::World, &proto__world__descriptor>(all, "L", values.large);
    add_trials<json_codec>(all, "protobuf-JSON", "M", values.medium);
}
