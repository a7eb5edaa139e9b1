/* What people and file systems do to a store's folder: links, modes, copies, shares and forks. */
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "play.h"

#define STORE "savelore store "

enum {
    NOBODY = 65534
};

START_TEST(a_link_stays_a_link_and_its_target_gets_the_save)
{
    choose(FILES);
    play("hero", 1);
    run_expecting(0, "mkdir cloud && mv saves/hero.save cloud/a && ln -s a cloud/b && "
                     "ln -s ../cloud/b saves/hero.save");
    play("hero", 2);
    play("hero", 3);
    run_expecting(0, STORE "restore saves hero");
    ck_assert_str_eq(run_expecting(0, "find saves cloud -type l | sort && ls cloud").out,
                     "cloud/b\nsaves/hero.save\na\nb\n");
    ck_assert_str_eq(run("savelore save show cloud/a | jq .value.Coins").out, "2\n");
}
END_TEST

START_TEST(a_private_save_and_its_new_backups_stay_private)
{
    choose(FILES);
    umask(022);
    play("hero", 1);
    run_expecting(0, "chmod 600 saves/hero.save");
    play("hero", 2);
    play("other", 2);
    run_expecting(0, STORE "restore saves hero");
    ck_assert_str_eq(run("stat -c %%a saves/hero.save saves/hero.copies/* saves/other.save").out,
                     "600\n600\n600\n644\n");
}
END_TEST

static bool play_as_nobody(const void *job)
{
    bool has_played = setgid(NOBODY) == 0 && setuid(NOBODY) == 0;
    for (int i = 0; i < 2 && has_played; i++) {
        svl_owner *owner = NULL;
        options.space = i ? "debug" : "";
        has_played = svl_store_open(&store, &one_schema, &options, NULL) == SVL_OK &&
                     svl_join(store, job, &owner, NULL) == SVL_OK &&
                     one_Bank_get(owner)->Coins == 6;
        if (has_played)
            one_Bank_edit(owner)->Coins = 7;
        has_played = svl_store_close(store, NULL) == SVL_OK && has_played;
    }
    return has_played && heard.failures[SVL_EVENT_BACKUP] == 0;
}

START_TEST(what_root_makes_in_a_store_is_usable_by_the_game)
{
    static const char *const folders[] = {"chown 65534:65534 saves && chmod 700 saves",
                                          "chown 0:65534 saves && chmod 770 saves",
                                          "chmod 777 saves"};
    choose(_i % 2);
    write_bank("five.sav", 5);
    write_bank("six.sav", 6);
    run_expecting(0,
                  "chmod 755 . && mkdir saves && %s && umask 077 && for file in five six; do " STORE
                  "put \"$S\" hero Bank $file.sav && " STORE
                  "put \"$S\" hero Bank $file.sav --space debug || exit; done",
                  folders[_i / 2]);
    /* As a command that was killed leaves them. */
    run_expecting(0, "umask 022 && touch saves/hero.busy saves/hero.lock saves/hero.new");
    ck_assert(run_cut_off(KILL, INT32_MAX, play_as_nobody, "hero").succeeded);
    ck_assert_int_eq(gold_in("hero", SVL_COPY_PREVIOUS), 6);
}
END_TEST

START_TEST(a_file_that_root_replaces_keeps_its_owner)
{
    choose(FILES);
    play("hero", 1);
    play("hero", 2);
    run_expecting(0, "touch out.sav && chown 65534:12 saves/hero.save out.sav && " STORE
                     "restore saves hero && " STORE "get saves hero Bank -o out.sav");
    ck_assert_str_eq(
        run("stat -c %%u:%%g saves/hero.save saves/hero.copies/@replaced.save out.sav").out,
        "65534:12\n65534:12\n65534:12\n");

    write_file("notes", "Root's own");
    run_expecting(0, "ln -sf ../notes saves/hero.save && chown -h 65534 saves/hero.save");
    assert_contains(run_expecting(2, STORE "restore saves hero").err, "another user's link");
    ck_assert_str_eq(read_file("notes", NULL), "Root's own");
    run_expecting(1, "grep -r \"Root's own\" saves/hero.copies");
}
END_TEST

START_TEST(a_copied_file_is_a_slot)
{
    static const char *const names[] = {"hero - Copy", "Hero", "hero (1)", "héros",
                                        "hero.sync-conflict-20260101"};
    const char *const name = names[_i];
    choose(FILES);
    play("hero", 999);
    run_expecting(0, "cp saves/hero.save 'saves/%s.save'", name);
    play("hero", 1000);
    ck_assert_str_eq(golds(NULL), "1000 999 ");
    ck_assert_str_eq(run_expecting(0, STORE "copy saves moved").out, "copied 2 of 2 owners\n");
    run_expecting(0, STORE "get moved '%s' Bank -o -", name);

    /* Once played, it has the usual spelling, and the same copy can be made again. */
    play(name, 5);
    ck_assert_str_eq(golds(NULL), "5 1000 ");
    run_expecting(0, "! test -e 'saves/%s.save' && cp saves/hero.save 'saves/%s.save'", name, name);
    ck_assert_str_eq(golds(NULL), "5 1000 1000 ");
    assert_ok(svl_slot_delete(store, name, NULL, &error));
    ck_assert_int_eq(gold_in(name, NULL), 1000);
    assert_ok(svl_slot_delete(store, name, NULL, &error));
    ck_assert_str_eq(run("ls saves").out, "hero.copies\nhero.save\n");
}
END_TEST

START_TEST(what_cannot_be_listed_is_reported)
{
    static const char *const reported[] = {"hero.save.bak is a save",
                                           "hero - Copy.copies is passed",
                                           "gone.copies holds the copies", "debug.space/a.save~"};
    choose(FILES);
    play("hero", 1);
    play("hero", 2);
    run_expecting(0,
                  "cd saves && cp hero.save hero.save.bak && cp -R hero.copies gone.copies && "
                  "cp -R hero.copies 'hero - Copy.copies' && mkdir debug.space && "
                  "cp hero.save debug.space/a.save~ && cp hero.save 'hero.copies/Boss 2.save' && "
                  "echo \"the game's own\" | tee Options.save ._hero.save");
    const char *const listing = run_expecting(0, STORE "list saves").err;
    ck_assert_str_eq(run_expecting(0, STORE "copy saves moved").err, listing);
    for (size_t i = 0; i < sizeof reported / sizeof *reported; i++)
        assert_contains(listing, reported[i]);
    assert_lacks(listing, "Options");
    run_expecting(0, STORE "get moved hero Bank --copy 'Boss 2' -o -");
    ck_assert_str_eq(golds(NULL), "2 ");
    play("Options", 3);
    ck_assert_str_eq(read_file("saves/Options.save", NULL), "the game's own\n");
}
END_TEST

START_TEST(a_share_that_cannot_sync_folders_works)
{
    static const int codes[] = {ENOTSUP, ENOSYS, EINVAL};
    choose(_i % 2);
    machine.folder_sync_errno = codes[_i / 2];
    play("hero", 1);
    play("hero", 2);
    assert_ok(svl_slot_delete(store, "hero", SVL_COPY_PREVIOUS, &error));
    ck_assert_str_eq(golds(NULL), "2 ");
}
END_TEST

START_TEST(a_folder_that_fails_to_sync_fails_the_save)
{
    choose(FILES);
    svl_owner *const hero = join("hero");
    one_Bank_edit(hero)->Coins = 1;
    machine.folder_sync_errno = EIO;
    assert_status(svl_save(hero, &error), SVL_IO);
    machine.folder_sync_errno = 0;
}
END_TEST

/* The child lives until the test closes the pipe. */
static bool join_fork_and_die(const void *job)
{
    const int *const ends = job;
    svl_owner *owner = NULL;
    char byte;
    if (svl_store_open(&store, &one_schema, &options, NULL) != SVL_OK ||
        svl_join(store, "hero", &owner, NULL) != SVL_OK)
        return false;
    const pid_t child = fork();
    if (child == 0)
        _exit(close(ends[1]) != 0 || read(ends[0], &byte, 1) != 0);
    return child > 0;
}

START_TEST(a_child_of_a_dead_game_keeps_no_lease)
{
    int ends[2];
    choose(_i);
    ck_assert_int_eq(pipe(ends), 0);
    ck_assert(run_cut_off(KILL, INT32_MAX, join_fork_and_die, ends).succeeded);
    play("hero", 1);
    close(ends[0]);
    close(ends[1]);
}
END_TEST

static bool close_inherited_store(const void *job)
{
    (void)job;
    svl_store_close(store, NULL);
    return true;
}

START_TEST(a_child_that_closes_the_store_leaves_the_games_lease)
{
    choose(FILES);
    play("hero", 1);
    join("hero");
    run_cut_off(KILL, INT32_MAX, close_inherited_store, NULL);
    assert_contains(run_expecting(2, STORE "delete saves hero").err, "a running game holds");
}
END_TEST

START_TEST(a_renamed_file_keeps_its_mode_or_its_link)
{
    choose(FILES);
    play("hero", 1);
    run_expecting(0, "cp saves/hero.save cloud && ln -s ../cloud 'saves/My Hero.save' && "
                     "install -m 600 cloud saves/Private.save");
    play("My Hero", 2);
    play("Private", 3);
    ck_assert_str_eq(golds(NULL), "3 2 1 ");
    ck_assert_str_eq(run("savelore save show cloud | jq .value.Coins").out, "2\n");
    ck_assert_str_eq(run("stat -c %%a saves/+private.save").out, "600\n");
}
END_TEST

TCase *folder_case(void)
{
    TCase *const tests = play_case("folder");
    tcase_add_test(tests, a_link_stays_a_link_and_its_target_gets_the_save);
    tcase_add_test(tests, a_private_save_and_its_new_backups_stay_private);
    /* Only root can act as two users. */
    if (geteuid() == 0) {
        tcase_add_loop_test(tests, what_root_makes_in_a_store_is_usable_by_the_game, 0, 6);
        tcase_add_test(tests, a_file_that_root_replaces_keeps_its_owner);
    }
    tcase_add_loop_test(tests, a_copied_file_is_a_slot, 0, 5);
    tcase_add_test(tests, what_cannot_be_listed_is_reported);
    tcase_add_loop_test(tests, a_share_that_cannot_sync_folders_works, 0, 6);
    tcase_add_test(tests, a_folder_that_fails_to_sync_fails_the_save);
    tcase_add_loop_test(tests, a_child_of_a_dead_game_keeps_no_lease, 0, POSTGRES);
    tcase_add_test(tests, a_child_that_closes_the_store_leaves_the_games_lease);
    tcase_add_test(tests, a_renamed_file_keeps_its_mode_or_its_link);
    return tests;
}
