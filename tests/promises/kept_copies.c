/* The frozen stores in tests/frozen/kept-copies still open, with each kind of copy that a store
 * keeps and each form of an entry.
 *
 * A game's save number N has N gold, and N ore in the chunk "home". Most entries are compressed.
 *
 *   veteran     Made saves 1 to 4 with `history_days`, in May 2020.
 *   restarter   Made the checkpoint "boss" at 1, and save 2. Another playthrough took the slot at
 *               3, and was restored to its backup after 5 and after 7.
 *   wrecked     Was damaged and restored after 2 and after 4.
 *   edited      Made save 1, and had its gold set to 2 and then 3 by `store put`.
 *   miner       Made save 1 with the release before, with the chunk "far" too. Save 2 migrated only
 *               "home".
 *   scribe      Made save 1 in JSON format 2, with a key that is too long for an entry's name.
 *   unlucky     Had "far" damaged after save 1, so save 2 has it as a lost entry.
 */
#include <savelore/json.h>
#include <savelore/postgres.h>
#include <savelore/sqlite.h>
#include <savelore/store.h>
#include <savelore/zstd.h>

#include "frozen_store.h"
#include "support/status.h"
#include "support/suite.h"
#include "voyage.h"

#define SAMPLE "kept-copies"

enum {
    TILE_COUNT = 500
};

static const svl_string home = {"home", 4};
static const svl_string distant = {"far", 3};

/* Each copy, by how its name starts, since the ids differ between the stores. The gold is 0 for one
 * that holds a damaged save. */
static const struct copy {
    const char *owner;
    const char *start;
    int64_t gold;
    int64_t ore;
} copies[] = {
    {"veteran", "@history-2020-05-17T0905", 1, 1},
    {"veteran", "@history-2020-05-18T1405", 2, 2},
    {"veteran", "@history-2020-05-18T1505", 3, 3},
    {"veteran", "@previous", 3, 3},
    {"restarter", "@checkpoint-", 1, 1},
    {"restarter", "@replaced-", 5, 5},
    {"restarter", "@replaced", 7, 7},
    {"wrecked", "@damaged-", 0, 0},
    {"wrecked", "@damaged", 0, 0},
    {"edited", "@previous-", 1, 1},
    {"edited", "@previous", 2, 1},
    {"miner", "@migration-", 1, 1},
};

static svl_error error;
static svl_arena arena;
static const char *location;
static svl_store *store;

static void open_frozen(enum store_form form)
{
    location = copy_frozen_store(SAMPLE, form);
    const svl_store_options options = {.location = location,
                                       .drivers = {svl_sqlite_driver(), svl_postgres_driver()},
                                       .formats = {svl_json_format(), svl_zstd_format()}};
    assert_ok(svl_store_open(&store, &voyage_schema, &options, &error));
}

static void close_frozen(void)
{
    assert_ok(svl_store_close(store, &error));
    svl_arena_free(&arena);
}

static svl_owner *join(const char *name)
{
    svl_owner *owner = NULL;
    assert_ok(svl_join(store, name, &owner, &error));
    return owner;
}

/* Returns the owner's only copy that has this name, or that starts so if `start` is no whole name.
 */
static const svl_slot *find_copy(const char *owner, const char *start)
{
    const size_t size = strlen(start) + (strchr(start, '-') == NULL);
    const svl_slot *found = NULL;
    svl_slots listed;
    assert_ok(svl_slot_list_copies(store, owner, &listed, &arena, &error));
    for (size_t i = 0; i < listed.count; i++) {
        if (strncmp(listed.items[i].name, start, size) != 0)
            continue;
        ck_assert_msg(!found, "%s has a second copy %s", owner, start);
        found = &listed.items[i];
    }
    ck_assert_msg(found, "%s has no copy %s", owner, start);
    return found;
}

static void assert_chunk(svl_owner *owner, svl_string key, int64_t ore)
{
    const voyage_chunk *chunk = NULL;
    uint8_t tiles[TILE_COUNT];
    memset(tiles, (int)ore, sizeof tiles);
    assert_ok(voyage_Chunks_get(owner, key, &chunk, &error));
    ck_assert_int_eq(chunk->Grams, ore * 1000);
    ck_assert_uint_eq(chunk->Tiles.count, TILE_COUNT);
    ck_assert_mem_eq(chunk->Tiles.items, tiles, TILE_COUNT);
}

static void assert_save(svl_owner *owner, int64_t gold, int64_t ore)
{
    ck_assert_int_eq(voyage_Hero_get(owner)->Gold, gold);
    assert_chunk(owner, home, ore);
}

static void assert_copy(const struct copy *copy)
{
    const svl_slot *const found = find_copy(copy->owner, copy->start);
    ck_assert(found->damaged == (copy->gold == 0));
    if (found->damaged)
        return;
    svl_owner *const looker = join(NULL);
    assert_ok(svl_load(looker, copy->owner, found->name, &error));
    assert_save(looker, copy->gold, copy->ore);
    svl_abandon(looker);
}

START_TEST(each_save_and_copy_opens)
{
    open_frozen(_i);
    for (size_t i = 0; i < sizeof copies / sizeof *copies; i++)
        assert_copy(&copies[i]);
    assert_save(join("veteran"), 4, 4);
    assert_save(join("restarter"), 6, 6);
    assert_save(join("wrecked"), 3, 3);
    assert_save(join("edited"), 3, 1);
    close_frozen();
}
END_TEST

START_TEST(each_form_of_entry_keeps_its_meaning)
{
    open_frozen(_i);

    /* The key is spelled anew here, so its name has to be cut and hashed as it was. */
    char long_key[600];
    for (size_t i = 0; i < sizeof long_key; i++)
        long_key[i] = "城"[i % 3];
    svl_owner *const scribe = join("scribe");
    assert_save(scribe, 1, 1);
    assert_chunk(scribe, (svl_string){long_key, sizeof long_key}, 1);

    const voyage_chunk *chunk = NULL;
    svl_owner *const unlucky = join("unlucky");
    assert_save(unlucky, 2, 2);
    assert_status(voyage_Chunks_get(unlucky, distant, &chunk, &error), SVL_DAMAGED);

    /* The marker says that this layout has its `@migration` copy, so there is no second. */
    svl_owner *const miner = join("miner");
    assert_save(miner, 2, 2);
    assert_chunk(miner, distant, 1);
    assert_ok(svl_leave(miner, &error));
    assert_copy(&(struct copy){"miner", "@migration-", 1, 1});
    close_frozen();
}
END_TEST

/* Only the commit ids say which playthrough a save and a set-aside checkpoint belong to. */
START_TEST(the_copies_keep_their_playthroughs_and_times)
{
    open_frozen(_i);
    const char *const set_aside = find_copy("restarter", "@checkpoint-")->name;
    assert_ok(svl_slot_restore(store, "restarter", set_aside, &error));
    assert_copy(&(struct copy){"restarter", "boss", 1, 1});

    assert_contains(
        run_expecting(0, "savelore store prune '%s' veteran --older-than 1", location).out,
        "removed 2 copies");
    assert_copy(&(struct copy){"veteran", "@history-", 3, 3});
    close_frozen();
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("kept copies");
    TCase *const tests = tcase_create("frozen");
    tcase_add_checked_fixture(tests, sandbox_enter, sandbox_leave);
    tcase_add_loop_test(tests, each_save_and_copy_opens, 0, STORE_FORM_COUNT);
    tcase_add_loop_test(tests, each_form_of_entry_keeps_its_meaning, 0, STORE_FORM_COUNT);
    tcase_add_loop_test(tests, the_copies_keep_their_playthroughs_and_times, 0, STORE_FORM_COUNT);
    suite_add_tcase(suite, tests);
    return suite;
}
