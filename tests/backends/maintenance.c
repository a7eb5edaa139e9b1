/* `savelore store prune`, `verify` and `delete --all-spaces`. `_i` is the kind of the store $S. */
#include <savelore/zstd.h>
#include <stdlib.h>
#include <time.h>

#include "paged.h"
#include "places.h"

#define PRUNE "savelore store prune \"$S\" "
#define VERIFY "savelore store verify \"$S\" "
#define DELETE "savelore store delete \"$S\" "
#define RELEASE(name) " --config \"$SOURCE_ROOT/tests/worlds/releases/" name ".yaml\" "
#define SOUND "{\"Gold\": 1}"

static svl_backend backend;

static void choose(enum kind kind)
{
    ck_assert_int_eq(setenv("S", location_of(kind), 1), 0);
    backend = open_place(kind);
}

struct planted {
    const char *copy;
    double days_old;
    uint8_t playthrough; /* 0 for an uncertain one */
    const char *bytes;   /* of the root Hero; NULL for SOUND */
};

static void plant(const char *space, const char *owner, struct planted save)
{
    static uint8_t serial;
    const char *const bytes = save.bytes ? save.bytes : SOUND;
    const svl_blob blob = {"Hero", bytes, strlen(bytes)};
    const svl_head head = {{{0x5A, 0x7E, save.playthrough > 0, save.playthrough, [15] = ++serial}},
                           (int64_t)time(NULL) * 1000 - (int64_t)(save.days_old * 86400000),
                           ""};
    assert_ok(backend.write(backend.self, &(svl_address){space, owner, save.copy},
                            &(svl_commit){NULL, NULL, true, {head, &blob, 1}}, &error));
}

#define PLANT(space, owner, ...) plant(space, owner, (struct planted){.copy = __VA_ARGS__})
#define AGED(days, game) .days_old = (days), .playthrough = (game)

static bool has(const char *space, const char *owner, const char *copy)
{
    const char *const text = shown_root(&backend, &(svl_address){space, owner, copy}, "");
    return strcmp(text, svl_status_text(SVL_NOT_FOUND)) != 0;
}

/* Gives an owner a current save, and two old copies, of which @history-1 can go. */
static void plant_history(const char *space, const char *owner)
{
    PLANT(space, owner, "", AGED(0, 1));
    PLANT(space, owner, "@history-2", AGED(40, 1));
    PLANT(space, owner, "@history-1", AGED(50, 1));
}

START_TEST(prune_removes_only_the_old_copies_that_the_store_made)
{
    static const struct {
        struct planted save;
        bool goes;
    } saves[] = {
        {{"", 0, 1, NULL}, false},
        {{"@history-4", 0.4, 1, NULL}, false},
        {{"@history-3", 0.6, 1, "{\"Gold\": "}, false}, /* damaged, so the next stays too */
        {{"@history-2", 2, 1, NULL}, false},
        {{"@history-1", 3, 1, NULL}, true},
        {{"@previous", 90, 2, NULL}, false},
        {{"boss", 90, 1, NULL}, false},
        {{"@historylike", 90, 1, NULL}, false},
        {{"@migration-a", 90, 1, NULL}, true},
        {{"@conflict-a", 1, 1, NULL}, true},
        {{"@replaced", 90, 1, NULL}, true},
        {{"@replaced-a", 90, 3, NULL}, true},
        {{"@damaged", 90, 1, NULL}, true},
        {{"@damaged-a", 90, 1, NULL}, true},
        {{"@previous-a", 90, 1, NULL}, true},
        {{"@checkpoint-a-own", 90, 1, NULL}, false},
        {{"@checkpoint-b-of-the-backup", 90, 2, NULL}, false},
        {{"@checkpoint-c-abandoned", 90, 3, NULL}, true},
        {{"@checkpoint-d-uncertain", 90, 0, NULL}, false},
    };
    choose(_i);
    for (size_t i = 0; i < sizeof saves / sizeof *saves; i++)
        plant("", "hero", saves[i].save);
    char *const before = strdup(listed(&backend, "", "hero"));
    const char *const plan = run_expecting(0, PRUNE "--older-than 0.5 --dry-run").out;
    assert_contains(plan, "would remove @history-1 of 'hero'\n");
    assert_contains(plan, "would keep @history-2 of 'hero': it may be what the player had");
    assert_contains(plan, "would remove 9 copies from 1 of 1 owner, and keep 5 ");
    ck_assert_str_eq(listed(&backend, "", "hero"), before);
    free(before);
    assert_contains(run_expecting(0, PRUNE "--older-than .5 --kind conflict").out,
                    "removed @conflict-a of 'hero'\nremoved 1 copy from");
    const struct outcome pruned = run_expecting(0, PRUNE "hero --older-than 0.5");
    assert_contains(pruned.out, "removed 8 copies");
    ck_assert_str_eq(pruned.err, "");
    for (size_t i = 0; i < sizeof saves / sizeof *saves; i++)
        ck_assert_msg(has("", "hero", saves[i].save.copy) != saves[i].goes, "%s",
                      saves[i].save.copy);
    close_backend(&backend);
}
END_TEST

START_TEST(prune_leaves_what_was_replaced_a_moment_ago)
{
    choose(_i);
    PLANT("", "hero", "", AGED(100, 1));
    PLANT("", "hero", "@previous", AGED(101, 1));
    run_expecting(0, "savelore store restore \"$S\" hero");
    PLANT("", "played", "", AGED(0, 1));
    PLANT("", "played", "@previous", AGED(101, 1));
    PLANT("", "played", "@replaced", AGED(100, 1));
    PLANT("", "copied", "", AGED(50, 2));
    PLANT("", "copied", "@replaced", AGED(100, 1));
    PLANT("", "torn", "", AGED(100, 1));
    PLANT("", "torn", "@conflict-a", AGED(99, 1));
    ck_assert_str_eq(run_expecting(0, PRUNE "--older-than 30").out,
                     "removed 0 copies from 0 of 4 owners, and kept 4 that may still be needed "
                     "(--dry-run says why)\n");
    close_backend(&backend);
}
END_TEST

START_TEST(prune_leaves_an_owner_that_is_held_damaged_or_missing)
{
    choose(_i);
    static const char *const owners[] = {"broken", "gone", "hero", "zoe"};
    for (size_t i = 0; i < 4; i++)
        plant_history("", owners[i]);
    plant_history("beta", "hero");
    plant_history("debug", "red\033");
    PLANT("", "broken", "", .bytes = "{\"Gold\": ");
    assert_ok(erase_as(&backend, &(svl_address){"", "gone", ""}, ANY));
    assert_ok(lease_as(&backend, &hero, 7, 300));
    ck_assert_str_eq(run_expecting(0, PRUNE "--older-than 30 --space beta | head -1").out,
                     "removed @history-1 of 'hero' in the namespace 'beta'\n");
    const struct outcome outcome = run_expecting(2, PRUNE "--older-than 30");
    assert_contains(outcome.err, "cannot prune 'broken': its save cannot be read, so its copies");
    assert_contains(outcome.err, "cannot prune 'hero': a running game holds");
    assert_contains(outcome.out, "removed 2 copies from 2 of 5 owners");
    assert_lacks(outcome.out, "\033");
    assert_contains(run_expecting(2, PRUNE "gone --older-than 30").err, "its save is missing");
    for (size_t i = 0; i < 4; i++)
        ck_assert_int_eq(has("", owners[i], "@history-1"), i < 3);
    close_backend(&backend);
}
END_TEST

START_TEST(prune_needs_a_time_from_the_user_and_from_each_copy)
{
    choose(FILES);
    plant_history("", "hero");
    run_expecting(0, "echo rubbish >\"$S/hero.copies/@damaged.save\"");
    assert_contains(run_expecting(2, PRUNE).err, "needs --older-than");
    static const char *const wrong[] = {"-1", "30d", "nan", "1.2.3", "."};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_contains(run_expecting(2, PRUNE "--older-than %s", wrong[i]).err, "number of days");
    assert_contains(run_expecting(2, PRUNE "Hero --older-than 1").err, "'Hero' has no save");
    assert_contains(run_expecting(0, PRUNE "--older-than 99999999999999999999").out, "removed 0");
    assert_contains(run_expecting(0, PRUNE "--older-than 0 --dry-run").out,
                    "would keep @damaged of 'hero': its time cannot be read");
    close_backend(&backend);
}
END_TEST

/* Saves a compressed world with more entries than are read at once. */
static void save_world(enum kind kind)
{
    svl_store_options options = options_for(kind);
    options.formats[0] = svl_zstd_format();
    options.compression = "zstd";
    svl_store *store;
    svl_owner *owner;
    assert_ok(svl_store_open(&store, &paged_schema, &options, &error));
    assert_ok(svl_join(store, "hero", &owner, &error));
    for (int64_t key = 10; key < 100; key++) {
        paged_chunk *chunk = NULL;
        assert_ok(paged_Chunks_edit(owner, key, &chunk, &error));
        assert_ok(paged_array_of_uint8_resize(&chunk->Tiles, 4000, paged_Chunks_arena(owner, key)));
    }
    assert_ok(svl_store_close(store, &error));
}

static void change_root(const char *root, const char *bytes)
{
    svl_arena arena = {0};
    svl_saved saved;
    assert_ok(backend.read(backend.self, &hero, "", &saved, &arena, &error));
    const svl_blob blob = {root, bytes, bytes ? strlen(bytes) : 0};
    assert_ok(backend.write(backend.self, &hero,
                            &(svl_commit){&saved.head.id, NULL, false, {saved.head, &blob, 1}},
                            &error));
    svl_arena_free(&arena);
}

START_TEST(verify_names_each_root_and_entry_that_does_not_load)
{
    save_world(_i);
    choose(_i);
    PLANT("", "json", "");
    assert_ok(lease_as(&backend, &hero, 7, 300));
    struct outcome outcome = run_expecting(0, VERIFY RELEASE("paged"));
    ck_assert_str_eq(outcome.out, "2 of 2 saves load\n");
    ck_assert_str_eq(outcome.err, "");
    assert_contains(run_expecting(1, VERIFY "hero" RELEASE("flat")).out, "'hero' (Chunks): ");
    ck_assert_str_eq(run(VERIFY RELEASE("early") "2>&1 | grep -c warning").out, "1\n");

    PLANT("beta", "red\033", "", .bytes = "{\"Gold\": \"lots\"}");
    PLANT("", "", "", .bytes = "{\"Gold\": \"unread\"}");
    change_root("@Chunks[11]", "");
    change_root("@Chunks[99]", "\x89SVL");
    change_root("Chunks", NULL);
    char *const before = strdup(listed(&backend, NULL, NULL));
    outcome = run_expecting(1, VERIFY RELEASE("paged"));
    assert_contains(outcome.out, "'hero' (@Chunks[11]): the entry was lost");
    assert_contains(outcome.out, "'hero' (@Chunks[99]): ");
    assert_contains(outcome.out, "'hero' (Chunks): the save has its entries, but has lost its");
    assert_contains(outcome.out, "' in the namespace 'beta' (Hero): Gold: ");
    assert_contains(outcome.out, "\n2 of 4 saves load\n");
    assert_contains(outcome.err, "the global roots (Hero): the schema does not have this root as");
    assert_lacks(outcome.out, "\033");
    ck_assert_str_eq(listed(&backend, NULL, NULL), before);
    free(before);
    assert_contains(run_expecting(2, VERIFY "Hero" RELEASE("paged")).err, "'Hero' has no save");
    assert_contains(run_expecting(2, VERIFY "--space none" RELEASE("paged")).err, "no save in");
    close_backend(&backend);
}
END_TEST

START_TEST(verify_goes_past_a_damaged_file_and_shows_progress_on_a_terminal)
{
    choose(FILES);
    plant_history("", "hero");
    run_expecting(0, "echo rubbish >\"$S/broken.save\"");
    const char *seen = run_expecting(1, "script -qec '" VERIFY RELEASE("paged") "' /dev/null").out;
    assert_contains(seen, "\rverifying 2 of 2\r                 \r'broken': ");
    assert_contains(seen, "1 of 2 saves load");
    seen = run_expecting(0, "script -qec '" PRUNE "--older-than 30' /dev/null").out;
    assert_contains(seen, "\rpruning 2 of 2\r               \rremoved @history-1");
    close_backend(&backend);
}
END_TEST

START_TEST(an_owner_is_erased_from_every_namespace)
{
    choose(_i);
    plant_history("", "hero");
    PLANT("beta", "hero", "");
    PLANT("Copies", "hero", "@previous");
    PLANT("elsewhere", "other", "");
    const svl_address held = {"beta", "hero", ""};
    assert_ok(lease_as(&backend, &held, 7, 300));
    PLANT("zone", "hero", "");
    PLANT("zone", "other", "");
    const struct outcome outcome = run_expecting(2, DELETE "hero --all-spaces");
    ck_assert_str_eq(outcome.out, "deleted 'hero' in the ordinary namespace\n"
                                  "deleted 'hero' in the namespace 'Copies'\n"
                                  "deleted 'hero' in the namespace 'zone'\n");
    assert_contains(outcome.err, "'hero' in the namespace 'beta': a running game holds");
    ck_assert(!has("", "hero", "@history-1") && !has("Copies", "hero", "@previous"));
    assert_ok(release_as(&backend, &held, 7));
    run_expecting(0, DELETE "hero --all-spaces");
    assert_contains(run_expecting(2, DELETE "hero --all-spaces").err, "no save in any namespace");
    assert_lacks(listed(&backend, NULL, NULL), "hero");
    ck_assert(has("zone", "other", "") && has("elsewhere", "other", ""));
    close_backend(&backend);
}
END_TEST

START_TEST(a_folder_shows_the_namespaces_that_have_only_copies)
{
    choose(FILES);
    PLANT("Old one", "hero", "@previous");
    assert_contains(run_expecting(2, DELETE "hero --all-spaces --space a").err, "together");
    assert_contains(run_expecting(2, DELETE "hero --all-spaces --copy a").err, "together");
    assert_contains(run_expecting(2, DELETE "hero --all-spaces --root a").err, "together");
    ck_assert_str_eq(run_expecting(0, DELETE "hero --all-spaces").out,
                     "deleted 'hero' in the namespace 'Old one'\n");
    PLANT(repeated("long", 40), "hero", "@previous");
    assert_contains(run_expecting(2, DELETE "hero --all-spaces").err, "hero.copies is left");
    PLANT(repeated("long", 40), "other", "");
    assert_contains(run_expecting(0, DELETE "hero --all-spaces").out, "longlong'\n");
    close_backend(&backend);
}
END_TEST

TCase *maintenance_case(void)
{
    TCase *const tests = places_case("maintenance");
    tcase_add_loop_test(tests, prune_removes_only_the_old_copies_that_the_store_made, FILES,
                        KIND_COUNT);
    tcase_add_loop_test(tests, prune_leaves_what_was_replaced_a_moment_ago, FILES, KIND_COUNT);
    tcase_add_loop_test(tests, prune_leaves_an_owner_that_is_held_damaged_or_missing, FILES,
                        KIND_COUNT);
    tcase_add_test(tests, prune_needs_a_time_from_the_user_and_from_each_copy);
    tcase_add_loop_test(tests, verify_names_each_root_and_entry_that_does_not_load, FILES,
                        KIND_COUNT);
    tcase_add_test(tests, verify_goes_past_a_damaged_file_and_shows_progress_on_a_terminal);
    tcase_add_loop_test(tests, an_owner_is_erased_from_every_namespace, FILES, KIND_COUNT);
    tcase_add_test(tests, a_folder_shows_the_namespaces_that_have_only_copies);
    return tests;
}
