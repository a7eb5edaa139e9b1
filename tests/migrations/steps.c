/* Declared steps, the hooks before them, and what both read from retired fields. */
#include "game.h"

static svl_status add_ten(three_item *item, const svl_migration *migration)
{
    ck_assert(migration->from == 0 && migration->to == 1);
    item->Price += 10;
    return SVL_OK;
}

static const three_migrations item_hook = {.item = add_ten};

static three_item migrated(int64_t version, int64_t price, const three_migrations *hooks)
{
    three_item item = {version, price, NULL};
    steps_taken[0] = '\0';
    assert_ok(three_item_migrate(&item, hooks, NULL, &arena, &error));
    return item;
}

START_TEST(the_steps_that_are_due_run_in_order_with_no_hooks)
{
    three_item item = migrated(1, 5, NULL);
    ck_assert(item.Version == 3 && item.Price == 11);
    ck_assert_str_eq(steps_taken, "1>2 2>3 ");
    ck_assert_int_eq(migrated(2, 5, &item_hook).Price, 6);
    item = migrated(4, 5, NULL);
    ck_assert(item.Version == 4 && item.Price == 5);
    item = migrated(1, RESET_PRICE / 2, NULL);
    ck_assert(item.Version == 3 && item.Price == 0);
    ck_assert_str_eq(steps_taken, "1>2 ");
}
END_TEST

START_TEST(an_older_instance_goes_through_the_hook_or_stays_behind)
{
    three_item item = migrated(0, 5, &item_hook);
    ck_assert(item.Version == 3 && item.Price == 31);
    ck_assert(!svl_version_is_behind(&three_item_descriptor, &item, NULL));
    item = migrated(0, 5, &(three_migrations){0});
    ck_assert(item.Version == 0 && item.Price == 5);
    ck_assert(svl_version_is_behind(&three_item_descriptor, &item, &error));
    ck_assert_str_eq(error.message,
                     "this item is at version 0, and no hook or step has migrated it to 3");
}
END_TEST

START_TEST(a_failed_step_changes_nothing)
{
    three_item item = {1, BAD_PRICE / 2, NULL};
    assert_status(three_item_migrate(&item, NULL, NULL, &arena, &error), SVL_FAILED);
    ck_assert_str_eq(error.message, "migrating item from version 2 to 3: no price");
    ck_assert(item.Version == 1 && item.Price == BAD_PRICE / 2);
}
END_TEST

START_TEST(steps_follow_field_migrations_and_pass_over_legacy_fields)
{
    one_hero old = first_hero();
    three_hero hero;
    PASS(one_hero, &old, three_hero, &hero);
    ck_assert(svl_version_is_behind(&three_hero_descriptor, &hero, &error));
    assert_ok(three_hero_migrate(&hero, &item_hook, NULL, &arena, &error));
    ck_assert_str_eq(steps_taken, "1>2 2>3 ");
    ck_assert_str_eq(hero.Pets.items[0].Name.data, "Ember of 36 months");
    ck_assert(!svl_version_is_behind(&three_hero_descriptor, &hero, NULL));
    PASS(three_hero, &hero, one_hero, &old);
    ck_assert_int_eq(old.Loot.items[0].Price, 8);
}
END_TEST

START_TEST(a_version_is_ahead_even_if_this_build_has_none)
{
    one_hero old = first_hero();
    two_hero two;
    three_hero hero;
    PASS(one_hero, &old, three_hero, &hero);
    PASS(three_hero, &hero, one_hero, &old);
    ck_assert(!svl_version_is_ahead(&one_hero_descriptor, &old, NULL));
    assert_ok(three_hero_migrate(&hero, &item_hook, NULL, &arena, &error));
    PASS(three_hero, &hero, one_hero, &old);
    ck_assert(svl_version_is_ahead(&one_hero_descriptor, &old, &error));
    ck_assert_str_eq(error.path, "Pet");
    hero.Pets.count = 0;
    PASS(three_hero, &hero, two_hero, &two);
    ck_assert(svl_version_is_ahead(&two_hero_descriptor, &two, &error));
    ck_assert_str_eq(error.path, "Bag.Items[0]");
}
END_TEST

/* This ignores every failure, as a careless hook might. */
static svl_status gather_pets(three_camp *camp, const svl_migration *migration)
{
    three_pet pet;
    three_guard guard;
    if (svl_retired_read(migration, "Pet", &three_pet_descriptor, &pet) == SVL_OK)
        three_array_of_pet_push(&camp->Pets, &pet, migration->arena);
    if (svl_retired_read(migration, "Guard", &three_guard_descriptor, &guard) == SVL_OK)
        three_array_of_pet_push(&camp->Pets, &guard.Pet, migration->arena);
    return SVL_OK;
}

START_TEST(a_retired_field_is_read_migrated)
{
    const three_migrations hooks = {.camp = gather_pets};
    one_camp old;
    three_camp camp;
    assert_ok(one_camp_init(&old, &arena));
    old.Guard.Pet.Years = 2;
    PASS(one_camp, &old, three_camp, &camp);
    assert_ok(three_camp_migrate(&camp, &hooks, NULL, &arena, &error));
    ck_assert_uint_eq(camp.Pets.count, 2);
    ck_assert_str_eq(camp.Pets.items[0].Name.data, "Moss of 12 months");
    ck_assert_str_eq(camp.Pets.items[1].Name.data, "Moss of 24 months");
    ck_assert(!svl_version_is_behind(&three_camp_descriptor, &camp, NULL));

    /* The step's SVL_NOT_FOUND must not pass for a field that the save lacks. */
    old.Guard.Pet.Name = svl_string_view(BAD_TEXT);
    PASS(one_camp, &old, three_camp, &camp);
    assert_status(three_camp_migrate(&camp, &hooks, NULL, &arena, &error), SVL_NOT_FOUND);
    ck_assert_str_eq(error.path, "Guard.Pet");
    assert_contains(error.message, "no such name");
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("steps", (const TTest *[]){
                                 the_steps_that_are_due_run_in_order_with_no_hooks,
                                 an_older_instance_goes_through_the_hook_or_stays_behind,
                                 a_failed_step_changes_nothing,
                                 steps_follow_field_migrations_and_pass_over_legacy_fields,
                                 a_version_is_ahead_even_if_this_build_has_none,
                                 a_retired_field_is_read_migrated,
                                 NULL,
                             });
}
