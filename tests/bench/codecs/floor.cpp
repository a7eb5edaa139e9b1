/* The floor: what a programmer would write by hand for Savelore's C structs. It has no layout, no
 * checksum and no index for the map, and it trusts the buffer of a save to be large enough. A load
 * checks every bound, enum and tag. It copies small values and prefetches as generated code does.
 *
 * The code is C in style. It is a C++ file because clang-tidy gets the flags for C files from
 * Meson, which does not generate U's header. */
#include <savelore/internal/generated.h>

#include <cstring>

#include "arena.hpp"
#include "savelore.hpp"

/* Inlining everything keeps the pointers of a load in registers. */
#define INLINE [[gnu::always_inline]] static inline

/* The bytes that a run of fields takes, where no padding lies between them. */
#define RUN(type, first, last) (offsetof(type, last) + sizeof(type::last) - offsetof(type, first))

constexpr size_t profile_run = RUN(bench_profile, Id, Hours);
constexpr size_t item_run = RUN(bench_item, Id, Wear);
constexpr size_t prop_run = RUN(bench_prop, Id, Place);
constexpr size_t entity_run = RUN(bench_entity, Id, Health);
constexpr size_t event_run = RUN(events_event, Id, Actor);
constexpr size_t loot_run = RUN(events_loot, Id, Amount);

INLINE char *put(char *out, const void *data, size_t size)
{
    memcpy(out, data, size);
    return out + size;
}

INLINE char *put_byte(char *out, uint8_t byte)
{
    return put(out, &byte, 1);
}

INLINE char *put_count(char *out, uint32_t count)
{
    return put(out, &count, sizeof count);
}

INLINE char *put_string(char *out, svl_string string)
{
    if (svl_is_short(string.size))
        return (char *)svl_put_short((uint8_t *)out, string);
    return put(put_count(out, string.size), string.data, string.size);
}

INLINE char *put_ints(char *out, bench_array_of_int ints)
{
    svl_encoder room = {(uint8_t *)out + 4 + SVL_BLOCK_BYTES};
    uint8_t *const end = svl_put_few(&room, (uint8_t *)out, &ints, sizeof *ints.items);
    return end ? (char *)end
               : put(put_count(out, ints.count), ints.items, ints.count * sizeof *ints.items);
}

static char *put_value(char *out, const bench_profile *profile)
{
    out = put(out, profile, profile_run);
    out = put_byte(out, profile->Hardcore);
    out = put_byte(out, profile->Subtitles);
    out = put_byte(out, profile->Rank);
    out = put_string(out, profile->Name);
    out = put_string(out, profile->Title);
    const bench_array_of_string quests = profile->Quests;
    out = put_count(out, quests.count);
    for (size_t i = 0; i < quests.count; i++)
        out = put_string(out, quests.items[i]);
    return out;
}

static char *put_value(char *out, const bench_save *value)
{
    const bench_save save = *value;
    out = put_value(out, &value->Player);
    out = put_count(out, save.Items.count);
    for (size_t i = 0; i < save.Items.count; i++) {
        const bench_item *const item = &save.Items.items[i];
        out = put(out, item, item_run);
        out = put_byte(out, item->Equipped);
        out = put_byte(out, item->Rank);
        out = put_string(out, item->Name);
    }
    out = put_count(out, save.Counters.count);
    for (size_t i = 0; i < save.Counters.count; i++) {
        out = put(out, &save.Counters.items[i].value, sizeof(int64_t));
        out = put_string(out, save.Counters.items[i].key);
    }
    out = put_count(out, save.Props.count);
    for (size_t i = 0; i < save.Props.count; i++)
        out = put(out, &save.Props.items[i], prop_run);
    return put_ints(out, save.History);
}

static char *put_value(char *out, const bench_world *world)
{
    const bench_array_of_entity entities = world->Entities;
    out = put_count(out, entities.count);
    for (size_t i = 0; i < entities.count; i++) {
        const bench_entity *const entity = &entities.items[i];
        svl_prefetch(entity, sizeof *entity);
        out = put(out, entity, entity_run);
        out = put_byte(out, entity->Awake);
        out = put_byte(out, entity->Rank);
        out = put_byte(out, entity->Target.has);
        put(out, &entity->Target.value, sizeof(int64_t));
        out += entity->Target.has * sizeof(int64_t);
        out = put_string(out, entity->Name);
        out = put_ints(out, entity->Tags);
    }
    return out;
}

INLINE char *put_action(char *out, const events_action *action)
{
    out = put_byte(out, action->tag);
    switch (action->tag) {
    case events_action_Moved:
        return put(out, &action->as.Moved, sizeof action->as.Moved);
    case events_action_Hit:
        return put(out, &action->as.Hit, sizeof action->as.Hit);
    case events_action_Said:
        return put_string(out, action->as.Said);
    case events_action_Found:
        return put_string(put(out, &action->as.Found, loot_run), action->as.Found.Name);
    case events_action_Paid:
        return put(out, &action->as.Paid, sizeof action->as.Paid);
    default:
        return out;
    }
}

static char *put_value(char *out, const events_journal *journal)
{
    const events_array_of_event events = journal->Events;
    out = put_count(out, events.count);
    for (size_t i = 0; i < events.count; i++)
        out = put_action(put(out, &events.items[i], event_run), &events.items[i].Action);
    return out;
}

struct reader {
    const char *at, *end;
    char *memory; /* the arena's next free byte */
};

INLINE const char *take(reader *in, size_t size)
{
    require(size <= (size_t)(in->end - in->at), "the floor's bounds");
    in->at += size;
    return in->at - size;
}

INLINE void *allocate(reader *in, size_t size)
{
    require(size + SVL_BLOCK_BYTES <= (size_t)(std::end(arena::block) - in->memory),
            "room in the arena");
    void *const memory = in->memory;
    in->memory += (size + 7) & ~(size_t)7;
    return memory;
}

INLINE void get(reader *in, void *to, size_t size)
{
    memcpy(to, take(in, size), size);
}

/* Fills what was last allocated. A few bytes are copied as a block, with no branch on their size.
 */
INLINE void get_block(reader *in, void *to, size_t size)
{
    if (SVL_LIKELY(size <= SVL_BLOCK_BYTES && in->end - in->at >= SVL_BLOCK_BYTES))
        memcpy(to, take(in, size), SVL_BLOCK_BYTES);
    else
        get(in, to, size);
}

INLINE size_t get_count(reader *in)
{
    uint32_t count;
    get(in, &count, sizeof count);
    return count;
}

/* Allocates the items of an array or map, and leaves them to be filled. */
template <typename List> INLINE List get_list(reader *in)
{
    List list = {};
    list.count = list.capacity_ = get_count(in);
    list.items = (decltype(list.items))allocate(in, list.count * sizeof *list.items);
    return list;
}

INLINE svl_string get_string(reader *in)
{
    const size_t size = get_count(in);
    char *const text = (char *)allocate(in, size + 1);
    get_block(in, text, size);
    text[size] = '\0';
    return {text, size};
}

INLINE bench_array_of_int get_ints(reader *in)
{
    const auto ints = get_list<bench_array_of_int>(in);
    get_block(in, ints.items, ints.count * sizeof *ints.items);
    return ints;
}

INLINE bench_rarity to_rarity(uint8_t byte)
{
    require(byte < bench_rarity_count, "the floor's enum");
    return (bench_rarity)byte;
}

INLINE void get_value(reader *in, bench_profile *profile)
{
    const char *const head = take(in, profile_run + 3);
    memcpy(profile, head, profile_run);
    profile->Hardcore = head[profile_run];
    profile->Subtitles = head[profile_run + 1];
    profile->Rank = to_rarity(head[profile_run + 2]);
    profile->Name = get_string(in);
    profile->Title = get_string(in);
    const auto quests = profile->Quests = get_list<bench_array_of_string>(in);
    for (size_t i = 0; i < quests.count; i++)
        quests.items[i] = get_string(in);
    profile->unknown_ = NULL;
}

INLINE void get_value(reader *in, bench_save *save)
{
    get_value(in, &save->Player);
    const auto items = save->Items = get_list<bench_array_of_item>(in);
    for (size_t i = 0; i < items.count; i++) {
        bench_item *const item = &items.items[i];
        const char *const head = take(in, item_run + 2);
        memcpy(item, head, item_run);
        item->Equipped = head[item_run];
        item->Rank = to_rarity(head[item_run + 1]);
        item->Name = get_string(in);
        item->unknown_ = NULL;
    }
    const auto counters = save->Counters = get_list<bench_map_of_string_to_int>(in);
    for (size_t i = 0; i < counters.count; i++) {
        get(in, &counters.items[i].value, sizeof(int64_t));
        counters.items[i].key = get_string(in);
    }
    const auto props = save->Props = get_list<bench_array_of_prop>(in);
    const char *const packed = take(in, props.count * prop_run);
    for (size_t i = 0; i < props.count; i++) {
        memcpy(&props.items[i], packed + i * prop_run, prop_run);
        props.items[i].unknown_ = NULL;
    }
    save->History = get_ints(in);
    save->unknown_ = NULL;
}

INLINE void get_value(reader *in, bench_world *world)
{
    const auto entities = world->Entities = get_list<bench_array_of_entity>(in);
    for (size_t i = 0; i < entities.count; i++) {
        bench_entity *const entity = &entities.items[i];
        svl_prefetch(entity, sizeof *entity);
        const char *const head = take(in, entity_run + 3);
        memcpy(entity, head, entity_run);
        entity->Awake = head[entity_run];
        entity->Rank = to_rarity(head[entity_run + 1]);
        const bool has = entity->Target.has = head[entity_run + 2] != 0;
        memcpy(&entity->Target.value, svl_bytes_or_zeros(has, take(in, has * sizeof(int64_t))),
               sizeof(int64_t));
        entity->Name = get_string(in);
        entity->Tags = get_ints(in);
        entity->unknown_ = NULL;
    }
    world->unknown_ = NULL;
}

INLINE void get_action(reader *in, events_action *action, uint8_t tag)
{
    switch (tag) {
    case events_action_Moved:
        get(in, &action->as.Moved, sizeof action->as.Moved);
        break;
    case events_action_Hit:
        get(in, &action->as.Hit, sizeof action->as.Hit);
        break;
    case events_action_Said:
        action->as.Said = get_string(in);
        break;
    case events_action_Found:
        get(in, &action->as.Found, loot_run);
        action->as.Found.Name = get_string(in);
        action->as.Found.unknown_ = NULL;
        break;
    case events_action_Paid:
        get(in, &action->as.Paid, sizeof action->as.Paid);
        break;
    default:
        require(tag == events_action_Rested, "the floor's tag");
    }
    action->tag = (decltype(action->tag))tag;
}

INLINE void get_value(reader *in, events_journal *journal)
{
    const auto events = journal->Events = get_list<events_array_of_event>(in);
    for (size_t i = 0; i < events.count; i++) {
        events_event *const event = &events.items[i];
        const char *const head = take(in, event_run + 1);
        memcpy(event, head, event_run);
        get_action(in, &event->Action, head[event_run]);
        event->unknown_ = NULL;
    }
    journal->unknown_ = NULL;
}

struct floor_codec {
    std::string buffer = std::string(largest_record, '\0');

    auto adopt(const auto &value)
    {
        return value;
    }

    std::string_view save(const auto &value)
    {
        return {buffer.data(), put_value(buffer.data(), &value)};
    }

    template <bool checks, typename Value> void load(const Value &own, std::string_view bytes)
    {
        reader in = {bytes.data(), bytes.data() + bytes.size(), arena::next};
        Value value;
        get_value(&in, &value);
        keep(value);
        require(in.at == in.end && (!checks || generated<Value>::equal(&value, &own)),
                "the floor's round trip");
    }
};

void add_floor(trials &all, const workloads &values)
{
    add_trials<floor_codec>(all, "floor", values);
    add_trials<floor_codec>(all, "floor", "U", values.unions);
}
