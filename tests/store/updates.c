/* Saves that pass between two releases. */
#include "rig.h"

static void save_gold(const char *name, int64_t gold)
{
    svl_owner *const owner = join(name);
    one_Profile_edit(owner)->Gold = gold;
    one_Bank_edit(owner)->Coins = 70;
    assert_ok(svl_leave(owner, &error));
}

static void update(void)
{
    options.migrations = &hundredths;
    reopen(&two_schema);
}

static void roll_back(void)
{
    options.migrations = NULL;
    options.migrate_owner = NULL;
    reopen(&one_schema);
}

STORE_TEST(joining_migrates_once_and_keeps_a_copy_first)
{
    save_gold("hero", 5);
    const char *const before = stored_id("hero", "");
    update();
    svl_owner *hero = join("hero");
    ck_assert(two_Profile_get(hero)->Gold == 500 && svl_owner_age(hero) == SVL_AGE_OLDER);
    ck_assert(svl_owner_migrated(hero));
    fail_calls(SVL_MEMORY_CALL_WRITE, 0, 1);
    assert_status(svl_save(hero, &error), SVL_IO);
    ck_assert_str_eq(stored_id("hero", ""), before);
    assert_ok(svl_leave(hero, &error));

    hero = join("hero");
    ck_assert(migration_count == 1 && svl_owner_age(hero) == SVL_AGE_SAME);
    ck_assert(!svl_owner_migrated(hero));
    two_Profile_edit(hero)->Gold += 1;
    roll_back();
    ck_assert_str_eq(listed("hero"), "@previous @migration ");
    hero = join("hero");
    ck_assert(one_Profile_get(hero)->Gold == 501 && svl_owner_age(hero) == SVL_AGE_NEWER);
    assert_ok(svl_load(hero, NULL, SVL_COPY_MIGRATION, &error));
    ck_assert(one_Profile_get(hero)->Gold == 5 && svl_owner_age(hero) == SVL_AGE_SAME);
}

STORE_TEST(a_peek_and_a_load_migrate_and_change_nothing)
{
    save_gold("quick", 5);
    update();
    two_profile peeked;
    assert_ok(two_Profile_peek(store, "quick", &peeked, &arena, &error));
    svl_owner *const game = join(NULL);
    assert_ok(svl_load(game, "quick", NULL, &error));
    ck_assert(peeked.Gold == 500 && two_Profile_get(game)->Gold == 500 && writes.count == 1);
    assert_ok(svl_save_as(game, "quick", &error));
    assert_ok(svl_save_as(game, "quick", &error));
    ck_assert_str_eq(listed("quick"), "@previous @migration ");
}

STORE_TEST(a_migration_that_fails_fails_the_load)
{
    save_gold("debtor", -1);
    save_gold("hero", 5);
    update();
    svl_owner *debtor = NULL;
    assert_ok(svl_join_async(store, "debtor", NULL, NULL, &error));
    assert_status(svl_store_wait(store), SVL_FAILED);
    assert_status(svl_join(store, "debtor", &debtor, &error), SVL_FAILED);
    assert_contains(error.message, "cannot load 'debtor': Profile: ");
    assert_contains(error.message, "debts are not allowed");
    two_profile peeked = {.Gold = 9};
    assert_status(two_Profile_peek(store, "debtor", &peeked, &arena, &error), SVL_FAILED);

    svl_owner *const hero = join("hero");
    two_Bank_edit(hero)->Coins = 71;
    assert_status(svl_load(hero, "debtor", NULL, &error), SVL_FAILED);
    ck_assert(peeked.Gold == 9 && two_Profile_get(hero)->Gold == 500);
    roll_back();
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 71);
    ck_assert_int_eq(one_Profile_get(join("debtor"))->Gold, -1);
}

static svl_status move_bank_to_chest(void *user, svl_owner *owner, svl_error *cause)
{
    ++*(int *)user;
    if (two_Profile_get(owner)->Version != 1 || svl_save(owner, cause) != SVL_INVALID)
        return SVL_MISMATCH;
    if (two_Profile_get(owner)->Gold == 1300)
        return svl_error_set(cause, SVL_FAILED, "unlucky");
    if (two_Chest_has(owner))
        return SVL_OK;
    two_Chest_edit(owner)->Coins = two_Bank_get(owner)->Coins;
    return two_Bank_clear(owner);
}

STORE_TEST(the_owners_hook_moves_data_between_roots)
{
    static int calls;
    calls = 0;
    save_gold("hero", 5);
    save_gold("unlucky", 13);
    one_Settings_edit(store);
    options.migrate_owner = move_bank_to_chest;
    options.user = &calls;
    update();
    svl_owner *const newcomer = join("new");
    ck_assert_int_eq(calls, 0);
    assert_status(svl_load(newcomer, "unlucky", NULL, &error), SVL_FAILED);
    assert_contains(error.message, "unlucky");
    ck_assert(!two_Profile_has(newcomer));

    for (int i = 0; i < 3; i++)
        assert_ok(svl_leave(join("hero"), &error));
    ck_assert_int_eq(calls, 4);
    ck_assert(stored_coins("hero", "", "Chest") == 70 && stored_coins("hero", "", "Bank") == -1);
    ck_assert_str_eq(listed("hero"), "@migration @previous ");
}

static svl_status open_chest(void *user, svl_owner *owner, svl_error *cause)
{
    (void)user, (void)cause;
    two_Chest_edit(owner)->Coins++;
    return SVL_OK;
}

STORE_TEST(a_hook_that_edits_on_every_load_makes_one_copy)
{
    save_coins("hero", 1);
    options.migrate_owner = open_chest;
    update();
    for (int i = 0; i < 3; i++)
        assert_ok(svl_leave(join("hero"), &error));
    ck_assert_str_eq(listed("hero"), "@previous @migration ");
}

static svl_status grant_title(void *user, svl_owner *owner, svl_error *cause)
{
    (void)user, (void)cause;
    return svl_string_set(&two_Profile_edit(owner)->Title, "Sir", two_Profile_arena(owner));
}

STORE_TEST(a_hook_that_edits_an_older_save_has_migrated_it)
{
    save_gold("hero", 5);
    options.migrate_owner = grant_title;
    reopen(&two_schema);
    assert_ok(svl_leave(join("hero"), &error));
    assert_contains(listed("hero"), SVL_COPY_MIGRATION);
    ck_assert(!svl_owner_migrated(join("hero")));
}

static void save_chest(const char *name, int64_t coins)
{
    update();
    two_Chest_edit(join(name))->Coins = coins;
    roll_back();
}

STORE_TEST(a_newer_builds_save_can_be_refused)
{
    save_gold("migrated", 5);
    save_gold("untouched", 5);
    update();
    join("migrated");
    save_chest("new root", 1);
    options.refuse_newer = true;
    roll_back();
    svl_owner *owner = NULL;
    assert_status(svl_join(store, "migrated", &owner, &error), SVL_NEWER);
    assert_status(svl_join(store, "new root", &owner, &error), SVL_NEWER);
    assert_status(svl_load(join("untouched"), "migrated", NULL, &error), SVL_NEWER);
    assert_contains(error.message, "newer version of the game");
}

STORE_TEST(an_unknown_root_survives_saves_copies_and_backups)
{
    save_chest("hero", 8);
    save_coins("hero", 1);
    svl_owner *const hero = join("hero");
    one_Bank_edit(hero)->Coins = 2;
    fail_calls(SVL_MEMORY_CALL_WRITE, 0, 1);
    assert_status(svl_save(hero, &error), SVL_IO);
    assert_ok(svl_checkpoint(hero, "boss", &error));
    assert_ok(svl_save_as(hero, "quick", &error));
    assert_ok(svl_slot_copy(store, "hero", "twin", &error));
    svl_owner *const loaded = join("loaded");
    assert_ok(svl_load(loaded, "quick", NULL, &error));
    assert_ok(svl_save_as(loaded, "passed on", &error));
    assert_ok(svl_leave(loaded, &error));

    static const char *const places[][2] = {
        {"hero", ""}, {"hero", "@previous"}, {"hero", "boss"}, {"quick", ""},
        {"twin", ""}, {"twin", "@previous"}, {"loaded", ""},   {"passed on", ""},
    };
    for (size_t i = 0; i < sizeof places / sizeof *places; i++)
        ck_assert_int_eq(stored_coins(places[i][0], places[i][1], "Chest"), 8);
}

STORE_TEST(a_quickload_takes_unknown_roots_back_too)
{
    save_coins("old", 1);
    save_chest("hero", 8);
    save_coins("hero", 1);
    svl_owner *const hero = join("hero");
    assert_ok(svl_load(hero, "old", NULL, &error));
    assert_ok(svl_save(hero, &error));
    ck_assert_int_eq(stored_coins("hero", "", "Chest"), -1);
    ck_assert_int_eq(stored_coins("hero", SVL_COPY_PREVIOUS, "Chest"), 8);
    one_Bank_edit(hero)->Coins = 3;
    assert_ok(svl_save(hero, &error));
    ck_assert_int_eq(stored_coins("hero", SVL_COPY_PREVIOUS, "Chest"), -1);
}

STORE_TEST(an_unknown_root_may_be_anything_but_damaged)
{
    svl_owner *hero = NULL;
    save_chest("hero", 8);
    put_behind_back("hero", "Mod", "any bytes", 9);
    save_coins("hero", 1);
    ck_assert(svl_memory_damage(&memory, &(svl_address){"", "hero", ""}, "Mod"));
    ck_assert(svl_memory_damage(&memory, &(svl_address){"", "hero", ""}, "Chest"));
    assert_status(svl_join(store, "hero", &hero, &error), SVL_DAMAGED);
    ck_assert_str_eq(error.path, "Chest");
}

STORE_TEST(a_record_no_larger_than_when_loaded_is_always_accepted)
{
    grow_profile(join("hero"), 1024);
    update();
    svl_owner *const hero = join("hero");
    two_profile *const profile = two_Profile_edit(hero);
    ck_assert(!two_profile_fits(profile));
    profile->Gold = 1;
    assert_ok(svl_save(hero, &error));

    two_profile whole;
    assert_ok(two_profile_copy(&whole, profile, &arena));
    assert_ok(svl_string_set(&profile->Title, "", two_Profile_arena(hero)));
    assert_ok(svl_checkpoint(hero, "small", &error));
    assert_ok(svl_load(hero, NULL, "small", &error));
    assert_ok(two_Profile_set(hero, &whole, &error));
    assert_ok(svl_save_as(hero, "quick", &error));

    svl_owner *const other = join("other");
    assert_ok(svl_load(other, "quick", NULL, &error));
    assert_ok(svl_leave(other, &error));
    assert_ok(svl_string_set(&profile->Title, "Keeper of the Seventh Lighthouse!",
                             two_Profile_arena(hero)));
    assert_status(svl_save(hero, &error), SVL_TOO_LARGE);
    svl_abandon(hero);
}

/* No migration runs, so first the defaults and then the record itself take it past the limit. */
STORE_TEST(a_record_that_only_defaults_took_past_the_limit_is_accepted)
{
    grow_profile(join("hero"), 1024);
    reopen(&two_schema);
    for (int64_t gold = 1; gold <= 2; gold++) {
        svl_owner *const hero = join("hero");
        two_Profile_edit(hero)->Gold = gold;
        ck_assert(!two_profile_fits(two_Profile_get(hero)));
        assert_ok(svl_leave(hero, &error));
    }
}

void add_update_tests(TCase *tests)
{
    ADD(joining_migrates_once_and_keeps_a_copy_first);
    ADD(a_peek_and_a_load_migrate_and_change_nothing);
    ADD(a_migration_that_fails_fails_the_load);
    ADD(the_owners_hook_moves_data_between_roots);
    ADD(a_hook_that_edits_on_every_load_makes_one_copy);
    ADD(a_hook_that_edits_an_older_save_has_migrated_it);
    ADD(a_newer_builds_save_can_be_refused);
    ADD(an_unknown_root_survives_saves_copies_and_backups);
    ADD(a_quickload_takes_unknown_roots_back_too);
    ADD(an_unknown_root_may_be_anything_but_damaged);
    ADD(a_record_no_larger_than_when_loaded_is_always_accepted);
    ADD(a_record_that_only_defaults_took_past_the_limit_is_accepted);
}
