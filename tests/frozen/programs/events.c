/* Autosaves, background work and failures, on the memory backend. */
#include <savelore/memory.h>
#include <savelore/store.h>

#include "save.h"
#include "show.h"

static svl_backend memory;
static svl_owner *joined;
static char listener[] = "on_event", caller[] = "callback";

/* Leaves out the kinds of event that a later version adds. */
static void show_event(void *user, const svl_event *event)
{
    const svl_event_kind kind = event->kind;
    if (kind > SVL_EVENT_LEASE)
        return;
    printf("%s: kind %d for \"%s\", joined %d, status %d\n", (const char *)user, (int)kind,
           event->name, event->owner != NULL, (int)(event->error ? event->error->status : SVL_OK));
    if (kind == SVL_EVENT_JOIN)
        joined = event->owner;
}

static svl_store *open_store(svl_autosave autosave)
{
    const svl_store_options options = {.backend = &memory,
                                       .autosave = autosave,
                                       .autosave_seconds = 5,
                                       .lease_seconds = 1000,
                                       .no_threads = true,
                                       .on_event = show_event,
                                       .user = listener};
    svl_store *store;
    MUST(svl_store_open(&store, &save_schema, &options, &error));
    return store;
}

static svl_owner *join(svl_store *store, const char *name)
{
    svl_owner *owner;
    MUST(svl_join(store, name, &owner, &error));
    return owner;
}

static svl_status save_steps(svl_owner *owner, int64_t steps)
{
    *save_Steps_edit(owner) = steps;
    return svl_save(owner, &error);
}

/* Gives -1 if there is no such slot. */
static int64_t steps_in(svl_store *store, const char *slot)
{
    svl_arena arena = {0};
    save_Steps steps = -1;
    (void)save_Steps_peek(store, slot, &steps, &arena, NULL);
    svl_arena_free(&arena);
    return steps;
}

/* Lets time pass, and returns the first failure of the work that this starts. */
static svl_status pass(svl_store *store, double seconds)
{
    const svl_status status = svl_store_tick(store, seconds);
    const svl_status later = svl_store_wait(store);
    return status != SVL_OK ? status : later;
}

static void walk(svl_store *store, svl_owner *owner, const char *name, double seconds)
{
    const int64_t steps = ++*save_Steps_edit(owner);
    MUST(pass(store, seconds));
    printf("%s: %d steps, %d stored\n", name, (int)steps, (int)steps_in(store, name));
}

static void use_autosaves(void)
{
    svl_store *store = open_store(SVL_AUTOSAVE_TIMER);
    svl_owner *owner = join(store, "timer");
    walk(store, owner, "timer", 1);
    walk(store, owner, "timer", 5);
    svl_autosave_hold(owner, true);
    walk(store, owner, "timer", 6);
    svl_autosave_hold(owner, false);
    walk(store, owner, "timer", 0);
    MUST(svl_store_close(store, &error));

    store = open_store(SVL_AUTOSAVE_FRAME);
    walk(store, join(store, "frame"), "frame", 0.01);
    MUST(svl_store_close(store, &error));

    store = open_store(SVL_AUTOSAVE_OFF);
    owner = join(store, "off");
    walk(store, owner, "off", 60);
    MUST(svl_autosave_rotate(owner, "auto", 2, &error));
    for (int i = 0; i < 3; i++) {
        svl_autosave_now(owner);
        walk(store, owner, "off", 0);
    }
    SHOW(steps_in(store, "auto1"));
    SHOW(steps_in(store, "auto2"));
    MUST(svl_store_close(store, &error));
}

/* Sets every option by its position, and runs on the store's thread. */
static void work_in_the_background(void)
{
    size_t held = 0;
    const svl_store_options options = {"memory:",
                                       "binary",
                                       "",
                                       SVL_AUTOSAVE_OFF,
                                       30,
                                       30,
                                       SVL_MODE_LIVE,
                                       NULL,
                                       false,
                                       false,
                                       NULL,
                                       {NULL},
                                       {NULL},
                                       NULL,
                                       NULL,
                                       show_event,
                                       listener,
                                       {counted_allocate, counted_release, &held}};
    svl_callback *const done = show_event;
    svl_store *store;
    MUST(svl_store_open(&store, &save_schema, &options, &error));
    MUST(svl_join_async(store, "Ada", done, caller, &error));
    MUST(svl_store_wait(store));
    *save_Steps_edit(joined) = 1;
    MUST(svl_save_async(joined, "quick", NULL, NULL, &error));
    MUST(svl_store_wait(store));
    *save_Steps_edit(joined) = 2;
    MUST(svl_leave_async(joined, done, caller, &error));
    MUST(svl_store_wait(store));
    SHOW(steps_in(store, "quick"));
    SHOW(steps_in(store, "Ada"));
    SHOW(*(size_t *)options.allocator.user > 0);
    MUST(svl_store_close(store, &error));
    SHOW(held);
}

static void meet_a_failing_disk(void)
{
    const svl_memory_fault full = {SVL_MEMORY_CALL_WRITE, 0, 0, SVL_IO, false, false};
    const svl_memory_fault denied = {.calls = SVL_MEMORY_CALL_READ, .status = SVL_BUSY};
    const svl_memory_fault silent = {
        .calls = SVL_MEMORY_CALL_WRITE, .skip = 0, .count = 1, .lose_reply = true, .block = false};
    svl_store *const store = open_store(SVL_AUTOSAVE_TIMER);
    svl_owner *owner;
    svl_memory_fail(&memory, &denied);
    SHOW(svl_join(store, "disk", &owner, &error));
    svl_memory_fail(&memory, &full);
    owner = join(store, "disk");
    SHOW(save_steps(owner, 1));
    SHOW(pass(store, 6));
    SHOW(svl_leave(owner, &error));
    svl_memory_fail(&memory, &silent);
    SHOW(save_steps(owner, 2));
    svl_memory_fail(&memory, NULL);
    MUST(save_steps(owner, 3));
    MUST(svl_leave(owner, &error));

    const svl_address address = {"", "disk", ""};
    SHOW(svl_memory_damage(&memory, &address, "Steps"));
    SHOW(svl_join(store, "disk", &owner, &error));
    MUST(svl_slot_restore(store, "disk", NULL, &error));
    SHOW(steps_in(store, "disk"));
    MUST(svl_store_close(store, &error));
}

static void lose_a_lease(void)
{
    svl_store *const first = open_store(SVL_AUTOSAVE_OFF);
    svl_store *const second = open_store(SVL_AUTOSAVE_OFF);
    svl_owner *const stalled = join(first, "shared");
    MUST(save_steps(stalled, 1));
    svl_memory_advance(&memory, 1001);
    svl_owner *const successor = join(second, "shared");
    SHOW(pass(first, 1001));
    MUST(save_steps(successor, 2));
    MUST(svl_leave(successor, &error));
    SHOW(save_steps(stalled, 3));
    MUST(svl_reload(stalled, &error));
    SHOW(*save_Steps_get(stalled));
    MUST(svl_load(stalled, NULL, SVL_COPY_CONFLICT, &error));
    SHOW(*save_Steps_get(stalled));
    MUST(svl_store_close(first, &error));
    MUST(svl_store_close(second, &error));
}

static void set_options_from_text(void)
{
    static const char *const settings[][2] = {{"location", "here"},        {"format", "json"},
                                              {"space", "Debug"},          {"autosave", "frame"},
                                              {"autosave_seconds", "2.5"}, {"lease_seconds", "7"},
                                              {"mode", "import"},          {"scratch", "there"},
                                              {"refuse_newer", "true"},    {"no_threads", "true"}};
    svl_store_options options = {0};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        MUST(svl_store_options_set(&options, settings[i][0], settings[i][1], &error));
    printf("%s %s %s %d %g %g %d %s %d %d\n", options.location, options.format, options.space,
           (int)options.autosave, options.autosave_seconds, options.lease_seconds,
           (int)options.mode, options.scratch, options.refuse_newer, options.no_threads);
    SHOW(svl_store_options_set(&options, "autosave", "often", &error));
}

int main(void)
{
    MUST(svl_memory_open(&memory, NULL, &error));
    use_autosaves();
    work_in_the_background();
    meet_a_failing_disk();
    lose_a_lease();
    set_options_from_text();
    memory.close(memory.self);
    return 0;
}
