/* The suite of large worlds, and what its tests share. */
#define _GNU_SOURCE
#include "world.h"

#include <savelore/memory.h>
#include <stdio.h>

#include "store/base/built_in.h"
#include "support/suite.h"

enum {
    TEXT_BYTES = 4096
};

struct traffic traffic;

static svl_backend inner;
static svl_backend watched;

/* ---- The watched backend ---- */

static bool next_call_fails(void)
{
    traffic.calls++;
    return traffic.fail_at && traffic.calls >= traffic.fail_at &&
           traffic.calls <= traffic.fail_at + traffic.fail_for;
}

static svl_status fail_call(svl_error *cause)
{
    return svl_error_set(cause, SVL_IO, "the disk is gone");
}

static size_t size_of(const svl_saved *saved)
{
    size_t size = 0;
    for (size_t i = 0; i < saved->count; i++)
        size += strlen(saved->blobs[i].root) + saved->blobs[i].size;
    return size;
}

static svl_status watch_read(void *self, const svl_address *address, const char *root,
                             svl_saved *saved, svl_arena *into, svl_error *cause)
{
    const svl_status status =
        next_call_fails() ? fail_call(cause) : inner.read(self, address, root, saved, into, cause);
    traffic.bytes_read += status == SVL_OK ? size_of(saved) : 0;
    return status;
}

static svl_status watch_write(void *self, const svl_address *address, const svl_commit *commit,
                              svl_error *cause)
{
    const bool fails = next_call_fails();
    traffic.bytes_written += size_of(&commit->saved);
    const svl_status status =
        !fails || traffic.loses_reply ? inner.write(self, address, commit, cause) : SVL_OK;
    return fails ? fail_call(cause) : status;
}

static void watch_perform(void *self, svl_request *const *requests, size_t count)
{
    const bool fails = next_call_fails();
    if (!fails || traffic.loses_reply)
        inner.perform(self, requests, count);
    for (size_t i = 0; i < count; i++) {
        traffic.bytes_read += size_of(&requests[i]->saved);
        traffic.bytes_written += size_of(&requests[i]->commit.saved);
        if (fails)
            fail_call(&requests[i]->error);
    }
}

void begin(int kind)
{
    choose(kind);
    traffic = (struct traffic){0};
    inner = *backend();
    svl_backend_complete(&inner);
    watched = inner;
    watched.read = watch_read;
    watched.write = watch_write;
    watched.perform = watch_perform;
    options.backend = &watched;
    start(&paged_schema);
}

/* ---- Playing ---- */

void start(const svl_schema *schema)
{
    quit();
    assert_ok(svl_store_open(&store, schema, &options, &error));
}

svl_status autosave(svl_owner *owner)
{
    svl_autosave_now(owner);
    const svl_status ticked = svl_store_tick(store, 0);
    const svl_status waited = svl_store_wait(store);
    return ticked != SVL_OK ? ticked : waited;
}

void set_ore(svl_owner *owner, int64_t key, int64_t ore)
{
    paged_chunk *chunk = NULL;
    assert_ok(paged_Chunks_edit(owner, key, &chunk, &error));
    chunk->Ore = ore;
}

int64_t ore_at(svl_owner *owner, int64_t key)
{
    const paged_chunk *chunk = NULL;
    const svl_status status = paged_Chunks_get(owner, key, &chunk, &error);
    if (status == SVL_NOT_FOUND || status == SVL_DAMAGED)
        return status == SVL_DAMAGED ? DAMAGED : ABSENT;
    assert_ok(status);
    return chunk->Ore;
}

void build_world(const char *slot, int64_t count, size_t tiles)
{
    svl_owner *const owner = join(slot);
    for (int64_t key = 1; key <= count; key++) {
        paged_chunk *chunk = NULL;
        assert_ok(paged_Chunks_edit(owner, key, &chunk, &error));
        chunk->Ore = 10 * key;
        assert_ok(
            paged_array_of_uint8_resize(&chunk->Tiles, tiles, paged_Chunks_arena(owner, key)));
    }
    assert_ok(svl_leave(owner, &error));
}

const char *world_of(svl_owner *owner)
{
    char *const text = svl_arena_allocate(&arena, TEXT_BYTES);
    int64_t *keys = NULL;
    size_t count = 0;
    assert_ok(paged_Chunks_keys(owner, &keys, &count, &arena, &error));
    int size = snprintf(text, TEXT_BYTES, "%d:", (int)paged_Hero_get(owner)->Gold);
    for (size_t i = 0; i < count; i++)
        size += snprintf(text + size, (size_t)(TEXT_BYTES - size), " %d=%d", (int)keys[i],
                         (int)ore_at(owner, keys[i]));
    return text;
}

const char *saved_world(const char *slot, const char *copy)
{
    svl_owner *const looker = join(NULL);
    const svl_status status = svl_load(looker, slot, copy, &error);
    const char *const text = status == SVL_OK ? world_of(looker) : svl_status_text(status);
    svl_abandon(looker);
    return text;
}

/* The file is replaced, so that a hard link to it stays as it was. */
static void damage_file(const char *copy, const svl_blob *blob)
{
    char path[200];
    size_t size = 0;
    snprintf(path, sizeof path, "saves/hero%s%s.save", *copy ? ".copies/" : "", copy);
    const char *const bytes = read_file(path, &size);
    char *const found = memmem(bytes, size, blob->data, blob->size);
    ck_assert_ptr_nonnull(found);
    found[blob->size - 1] ^= 0x20;
    remove(path);
    write_bytes(path, bytes, size);
}

void damage(int kind, const char *copy, const char *name)
{
    const svl_address address = {"", "hero", copy};
    svl_commit commit = {.expected = &commit.saved.head.id};
    assert_ok(inner.read(inner.self, &address, name, &commit.saved, &arena, &error));
    ck_assert_uint_eq(commit.saved.count, 1);
    if (kind == FILES) {
        damage_file(copy, commit.saved.blobs);
        return;
    }
    ((char *)commit.saved.blobs->data)[commit.saved.blobs->size - 1] ^= 0x20;
    assert_ok(inner.write(inner.self, &address, &commit, &error));
}

Suite *test_suite(void)
{
    Suite *const suite = suite_create("worlds");
    suite_add_tcase(suite, entries_case());
    suite_add_tcase(suite, keys_case());
    suite_add_tcase(suite, finishing_case());
    suite_add_tcase(suite, copies_case());
    suite_add_tcase(suite, failures_case());
    suite_add_tcase(suite, updates_case());
    suite_add_tcase(suite, costs_case());
    suite_add_tcase(suite, large_roots_case());
    suite_add_tcase(suite, commands_case());
    suite_add_tcase(suite, random_case());
    return suite;
}
