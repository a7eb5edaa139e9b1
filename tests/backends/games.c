/* A game's store on the real backends, and the frozen stores that it must always open. */
#include "coins.h"
#include "places.h"

#define HERO "'存档 ü/saves/hero.save'"
#define FROZEN "\"$SOURCE_ROOT/tests/frozen/stores\""

static svl_store *open_with(svl_store_options options)
{
    svl_store *store = NULL;
    assert_ok(svl_store_open(&store, &coins_schema, &options, &error));
    return store;
}

static svl_owner *join(svl_store *store, const char *name)
{
    svl_owner *owner = NULL;
    assert_ok(svl_join(store, name, &owner, &error));
    return owner;
}

static svl_status save_gold(svl_owner *owner, int64_t gold)
{
    coins_Bank_edit(owner)->Gold = gold;
    return svl_save(owner, &error);
}

static int64_t gold_of(svl_store *store, const char *name, const char *copy)
{
    svl_owner *const looker = join(store, NULL);
    assert_ok(svl_load(looker, name, copy, &error));
    const int64_t gold = coins_Bank_get(looker)->Gold;
    svl_abandon(looker);
    return gold;
}

START_TEST(each_name_is_a_slot_of_its_own)
{
    static const char *const names[] = {"épée", "a/b", "..", "CON", "Hero", "hero"};
    svl_store *store = open_with(options_for(_i));
    for (int i = 0; i < 6; i++)
        assert_ok(save_gold(join(store, names[i]), i));
    assert_ok(svl_store_close(store, &error));

    svl_arena arena = {0};
    svl_slots slots;
    store = open_with(options_for(_i));
    assert_ok(svl_slot_list(store, NULL, &slots, &arena, &error));
    ck_assert_uint_eq(slots.count, 6);
    for (int i = 0; i < 6; i++) {
        ck_assert_str_eq(slots.items[5 - i].name, names[i]);
        ck_assert_int_eq(gold_of(store, names[i], NULL), i);
    }
    svl_arena_free(&arena);
    assert_ok(svl_store_close(store, &error));
}
END_TEST

START_TEST(a_stalled_server_cannot_overwrite_its_successor)
{
    svl_store_options brief = options_for(POSTGRES);
    brief.lease_seconds = 0.1;
    svl_store *const first = open_with(brief);
    svl_store *const second = open_with(options_for(POSTGRES));
    svl_owner *const stalled = join(first, "hero");
    assert_ok(save_gold(stalled, 1));
    pause_for(0.2);
    svl_owner *const successor = join(second, "hero");
    assert_status(save_gold(stalled, 99), SVL_BUSY);
    assert_ok(save_gold(successor, 2));
    assert_status(save_gold(stalled, 99), SVL_CONFLICT);
    assert_ok(svl_leave(successor, &error));
    assert_status(save_gold(stalled, 99), SVL_CONFLICT);
    ck_assert_int_eq(gold_of(second, "hero", NULL), 2);
    ck_assert_int_eq(gold_of(second, "hero", SVL_COPY_PREVIOUS), 1);
    svl_abandon(stalled);
    assert_ok(svl_store_close(first, &error));
    assert_ok(svl_store_close(second, &error));
}
END_TEST

START_TEST(a_damaged_save_frees_its_lease_and_can_be_restored)
{
    svl_store *const store = open_with(options_for(_i));
    svl_owner *owner = join(store, "hero");
    assert_ok(save_gold(owner, 1));
    assert_ok(save_gold(owner, 2));
    assert_ok(svl_leave(owner, &error));
    if (_i == FILES)
        run_expecting(0, "truncate --size -1 " HERO);
    else
        sql(_i, "UPDATE savelore_roots SET data = substr(data, 1, 12) || substr(data, 14)"
                " || substr(data, 13, 1) WHERE copy = ''");
    ck_assert_int_ne(svl_join(store, "hero", &owner, &error), SVL_OK);
    ck_assert_msg(error.status == SVL_DAMAGED || error.status == SVL_TRUNCATED, "%s",
                  error.message);
    run_expecting(0, "savelore store restore '%s' hero", location_of(_i));
    ck_assert_int_eq(coins_Bank_get(join(store, "hero"))->Gold, 1);
    assert_ok(svl_store_close(store, &error));
}
END_TEST

START_TEST(both_sides_of_a_cloud_sync_are_kept)
{
    svl_store *const store = open_with(options_for(FILES));
    svl_store *const laptop = open_with((svl_store_options){.location = "laptop"});
    svl_owner *const owner = join(store, "hero");
    assert_ok(save_gold(owner, 1));
    run_expecting(0, "cp -R '%s' laptop", location_of(FILES));
    assert_ok(save_gold(join(laptop, "hero"), 2));
    assert_ok(svl_store_close(laptop, &error));
    run_expecting(0, "touch --reference " HERO " laptop/hero.save && mv laptop/hero.save " HERO);
    assert_status(save_gold(owner, 3), SVL_CONFLICT);
    ck_assert_int_eq(gold_of(store, "hero", NULL), 2);
    ck_assert_int_eq(gold_of(store, "hero", SVL_COPY_CONFLICT), 3);
    svl_abandon(owner);
    assert_ok(svl_store_close(store, &error));
}
END_TEST

static void thaw(enum kind kind)
{
    if (kind == POSTGRES)
        run_expecting(0, "psql -Xq -v ON_ERROR_STOP=1 '%s' <" FROZEN "/postgres.sql",
                      location_of(kind));
    else
        run_expecting(0, "mkdir '存档 ü' && cp -R " FROZEN "/saves " FROZEN "/saves.db '存档 ü'");
}

START_TEST(a_store_of_format_1_still_holds)
{
    svl_store_options options = options_for(_i);
    svl_arena arena = {0};
    svl_slots slots;
    thaw(_i);
    svl_store *store = open_with(options);
    assert_ok(svl_slot_list(store, "Crypt", &slots, &arena, &error));
    ck_assert_uint_eq(slots.count, 1);
    ck_assert_str_eq(slots.items[0].name, "Épée/1");
    ck_assert_int_eq(slots.items[0].saved_at, 1798228201758);
    svl_arena_free(&arena);
    ck_assert_int_eq(gold_of(store, "Épée/1", "Boss"), 10);
    ck_assert_int_eq(gold_of(store, repeated("é", 21), NULL), 30);
    ck_assert_int_eq(gold_of(store, "con", NULL), 40);

    svl_owner *const owner = join(store, "Épée/1");
    ck_assert_int_eq(coins_Bank_get(owner)->Gold, 20);
    ck_assert_uint_eq(coins_Purse_get(owner)->Receipts.count, 1);
    ck_assert_int_eq(coins_Purse_get(owner)->Receipts.items[0], INT64_MIN);
    assert_ok(save_gold(owner, 21));
    ck_assert_int_eq(gold_of(store, "Épée/1", SVL_COPY_PREVIOUS), 20);
    assert_ok(svl_store_close(store, &error));

    options.space = "Debug";
    store = open_with(options);
    ck_assert_int_eq(gold_of(store, "con", NULL), 50);
    assert_ok(svl_store_close(store, &error));
    ck_assert_str_eq(run("savelore store get '%s' '' Settings -o -", options.location).out,
                     "{\"Volume\": 7}\n");
}
END_TEST

/* Older builds must be able to read what this one writes. */
START_TEST(files_are_written_as_format_1_was)
{
    const svl_address address = {"", "Épée/1", ""};
    svl_arena arena = {0};
    svl_backend fresh;
    svl_commit commit = {.whole = true};
    thaw(FILES);
    const svl_backend frozen = open_place(FILES);
    assert_ok(try_open(&fresh, "fresh", NULL));
    assert_ok(frozen.read(frozen.self, &address, NULL, &commit.saved, &arena, &error));
    assert_ok(fresh.write(fresh.self, &address, &commit, &error));
    run_expecting(0, "cd fresh && cmp *.save " FROZEN "/saves/\"$(ls)\"");
    svl_arena_free(&arena);
    close_backend(&frozen);
    close_backend(&fresh);
}
END_TEST

TCase *games_case(void)
{
    TCase *const tests = places_case("games");
    tcase_add_loop_test(tests, each_name_is_a_slot_of_its_own, FILES, KIND_COUNT);
    tcase_add_test(tests, a_stalled_server_cannot_overwrite_its_successor);
    tcase_add_loop_test(tests, a_damaged_save_frees_its_lease_and_can_be_restored, FILES,
                        KIND_COUNT);
    tcase_add_test(tests, both_sides_of_a_cloud_sync_are_kept);
    tcase_add_loop_test(tests, a_store_of_format_1_still_holds, FILES, KIND_COUNT);
    tcase_add_test(tests, files_are_written_as_format_1_was);
    return tests;
}
