/* protobuf C++, its JSON, and protobuf-c, all on arenas. */
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/message_differencer.h>

#include "arena.hpp"
#include "workloads.pb-c.h"
#include "workloads.pb.h"

/* protobuf's own arena holds each std::string, but not the text of a long one. So while protobuf
 * parses, `new` takes from the peers' arena. At other times it is malloc, as usual. */
static bool parsing;

void *operator new(size_t size)
{
    if (parsing) {
        arena::take(reinterpret_cast<uintptr_t>(arena::next) % 16); /* aligns the next */
        return arena::take(size);
    }
    void *const memory = std::malloc(size);
    require(memory, "allocating");
    return memory;
}

void operator delete(void *memory) noexcept
{
    const auto offset =
        reinterpret_cast<uintptr_t>(memory) - reinterpret_cast<uintptr_t>(arena::block);
    if (offset >= sizeof arena::block)
        std::free(memory);
}

void operator delete(void *memory, size_t) noexcept
{
    operator delete(memory);
}

namespace
{

namespace protobuf = google::protobuf;
using protobuf::util::MessageDifferencer;

std::string text(svl_string string)
{
    return {string.data, string.size};
}

void fill_vector(auto *to, const auto &vector)
{
    to->set_x(vector.X);
    to->set_y(vector.Y);
    to->set_z(vector.Z);
}

void fill(proto::Profile *to, const bench_profile &from)
{
    to->set_id(from.Id);
    to->set_level(from.Level);
    to->set_experience(from.Experience);
    to->set_gold(from.Gold);
    to->set_wins(from.Wins);
    to->set_losses(from.Losses);
    to->set_health(from.Health);
    to->set_stamina(from.Stamina);
    to->set_hours(from.Hours);
    to->set_hardcore(from.Hardcore);
    to->set_subtitles(from.Subtitles);
    to->set_rank(proto::Rarity(from.Rank));
    to->set_name(text(from.Name));
    to->set_title(text(from.Title));
    for (const svl_string quest : items_of(from.Quests))
        to->add_quests(text(quest));
}

void fill(proto::Item *to, const bench_item &from)
{
    to->set_id(from.Id);
    to->set_amount(from.Amount);
    to->set_wear(from.Wear);
    to->set_equipped(from.Equipped);
    to->set_rank(proto::Rarity(from.Rank));
    to->set_name(text(from.Name));
}

void fill(proto::Prop *to, const bench_prop &from)
{
    to->set_id(from.Id);
    fill_vector(to->mutable_place()->mutable_position(), from.Place.Position);
    fill_vector(to->mutable_place()->mutable_rotation(), from.Place.Rotation);
    fill_vector(to->mutable_place()->mutable_scale(), from.Place.Scale);
}

void fill(proto::Save *to, const bench_save &from)
{
    fill(to->mutable_player(), from.Player);
    for (const bench_item &item : items_of(from.Items))
        fill(to->add_items(), item);
    for (const auto &counter : items_of(from.Counters))
        (*to->mutable_counters())[text(counter.key)] = counter.value;
    for (const bench_prop &prop : items_of(from.Props))
        fill(to->add_props(), prop);
    to->mutable_history()->Add(from.History.items, from.History.items + from.History.count);
}

void fill(proto::Entity *to, const bench_entity &from)
{
    to->set_id(from.Id);
    fill_vector(to->mutable_position(), from.Position);
    fill_vector(to->mutable_velocity(), from.Velocity);
    to->set_health(from.Health);
    to->set_awake(from.Awake);
    to->set_rank(proto::Rarity(from.Rank));
    if (from.Target.has)
        to->set_target(from.Target.value);
    to->set_name(text(from.Name));
    to->mutable_tags()->Add(from.Tags.items, from.Tags.items + from.Tags.count);
}

void fill(proto::World *to, const bench_world &from)
{
    for (const bench_entity &entity : items_of(from.Entities))
        fill(to->add_entities(), entity);
}

void fill(proto::Event *to, const events_action &from)
{
    switch (from.tag) {
    case events_action_Moved:
        fill_vector(to->mutable_moved(), from.as.Moved);
        break;
    case events_action_Hit:
        to->mutable_hit()->set_target(from.as.Hit.Target);
        to->mutable_hit()->set_damage(from.as.Hit.Damage);
        to->mutable_hit()->set_limb(from.as.Hit.Limb);
        to->mutable_hit()->set_weapon(from.as.Hit.Weapon);
        break;
    case events_action_Said:
        to->set_said(text(from.as.Said));
        break;
    case events_action_Found:
        to->mutable_found()->set_id(from.as.Found.Id);
        to->mutable_found()->set_amount(from.as.Found.Amount);
        to->mutable_found()->set_name(text(from.as.Found.Name));
        break;
    case events_action_Paid:
        to->set_paid(from.as.Paid);
        break;
    default:
        to->set_rested(true);
    }
}

void fill(proto::Journal *to, const events_journal &from)
{
    for (const events_event &event : items_of(from.Events)) {
        proto::Event *const added = to->add_events();
        added->set_id(event.Id);
        added->set_tick(event.Tick);
        added->set_actor(event.Actor);
        fill(added, event.Action);
    }
}

/* Its arena starts in a block that is large enough, and is dropped without running destructors. */
template <typename Message> Message *new_message()
{
    constexpr size_t size = 2 * largest_record;
    char *const block = static_cast<char *>(arena::take(size));
    return protobuf::Arena::CreateMessage<Message>(&arena::make<protobuf::Arena>(block, size));
}

template <typename Message> struct arena_codec {
    protobuf::Arena values;
    std::vector<uint8_t> buffer = std::vector<uint8_t>(largest_record);

    const Message *adopt(const auto &value)
    {
        Message *const message = protobuf::Arena::CreateMessage<Message>(&values);
        fill(message, value);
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
        const arena::scope scope;
        auto *const message = new_message<Message>();
        parsing = true;
        require(message->ParseFromArray(bytes.data(), int(bytes.size())), "protobuf's parser");
        parsing = false;
        require(!checks || MessageDifferencer::Equals(*message, *own), "protobuf's round trip");
    }
};

struct json_codec : arena_codec<proto::Save> {
    std::vector<char> block = std::vector<char>(largest_record);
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

/* Its values are what it unpacks from the C++ library's bytes. A save does not measure first. */
template <typename Message, const ProtobufCMessageDescriptor *descriptor> struct c_codec {
    arena_codec<Message> source;

    static ProtobufCMessage *unpack(std::string_view bytes)
    {
        ProtobufCAllocator allocator = {[](void *, size_t size) { return arena::take(size); },
                                        [](void *, void *) {}, nullptr};
        ProtobufCMessage *const message = protobuf_c_message_unpack(
            descriptor, &allocator, bytes.size(), reinterpret_cast<const uint8_t *>(bytes.data()));
        require(message, "protobuf-c's parser");
        return message;
    }

    const ProtobufCMessage *adopt(const auto &value)
    {
        return unpack(source.save(source.adopt(value)));
    }

    std::string_view save(const ProtobufCMessage *message)
    {
        return view_of(source.buffer.data(),
                       protobuf_c_message_pack(message, source.buffer.data()));
    }

    template <bool checks> void load(const ProtobufCMessage *, std::string_view bytes)
    {
        const arena::scope scope;
        const ProtobufCMessage *const message = unpack(bytes);
        require(!checks || save(message) == bytes, "protobuf-c's round trip");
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
    add_trials<arena_codec<proto::Journal>>(all, "protobuf", "U", values.unions);
    add_trials<json_codec>(all, "protobuf-JSON", "M", values.medium);
}
