/* The hero's pack: an array of the union `item`. The newest item of a kind is the first to be used.
 * The functions at the end are those that the migrations in dungeon.verse call. */
#include "pack.h"

#include <stdio.h>
#include <string.h>

#include "fire.h"

enum {
    MOST_OF_A_KIND = 9999 /* that a migration makes, whatever count an edited save holds */
};

static int64_t count(const save_array_of_item *pack, save_item_tag tag)
{
    int64_t found = 0;
    for (size_t i = 0; i < pack->count; i++)
        found += pack->items[i].tag == tag;
    return found;
}

/* The pack must hold an item of that kind. */
static size_t find_newest(const save_array_of_item *pack, save_item_tag tag)
{
    size_t index = pack->count - 1;
    while (pack->items[index].tag != tag)
        index--;
    return index;
}

static save_item take(save_array_of_item *pack, save_item_tag tag)
{
    const size_t index = find_newest(pack, tag);
    const save_item item = pack->items[index];
    save_array_of_item_remove(pack, index);
    return item;
}

static void gain(struct game *game, save_item item)
{
    need_memory(save_array_of_item_push(&game->hero->Pack, &item, game->hero_arena));
}

int64_t count_potions(const save_hero *hero)
{
    return count(&hero->Pack, save_item_Potion);
}

int64_t count_keys(const save_hero *hero)
{
    return count(&hero->Pack, save_item_Key);
}

int64_t count_scrolls(const save_hero *hero)
{
    return count(&hero->Pack, save_item_Scroll);
}

/* Potions are stronger further down. */
void gain_potion(struct game *game)
{
    const uint8_t strength = (uint8_t)(PLAIN_POTION + 10 * (game->hero->Depth + 1));
    gain(game, (save_item){.tag = save_item_Potion, .as.Potion = strength});
}

void gain_key(struct game *game)
{
    gain(game, (save_item){.tag = save_item_Key});
}

/* Scrolls burn for a turn longer with each level. */
void gain_scrolls(struct game *game)
{
    save_item item;
    need_memory(save_item_set_Scroll(&item, NULL, game->hero_arena));
    item.as.Scroll.Turns += game->hero->Level;
    for (int i = 0; i < scrolls_per_level(game->hero); i++)
        gain(game, item);
}

int64_t use_potion(save_hero *hero)
{
    return take(&hero->Pack, save_item_Potion).as.Potion;
}

void use_key(save_hero *hero)
{
    take(&hero->Pack, save_item_Key);
}

bool use_scroll(struct game *game)
{
    save_array_of_item *const pack = &game->hero->Pack;
    const int64_t turns = count(pack, save_item_Scroll) > 0
                              ? pack->items[find_newest(pack, save_item_Scroll)].as.Scroll.Turns
                              : 0;
    if (!read_scroll(game, turns))
        return false;
    take(pack, save_item_Scroll);
    return true;
}

/* The switch has no default, so the compiler points here when the union gains a variant. */
static void spell_item(const save_item *item, char *word, size_t size)
{
    switch (item->tag) {
    case save_item_Potion:
        snprintf(word, size, "!%d%% ", item->as.Potion);
        break;
    case save_item_Key:
        snprintf(word, size, "key ");
        break;
    case save_item_Scroll:
        snprintf(word, size, "?%d ", (int)item->as.Scroll.Turns);
        break;
    case save_item_unknown:
        /* A later release put it there. It stays in the pack, and is saved again. */
        snprintf(word, size, "relic ");
        break;
    }
}

void spell_pack(const save_hero *hero, char *text, size_t size)
{
    size_t used = 0;
    text[0] = '\0';
    for (size_t i = hero->Pack.count; i-- > 0;) {
        char word[16] = "";
        spell_item(&hero->Pack.items[i], word, sizeof word);
        if (used + strlen(word) >= size)
            return;
        used += (size_t)snprintf(text + used, size - used, "%s", word);
    }
}

/* ---- Migrations ---- */

/* Takes out items of one kind, or adds copies of `plain`, until the pack has `wanted` of them. */
static svl_status restock(save_array_of_item *pack, save_item plain, int64_t wanted,
                          svl_arena *arena)
{
    svl_status status = SVL_OK;
    int64_t held = count(pack, plain.tag);
    for (; held > wanted && held > 0; held--)
        take(pack, plain.tag);
    for (; status == SVL_OK && held < wanted && held < MOST_OF_A_KIND; held++)
        status = save_array_of_item_push(pack, &plain, arena);
    return status;
}

/* In a save from before release 3, `Pack` is empty. After a rollback it is as release 3 left it, so
 * the items that the older release did not use up keep their strength. */
svl_status save_Repack(save_array_of_item *result, const save_array_of_item *Pack, int64_t Potions,
                       int64_t Keys, int64_t Scrolls, svl_arena *arena, svl_error *error)
{
    const save_item potion = {.tag = save_item_Potion, .as.Potion = PLAIN_POTION};
    const save_item key = {.tag = save_item_Key};
    save_item scroll;
    svl_status status = save_item_set_Scroll(&scroll, NULL, arena);
    (void)error;
    for (size_t i = 0; status == SVL_OK && i < Pack->count; i++)
        status = save_array_of_item_push(result, &Pack->items[i], arena);
    if (status == SVL_OK)
        status = restock(result, potion, Potions, arena);
    if (status == SVL_OK)
        status = restock(result, key, Keys, arena);
    return status == SVL_OK ? restock(result, scroll, Scrolls, arena) : status;
}

svl_status save_CountPotions(int64_t *result, const save_array_of_item *Pack, svl_arena *arena,
                             svl_error *error)
{
    (void)arena, (void)error;
    *result = count(Pack, save_item_Potion);
    return SVL_OK;
}

svl_status save_CountKeys(int64_t *result, const save_array_of_item *Pack, svl_arena *arena,
                          svl_error *error)
{
    (void)arena, (void)error;
    *result = count(Pack, save_item_Key);
    return SVL_OK;
}

svl_status save_CountScrolls(int64_t *result, const save_array_of_item *Pack, svl_arena *arena,
                             svl_error *error)
{
    (void)arena, (void)error;
    *result = count(Pack, save_item_Scroll);
    return SVL_OK;
}
