/* What the tests of lost saves share. */
#include "play.h"

#include <savelore/postgres.h>
#include <savelore/sqlite.h>
#include <stdio.h>
#include <stdlib.h>

#include "store/backends/locate.h"
#include "store/commit/raw_store.h"

enum {
    TEXT_BYTES = 4096
};

svl_error error;
svl_arena arena;
svl_store_options options;
svl_store *store;
struct heard heard;

static enum backend_kind chosen;
static svl_backend second;

static void hear(void *user, const svl_event *event)
{
    (void)user;
    if (!event->error)
        return;
    heard.failures[event->kind]++;
    heard.owner = event->owner;
    heard.error = *event->error;
}

void disconnect(void)
{
    if (second.close)
        second.close(second.self);
    second = (svl_backend){0};
}

static void leave(void)
{
    quit();
    disconnect();
    machine = (struct machine){0};
    heard = (struct heard){0};
    svl_arena_free(&arena);
    sandbox_leave();
}

TCase *play_case(const char *name)
{
    TCase *const tests = tcase_create(name);
    tcase_add_checked_fixture(tests, sandbox_enter, leave);
    return tests;
}

const svl_backend *backend(void)
{
    if (!second.close)
        assert_ok(svl_backend_open(&second, options.location, options.drivers, 2, NULL, &error));
    return &second;
}

void choose(enum backend_kind kind)
{
    const char *const locations[] = {"saves", "sqlite:saves/saves.db", getenv("TEST_POSTGRES_URL"),
                                     "memory:"};
    ck_assert_msg(locations[kind], "run this suite through `tests/backends/postgres-server run`");
    chosen = kind;
    options = (svl_store_options){.location = locations[kind],
                                  .drivers = {svl_sqlite_driver(), svl_postgres_driver()},
                                  .no_threads = true,
                                  .on_event = hear};
    ck_assert_int_eq(setenv("S", locations[kind], 1), 0);
    if (kind == POSTGRES)
        run_expecting(0, "psql -Xq \"$S\" -c 'DROP SCHEMA public CASCADE; CREATE SCHEMA public'");
    if (kind == MEMORY)
        options.backend = backend();
}

void quit(void)
{
    assert_ok(svl_store_close(store, &error));
    store = NULL;
}

void launch(void)
{
    quit();
    assert_ok(svl_store_open(&store, &one_schema, &options, &error));
}

svl_owner *join(const char *slot)
{
    svl_owner *owner = NULL;
    if (!store)
        launch();
    assert_ok(svl_join(store, slot, &owner, &error));
    return owner;
}

void play(const char *slot, int64_t gold)
{
    svl_owner *const owner = join(slot);
    one_Bank_edit(owner)->Coins = gold;
    assert_ok(svl_leave(owner, &error));
}

int64_t gold_in(const char *slot, const char *copy)
{
    svl_owner *const looker = join(NULL);
    const svl_status status = svl_load(looker, slot, copy, &error);
    const int64_t gold = one_Bank_get(looker)->Coins;
    svl_abandon(looker);
    if (status == SVL_NOT_FOUND || status == SVL_DAMAGED)
        return status == SVL_DAMAGED ? DAMAGED : ABSENT;
    assert_ok(status);
    return gold;
}

static svl_slots list(const char *slot)
{
    svl_slots slots;
    if (!store)
        launch();
    assert_ok(slot ? svl_slot_list_copies(store, slot, &slots, &arena, &error)
                   : svl_slot_list(store, NULL, &slots, &arena, &error));
    return slots;
}

static char *new_text(void)
{
    char *const text = svl_arena_allocate(&arena, TEXT_BYTES);
    text[0] = '\0';
    return text;
}

const char *golds(const char *slot)
{
    const svl_slots slots = list(slot);
    char *const text = new_text();
    for (size_t i = 0; i < slots.count; i++) {
        const char *const name = slots.items[i].name;
        snprintf(text + strlen(text), TEXT_BYTES - strlen(text), "%d ",
                 (int)(slot ? gold_in(slot, name) : gold_in(name, NULL)));
    }
    return text;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const svl_slot *)a)->name, ((const svl_slot *)b)->name);
}

const char *copy_names(const char *slot)
{
    const svl_slots copies = list(slot);
    svl_slot *const items = (svl_slot *)copies.items;
    for (size_t i = 0; i < copies.count; i++) {
        char *const dash = strchr(items[i].name, '-');
        if (dash && items[i].name[0] == '@')
            memmove(dash + 1, dash + SVL_KEY_SIZE, strlen(dash + SVL_KEY_SIZE) + 1);
    }
    qsort(items, copies.count, sizeof *items, compare_names);
    char *const text = new_text();
    for (size_t i = 0; i < copies.count; i++)
        snprintf(text + strlen(text), TEXT_BYTES - strlen(text), "%s ", items[i].name);
    return text;
}

bool is_kept(const char *slot, int64_t gold)
{
    const svl_slots copies = list(slot);
    bool is_found = gold_in(slot, NULL) == gold;
    for (size_t i = 0; i < copies.count && !is_found; i++)
        is_found = gold_in(slot, copies.items[i].name) == gold;
    return is_found;
}

void write_bank(const char *path, int64_t gold)
{
    svl_buffer record = {0};
    assert_ok(one_account_serialize(&(one_account){.Coins = gold}, &record, &error));
    write_bytes(path, record.data, record.size);
    svl_buffer_free(&record);
}

void lose_save(const char *slot)
{
    const svl_address address = {"", slot, ""};
    assert_ok(backend()->erase(backend()->self, &address, NULL, &error));
}

void damage_save(const char *slot)
{
    const svl_address address = {"", slot, ""};
    svl_commit commit = {.whole = true};
    if (chosen == FILES) {
        char *const path = new_text();
        size_t size = 0;
        snprintf(path, TEXT_BYTES, "saves/%s.save", slot);
        char *const bytes = (char *)read_file(path, &size);
        bytes[size - 1] ^= 0x20;
        write_bytes(path, bytes, size);
        return;
    }
    assert_ok(backend()->read(backend()->self, &address, NULL, &commit.saved, &arena, &error));
    ((char *)commit.saved.blobs->data)[commit.saved.blobs->size - 1] ^= 0x20;
    assert_ok(backend()->write(backend()->self, &address, &commit, &error));
}
