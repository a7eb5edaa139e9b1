/* Leases behind a long queue or a silent backend, and the figures for monitoring. */
#include <stdatomic.h>

#include "market.h"

/* A backend with only the plain calls, whose writes are slow. */
static struct {
    atomic_int writes;
    atomic_int writes_before_renewal; /* when the last lease was asked for */
    double seconds_to_write;
} slow;

static svl_status write_slowly(void *self, const svl_address *address, const svl_commit *commit,
                               svl_error *cause)
{
    slow.writes++;
    pause_for(slow.seconds_to_write);
    return behind.write(self, address, commit, cause);
}

static svl_status note_lease(void *self, const svl_address *address, const svl_id *holder,
                             double seconds, svl_error *cause)
{
    slow.writes_before_renewal = slow.writes;
    return behind.lease(self, address, holder, seconds, cause);
}

static void begin_slowly(void)
{
    static svl_backend backend;
    backend = behind;
    backend.write = write_slowly;
    backend.lease = note_lease;
    options.backend = &backend;
    store = open_store(&paged_schema);
}

static void queue_saves(svl_owner *owner, int count)
{
    for (int i = 0; i < count; i++) {
        paged_Hero_edit(owner)->Gold++;
        assert_ok(svl_save_async(owner, NULL, NULL, NULL, &error));
    }
}

static void block(unsigned calls)
{
    svl_memory_fail(&behind, &(svl_memory_fault){.calls = calls, .block = true});
}

/* The owner is leaving, and needs its lease until its turn comes. */
START_TEST(a_renewal_goes_ahead_of_the_queue)
{
    choose(MEMORY);
    begin_slowly();
    svl_owner *const ada = join("ada");
    block(SVL_MEMORY_CALL_WRITE);
    queue_saves(ada, 20);
    assert_ok(svl_leave_async(ada, NULL, NULL, &error));
    while (slow.writes == 0)
        pause_for(0.001);
    assert_ok(svl_store_tick(store, 10));
    svl_memory_fail(&behind, NULL);
    assert_ok(svl_store_wait(store));
    ck_assert_int_eq(slow.writes_before_renewal, 1);
    assert_ok(pass(10));
    assert_ok(lease_as(&behind, &(svl_address){"", "ada", ""}, 7, 1));
    end();
}
END_TEST

START_TEST(leases_are_kept_while_the_game_waits)
{
    choose(MEMORY);
    options.lease_seconds = 0.15;
    options.no_threads = _i;
    slow.seconds_to_write = 0.02;
    begin_slowly();
    queue_saves(join("ada"), 10);
    end();
    ck_assert_int_gt(slow.writes_before_renewal, 2);
}
END_TEST

START_TEST(a_game_hears_of_a_risk_while_the_backend_is_silent)
{
    choose(MEMORY);
    options.lease_seconds = 0.9;
    store = open_store(&paged_schema);
    svl_owner *const ada = join("ada");
    block(SVL_MEMORY_CALL_LEASE);
    while (svl_store_tick(store, 0) == SVL_OK)
        pause_for(0.005);
    ck_assert(heard.failures[SVL_EVENT_LEASE] == 1 && heard.error.status == SVL_IO);
    assert_contains(heard.error.message, "the lease on 'ada' is at risk");
    ck_assert(svl_owner_lease_left(ada) < 0.3 && svl_store_stats(store)->leases_at_risk == 1);
    assert_ok(svl_store_tick(store, 0));
    svl_memory_fail(&behind, NULL);
    while (svl_store_stats(store)->leases_at_risk > 0)
        assert_ok(pass(1));
    end();
}
END_TEST

/* Only the first failure is an event, and the game's clock stands still. */
START_TEST(a_failed_renewal_is_tried_again_soon)
{
    choose(MEMORY);
    options.lease_seconds = 3;
    begin_slowly();
    join("ada");
    fail_calls(SVL_MEMORY_CALL_LEASE, 2, false);
    assert_status(pass(1), SVL_IO);
    while (svl_store_stats(store)->failed_renewals < 2) {
        pause_for(0.01);
        pass(0);
    }
    ck_assert_int_eq(heard.failures[SVL_EVENT_LEASE], 1);
    end();
}
END_TEST

START_TEST(a_lease_that_lasts_with_its_process_is_never_at_risk)
{
    choose(_i);
    options.lease_seconds = 0.03;
    store = open_store(&paged_schema);
    svl_owner *const ada = join("ada");
    pause_for(0.05);
    ck_assert(svl_owner_lease_left(ada) == 0.03 && svl_store_stats(store)->leases_at_risk == 0);
    for (int i = 0; i < 100; i++)
        assert_ok(svl_store_tick(store, 1));
    end();
}
END_TEST

static double unsaved(void)
{
    return svl_store_stats(store)->unsaved_seconds;
}

START_TEST(a_change_is_unsaved_until_a_save_of_it_succeeds)
{
    begin(MEMORY);
    svl_owner *const ada = join_with("ada", 1);
    paged_Hero_edit(join(NULL))->Gold = 1;
    ck_assert(unsaved() == 0);
    paged_Hero_edit(ada)->Gold = 2;
    pause_for(0.05);
    assert_ok(svl_save_as(ada, "quick", &error));
    fail_calls(SVL_MEMORY_CALL_WRITE, 1, false);
    assert_status(svl_save(ada, &error), SVL_IO);
    block(SVL_MEMORY_CALL_WRITE);
    queue_saves(ada, 3);
    const svl_stats *stats = svl_store_stats(store);
    ck_assert(stats->unsaved_seconds >= 0.05 && stats->queued == 3);
    ck_assert(stats->owners == 2 && stats->leases == 1);
    svl_memory_fail(&behind, NULL);
    assert_ok(svl_store_wait(store));
    stats = svl_store_stats(store);
    ck_assert(stats->unsaved_seconds == 0 && stats->queued == 0);
    ck_assert(stats->saves == 5 && stats->failed_saves == 1 && stats->conflicts == 0);
    assert_ok(paged_Chunks_remove(ada, 1, &error));
    pause_for(0.002);
    ck_assert(unsaved() > 0);
    assert_ok(svl_reload(ada, &error));
    ck_assert(unsaved() == 0);
    end();
}
END_TEST

TCase *leases_case(void)
{
    TCase *const tests = places_case("leases");
    tcase_add_test(tests, a_renewal_goes_ahead_of_the_queue);
    tcase_add_loop_test(tests, leases_are_kept_while_the_game_waits, 0, 2);
    tcase_add_test(tests, a_game_hears_of_a_risk_while_the_backend_is_silent);
    tcase_add_test(tests, a_failed_renewal_is_tried_again_soon);
    tcase_add_loop_test(tests, a_lease_that_lasts_with_its_process_is_never_at_risk, FILES,
                        SQLITE + 1);
    tcase_add_test(tests, a_change_is_unsaved_until_a_save_of_it_succeeds);
    return tests;
}
