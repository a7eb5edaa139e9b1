/* The native functions and steps of the releases. */
#include "game.h"

#include <stdio.h>

int native_calls;
char steps_taken[64];

one_hero first_hero(void)
{
    one_hero hero;
    assert_ok(one_hero_init(&hero, &arena));
    assert_ok(one_array_of_item_resize(&hero.Loot, 1, &arena));
    assert_ok(svl_string_set(&hero.Pet.Name, "Ember", &arena));
    assert_ok(svl_string_set(&hero.Notes, "dear diary", &arena));
    hero.XP = 250;
    hero.Gold = 5;
    hero.HP = 90;
    hero.Strength = 6;
    hero.Pet.Years = 3;
    hero.Mount = 4;
    hero.Initial = 'K';
    hero.Spot = (one_cell){1, 2};
    hero.Trail = (one_cell){3, 4};
    hero.Loot.items[0].Price = 8;
    return hero;
}

/* Both releases' results share memory with their arguments. */
svl_status two_Pack(two_bag *result, const two_array_of_item *Loot, svl_arena *arena,
                    svl_error *error)
{
    (void)arena, (void)error;
    native_calls++;
    result->Items = *Loot;
    return SVL_OK;
}

svl_status three_Pack(three_bag *result, const three_array_of_item *Loot, svl_arena *arena,
                      svl_error *error)
{
    (void)arena, (void)error;
    result->Items = *Loot;
    return SVL_OK;
}

svl_status two_Text(svl_string *result, svl_string Words, svl_arena *arena, svl_error *error)
{
    native_calls++;
    if (strcmp(Words.data, BAD_TEXT) == 0)
        return svl_error_set(error, SVL_NOT_FOUND, "no such words");
    return svl_string_set(result, Words.data, arena);
}

svl_status three_Text(svl_string *result, svl_string Words, svl_arena *arena, svl_error *error)
{
    return two_Text(result, Words, arena, error);
}

static void note_step(const svl_migration *migration)
{
    const size_t size = strlen(steps_taken);
    snprintf(steps_taken + size, sizeof steps_taken - size, "%d>%d ", (int)migration->from,
             (int)migration->to);
}

svl_status three_item_Double(three_item *value, const svl_migration *migration)
{
    note_step(migration);
    value->Price *= 2;
    return value->Price == RESET_PRICE ? SVL_RESET : SVL_OK;
}

svl_status three_item_AddOne(three_item *value, const svl_migration *migration)
{
    note_step(migration);
    return value->Price++ == BAD_PRICE ? svl_error_set(migration->error, SVL_FAILED, "no price")
                                       : SVL_OK;
}

svl_status three_pet_Christen(three_pet *value, const svl_migration *migration)
{
    char name[64];
    if (strcmp(value->Name.data, BAD_TEXT) == 0)
        return svl_error_set(migration->error, SVL_NOT_FOUND, "no such name");
    snprintf(name, sizeof name, "%s of %d months", value->Name.data, (int)value->Months);
    return svl_string_set(&value->Name, name, migration->arena);
}
