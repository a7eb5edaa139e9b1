/* A sweep takes the owners a page at a time. It joins them all in the background, visits them in
 * order, has them all leave, and reports them in order. */
#include <stdlib.h>

#include "store/session/confirm.h"
#include "store/session/leases.h"
#include "store/session/owner.h"
#include "store/session/saving.h"

/* The size of a page if jobs overlap. Otherwise it is 1. */
#define SWEEP_PAGE 256

typedef struct sweep_item {
    const char *name;
    svl_owner *owner; /* with a reference, from its join until it is reported */
    bool is_in_play;
    svl_outcome outcome;
} sweep_item;

typedef struct sweep_state {
    svl_store *store;
    svl_sweep_options options;
    svl_sweep_progress progress;
    svl_error failure; /* the first, with its owner's name */
    bool is_stopped;
} sweep_state;

static void sweep_take_join(void *user, const svl_event *event)
{
    sweep_item *const item = (sweep_item *)user;
    if (event->error) {
        item->outcome.status =
            svl_pass_error(event->error->status, event->error, &item->outcome.error);
        return;
    }
    item->owner = event->owner;
    item->owner->references++;
    item->owner->is_visited = true;
}

/* An owner that was deleted since it was listed must not come back as a new player. */
static void sweep_visit(const sweep_state *sweep, sweep_item *item)
{
    const svl_sweep_options *const options = &sweep->options;
    svl_outcome *const outcome = &item->outcome;
    svl_owner *const owner = item->owner;
    item->is_in_play = outcome->status == SVL_BUSY;
    if (!owner)
        return;
    const svl_unheard how = options->dry_run ? SVL_UNHEARD_REHEARSAL : SVL_UNHEARD_LEAVE;
    const bool exists = !svl_id_is_none(&owner->committer.stored->id);
    if (exists && options->visit)
        outcome->status = options->visit(options->user, owner, item->name, &outcome->error);
    if (outcome->status != SVL_OK && outcome->error.message[0] == '\0')
        svl_error_set(&outcome->error, outcome->status, "visit: %s",
                      svl_status_text(outcome->status));
    owner->is_visited = false;
    if (!exists || outcome->status != SVL_OK ||
        svl_owner_save_unheard(owner, how, outcome) != SVL_OK)
        svl_abandon(owner);
}

static void sweep_report(sweep_state *sweep, sweep_item *item)
{
    svl_outcome *const outcome = &item->outcome;
    svl_sweep_progress *const progress = &sweep->progress;
    const bool is_changed = outcome->status == SVL_OK && outcome->had_changes;
    const bool has_failed = outcome->status != SVL_OK && !item->is_in_play;
    if (item->owner) {
        svl_abandon(item->owner);
        svl_owner_unref(item->owner);
    }
    outcome->error.status = outcome->status;
    if (has_failed && progress->failed == 0) {
        svl_error_set(&sweep->failure, outcome->status, "the sweep failed for '%.100s': %s",
                      item->name, outcome->error.message);
        memcpy(sweep->failure.path, outcome->error.path, sizeof sweep->failure.path);
    }
    progress->done++;
    progress->changed += is_changed;
    progress->in_play += item->is_in_play;
    progress->failed += has_failed;
    const svl_sweep_report report = {item->name, is_changed, item->is_in_play,
                                     outcome->status != SVL_OK ? &outcome->error : NULL, *progress};
    if (sweep->options.report && !sweep->options.report(sweep->options.user, &report))
        sweep->is_stopped = true;
}

static void sweep_page(sweep_state *sweep, sweep_item *items, const svl_slot *slots, size_t count)
{
    memset(items, 0, count * sizeof *items);
    for (size_t i = 0; i < count; i++) {
        items[i].name = slots[i].name;
        items[i].outcome.status = svl_join_async(sweep->store, slots[i].name, sweep_take_join,
                                                 &items[i], &items[i].outcome.error);
    }
    svl_store_wait(sweep->store);
    for (size_t i = 0; i < count; i++) {
        svl_leases_collect(sweep->store);
        svl_leases_tick(sweep->store, 0);
        sweep_visit(sweep, &items[i]);
    }
    svl_store_wait(sweep->store);
    for (size_t i = 0; i < count; i++)
        sweep_report(sweep, &items[i]);
}

static int sweep_compare_names(const void *a, const void *b)
{
    return strcmp(((const svl_slot *)a)->name, ((const svl_slot *)b)->name);
}

static svl_status sweep_all(sweep_state *sweep, svl_arena *arena, svl_error *error)
{
    const size_t page = sweep->store->queue.workers ? SWEEP_PAGE : 1;
    sweep_item *const items = (sweep_item *)svl_arena_array(arena, page, sizeof *items);
    svl_slots slots = {NULL, 0};
    const svl_status status = items ? svl_slot_list(sweep->store, NULL, &slots, arena, error)
                                    : svl_error_no_memory(error);
    if (!items || status != SVL_OK)
        return status;
    qsort((svl_slot *)slots.items, slots.count, sizeof *slots.items, sweep_compare_names);
    size_t at = 0;
    while (sweep->options.after && at < slots.count &&
           strcmp(slots.items[at].name, sweep->options.after) <= 0)
        at++;
    sweep->progress.total = slots.count - at;
    for (; at < slots.count && !sweep->is_stopped; at += page)
        sweep_page(sweep, items, slots.items + at,
                   slots.count - at < page ? slots.count - at : page);
    svl_store_wait(sweep->store);
    return SVL_OK;
}

static svl_status sweep_conclude(const sweep_state *sweep, svl_error *error)
{
    const svl_sweep_progress *const progress = &sweep->progress;
    if (progress->failed > 0)
        return svl_pass_error(sweep->failure.status, &sweep->failure, error);
    if (progress->done < progress->total)
        return svl_error_set(error, SVL_BUSY, "the sweep was stopped after %lu of %lu owners",
                             (unsigned long)progress->done, (unsigned long)progress->total);
    if (progress->in_play > 0)
        return svl_error_set(error, SVL_BUSY,
                             "the sweep passed over the owners that are in play: %lu of %lu",
                             (unsigned long)progress->in_play, (unsigned long)progress->total);
    return SVL_OK;
}

/* A browser that cannot wait for IndexedDB would leave jobs that point into the sweep. */
static svl_status sweep_check(const svl_store *store, svl_error *error)
{
    if (store->is_delivering || store->is_sweeping)
        return svl_error_set(error, SVL_INVALID, "a callback cannot start a sweep");
    if (!store->has_schema)
        return svl_error_set(error, SVL_INVALID,
                             "cannot sweep: the store was opened with no schema");
    if (!svl_confirm_can_wait())
        return svl_error_set(error, SVL_INVALID, "in a browser, a sweep needs ASYNCIFY");
    return SVL_OK;
}

svl_status svl_sweep(svl_store *store, const svl_sweep_options *options,
                     svl_sweep_progress *progress, svl_error *error)
{
    sweep_state sweep;
    memset(&sweep, 0, sizeof sweep);
    sweep.store = store;
    if (options)
        sweep.options = *options;
    svl_status status = sweep_check(store, error);
    if (status == SVL_OK) {
        svl_arena arena = svl_arena_with(store->arena.allocator);
        store->is_sweeping = true;
        status = sweep_all(&sweep, &arena, error);
        store->is_sweeping = false;
        svl_arena_free(&arena);
    }
    if (progress)
        *progress = sweep.progress;
    return status == SVL_OK ? sweep_conclude(&sweep, error) : status;
}
