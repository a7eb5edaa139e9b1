/* A store on the file backend, on a disk that loses power, fails or is blocked. */
#include "faults.h"

#include <limits.h>

#include "coins.h"
#include "disk.h"
#include "file_requests.h"
#include "saves.h"
#include "store/base/built_in.h"

#define HERO "/home/saves/hero.save"

static struct disk disk;
static svl_system system_of_disk;
static svl_backend backend;

static void enter(void)
{
    memset(&disk, 0, sizeof disk);
    system_of_disk = disk_system(&disk);
    assert_ok(svl_files_open_on(&backend, &system_of_disk, "/home/saves", NULL, &error));
    svl_backend_complete(&backend);
}

static void leave(void)
{
    close_backend(&backend);
}

static svl_status join(svl_store **store, svl_owner **owner)
{
    const svl_store_options options = {.backend = &backend, .no_threads = true};
    *store = NULL;
    const svl_status status = svl_store_open(store, &coins_schema, &options, &error);
    return status == SVL_OK ? svl_join(*store, "hero", owner, &error) : status;
}

/* Ends a game that has no chance to save. */
static void quit(svl_store *store, svl_owner *owner)
{
    if (owner)
        svl_abandon(owner);
    svl_store_close(store, NULL);
}

static svl_status save_serial(svl_owner *owner, int64_t serial)
{
    coins_Bank_edit(owner)->Serial = serial;
    coins_Purse_edit(owner)->Serial = serial;
    return svl_save(owner, &error);
}

/* The serial that both roots of a save hold; 0 is a new player. */
static int64_t loaded_serial(const char *copy)
{
    svl_store *store;
    svl_owner *owner = NULL;
    assert_ok(join(&store, &owner));
    const svl_status status = copy ? svl_load(owner, NULL, copy, &error) : SVL_OK;
    if (status != SVL_NOT_FOUND)
        assert_ok(status);
    const int64_t serial = status == SVL_OK ? coins_Bank_get(owner)->Serial : 0;
    if (status == SVL_OK)
        ck_assert_int_eq(coins_Purse_get(owner)->Serial, serial);
    quit(store, owner);
    return serial;
}

/* However the power fails now, the game starts again with a serial in this range, and can save. */
static void assert_survives(int64_t least, int64_t most)
{
    static struct disk before;
    before = disk;
    for (unsigned i = 0; i < disk_outcomes(&before) * DECAY_COUNT; i++) {
        disk = before;
        disk_lose_power(&disk, i / DECAY_COUNT, (enum decay)(i % DECAY_COUNT));
        const int64_t serial = loaded_serial(NULL);
        ck_assert_msg(serial >= least && serial <= most, "after step %d: serial %d, not %d to %d",
                      before.first_bad, (int)serial, (int)least, (int)most);
        /* The backup is written after the save, so it may be one further behind. */
        ck_assert_int_ge(loaded_serial(SVL_COPY_PREVIOUS), least - 2);
        svl_store *store;
        svl_owner *owner = NULL;
        assert_ok(join(&store, &owner));
        assert_ok(save_serial(owner, 9));
        quit(store, owner);
    }
}

/* The first save makes the folders, the second the backup, and the third replaces that. */
START_TEST(power_fails_at_each_step_of_three_saves)
{
    for (int step = 1, acknowledged = 0; acknowledged < 3 || disk.steps >= step - 1; step++) {
        svl_store *store;
        svl_owner *owner = NULL;
        disk = (struct disk){.first_bad = step, .last_bad = INT_MAX};
        acknowledged = 0;
        if (join(&store, &owner) == SVL_OK)
            while (acknowledged < 3 && save_serial(owner, acknowledged + 1) == SVL_OK)
                acknowledged++;
        quit(store, owner);
        const int steps = disk.steps;
        assert_survives(acknowledged, acknowledged + 1);
        disk.steps = steps;
    }
}
END_TEST

/* A save that failed may yet be in place, unsynced, so trying again has to write again. */
START_TEST(a_save_that_succeeds_after_any_one_failure_is_durable)
{
    for (int step = 1, steps = 1; step <= steps; step++) {
        svl_store *store;
        svl_owner *owner = NULL;
        disk = (struct disk){.first_bad = step, .last_bad = step};
        if (join(&store, &owner) != SVL_OK) {
            quit(store, NULL);
            assert_ok(join(&store, &owner));
        }
        for (int serial = 1; serial <= _i; serial++)
            if (save_serial(owner, serial) != SVL_OK)
                assert_ok(svl_save(owner, &error));
        quit(store, owner);
        steps = disk.steps;
        disk_lose_power(&disk, 0, DECAY_LOST);
        ck_assert_msg(loaded_serial(NULL) == _i, "lost after a failure at step %d", step);
    }
}
END_TEST

START_TEST(a_deleted_save_stays_deleted)
{
    assert_ok(write_change(&backend, &hero, (struct change){.id = 1, .roots = "A=1"}));
    const struct disk before = disk;
    for (int step = before.steps + 1; step <= disk.steps + 1; step++) {
        disk = before;
        disk.first_bad = disk.last_bad = step;
        if (erase_as(&backend, &hero, 0) != SVL_OK)
            assert_ok(erase_as(&backend, &hero, 0));
        const int steps = disk.steps;
        disk_lose_power(&disk, 0, DECAY_LOST);
        assert_unreadable(&backend, &hero, SVL_NOT_FOUND);
        disk.steps = steps;
    }
}
END_TEST

START_TEST(a_blocked_rename_is_tried_again_but_not_for_ever)
{
    svl_store *store;
    svl_owner *owner = NULL;
    assert_ok(join(&store, &owner));
    disk.blocks = 3;
    assert_ok(save_serial(owner, 1));
    ck_assert_uint_eq(disk.slept, 25 + 50 + 75);

    disk.blocks = INT_MAX;
    assert_status(save_serial(owner, 2), SVL_BUSY);
    assert_contains(error.message, "another program has");
    ck_assert_uint_lt(disk.slept, 5000);
    ck_assert_int_eq(disk_find(&disk, "/home/saves/hero.new"), 0);
    quit(store, owner);
    disk.blocks = 0;
    assert_survives(1, 1);
}
END_TEST

static void bring_back_first_file(struct disk *synced)
{
    disk_put(synced, HERO, synced->files[1].data, synced->files[1].size);
}

START_TEST(a_file_that_is_swapped_during_a_save_is_kept)
{
    assert_ok(write_change(&backend, &hero, (struct change){1, 0, .roots = "A=1"}));
    assert_ok(write_change(&backend, &hero, (struct change){2, 1, .roots = "A=2"}));
    disk.blocks = 1;
    disk.on_sleep = bring_back_first_file;
    assert_status(write_change(&backend, &hero, (struct change){3, 2, .roots = "A=3"}),
                  SVL_CONFLICT);
    assert_shows(&backend, &hero, "1: A=1");
}
END_TEST

/* ---- A commit with its backup ---- */

static const struct change third = {3, 2, .roots = "B=3"};
static const char first_shown[] = "1: A=1 B=1";
static const char second_shown[] = "2: A=1 B=2";
static const char third_shown[] = "3: A=1 B=3";

static void save_twice(bool has_links)
{
    disk.has_no_links = !has_links;
    assert_ok(write_change(&backend, &hero, (struct change){1, 0, .roots = "A=1 B=1"}));
    assert_ok(write_and_back_up(&backend, &hero, (struct change){2, 1, .roots = "B=2"}));
    assert_shows(&backend, &hero_backup, first_shown);
    /* Another program has put the save back without syncing it, which the backup must not trust. */
    disk.files[disk_find(&disk, HERO)].synced = false;
}

static bool shows(const svl_address *address, const char *text)
{
    return strcmp(shown(&backend, address), text) == 0;
}

static void assert_no_leftovers(void)
{
    for (int i = 0; i < DISK_NAMES; i++)
        if (disk.names[i].now)
            assert_lacks(disk.names[i].path, ".new");
}

/* Whatever was left, other writes do not reach the save or its backup, and they tidy up. */
static void assert_carries_on(bool is_committed)
{
    const svl_address boss = {"", "hero", "boss"};
    const char *const current = is_committed ? third_shown : second_shown;
    const struct change next = {5, is_committed ? 3 : 2, .roots = "B=5"};
    assert_ok(write_change(&backend, &boss, (struct change){4, ANY, .roots = "A=4"}));
    assert_shows(&backend, &hero, current);
    assert_ok(write_and_back_up(&backend, &hero, next));
    assert_shows(&backend, &hero_backup, current);
    assert_no_leftovers();
}

/* The even runs have links. In the first two, every later step fails too, as if the power went. */
START_TEST(a_backup_is_whole_whichever_step_fails)
{
    static struct disk before;
    static struct disk after;
    save_twice(_i % 2 == 0);
    before = after = disk;
    for (int step = before.steps + 1; step <= after.steps + 1; step++) {
        disk = before;
        disk.first_bad = step;
        disk.last_bad = _i < 2 ? INT_MAX : step;
        const bool is_acknowledged = write_and_back_up(&backend, &hero, third) == SVL_OK;
        const bool is_backed_up = is_acknowledged && backup_error.status == SVL_OK;
        after = disk;
        /* The save that the other program left is that program's to lose. */
        const bool may_decay = !after.files[disk_find(&before, HERO)].synced;
        for (unsigned i = 0; i < disk_outcomes(&after) * DECAY_COUNT; i++) {
            disk = after;
            disk_lose_power(&disk, i / DECAY_COUNT, (enum decay)(i % DECAY_COUNT));
            const bool is_committed = shows(&hero, third_shown);
            ck_assert_msg(is_committed || !is_acknowledged, "lost after step %d", step);
            if (is_backed_up || !is_acknowledged || !shows(&hero_backup, first_shown))
                assert_shows(&backend, &hero_backup, is_acknowledged ? second_shown : first_shown);
            if (is_committed || !may_decay || i % DECAY_COUNT == DECAY_NONE)
                assert_carries_on(is_committed);
        }
    }
    ck_assert_int_gt(after.steps, before.steps + 20);
}
END_TEST

START_TEST(erasing_removes_a_link_that_was_left)
{
    assert_ok(write_change(&backend, &hero, (struct change){1, 0, .roots = "A=1"}));
    assert_ok(system_of_disk.make_folder(&disk, "/home/saves/hero.copies", &error));
    assert_ok(system_of_disk.link(&disk, HERO, "/home/saves/hero.copies/.previous.new", &error));
    assert_ok(erase_as(&backend, &hero, 0));
    ck_assert_int_eq(disk_find(&disk, "/home/saves/hero.copies"), 0);
}
END_TEST

static void block_the_next_rename_too(struct disk *blocked)
{
    blocked->blocks = disk_find(blocked, "/home/saves/hero.new") && blocked->slept < 75;
}

START_TEST(a_backup_waits_for_a_blocked_commit_and_yields_to_a_swapped_one)
{
    save_twice(_i == 0);
    disk.blocks = 1;
    disk.on_sleep = block_the_next_rename_too;
    assert_ok(write_and_back_up(&backend, &hero, third));
    ck_assert_uint_eq(disk.slept, 25 + 50);
    assert_shows(&backend, &hero_backup, second_shown);

    disk.blocks = 1;
    disk.on_sleep = bring_back_first_file;
    assert_status(write_and_back_up(&backend, &hero, (struct change){4, 3, .roots = "B=4"}),
                  SVL_CONFLICT);
    assert_shows(&backend, &hero, first_shown);
    assert_shows(&backend, &hero_backup, second_shown);
    assert_no_leftovers();
}
END_TEST

TCase *faults_case(void)
{
    TCase *const tests = tcase_create("faults");
    tcase_add_checked_fixture(tests, enter, leave);
    tcase_add_test(tests, power_fails_at_each_step_of_three_saves);
    tcase_add_loop_test(tests, a_save_that_succeeds_after_any_one_failure_is_durable, 1, 4);
    tcase_add_test(tests, a_deleted_save_stays_deleted);
    tcase_add_test(tests, a_blocked_rename_is_tried_again_but_not_for_ever);
    tcase_add_test(tests, a_file_that_is_swapped_during_a_save_is_kept);
    tcase_add_loop_test(tests, a_backup_is_whole_whichever_step_fails, 0, 4);
    tcase_add_test(tests, erasing_removes_a_link_that_was_left);
    tcase_add_loop_test(tests, a_backup_waits_for_a_blocked_commit_and_yields_to_a_swapped_one, 0,
                        2);
    return tests;
}
