/* The store's suite, and what its tests share. */
#include "rig.h"

#include <stdio.h>

#include "support/suite.h"

svl_error error;
svl_arena arena;
svl_backend memory;
svl_store_options options;
svl_store *store;
struct writes writes;
struct heard heard;
int migration_count;

static svl_backend watched;

static void name_roots(char names[64], const svl_saved *saved)
{
    size_t size = 0;
    names[0] = '\0';
    for (size_t i = 0; i < saved->count; i++)
        size += (size_t)snprintf(names + size, 64 - size, "%s ", saved->blobs[i].root);
}

static svl_status watch_write(void *self, const svl_address *address, const svl_commit *commit,
                              svl_error *cause)
{
    writes.count++;
    writes.to_current += address->copy[0] == '\0';
    if (address->copy[0] == '\0')
        name_roots(writes.last_current, &commit->saved);
    if (strcmp(address->copy, SVL_COPY_PREVIOUS) == 0)
        name_roots(writes.last_previous, &commit->saved);
    if (writes.before)
        writes.before();
    const svl_status status = memory.write(self, address, commit, cause);
    if (writes.after)
        writes.after(address);
    return status;
}

void hear(void *user, const svl_event *event)
{
    (void)user;
    (event->error ? heard.failures : heard.successes)[event->kind]++;
    heard.owner = event->owner;
    snprintf(heard.name, sizeof heard.name, "%s", event->name);
    heard.error = event->error ? *event->error : (svl_error){0};
}

static svl_status count_in_hundredths(two_profile *profile, const svl_migration *migration)
{
    migration_count++;
    if (profile->Gold < 0)
        return svl_error_set(migration->error, SVL_FAILED, "debts are not allowed");
    profile->Gold *= 100;
    return SVL_OK;
}

const two_migrations hundredths = {.profile = count_in_hundredths};

void rig_begin(bool no_threads)
{
    sandbox_enter();
    writes = (struct writes){0};
    heard = (struct heard){0};
    migration_count = 0;
    assert_ok(svl_memory_open(&memory, NULL, &error));
    watched = memory;
    watched.write = watch_write;
    options = (svl_store_options){.backend = &watched, .no_threads = no_threads, .on_event = hear};
    store = open_store(&one_schema);
}

void rig_end(void)
{
    stop_failing();
    assert_ok(svl_store_close(store, &error));
    memory.close(memory.self);
    svl_arena_free(&arena);
    sandbox_leave();
}

svl_store *open_store(const svl_schema *schema)
{
    svl_store *opened = NULL;
    assert_ok(svl_store_open(&opened, schema, &options, &error));
    return opened;
}

void reopen(const svl_schema *schema)
{
    assert_ok(svl_store_close(store, &error));
    store = open_store(schema);
}

svl_owner *join(const char *name)
{
    svl_owner *owner = NULL;
    assert_ok(svl_join(store, name, &owner, &error));
    return owner;
}

svl_status pass(double seconds)
{
    const svl_status ticked = svl_store_tick(store, seconds);
    const svl_status waited = svl_store_wait(store);
    return ticked != SVL_OK ? ticked : waited;
}

void save_coins(const char *name, int64_t coins)
{
    svl_owner *const owner = join(name);
    one_Bank_edit(owner)->Coins = coins;
    assert_ok(svl_leave(owner, &error));
}

static bool read_stored(const char *owner, const char *copy, const char *root, svl_saved *saved)
{
    const svl_address address = {"", owner, copy};
    const svl_status status = memory.read(memory.self, &address, root, saved, &arena, &error);
    ck_assert_msg(status == SVL_OK || status == SVL_NOT_FOUND, "%s", error.message);
    return status == SVL_OK;
}

int64_t stored_coins(const char *owner, const char *copy, const char *root)
{
    svl_saved saved;
    one_account account;
    if (!read_stored(owner, copy, root, &saved) || saved.count == 0)
        return -1;
    assert_ok(one_account_deserialize(&account, saved.blobs[0].data, saved.blobs[0].size, &arena,
                                      &error));
    return account.Coins;
}

const char *stored_id(const char *owner, const char *copy)
{
    svl_saved saved;
    if (!read_stored(owner, copy, "", &saved))
        return "";
    char *const digits = svl_arena_allocate(&arena, SVL_KEY_SIZE);
    for (size_t i = 0; i < sizeof saved.head.id.bytes; i++)
        snprintf(digits + 2 * i, 3, "%02x", saved.head.id.bytes[i]);
    return digits;
}

void put_behind_back(const char *owner, const char *root, const void *data, size_t size)
{
    static uint8_t count;
    svl_saved old = {0};
    read_stored(owner, "", "", &old);
    const svl_address address = {"", owner, ""};
    const svl_blob blob = {root, data, size};
    /* It is dated long ago, which must decide nothing. */
    const svl_commit commit = {&old.head.id, NULL, false, {{{{1, ++count}}, 1000, ""}, &blob, 1}};
    assert_ok(memory.write(memory.self, &address, &commit, &error));
}

void put_coins_behind_back(const char *owner, int64_t coins)
{
    svl_buffer record = {0};
    assert_ok(one_account_serialize(&(one_account){.Coins = coins}, &record, &error));
    put_behind_back(owner, "Bank", record.data, record.size);
    svl_buffer_free(&record);
}

const char *listed(const char *slot)
{
    svl_slots slots;
    assert_ok(slot ? svl_slot_list_copies(store, slot, &slots, &arena, &error)
                   : svl_slot_list(store, NULL, &slots, &arena, &error));
    const size_t room = 1024;
    char *const names = svl_arena_allocate(&arena, room);
    size_t size = 0;
    names[0] = '\0';
    for (size_t i = 0; i < slots.count; i++) {
        const char *const name = slots.items[i].name;
        size += (size_t)snprintf(names + size, room - size, "%.*s ", (int)strcspn(name, "-"), name);
    }
    return names;
}

void fail_calls(unsigned calls, unsigned skip, unsigned count)
{
    svl_memory_fail(&memory, &(svl_memory_fault){.calls = calls, .skip = skip, .count = count});
}

void stop_failing(void)
{
    svl_memory_fail(&memory, NULL);
}

void grow_profile(svl_owner *owner, size_t size)
{
    static const char filler[2048];
    one_profile *const profile = one_Profile_edit(owner);
    const size_t rest = one_profile_size(profile) - profile->Name.size;
    assert_ok(svl_string_set_bytes(&profile->Name, filler, size - rest, one_Profile_arena(owner)));
}

Suite *test_suite(void)
{
    static const struct {
        const char *name;
        void (*add)(TCase *tests);
    } parts[] = {
        {"owners", add_owner_tests},
        {"autosave", add_autosave_tests},
        {"failures", add_failure_tests},
        {"updates", add_update_tests},
        {"slots", add_slot_tests},
        {"settings", add_setting_tests},
        {"exhaustion", add_exhaustion_tests},
        {"random", add_random_tests},
        {"threads", add_thread_tests},
    };
    Suite *const suite = suite_create("store");
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        TCase *const tests = tcase_create(parts[i].name);
        parts[i].add(tests);
        suite_add_tcase(suite, tests);
    }
    return suite;
}
