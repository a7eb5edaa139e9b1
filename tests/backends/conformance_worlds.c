/* What backend.h promises of entries and requests, on every backend. `_i` is the kind of backend.
 */
#include <savelore/zstd.h>

#include "asking.h"
#include "paged.h"
#include "places.h"
#include "store/base/built_in.h"
#include "store/base/requests.h"

static svl_backend backend;

static void open_with_world(enum kind kind)
{
    backend = open_place(kind);
    svl_backend_complete(&backend);
    assert_ok(write_change(
        &backend, &hero,
        (struct change){.id = 1, .roots = "Z=1 @C[é]=2 @C[a]=3 @C[B]=4 @D[1]=5 1st=6 @=7 A=8"}));
}

static const char *entries(svl_request_kind kind, const char *after, const char *before,
                           size_t limit)
{
    return asked(&backend, &hero,
                 (svl_request){kind, .after = after, .before = before, .limit = limit});
}

START_TEST(a_part_of_a_save_is_read_in_the_order_of_bytes)
{
    const svl_request roots = {.kind = SVL_REQUEST_READ_ROOTS};
    open_with_world(_i);
    ck_assert_str_eq(asked(&backend, &hero, roots), "1: 1st=6 @=7 A=8 Z=1");
    ck_assert_str_eq(entries(SVL_REQUEST_READ_ENTRIES, "@", "A", 2), "1: @C[B]=4 @C[a]=3");
    ck_assert_str_eq(entries(SVL_REQUEST_READ_ENTRIES, "@C[a]", "A", SIZE_MAX),
                     "1: @C[é]=2 @D[1]=5");
    ck_assert_str_eq(entries(SVL_REQUEST_LIST_ENTRIES, "@C[B]", "@D[1]", 9), "1: @C[a]= @C[é]=");
    ck_assert_str_eq(entries(SVL_REQUEST_READ_ENTRIES, "@E", "A", 9), "1:");
    ck_assert_str_eq(shown_root(&backend, &hero, "@C[é]"), "1: @C[é]=2");
    ck_assert_str_eq(asked(&backend, &hero_backup, roots), svl_status_text(SVL_NOT_FOUND));
    assert_ok(erase_as(&backend, &hero, 0));
    ck_assert_str_eq(entries(SVL_REQUEST_LIST_ENTRIES, "@", "A", 9),
                     svl_status_text(SVL_NOT_FOUND));
    close_backend(&backend);
}
END_TEST

START_TEST(a_commit_takes_only_the_entries_of_its_source)
{
    const svl_address twin = {"debug", "twin", ""};
    open_with_world(_i);
    assert_ok(write_change(&backend, &twin, (struct change){.id = 2, .roots = "Old=1 @C[x]=1"}));
    assert_ok(write_with_entries_of(
        &backend, &twin, (struct change){3, 2, .roots = "B=9 @C[a]=9 @C[é] @E[1]=9"}, &hero, 1));
    assert_shows(&backend, &twin, "3: @C[B]=4 @C[a]=9 @D[1]=5 @E[1]=9 B=9");
    assert_ok(write_with_entries_of(&backend, &twin, (struct change){4, ANY, .roots = "A=1 @C[B]"},
                                    &twin, 3));
    assert_shows(&backend, &twin, "4: @C[a]=9 @D[1]=5 @E[1]=9 A=1");
    ck_assert_str_eq(entries(SVL_REQUEST_READ_ENTRIES, "@", "A", 1), "1: @C[B]=4");
    close_backend(&backend);
}
END_TEST

START_TEST(a_commit_with_entries_that_is_refused_changes_nothing)
{
    const struct change change = {3, 2, .holder = 8, .roots = "A=3"};
    open_with_world(_i);
    assert_ok(write_change(&backend, &hero_backup, (struct change){.id = 2, .roots = "@C[x]=2"}));
    assert_status(write_with_entries(&backend, &hero_backup, change, "", 9), SVL_CONFLICT);
    assert_status(write_with_entries(&backend, &hero_backup, change, "gone", 1), SVL_CONFLICT);
    assert_status(
        write_with_entries(&backend, &hero_backup, (struct change){3, 9, .roots = "A=3"}, "", 1),
        SVL_CONFLICT);
    assert_ok(lease_as(&backend, &hero, 7, 60));
    assert_status(write_with_entries(&backend, &hero_backup, change, "", 1), SVL_BUSY);
    assert_shows(&backend, &hero_backup, "2: @C[x]=2");
    close_backend(&backend);
}
END_TEST

START_TEST(each_request_of_one_call_has_its_own_result)
{
    svl_arena arena = {0};
    svl_request missing = svl_request_make(SVL_REQUEST_READ_ROOTS, &hero_backup);
    svl_request found = svl_request_for_entries(SVL_REQUEST_LIST_ENTRIES, &hero);
    open_with_world(_i);
    missing.arena = found.arena = &arena;
    backend.perform(backend.self, (svl_request *[]){&missing, &found}, 2);
    ck_assert(missing.error.status == SVL_NOT_FOUND && found.error.status == SVL_OK);
    ck_assert_uint_eq(found.saved.count, 4);
    svl_arena_free(&arena);
    close_backend(&backend);
}
END_TEST

START_TEST(entries_that_have_lost_their_head_are_damage)
{
    open_with_world(_i);
    sql(_i, "DELETE FROM savelore_saves; DELETE FROM savelore_roots WHERE root NOT LIKE '@C%';");
    ck_assert_str_eq(asked(&backend, &hero, (svl_request){.kind = SVL_REQUEST_READ_ROOTS}),
                     svl_status_text(SVL_DAMAGED));
    ck_assert_str_eq(shown_root(&backend, &hero, "@C[x]"), svl_status_text(SVL_DAMAGED));
    ck_assert_str_eq(listed(&backend, "", NULL), "/hero/ ?\n");
    ck_assert_str_eq(listed(&backend, "", "hero"), "/hero/ ?\n");
    assert_status(write_change(&backend, &hero, (struct change){.id = 2, .roots = "A=2"}),
                  SVL_DAMAGED);
    close_backend(&backend);
}
END_TEST

static svl_status refuse_to_erase(void *self, const svl_address *address, const svl_id *holder,
                                  svl_error *cause)
{
    (void)self, (void)address, (void)holder;
    return svl_error_set(cause, SVL_IO, "this game never erases");
}

START_TEST(no_request_goes_around_a_call_that_the_game_has_replaced)
{
    backend = open_place(_i);
    backend.erase = refuse_to_erase;
    svl_backend_complete(&backend);
    ck_assert_uint_eq(backend.requests, 0);
    close_backend(&backend);
}
END_TEST

/* There are more chunks than the store and the backends handle at once. */
START_TEST(a_compressed_world_is_saved_copied_and_restored)
{
    const int64_t count = 150;
    svl_store_options options = options_for(_i);
    svl_store *store = NULL;
    svl_owner *owner = NULL;
    paged_chunk *chunk = NULL;
    backend = open_place(_i);
    options.backend = &backend;
    options.formats[0] = svl_zstd_format();
    options.compression = "zstd";
    assert_ok(svl_store_open(&store, &paged_schema, &options, &error));
    assert_ok(svl_join(store, "hero", &owner, &error));
    for (int64_t key = 0; key < count; key++) {
        assert_ok(paged_Chunks_edit(owner, key, &chunk, &error));
        chunk->Ore = key;
        assert_ok(paged_array_of_uint8_resize(&chunk->Tiles, 4000, paged_Chunks_arena(owner, key)));
        assert_ok(paged_Chunks_unload(owner, key, &error));
    }
    assert_ok(svl_save(owner, &error));
    assert_ok(paged_Chunks_remove(owner, 7, &error));
    assert_ok(svl_leave(owner, &error));
    assert_ok(svl_slot_restore(store, "hero", NULL, &error));
    assert_ok(svl_slot_copy(store, "hero", "twin", &error));
    assert_ok(svl_join(store, "twin", &owner, &error));
    for (int64_t key = 0; key < count; key++) {
        assert_ok(paged_Chunks_edit(owner, key, &chunk, &error));
        ck_assert(chunk->Ore == key && chunk->Tiles.count == 4000);
    }
    assert_ok(svl_store_close(store, &error));
    svl_arena arena = {0};
    svl_saved saved;
    assert_ok(backend.read(backend.self, &hero, "@Chunks[7]", &saved, &arena, &error));
    ck_assert(saved.count == 1 && saved.blobs->size < 400);
    svl_arena_free(&arena);
    close_backend(&backend);
}
END_TEST

TCase *conformance_worlds_case(void)
{
    TCase *const tests = places_case("conformance of worlds");
    tcase_add_loop_test(tests, a_part_of_a_save_is_read_in_the_order_of_bytes, 0, KIND_COUNT);
    tcase_add_loop_test(tests, a_commit_takes_only_the_entries_of_its_source, 0, KIND_COUNT);
    tcase_add_loop_test(tests, a_commit_with_entries_that_is_refused_changes_nothing, 0,
                        KIND_COUNT);
    tcase_add_loop_test(tests, each_request_of_one_call_has_its_own_result, FILES, POSTGRES + 1);
    tcase_add_loop_test(tests, entries_that_have_lost_their_head_are_damage, SQLITE, POSTGRES + 1);
    tcase_add_loop_test(tests, no_request_goes_around_a_call_that_the_game_has_replaced, FILES,
                        POSTGRES + 1);
    tcase_add_loop_test(tests, a_compressed_world_is_saved_copied_and_restored, 0, KIND_COUNT);
    return tests;
}
