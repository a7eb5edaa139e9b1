/* One session of play, with each allocation and each call of the backend failed in turn. A step
 * that fails is tried again, and the session must end just as if nothing had gone wrong. */
#include <savelore/json.h>

#include "rig.h"
#include "support/meter.h"

static int failure_count;

static bool has_failed(svl_status status)
{
    ck_assert_msg(status == SVL_OK || status == SVL_NO_MEMORY || status == SVL_IO, "%s: %s",
                  svl_status_text(status), error.message);
    failure_count += status != SVL_OK;
    ck_assert_int_le(failure_count, 1);
    return status != SVL_OK;
}

#define INSIST(call) while (has_failed(call))

/* A backup may fail though its save succeeds. */
static svl_status autosave(svl_owner *owner)
{
    const int before = heard.failures[SVL_EVENT_SAVE];
    svl_autosave_now(owner);
    const svl_status status = pass(10);
    return heard.failures[SVL_EVENT_SAVE] > before ? status : SVL_OK;
}

static svl_status await(svl_status started, svl_event_kind kind)
{
    const int before = heard.failures[kind];
    const svl_status status = svl_store_wait(store);
    return started != SVL_OK ? started : heard.failures[kind] > before ? status : SVL_OK;
}

static void note_join(void *user, const svl_event *event)
{
    hear(NULL, event);
    *(svl_owner **)user = event->owner;
}

static void look_at_slots(svl_allocator allocator)
{
    svl_arena own = {.allocator = allocator};
    svl_slots slots;
    two_profile peeked;
    bool exists = false;
    INSIST(svl_slot_copy(store, "hero", "twin", &error));
    INSIST(svl_slot_restore(store, "twin", "boss", &error));
    INSIST(two_Profile_peek(store, "twin", &peeked, &own, &error));
    ck_assert_int_eq(peeked.Gold, 500);
    INSIST(svl_slot_delete(store, "twin", NULL, &error));
    INSIST(svl_slot_exists(store, "twin", &exists, &error));
    INSIST(svl_slot_list(store, NULL, &slots, &own, &error));
    ck_assert(!exists && slots.count == 3);
    svl_arena_free(&own);
}

static void play_session(void)
{
    svl_owner *hero = NULL;
    INSIST(svl_store_open(&store, &two_schema, &options, &error));
    INSIST(await(svl_join_async(store, "hero", note_join, &hero, &error), SVL_EVENT_JOIN));
    INSIST(svl_key_claim(hero, "door", "a door", &error));
    INSIST(svl_autosave_rotate(hero, "auto", 1, &error));
    INSIST(two_Purse_set(hero, two_Bank_get(hero), &error));
    INSIST(two_Bank_clear(hero));
    INSIST(two_Profile_set(hero, two_Profile_get(hero), &error));
    INSIST(autosave(hero));
    INSIST(svl_checkpoint(hero, "boss", &error));
    INSIST(await(svl_save_async(hero, "quick", NULL, NULL, &error), SVL_EVENT_SAVE));
    two_Purse_edit(hero)->Coins = 0;
    INSIST(svl_save(hero, &error));
    INSIST(svl_reload(hero, &error));
    INSIST(svl_load(hero, "quick", NULL, &error));
    INSIST(await(svl_leave_async(hero, NULL, NULL, &error), SVL_EVENT_LEAVE));
    svl_memory_advance(&memory, 60); /* in case it was the release that failed */
    look_at_slots(options.allocator);
    INSIST(svl_join(store, "hero", &hero, &error));
    ck_assert(two_Profile_get(hero)->Gold == 500 && two_Purse_get(hero)->Coins == 70);
    ck_assert(!two_Bank_has(hero));
    svl_abandon(hero);
    assert_ok(svl_store_close(store, &error));
    store = NULL;
}

/* The first release's save, with a root that neither release knows, on a new `memory`. */
static void prepare_session(const svl_allocator *allocator)
{
    assert_ok(svl_store_close(store, &error));
    memory.close(memory.self);
    assert_ok(svl_memory_open(&memory, allocator, &error));
    options = (svl_store_options){.backend = &memory, .no_threads = options.no_threads};
    store = open_store(&one_schema);
    one_Profile_edit(join("hero"))->Gold = 5;
    reopen(&one_schema);
    save_coins("hero", 70);
    put_behind_back("hero", "Mod", "bytes", 5);
    assert_ok(svl_store_close(store, &error));
    store = NULL;
    options.on_event = hear;
    options.migrations = &hundredths;
    failure_count = 0;
}

static void fail_each_allocation(svl_mode mode, const char *format)
{
    static struct meter meter;
    const svl_allocator allocator = metered(&meter);
    size_t number = 0;
    for (bool has_hit = true; has_hit;) {
        meter.fail_at = 0;
        prepare_session(&allocator);
        options.allocator = allocator;
        options.mode = mode;
        options.format = format;
        options.formats[0] = svl_json_format();
        meter.fail_at = meter.calls + ++number;
        play_session();
        has_hit = meter.calls >= meter.fail_at;
    }
    meter.fail_at = 0;
    prepare_session(NULL);
    ck_assert_uint_gt(number, 50);
    ck_assert_uint_eq(meter.held, 0);
}

START_TEST(each_allocation_fails_in_turn)
{
    /* The meter counts without a lock. */
    rig_begin(true);
    fail_each_allocation(_i == 1 ? SVL_MODE_IMPORT : SVL_MODE_LIVE, _i == 2 ? "json" : "binary");
    rig_end();
}
END_TEST

STORE_TEST(each_call_of_the_backend_fails_in_turn)
{
    /* Deleting a slot is done even if the last reply is lost, and could not be done again. */
    const unsigned kinds[] = {~0U, SVL_MEMORY_CALL_WRITE};
    for (int loses_reply = 0; loses_reply < 2; loses_reply++) {
        unsigned skip = 0;
        for (bool has_hit = true; has_hit; skip++) {
            prepare_session(NULL);
            svl_memory_fail(&memory, &(svl_memory_fault){kinds[loses_reply], skip, 1, SVL_IO,
                                                         loses_reply, false});
            play_session();
            has_hit = true;
            for (unsigned i = 0; i <= skip; i++)
                has_hit = memory.write(memory.self, &(svl_address){"", "probe", ""},
                                       &(svl_commit){.whole = true, .saved.head.group = ""},
                                       NULL) == SVL_OK &&
                          has_hit;
        }
        ck_assert_uint_gt(skip, 15);
    }
}

void add_exhaustion_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_allocation_fails_in_turn, 0, 3);
    ADD(each_call_of_the_backend_fails_in_turn);
}
