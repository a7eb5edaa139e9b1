/* Options from text, formats, and the modes for testing a game. */
#include <savelore/json.h>

#include "rig.h"

static void set(const char *key, const char *value)
{
    assert_ok(svl_store_options_set(&options, key, value, &error));
}

STORE_TEST(options_are_set_from_text_as_people_type_it)
{
    set("location", "my saves");
    set("space", "debug");
    set("scratch", "trial");
    set("autosave", " Frame\r\n");
    set("autosave_seconds", "0.5 ");
    set("lease_seconds", "120");
    set("mode", "new_user");
    set("refuse_newer", "True");
    set("no_threads", "false");
    ck_assert(options.autosave == SVL_AUTOSAVE_FRAME && options.mode == SVL_MODE_NEW_USER);
    ck_assert(options.autosave_seconds == 0.5 && options.lease_seconds == 120);
    ck_assert(options.refuse_newer && !options.no_threads);
    ck_assert_str_eq(options.space, "debug");
    ck_assert_str_eq(options.scratch, "trial");

    set("mode", "live");
    options.backend = NULL;
    reopen(&one_schema);
    save_coins("hero", 1);
    assert_contains(run_expecting(0, "savelore store list --space debug 'my saves'").out, "hero");
}

STORE_TEST(a_wrong_option_is_refused_with_its_cause)
{
    static const char *const cases[][3] = {
        {"autosave_period", "5", "no option 'autosave_period'; it has: location,"},
        {"autosave", "sometimes", "'sometimes', which is none of: timer, frame, off"},
        {"autosave", "", "none of"},
        {"mode", "imports", "none of"},
        {"refuse_newer", "1", "false, true"},
        {"no_threads", "yes", "false, true"},
        {"autosave_seconds", "0", "above 0"},
        {"autosave_seconds", "-1", "above 0"},
        {"autosave_seconds", "0,5", "such as 30 or 0.5"},
        {"lease_seconds", "30s", "lease_seconds is '30s'"},
        {"lease_seconds", "", "above 0"},
        {"location", "saves\r", "location has a line end"},
        {"location", NULL, "NULL"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_status(svl_store_options_set(&options, cases[i][0], cases[i][1], &error),
                      SVL_INVALID);
        assert_contains(error.message, cases[i][2]);
    }
    ck_assert(!options.location && options.autosave_seconds == 0 && !options.autosave);
}

STORE_TEST(a_store_that_cannot_work_does_not_open)
{
    static const struct {
        svl_store_options options;
        const char *cause;
    } cases[] = {
        {{.format = "json"}, "format is 'json'"},
        {{.location = "sqlite:secret.db"}, "no driver for 'sqlite:'"},
        {{.location = ""}, "no name"},
        {{.space = "\xFF"}, "not UTF-8"},
        {{.autosave_seconds = -1}, "negative"},
        {{.lease_seconds = 1000001}, "longer than"},
        {{.mode = (svl_mode)4}, "out of range"},
        {{.mode = SVL_MODE_IMPORT, .scratch = "saves"}, "scratch cannot be its location"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        svl_store *refused = NULL;
        assert_status(svl_store_open(&refused, &one_schema, &cases[i].options, &error),
                      SVL_INVALID);
        assert_contains(error.message, cases[i].cause);
        assert_lacks(error.message, "secret");
        ck_assert_ptr_null(refused);
    }
}

STORE_TEST(the_default_store_is_a_folder_named_saves)
{
    assert_ok(svl_store_close(store, &error));
    assert_ok(svl_store_open(&store, &one_schema, NULL, NULL));
    save_coins("hero", 1);
    assert_contains(run_expecting(0, "savelore store list saves").out, "hero");
}

static char first_byte(const char *owner, const char *copy, const char *root)
{
    svl_saved saved;
    assert_ok(
        memory.read(memory.self, &(svl_address){"", owner, copy}, root, &saved, &arena, &error));
    ck_assert_uint_eq(saved.count, 1);
    return *(const char *)saved.blobs[0].data;
}

STORE_TEST(either_format_loads_whichever_is_written)
{
    save_coins("hero", 1);
    options.formats[1] = svl_json_format();
    set("format", "json");
    reopen(&two_schema);
    svl_owner *hero = join("hero");
    two_Chest_edit(hero)->Coins = 8;
    assert_ok(svl_string_set(&two_Profile_edit(hero)->Title, "Sir", two_Profile_arena(hero)));
    assert_ok(svl_leave(hero, &error));
    ck_assert(first_byte("hero", "", "Profile") == '{' && first_byte("hero", "", "Bank") == '\x89');

    reopen(&one_schema);
    hero = join("hero");
    ck_assert(svl_owner_age(hero) == SVL_AGE_NEWER);
    one_Profile_edit(hero)->Gold = 3;
    assert_ok(svl_checkpoint(hero, "boss", &error));
    ck_assert(first_byte("hero", "boss", "Profile") == '{');

    set("format", "binary");
    reopen(&two_schema);
    hero = join("hero");
    ck_assert(two_Profile_get(hero)->Gold == 3 && two_Chest_get(hero)->Coins == 8);
    ck_assert_str_eq(two_Profile_get(hero)->Title.data, "Sir");
    const int before = writes.count;
    two_Chest_edit(hero);
    assert_ok(svl_save(hero, &error));
    ck_assert_int_eq(writes.count, before);
    two_Profile_edit(hero)->Gold = 4;
    assert_ok(svl_leave(hero, &error));
    ck_assert(first_byte("hero", "", "Profile") == '\x89');
    ck_assert(first_byte("hero", SVL_COPY_PREVIOUS, "Profile") == '{');
}

STORE_TEST(json_that_is_wrong_neither_loads_nor_replaces_a_backup)
{
    static const char *const wrong[] = {"{\"Coins\": ", "{\"Coins\": 1.5}", "{\"Cions\": 1}"};
    svl_owner *hero = NULL;
    one_account account;
    put_behind_back("hero", "Bank", "{\"Coins\": 7}", 12);
    assert_status(svl_join(store, "hero", &hero, &error), SVL_NOT_A_RECORD);
    assert_contains(error.message, "JSON");
    options.formats[0] = svl_json_format();
    reopen(&one_schema);
    assert_ok(one_Bank_peek(store, "hero", &account, &arena, &error));
    ck_assert_int_eq(account.Coins, 7);
    save_coins("hero", 1);
    save_coins("hero", 2);
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        put_behind_back("hero", "Bank", wrong[i], strlen(wrong[i]));
        ck_assert(svl_join(store, "hero", &hero, &error) != SVL_OK);
        assert_contains(error.path, "Bank");
        assert_ok(svl_save_as(join(NULL), "hero", &error));
        ck_assert_int_eq(stored_coins("hero", SVL_COPY_PREVIOUS, "Bank"), 1);
    }
}

STORE_TEST(a_namespace_keeps_its_saves_apart)
{
    save_coins("hero", 1);
    one_Settings_edit(store)->Volume = 1;
    options.space = "debug";
    reopen(&one_schema);
    ck_assert(!one_Settings_has(store));
    ck_assert_str_eq(listed(NULL), "");
    save_coins("hero", 2);
    save_coins("probe", 2);
    options.space = NULL;
    reopen(&one_schema);
    ck_assert_str_eq(listed(NULL), "hero ");
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 1);
}

STORE_TEST(with_persistence_off_nothing_is_read_or_kept)
{
    save_coins("hero", 1);
    options.mode = SVL_MODE_OFF;
    fail_calls(~0U, 0, 0);
    reopen(&one_schema);
    save_coins("hero", 2);
    svl_owner *const hero = join("hero");
    ck_assert(!one_Bank_has(hero));
    for (int64_t coins = 1; coins <= 3; coins++) {
        one_Bank_edit(hero)->Coins = coins;
        assert_ok(pass(30));
    }
    assert_ok(svl_save_as(hero, "quick", &error));
    assert_status(svl_load(hero, "quick", NULL, &error), SVL_NOT_FOUND);
    ck_assert_str_eq(listed(NULL), "");
    ck_assert_int_eq(writes.count, 1);
}

/* What a mode wrote lasts until exit, or else in its scratch store. */
static void expect_scratch(svl_mode mode, int64_t first_seen)
{
    options.mode = mode;
    for (int keeps = 0; keeps < 2; keeps++) {
        options.scratch = keeps ? "trial" : NULL;
        reopen(&one_schema);
        svl_owner *const hero = join("hero");
        ck_assert_int_eq(one_Bank_get(hero)->Coins, first_seen);
        one_Bank_edit(hero)->Coins = 5;
        assert_ok(svl_leave(hero, &error));
        ck_assert_int_eq(one_Bank_get(join("hero"))->Coins, 5);
        reopen(&one_schema);
        ck_assert_int_eq(one_Bank_get(join("hero"))->Coins, keeps ? 5 : first_seen);
    }
}

STORE_TEST(a_simulated_new_user_never_sees_the_real_saves)
{
    save_coins("hero", 1);
    fail_calls(~0U, 0, 0);
    expect_scratch(SVL_MODE_NEW_USER, 0);
    ck_assert_int_eq(writes.count, 1);
}

STORE_TEST(importing_reads_the_real_saves_and_never_writes_them)
{
    save_coins("hero", 1);
    fail_calls(~(unsigned)(SVL_MEMORY_CALL_READ | SVL_MEMORY_CALL_LIST), 0, 0);
    expect_scratch(SVL_MODE_IMPORT, 1);
    ck_assert_int_eq(writes.count, 1);
}

STORE_TEST(the_scratch_is_never_the_real_saves_by_another_path)
{
    static const struct {
        const char *location;
        const char *scratch;
        svl_status status;
    } cases[] = {
        {"real", "./real/", SVL_INVALID},
        {"real", "link", SVL_INVALID},
        {"real", "other/../real", SVL_INVALID},
        {"unmade", "./unmade/.", SVL_INVALID},
        {"real/un/made", "link//un/./made/", SVL_INVALID},
        {"sqlite:real/saves.db", "sqlite:hard.db", SVL_INVALID},
        {"sqlite:unmade.db", "sqlite:./unmade.db", SVL_INVALID},
        {"real", "other", SVL_OK},
        {"real/unmade", "other/unmade", SVL_OK},
        {"unmade", "unmade.", SVL_OK},
        {"memory:", "memory:", SVL_OK},
    };
    run_expecting(0, "mkdir real other && ln -s real link && touch real/saves.db && "
                     "ln real/saves.db hard.db");
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        const svl_store_options given = {.location = cases[i / 2].location,
                                         .scratch = cases[i / 2].scratch,
                                         .mode = i % 2 ? SVL_MODE_IMPORT : SVL_MODE_NEW_USER};
        svl_store *opened = NULL;
        assert_status(svl_store_open(&opened, &one_schema, &given, &error), cases[i / 2].status);
        if (!opened)
            assert_contains(error.message, "scratch cannot be its location");
        assert_ok(svl_store_close(opened, &error));
    }
}

STORE_TEST(an_import_is_a_whole_store_while_the_live_game_plays_on)
{
    save_coins("gone", 1);
    save_coins("gone", 2);
    save_coins("other", 3);
    svl_store *const live = store;
    svl_owner *const playing = join("hero");
    one_Bank_edit(playing)->Coins = 1;
    one_Purse_edit(playing)->Coins = 1;
    assert_ok(svl_save(playing, &error));

    options.mode = SVL_MODE_IMPORT;
    store = open_store(&one_schema);
    svl_owner *const hero = join("hero");
    one_Purse_edit(playing)->Coins = 99;
    assert_ok(svl_store_close(live, &error));
    const int before = writes.count;
    one_Bank_edit(hero)->Coins = 2;
    assert_ok(svl_save(hero, &error));
    assert_ok(svl_reload(hero, &error));
    ck_assert(one_Bank_get(hero)->Coins == 2 && one_Purse_get(hero)->Coins == 1);

    assert_ok(svl_slot_delete(store, "gone", NULL, &error));
    ck_assert_str_eq(listed("gone"), "");
    assert_lacks(listed(NULL), "gone");
    ck_assert_uint_eq(strlen(listed(NULL)), strlen("hero other "));
    svl_owner *const fresh = join("gone");
    ck_assert(!one_Bank_has(fresh));
    one_Purse_edit(fresh)->Coins = 4;
    assert_ok(svl_leave(fresh, &error));
    ck_assert_int_eq(one_Purse_get(join("gone"))->Coins, 4);
    ck_assert(writes.count == before && stored_coins("gone", "", "Bank") == 2);
}

void add_setting_tests(TCase *tests)
{
    ADD(options_are_set_from_text_as_people_type_it);
    ADD(a_wrong_option_is_refused_with_its_cause);
    ADD(a_store_that_cannot_work_does_not_open);
    ADD(the_default_store_is_a_folder_named_saves);
    ADD(either_format_loads_whichever_is_written);
    ADD(json_that_is_wrong_neither_loads_nor_replaces_a_backup);
    ADD(a_namespace_keeps_its_saves_apart);
    ADD(with_persistence_off_nothing_is_read_or_kept);
    ADD(a_simulated_new_user_never_sees_the_real_saves);
    ADD(importing_reads_the_real_saves_and_never_writes_them);
    ADD(the_scratch_is_never_the_real_saves_by_another_path);
    ADD(an_import_is_a_whole_store_while_the_live_game_plays_on);
}
