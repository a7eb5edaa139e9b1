/* Past saves that are kept by age. */
#include <stdio.h>

#include "market.h"
#include "os/inline/clock.h"

#define MINUTE INT64_C(60000)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

/* Plays as if the stored save were from that time. Each save has one more gold and ore. */
static void play_on_from(int64_t saved_at)
{
    paged_chunk *chunk = NULL;
    touch_behind_back("ada", saved_at);
    svl_owner *const ada = join("ada");
    assert_ok(paged_Chunks_edit(ada, 1, &chunk, &error));
    chunk->Ore = ++paged_Hero_edit(ada)->Gold;
    assert_ok(svl_leave(ada, &error));
}

/* The gold of each copy in the history, with the newest first. */
static const char *history(void)
{
    static char text[64];
    svl_arena arena = {0};
    svl_slots copies;
    text[0] = '\0';
    assert_ok(svl_slot_list_copies(store, "ada", &copies, &arena, &error));
    for (size_t i = 0; i < copies.count; i++)
        if (strstr(copies.items[i].name, SVL_COPY_HISTORY))
            snprintf(text + strlen(text), sizeof text - strlen(text), "%d ",
                     (int)stored_gold("ada", copies.items[i].name));
    svl_arena_free(&arena);
    return text;
}

static void begin_with_history(enum kind kind, const char *days)
{
    choose(kind);
    assert_ok(svl_store_options_set(&options, "history_days", days, &error));
    store = open_store(&paged_schema);
    assert_ok(svl_leave(join_with("ada", 0), &error));
}

START_TEST(the_last_save_of_each_period_stays)
{
    const int64_t now = svl_clock_wall();
    const int64_t day = now / DAY * DAY;
    const int64_t hour = now / HOUR * HOUR;
    const int64_t times[] = {day - 30 * DAY,           day - 20 * DAY, day - 4 * DAY + HOUR,
                             day - 4 * DAY + 2 * HOUR, day - 3 * DAY,  hour - 5 * HOUR,
                             hour - 5 * HOUR + MINUTE, hour - 4 * HOUR};
    const paged_chunk *chunk = NULL;
    begin_with_history(_i, "7");
    for (size_t i = 0; i < sizeof times / sizeof *times; i++)
        play_on_from(times[i]);
    ck_assert_str_eq(history(), "7 6 4 3 1 ");
    ck_assert_int_eq(svl_store_wait(store), SVL_OK);

    char copy[64];
    struct tm parts;
    ck_assert(svl_clock_split(times[4], &parts));
    strftime(copy, sizeof copy, "@history-%Y-%m-%dT000000Z", &parts);
    assert_ok(svl_slot_restore(store, "ada", copy, &error));
    svl_owner *const ada = join("ada");
    assert_ok(paged_Chunks_get(ada, 1, &chunk, &error));
    ck_assert(chunk->Ore == 4 && paged_Hero_get(ada)->Gold == 4);
    end();
}
END_TEST

/* A save that is dated ahead is followed by one a millisecond later. */
START_TEST(a_save_within_the_hour_adds_nothing)
{
    begin_with_history(MEMORY, "7");
    play_on_from((svl_clock_wall() / HOUR + 2) * HOUR);
    ck_assert_str_eq(history(), "");
    end();
}
END_TEST

START_TEST(without_the_option_the_history_is_left_alone)
{
    begin_with_history(MEMORY, "0.5");
    play_on_from(DAY);
    assert_ok(svl_store_close(store, &error));
    assert_ok(svl_store_options_set(&options, "history_days", "0", &error));
    store = open_store(&paged_schema);
    play_on_from(5 * DAY);
    ck_assert_str_eq(history(), "0 ");
    assert_status(svl_store_options_set(&options, "history_days", "", &error), SVL_INVALID);
    assert_status(svl_store_options_set(&options, "history_days", "7d", &error), SVL_INVALID);
    assert_contains(error.message, "not a number of days");
    end();
}
END_TEST

START_TEST(a_failure_of_the_history_does_not_fail_the_save)
{
    begin_with_history(MEMORY, "7");
    svl_memory_fail(&behind,
                    &(svl_memory_fault){.calls = SVL_MEMORY_CALL_WRITE, .skip = 1, .count = 1});
    play_on_from(DAY);
    assert_status(svl_store_wait(store), SVL_IO);
    ck_assert_int_eq(heard.failures[SVL_EVENT_BACKUP], 1);
    ck_assert(stored_gold("ada", "") == 1 && stored_gold("ada", "@previous") == 0);
    end();
}
END_TEST

TCase *history_case(void)
{
    TCase *const tests = places_case("history");
    tcase_add_loop_test(tests, the_last_save_of_each_period_stays, 0, KIND_COUNT);
    tcase_add_test(tests, a_save_within_the_hour_adds_nothing);
    tcase_add_test(tests, without_the_option_the_history_is_left_alone);
    tcase_add_test(tests, a_failure_of_the_history_does_not_fail_the_save);
    return tests;
}
