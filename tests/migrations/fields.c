/* Field migrations, in both directions, through the generated functions. */
#include <math.h>
#include <savelore/json.h>

#include "branch.h"
#include "game.h"
#include "months.h"

static two_hero second_hero(void)
{
    const one_hero old = first_hero();
    two_hero hero;
    PASS(one_hero, &old, two_hero, &hero);
    return hero;
}

START_TEST(an_update_works_out_each_new_field)
{
    const two_hero hero = second_hero();
    ck_assert_int_eq(hero.Rank, 2);
    ck_assert_int_eq(hero.Gift, 50);
    ck_assert_int_eq(hero.Cents, 500);
    ck_assert(hero.Health == 90.0);
    ck_assert(hero.Stats.Strength == 6 && hero.Stats.Luck == 3);
    ck_assert_uint_eq(hero.Pets.count, 1);
    ck_assert_str_eq(hero.Pets.items[0].Name.data, "Ember");
    ck_assert(hero.Steed.has && hero.Steed.value == 4);
    ck_assert_str_eq(hero.Name.data, "K");
    ck_assert(hero.Tile.X == 1 && hero.Tile.Y == 2.0 && hero.Tile.Lit);
    ck_assert(hero.Tiles.count == 1 && hero.Tiles.items[0].Y == 4.0 && hero.Tiles.items[0].Lit);
    ck_assert_int_eq(hero.Bag.Items.items[0].Price, 8);
    ck_assert_str_eq(hero.Bag.Label.data, "bag");
    ck_assert_str_eq(hero.Diary.data, "dear diary");
}
END_TEST

START_TEST(a_rollback_sees_todays_progress_and_its_edits_come_forward)
{
    two_hero hero = second_hero();
    one_hero old;
    hero.Cents = 1250;
    hero.Health = 40.5;
    hero.Stats = (two_stats){8, 11, NULL};
    hero.Tile = (two_tile){false, 2.75, 5, NULL};
    hero.Bag.Items.items[0].Price = 99;
    assert_ok(two_array_of_pet_push(&hero.Pets, NULL, &arena));
    assert_ok(svl_string_set(&hero.Name, "Kay", &arena));
    PASS(two_hero, &hero, one_hero, &old);
    ck_assert(old.Gold == 12 && old.HP == 40 && old.Strength == 8 && old.Initial == 'K');
    ck_assert(old.Spot.X == 5 && old.Spot.Y == 3);
    ck_assert_int_eq(old.Loot.items[0].Price, 8); /* one way only */

    old.Gold = 20;
    old.XP = 900;
    old.Strength = 9;
    old.Pet.Years = 4;
    old.Initial = 'M';
    old.Spot.X = 6;
    old.Loot.count = 0;
    PASS(one_hero, &old, two_hero, &hero);
    ck_assert_int_eq(hero.Cents, 2000);
    ck_assert_int_eq(hero.Credit, 40); /* though Gold agrees with Cents again by then */
    ck_assert_int_eq(hero.Rank, 2);
    ck_assert(hero.Health == 40.5 && hero.Stats.Strength == 9 && hero.Stats.Luck == 11);
    ck_assert(hero.Pets.count == 2 && hero.Pets.items[0].Years == 4);
    ck_assert_str_eq(hero.Name.data, "May");
    ck_assert(hero.Tile.X == 6 && hero.Tile.Y == 2.75 && !hero.Tile.Lit);
    ck_assert_int_eq(hero.Bag.Items.items[0].Price, 99);
}
END_TEST

START_TEST(a_value_with_no_older_form_is_written_as_the_default_and_comes_back)
{
    two_hero hero;
    two_hero again;
    one_hero old;
    assert_ok(two_hero_init(&hero, &arena));
    hero.Health = NAN;
    PASS(two_hero, &hero, one_hero, &old);
    ck_assert(old.HP == 100 && old.Mount == -1 && old.Initial == 'a' && old.Pet.Years == 1);
    PASS(one_hero, &old, two_hero, &again);
    ck_assert(two_hero_equal(&hero, &again));
    hero.Health = -1e300;
    PASS(two_hero, &hero, one_hero, &old);
    ck_assert_int_eq(old.HP, INT64_MIN);
}
END_TEST

/* The pet that stands for none has other fields, defaults and Versions in each release. */
START_TEST(an_empty_array_stays_empty_between_releases_whose_defaults_differ)
{
    two_hero two;
    three_hero three;
    one_hero old;
    assert_ok(two_hero_init(&two, &arena));
    PASS(two_hero, &two, one_hero, &old);
    PASS(one_hero, &old, three_hero, &three);
    ck_assert_uint_eq(three.Pets.count, 0);
    PASS(three_hero, &three, one_hero, &old);
    PASS(one_hero, &old, two_hero, &two);
    ck_assert_uint_eq(two.Pets.count, 0);

    assert_ok(two_hero_init(&two, &arena));
    PASS(two_hero, &two, one_hero, &old);
    old.Pet.Years = 5;
    PASS(one_hero, &old, three_hero, &three);
    ck_assert(three.Pets.count == 1 && three.Pets.items[0].Months == 60);
}
END_TEST

START_TEST(the_pet_that_stands_for_none_keeps_what_another_branch_gave_it)
{
    two_hero two;
    branch_hero branch;
    assert_ok(two_hero_init(&two, &arena));
    PASS(two_hero, &two, branch_hero, &branch);
    branch.Pet.Tricks = 12;
    PASS(branch_hero, &branch, two_hero, &two);
    PASS(two_hero, &two, two_hero, &two);
    ck_assert_uint_eq(two.Pets.count, 0);
    PASS(two_hero, &two, branch_hero, &branch);
    ck_assert_int_eq(branch.Pet.Tricks, 12);

    /* A pet that the player has given up leaves nothing behind. */
    branch.Pet.Homes.items[0].Years = 4;
    PASS(branch_hero, &branch, two_hero, &two);
    ck_assert_uint_eq(two.Pets.count, 1);
    two.Pets.count = 0;
    PASS(two_hero, &two, branch_hero, &branch);
    ck_assert_int_eq(branch.Pet.Tricks, 0);
}
END_TEST

START_TEST(a_move_into_an_instance_that_has_moved_undoes_no_other_move)
{
    one_hero old = first_hero();
    branch_hero hero;
    PASS(one_hero, &old, branch_hero, &hero);
    ck_assert(hero.Pet.Homes.items->Coins.items[0] == 5 && hero.Pet.Homes.items->Years == 3);
    PASS(branch_hero, &hero, one_hero, &old);
    old.Gold = old.Pet.Years = 8;
    PASS(one_hero, &old, branch_hero, &hero);
    ck_assert(hero.Pet.Homes.items->Coins.items[0] == 8 && hero.Pet.Homes.items->Years == 8);
    PASS(branch_hero, &hero, one_hero, &old);
    old.Gold = 9;
    PASS(one_hero, &old, branch_hero, &hero);
    ck_assert(hero.Pet.Homes.items->Coins.items[0] == 9 && hero.Pet.Homes.items->Years == 8);
}
END_TEST

START_TEST(bringing_one_edit_forward_hides_no_other)
{
    one_hero old = first_hero();
    branch_hero hero;
    PASS(one_hero, &old, branch_hero, &hero);
    PASS(branch_hero, &hero, one_hero, &old);
    old.XP += 50;
    old.HP += 50; /* which agrees with its expression again once XP has come forward */
    PASS(one_hero, &old, branch_hero, &hero);
    ck_assert(hero.Skill == 300 && hero.Stamina == 140 - 300 && hero.Grit == 140 + 300);
}
END_TEST

START_TEST(a_build_that_knows_a_field_only_carries_it_inside_one_that_it_lacks)
{
    three_hero hero;
    two_hero two;
    months_hero other;
    assert_ok(three_hero_init(&hero, &arena));
    assert_ok(three_array_of_pet_resize(&hero.Pets, 2, &arena));
    PASS(three_hero, &hero, two_hero, &two);
    two.Pets.items[1].Years = 7;
    PASS(two_hero, &two, months_hero, &other);
    PASS(months_hero, &other, three_hero, &hero);
    ck_assert_int_eq(hero.Pets.items[1].Months, 84);
}
END_TEST

START_TEST(migrations_chain_and_reach_into_what_was_just_moved)
{
    one_hero old = first_hero();
    three_hero hero;
    PASS(one_hero, &old, three_hero, &hero);
    ck_assert_int_eq(hero.Wallet.Amount, 500);
    ck_assert_int_eq(hero.Stats.Might, 60);
    ck_assert_int_eq(hero.Pets.items[0].Months, 36);
    ck_assert(hero.Tile.Pixels == 16 && hero.Tiles.items[0].Pixels == 48);

    hero.Wallet.Amount = 777;
    hero.Tile.Pixels = hero.Tiles.items[0].Pixels = 37;
    PASS(three_hero, &hero, one_hero, &old);
    ck_assert(old.Gold == 7 && old.Spot.X == 2 && old.Trail.X == 2);
    old.Spot.X = old.Trail.X = 10;
    PASS(one_hero, &old, three_hero, &hero);
    ck_assert_int_eq(hero.Wallet.Amount, 777);
    ck_assert(hero.Tile.Pixels == 165 && hero.Tiles.items[0].Pixels == 165);
}
END_TEST

/* Two older builds each edit the strength, so its migration runs twice in one load. */
START_TEST(a_from_that_reads_its_own_field_always_finds_the_stored_value)
{
    three_hero hero;
    two_hero two;
    one_hero old;
    assert_ok(three_hero_init(&hero, &arena));
    hero.Stats.Might = 3;
    PASS(three_hero, &hero, two_hero, &two);
    two.Stats.Strength = 4;
    PASS(two_hero, &two, one_hero, &old);
    old.Strength = 5;
    PASS(one_hero, &old, three_hero, &hero);
    ck_assert_int_eq(hero.Stats.Might, 53);
}
END_TEST

START_TEST(only_saving_and_migrating_evaluate_anything)
{
    const two_hero hero = second_hero();
    two_hero again;
    assert_ok(two_hero_serialize(&hero, &bytes, &error));
    native_calls = 0;
    assert_ok(LOAD(two_hero, &again));
    ck_assert(two_hero_equal(&hero, &again) && two_hero_fits(&hero));
    ck_assert_uint_eq(two_hero_size(&hero), two_hero_size(&again));
    ck_assert_int_eq(native_calls, 0);
}
END_TEST

START_TEST(legacy_fields_do_not_count_against_the_limit)
{
    static char text[1000];
    one_hero old = first_hero();
    two_hero hero = second_hero();
    const size_t size = two_hero_size(&hero);
    assert_ok(one_array_of_item_resize(&old.Loot, 50, &arena));
    PASS(one_hero, &old, two_hero, &hero);
    hero.Bag.Items.count = 1;
    ck_assert_uint_eq(two_hero_size(&hero), size);

    memset(text, 'x', sizeof text);
    const size_t room = 1000 - size + hero.Diary.size;
    assert_ok(svl_string_set_bytes(&hero.Diary, text, room, &arena));
    PASS(two_hero, &hero, one_hero, &old);
    ck_assert_uint_eq(old.Notes.size, room);
    assert_ok(svl_string_set_bytes(&hero.Diary, text, room + 1, &arena));
    assert_status(two_hero_serialize(&hero, &bytes, &error), SVL_TOO_LARGE);
    ck_assert_str_eq(error.path, "Diary");
}
END_TEST

START_TEST(a_native_function_fails_a_load_or_a_save_with_the_path)
{
    one_camp old;
    two_camp camp;
    one_hero *old_hero;
    assert_ok(one_camp_init(&old, &arena));
    assert_ok(one_map_of_string_to_hero_add(&old.Heroes, svl_string_view("a"), NULL, &arena));
    assert_ok(one_map_of_string_to_hero_add(&old.Heroes, svl_string_view("b"), &old_hero, &arena));
    PASS(one_camp, &old, two_camp, &camp);
    old_hero->Notes = svl_string_view(BAD_TEXT);
    assert_ok(one_camp_serialize(&old, &bytes, &error));
    const size_t used = svl_arena_size(&arena);
    assert_status(LOAD(two_camp, &camp), SVL_NOT_FOUND);
    ck_assert_str_eq(error.path, "Heroes[1].value.Diary");
    ck_assert_str_eq(error.message, "working out hero.Diary: no such words");
    ck_assert_uint_eq(svl_arena_size(&arena), used);

    camp.Heroes.items[1].value.Diary = svl_string_view(BAD_TEXT);
    assert_status(two_camp_serialize(&camp, &bytes, &error), SVL_NOT_FOUND);
    ck_assert_str_eq(error.path, "Heroes[1].value.Notes");
    ck_assert_uint_eq(bytes.size, 0);
    ck_assert_int_eq(two_camp_serialize(&camp, &bytes, NULL), SVL_NOT_FOUND);
}
END_TEST

static three_hero from_json(const char *text)
{
    three_hero hero;
    assert_ok(
        svl_json_deserialize(&three_hero_descriptor, &hero, text, strlen(text), &arena, &error));
    return hero;
}

START_TEST(bare_json_leaves_new_fields_for_the_game_to_work_out)
{
    three_hero hero = from_json("{\"XP\": 300, \"Gold\": 3, \"Strength\": 4, \"Stats\": {}}");
    ck_assert(hero.Rank == 3 && hero.Wallet.Amount == 300 && hero.Stats.Might == 40);
    ck_assert(hero.Stats.Luck == 3 && hero.Pets.count == 0);
    hero = from_json("{\"Gold\": 3, \"Wallet\": {\"Amount\": 1}, \"Pets\": [{\"Years\": 2}]}");
    ck_assert(hero.Rank == 9 && hero.Wallet.Amount == 1);
    ck_assert(hero.Pets.items[0].Months == 24 && hero.Pets.items[0].Version == 1);
}
END_TEST

/* A fixed arena of each size fails each allocation of the load in turn. */
static void fail_each_allocation(const one_hero *old)
{
    static uint64_t memory[4096];
    three_hero expected;
    PASS(one_hero, old, three_hero, &expected);
    svl_status status = SVL_NO_MEMORY;
    for (size_t size = 0; status != SVL_OK; size += 8) {
        svl_arena small = svl_arena_fixed(memory, size);
        three_hero hero;
        ck_assert(status == SVL_NO_MEMORY && size <= sizeof memory);
        status = three_hero_deserialize(&hero, bytes.data, bytes.size, &small, &error);
        ck_assert(status == SVL_OK ? three_hero_equal(&hero, &expected)
                                   : svl_arena_size(&small) == 0);
    }
    status = SVL_NO_MEMORY;
    for (size_t call = 1; status != SVL_OK; call++) {
        ck_assert_int_eq(status, SVL_NO_MEMORY);
        svl_buffer_free(&bytes);
        meter.fail_at = meter.calls + call;
        status = three_hero_serialize(&expected, &bytes, &error);
    }
}

START_TEST(an_update_survives_running_out_of_memory)
{
    const one_hero old = first_hero();
    fail_each_allocation(&old);
}
END_TEST

START_TEST(a_return_from_a_rollback_survives_running_out_of_memory)
{
    one_hero old = first_hero();
    three_hero hero;
    PASS(one_hero, &old, three_hero, &hero);
    PASS(three_hero, &hero, one_hero, &old);
    old.Gold = old.Strength = old.Trail.X = old.Pet.Years = old.Initial = 77;
    fail_each_allocation(&old);
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("fields",
                    (const TTest *[]){
                        an_update_works_out_each_new_field,
                        a_rollback_sees_todays_progress_and_its_edits_come_forward,
                        a_value_with_no_older_form_is_written_as_the_default_and_comes_back,
                        an_empty_array_stays_empty_between_releases_whose_defaults_differ,
                        the_pet_that_stands_for_none_keeps_what_another_branch_gave_it,
                        a_move_into_an_instance_that_has_moved_undoes_no_other_move,
                        bringing_one_edit_forward_hides_no_other,
                        a_build_that_knows_a_field_only_carries_it_inside_one_that_it_lacks,
                        migrations_chain_and_reach_into_what_was_just_moved,
                        a_from_that_reads_its_own_field_always_finds_the_stored_value,
                        only_saving_and_migrating_evaluate_anything,
                        legacy_fields_do_not_count_against_the_limit,
                        a_native_function_fails_a_load_or_a_save_with_the_path,
                        bare_json_leaves_new_fields_for_the_game_to_work_out,
                        an_update_survives_running_out_of_memory,
                        a_return_from_a_rollback_survives_running_out_of_memory,
                        NULL,
                    });
}
