/* The suite for fleets, and what its tests share. */
#include "market.h"

#include <stdio.h>

#include "store/base/plain_calls.h"
#include "support/dice.h"
#include "support/suite.h"

svl_backend behind;
svl_store_options options;
svl_store *store;
struct heard heard;

static void hear(void *user, const svl_event *event)
{
    (void)user;
    (event->error ? heard.failures : heard.successes)[event->kind]++;
    if (!event->error)
        return;
    snprintf(heard.name, sizeof heard.name, "%s", event->name);
    heard.error = *event->error;
}

void choose(enum kind kind)
{
    behind = open_place(kind);
    heard = (struct heard){0};
    options = options_for(kind);
    options.no_threads = false;
    options.autosave = SVL_AUTOSAVE_OFF;
    options.on_event = hear;
    options.backend = kind == MEMORY ? &behind : NULL;
}

static svl_status perform_plainly(svl_request *request)
{
    const svl_address *const at = &request->address;
    svl_error *const cause = &request->error;
    switch (request->kind) {
    case SVL_REQUEST_READ:
        return behind.read(behind.self, at, request->root, &request->saved, request->arena, cause);
    case SVL_REQUEST_WRITE:
        return behind.write(behind.self, at, &request->commit, cause);
    case SVL_REQUEST_ERASE:
        return behind.erase(behind.self, at, request->holder, cause);
    case SVL_REQUEST_LIST:
        return behind.list(behind.self, at->space, at->owner, request->visit, request->user, cause);
    case SVL_REQUEST_LEASE:
        return behind.lease(behind.self, at, request->holder, request->seconds, cause);
    case SVL_REQUEST_RELEASE:
        return behind.release(behind.self, at, request->holder, cause);
    default:
        behind.perform(behind.self, &request, 1);
        return cause->status;
    }
}

static void perform_some(void *self, svl_request *const *requests, size_t count)
{
    static uint64_t calls;
    (void)self;
    for (size_t i = 0; i < count; i++) {
        svl_request *const request = requests[i];
        request->postponed = request->may_postpone && i > 0 && dice_mix(calls++, 0) % 3 == 0;
        if (!request->postponed)
            request->error.status = perform_plainly(request);
    }
}

void overlap_in_memory(void)
{
    static svl_backend overlapping;
    svl_backend_complete(&behind);
    overlapping = behind;
    overlapping.close = NULL;
    overlapping.requests |= SVL_PLAIN_REQUESTS;
    overlapping.perform = perform_some;
    options.backend = &overlapping;
}

svl_store *open_store(const svl_schema *schema)
{
    svl_store *opened = NULL;
    assert_ok(svl_store_open(&opened, schema, &options, &error));
    return opened;
}

void begin(enum kind kind)
{
    choose(kind);
    store = open_store(&paged_schema);
}

void end(void)
{
    assert_ok(svl_store_close(store, &error));
    close_backend(&behind);
}

svl_owner *join(const char *name)
{
    svl_owner *owner = NULL;
    assert_ok(svl_join(store, name, &owner, &error));
    return owner;
}

svl_owner *join_with(const char *name, int64_t gold)
{
    svl_owner *const owner = join(name);
    paged_Hero_edit(owner)->Gold = gold;
    assert_ok(svl_save(owner, &error));
    return owner;
}

svl_status pass(double seconds)
{
    const svl_status ticked = svl_store_tick(store, seconds);
    const svl_status waited = svl_store_wait(store);
    return ticked != SVL_OK ? ticked : waited;
}

int64_t stored_gold(const char *owner, const char *copy)
{
    svl_arena arena = {0};
    svl_saved saved;
    paged_hero value = {.Gold = -1};
    const svl_status status =
        behind.read(behind.self, &(svl_address){"", owner, copy}, "Hero", &saved, &arena, &error);
    if (status != SVL_NOT_FOUND)
        assert_ok(status);
    if (status == SVL_OK && saved.count > 0)
        assert_ok(paged_hero_deserialize(&value, saved.blobs[0].data, saved.blobs[0].size, &arena,
                                         &error));
    svl_arena_free(&arena);
    return value.Gold;
}

void touch_behind_back(const char *owner, int64_t saved_at)
{
    static int touches;
    const svl_address address = {"", owner, ""};
    svl_arena arena = {0};
    svl_saved saved;
    assert_ok(behind.read(behind.self, &address, "", &saved, &arena, &error));
    const svl_commit commit = {
        &saved.head.id, NULL, false, {{id_of(++touches), saved_at, ""}, NULL, 0}};
    assert_ok(behind.write(behind.self, &address, &commit, &error));
    svl_arena_free(&arena);
}

void fail_calls(unsigned calls, unsigned count, bool loses_reply)
{
    svl_memory_fail(&behind,
                    &(svl_memory_fault){.calls = calls, .count = count, .lose_reply = loses_reply});
}

Suite *test_suite(void)
{
    Suite *const suite = suite_create("fleets");
    suite_add_tcase(suite, crowds_case());
    suite_add_tcase(suite, leases_case());
    suite_add_tcase(suite, trades_case());
    suite_add_tcase(suite, random_trades_case());
    suite_add_tcase(suite, sweeps_case());
    suite_add_tcase(suite, history_case());
    return suite;
}
