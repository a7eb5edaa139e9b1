/* Ids, friends and wear are random, so most of a player does not compress. */
#include "players.h"

#include <stdio.h>

#include "game.h"
#include "realm.h"
#include "support/dice.h"

enum {
    FRIENDS = 50,
    QUESTS = 40,
    ITEMS = 120
};

static size_t joining;

struct player *players_create(const char *prefix, size_t count)
{
    static uint64_t created;
    struct player *const players = allocate(count, sizeof *players);
    for (size_t i = 0; i < count; i++) {
        snprintf(players[i].name, sizeof players[i].name, "%s-%zu", prefix, i);
        players[i].dice = dice_mix(++created, 0);
    }
    return players;
}

static int64_t roll(struct player *player, int64_t bound)
{
    player->dice = dice_mix(player->dice, 0);
    return (int64_t)(player->dice % (uint64_t)bound);
}

static double roll_wear(struct player *player)
{
    return (double)roll(player, INT64_MAX) / 0x1p63;
}

static void equip(struct player *player)
{
    realm_profile *const profile = realm_Profile_edit(player->owner);
    realm_inventory *const inventory = realm_Inventory_edit(player->owner);
    svl_arena *const arena = realm_Profile_arena(player->owner);
    require(realm_array_of_int_resize(&profile->Friends, FRIENDS, arena));
    require(realm_array_of_quest_resize(&profile->Quests, QUESTS, arena));
    require(
        realm_array_of_item_resize(&inventory->Items, ITEMS, realm_Inventory_arena(player->owner)));
    for (size_t i = 0; i < FRIENDS; i++)
        profile->Friends.items[i] = roll(player, INT64_MAX);
    for (size_t i = 0; i < QUESTS; i++) {
        realm_quest *const quest = &profile->Quests.items[i];
        quest->Id = roll(player, 5000);
        quest->Stage = roll(player, 10);
        quest->StartedAt = roll(player, INT32_MAX);
    }
    for (size_t i = 0; i < ITEMS; i++) {
        realm_item *const item = &inventory->Items.items[i];
        item->Id = roll(player, INT64_MAX);
        item->Kind = roll(player, 2000);
        item->Count = 1 + roll(player, 99);
        item->Wear = roll_wear(player);
    }
}

static uint64_t digest_of(const realm_profile *profile, const realm_inventory *inventory)
{
    uint64_t digest = dice_mix((uint64_t)profile->XP, (uint64_t)profile->Gold);
    for (size_t i = 0; i < profile->Friends.count; i++)
        digest = dice_mix(digest, (uint64_t)profile->Friends.items[i]);
    for (size_t i = 0; i < profile->Quests.count; i++) {
        const realm_quest *const quest = &profile->Quests.items[i];
        digest =
            dice_mix(digest, (uint64_t)(quest->Id ^ quest->Stage << 16 ^ quest->StartedAt << 20));
    }
    for (size_t i = 0; i < inventory->Items.count; i++) {
        const realm_item *const item = &inventory->Items.items[i];
        digest = dice_mix(digest, (uint64_t)(item->Id ^ item->Kind << 8 ^ item->Count));
        digest = dice_mix(digest, (uint64_t)(item->Wear * 0x1p63));
    }
    return digest;
}

static uint64_t digest_of_joined(svl_owner *owner)
{
    return digest_of(realm_Profile_get(owner), realm_Inventory_get(owner));
}

void player_arrive(struct player *player, const svl_event *event)
{
    require_success(NULL, event);
    player->owner = event->owner;
    if (player->digest != (realm_Profile_has(player->owner) ? digest_of_joined(player->owner) : 0))
        fail(player->name, "the join gave other values than were saved");
    if (player->digest == 0)
        equip(player);
}

void player_change(struct player *player)
{
    realm_item *const item = &realm_Inventory_edit(player->owner)->Items.items[roll(player, ITEMS)];
    item->Wear = roll_wear(player);
    realm_Profile_edit(player->owner)->XP++;
}

void players_trade(struct player *seller, struct player *buyer)
{
    realm_item *const sold = &realm_Inventory_edit(seller->owner)->Items.items[roll(seller, ITEMS)];
    realm_item *const given = &realm_Inventory_edit(buyer->owner)->Items.items[roll(buyer, ITEMS)];
    const realm_item item = *sold;
    *sold = *given;
    *given = item;
    realm_Profile_edit(seller->owner)->Gold += 10;
    realm_Profile_edit(buyer->owner)->Gold -= 10;
}

void player_note(struct player *player)
{
    player->digest = digest_of_joined(player->owner);
}

static void on_joined(void *user, const svl_event *event)
{
    player_arrive(user, event);
    joining--;
}

void players_join(svl_store *store, struct player *players, size_t count, size_t in_flight)
{
    for (size_t next = 0; next < count || joining > 0;) {
        for (; next < count && joining < in_flight; next++, joining++)
            require(svl_join_async(store, players[next].name, on_joined, &players[next], &cause));
        next_frame(store);
    }
}

void players_check(const struct player *players, size_t count)
{
    svl_store *const store = open_store(direct_url, require_success);
    size_t bytes = 0;
    for (const struct player *player = players; player < players + count; player++) {
        svl_arena arena = {0};
        realm_profile profile;
        realm_inventory inventory;
        require(realm_Profile_peek(store, player->name, &profile, &arena, &cause));
        require(realm_Inventory_peek(store, player->name, &inventory, &arena, &cause));
        if (digest_of(&profile, &inventory) != player->digest)
            fail(player->name, "the last change is not stored");
        bytes += realm_profile_size(&profile) + realm_inventory_size(&inventory);
        svl_arena_free(&arena);
    }
    require(svl_store_close(store, &cause));
    printf("  checked: all %zu players are stored with every change, in %.0f bytes each\n", count,
           (double)bytes / (double)count);
}
