/* The history keeps the last save of each period: each hour of the last day, each day before that,
 * and all the time before the history began. That last one is what the owner had when it began. */
#include "store/commit/history.h"

#include <stdio.h>

#include "os/inline/clock.h"

#define HISTORY_HOUR INT64_C(3600000)
#define HISTORY_DAY (24 * HISTORY_HOUR)

bool svl_history_wants(int64_t saved_at, int64_t next_saved_at)
{
    return saved_at / HISTORY_HOUR != next_saved_at / HISTORY_HOUR;
}

/* Returns a number that two times share only if they are in one period. */
static int64_t history_period_of(int64_t saved_at, int64_t now, double days)
{
    const double age = (double)now - (double)saved_at;
    if (age > days * (double)HISTORY_DAY)
        return INT64_MIN;
    return age > (double)HISTORY_DAY ? 2 * (saved_at / HISTORY_DAY)
                                     : 2 * (saved_at / HISTORY_HOUR) + 1;
}

static svl_status history_thin(const svl_raw_store *raw_store, const char *owner, double days,
                               svl_error *error)
{
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_slots copies = {NULL, 0};
    svl_status status = svl_raw_store_list(raw_store, owner, &copies, &arena, error);
    const int64_t now = svl_clock_wall();
    int64_t covered = INT64_MAX;
    for (size_t i = 0; i < copies.count && status == SVL_OK; i++) {
        const svl_slot *const copy = &copies.items[i];
        if (copy->damaged || !svl_starts_with(copy->name, SVL_COPY_HISTORY "-"))
            continue;
        const int64_t period = history_period_of(copy->saved_at, now, days);
        if (period == covered)
            status = svl_raw_store_erase(raw_store, owner, copy->name, error);
        covered = period;
    }
    svl_arena_free(&arena);
    return status;
}

svl_status svl_history_add(const svl_raw_store *raw_store, const char *owner,
                           const svl_whole_save *save, double days, svl_error *error)
{
    struct tm time;
    if (!svl_clock_split(save->saved.head.saved_at, &time))
        return svl_error_set(error, SVL_INVALID, "the save's time is not a date");
    svl_name_text copy;
    snprintf(copy, sizeof copy, SVL_COPY_HISTORY "-%04d-%02d-%02dT%02d%02d%02dZ",
             time.tm_year + 1900, time.tm_mon + 1, time.tm_mday, time.tm_hour, time.tm_min,
             time.tm_sec);
    const svl_status status = svl_whole_save_write(raw_store, owner, copy, save, NULL, error);
    return status == SVL_OK ? history_thin(raw_store, owner, days, error) : status;
}
