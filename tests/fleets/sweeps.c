/* Visiting every stored owner. */
#include <stdio.h>

#include "market.h"
#include "one.h"
#include "two.h"

static char reported[256];

/* Notes "a+" for a change, "a=" for none, "a?" for an owner in play and "a!" for a failure. */
static bool note(void *user, const svl_sweep_report *report)
{
    (void)user;
    const size_t used = strlen(reported);
    const char *const mark = report->in_play   ? "?"
                             : report->error   ? "!"
                             : report->changed ? "+"
                                               : "=";
    snprintf(reported + used, sizeof reported - used, "%s%s", report->name, mark);
    return true;
}

static svl_status grant(void *user, svl_owner *owner, const char *name, svl_error *cause)
{
    (void)user;
    if (paged_Hero_get(owner)->Gold < 100)
        paged_Hero_edit(owner)->Gold += 100;
    return name[0] == 'x' ? svl_error_set(cause, SVL_FAILED, "no gifts for cheats") : SVL_OK;
}

static void populate(const char *letters)
{
    for (const char *letter = letters; *letter; letter++)
        assert_ok(svl_leave(join_with((char[]){*letter, '\0'}, *letter == 'r' ? 500 : 1), &error));
}

START_TEST(a_sweep_reports_each_owner_in_order)
{
    svl_sweep_options sweep = {.visit = grant, .report = note, .dry_run = true};
    svl_sweep_progress progress;
    svl_owner *elsewhere = NULL;
    begin(_i);
    populate("zxrcba");
    svl_store *const second = open_store(&paged_schema);
    assert_ok(svl_join(second, "b", &elsewhere, &error));
    join("c");
    for (int64_t gold = 1; gold <= 101; gold += 100, sweep.dry_run = false) {
        reported[0] = '\0';
        assert_status(svl_sweep(store, &sweep, &progress, &error), SVL_FAILED);
        ck_assert_str_eq(error.message, "the sweep failed for 'x': no gifts for cheats");
        ck_assert_str_eq(reported, "a+b?c?r=x!z+");
        ck_assert(progress.total == 6 && progress.done == 6 && progress.changed == 2 &&
                  progress.in_play == 2 && progress.failed == 1);
        ck_assert(stored_gold("a", "") == gold && stored_gold("z", "") == gold);
        ck_assert(stored_gold("b", "") == 1 && stored_gold("x", "") == 1);
    }
    assert_ok(svl_join(second, "x", &elsewhere, &error));
    assert_status(svl_sweep(store, &sweep, NULL, &error), SVL_BUSY);
    assert_contains(error.message, "in play: 3 of 6");
    assert_ok(svl_store_close(second, &error));
    end();
}
END_TEST

static svl_status add_one(void *user, svl_owner *owner, const char *name, svl_error *cause)
{
    (void)user, (void)name, (void)cause;
    paged_Hero_edit(owner)->Gold++;
    return SVL_OK;
}

static bool note_and_stop(void *user, const svl_sweep_report *report)
{
    snprintf(user, 16, "%s", report->name);
    return false;
}

START_TEST(a_sweep_that_is_stopped_resumes_with_no_second_visit)
{
    char name[16];
    char last[16] = "";
    const svl_sweep_options sweep = {add_one, note_and_stop, last, last, false};
    int stops = 0;
    choose(MEMORY);
    if (_i)
        overlap_in_memory();
    store = open_store(&paged_schema);
    for (int i = 0; i < 270; i++) {
        snprintf(name, sizeof name, "%d", i);
        assert_ok(svl_leave(join_with(name, 0), &error));
    }
    for (; svl_sweep(store, &sweep, NULL, &error) == SVL_BUSY; stops++)
        assert_contains(error.message, "was stopped after");
    ck_assert_int_eq(stops, _i ? 1 : 269);
    for (int i = 0; i < 270; i++) {
        snprintf(name, sizeof name, "%d", i);
        ck_assert_int_eq(stored_gold(name, ""), 1);
    }
    end();
}
END_TEST

static svl_status misbehave(void *user, svl_owner *owner, const char *name, svl_error *cause)
{
    add_one(user, owner, name, cause);
    assert_status(svl_save(owner, &error), SVL_INVALID);
    assert_status(svl_leave(owner, &error), SVL_INVALID);
    assert_status(svl_sweep(store, NULL, NULL, &error), SVL_INVALID);
    assert_status(svl_store_close(store, &error), SVL_INVALID);
    svl_abandon(owner);
    svl_autosave_now(owner);
    assert_ok(pass(100));
    return name[0] == 'a' ? svl_slot_delete(store, "b", NULL, cause) : SVL_OK;
}

START_TEST(a_visit_cannot_save_in_a_dry_run_or_bring_back_a_deleted_owner)
{
    begin(MEMORY);
    populate("abc");
    assert_ok(svl_sweep(store, &(svl_sweep_options){misbehave, note, .dry_run = _i}, NULL, &error));
    ck_assert_str_eq(reported, "a+b=c+");
    ck_assert(stored_gold("a", "") == (_i ? 1 : 2) && stored_gold("b", "") == -1);
    end();
}
END_TEST

START_TEST(damage_and_a_failed_save_stop_no_other_owner)
{
    const svl_sweep_options sweep = {.visit = add_one, .report = note};
    begin(MEMORY);
    populate("abc");
    ck_assert(svl_memory_damage(&behind, &(svl_address){"", "a", ""}, NULL));
    fail_calls(SVL_MEMORY_CALL_WRITE, 1, false);
    assert_status(svl_sweep(store, &sweep, NULL, &error), SVL_DAMAGED);
    ck_assert_str_eq(reported, "a!b!c+");
    ck_assert_int_eq(paged_Hero_get(join("b"))->Gold, 1);
    end();
}
END_TEST

static svl_status to_hundredths(two_profile *profile, const svl_migration *migration)
{
    (void)migration;
    profile->Gold *= 100;
    return SVL_OK;
}

START_TEST(a_sweep_migrates_ahead_of_a_release)
{
    const two_migrations migrations = {.profile = to_hundredths};
    svl_sweep_progress progress;
    choose(_i);
    store = open_store(&one_schema);
    one_Profile_edit(join("a"))->Gold = 3;
    one_Bank_edit(join("b"))->Coins = 1;
    assert_ok(svl_store_close(store, &error));
    options.migrations = &migrations;
    store = open_store(&two_schema);
    for (size_t changed = 2; changed-- > 0;) {
        assert_ok(svl_sweep(store, NULL, &progress, &error));
        ck_assert(progress.done == 2 && progress.changed == changed);
    }
    svl_owner *const a = join("a");
    ck_assert(two_Profile_get(a)->Gold == 300 && !svl_owner_migrated(a));
    assert_ok(svl_load(a, NULL, SVL_COPY_MIGRATION, &error));
    ck_assert(svl_owner_migrated(a));
    end();
}
END_TEST

TCase *sweeps_case(void)
{
    TCase *const tests = places_case("sweeps");
    tcase_add_loop_test(tests, a_sweep_reports_each_owner_in_order, 0, KIND_COUNT);
    tcase_add_loop_test(tests, a_sweep_that_is_stopped_resumes_with_no_second_visit, 0, 2);
    tcase_add_loop_test(tests, a_visit_cannot_save_in_a_dry_run_or_bring_back_a_deleted_owner, 0,
                        2);
    tcase_add_test(tests, damage_and_a_failed_save_stop_no_other_owner);
    tcase_add_loop_test(tests, a_sweep_migrates_ahead_of_a_release, SQLITE, KIND_COUNT);
    return tests;
}
