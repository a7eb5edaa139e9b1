/* Workload U, and Savelore on it. */
#include <cmath>

#include "next_events.h"
#include "previous_events.h"
#include "savelore.hpp"

GENERATED(next_events_journal);
GENERATED(previous_events_journal);

/* The item's random wear picks the variant. A quarter of the actions have a string. */
static events_action make_action(const bench_item &item)
{
    const auto random = static_cast<uint32_t>(std::fabs(item.Wear) * 1e6);
    const uint32_t percentile = random % 100;
    const auto id = static_cast<uint32_t>(item.Id);
    const auto amount = static_cast<uint16_t>(item.Amount);
    const auto x = static_cast<float>(item.Wear);
    const auto limb = static_cast<uint8_t>(item.Rank);
    if (percentile < 35)
        return {events_action_Moved, {.Moved = {x, x / 3, -x}}};
    if (percentile < 60)
        return {events_action_Hit, {.Hit = {id, amount, limb, item.Equipped}}};
    if (percentile < 75)
        return {events_action_Said, {.Said = item.Name}};
    if (percentile < 85)
        return {events_action_Found, {.Found = {id, amount, item.Name, nullptr}}};
    if (percentile < 95)
        return {events_action_Paid, {.Paid = static_cast<int32_t>(item.Amount)}};
    return {events_action_Rested, {}};
}

events_journal make_journal(uint64_t seed, svl_arena *arena)
{
    const bench_array_of_item items = make_save(seed, 7, arena).Items;
    events_journal journal{};
    require(events_array_of_event_resize(&journal.Events, items.count, arena) == SVL_OK,
            "making events");
    for (uint32_t i = 0; i < items.count; i++)
        journal.Events.items[i] = {i, 20 * i, static_cast<uint16_t>(items.items[i].Id % 200),
                                   make_action(items.items[i]), nullptr};
    return journal;
}

static void drop_carried(events_journal &journal)
{
    drop_carried_from(journal.Events);
    for (events_event &event : items_of(journal.Events))
        if (event.Action.tag == events_action_Found)
            event.Action.as.Found.unknown_ = nullptr;
}

void add_unions(trials &all, const workloads &values)
{
    add_trials<savelore_codec>(all, "Savelore", "U", values.unions);
    add_releases<previous_events_journal, next_events_journal>(all, "U", values.unions);
}
