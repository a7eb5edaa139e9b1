/* Random play against a model, on a backend that fails and loses replies. The game must always see
 * the model's world, and whatever is stored must be a world that the game has tried to save.
 *
 * $WORLD_SEEDS is the number of games on each backend. */
#include <savelore/zstd.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/dice.h"
#include "world.h"

enum {
    KEYS = 8,
    STEPS = 150,
    USUAL_SEEDS = 3
};

struct model {
    int64_t gold;
    int64_t ore[KEYS]; /* or ABSENT */
};

static uint64_t dice;
static svl_owner *hero;
static struct model played;
static struct model tried[STEPS + 1]; /* each world that a save was started with */
static int tried_count;
static int acknowledged; /* the current save is this one of them, or a later one */

static int roll(int sides)
{
    dice = dice_mix(dice, 0);
    return (int)(dice % (uint64_t)sides);
}

static const char *spell(const struct model *model)
{
    char *const text = svl_arena_allocate(&arena, 200);
    int size = snprintf(text, 200, "%d:", (int)model->gold);
    for (int key = 0; key < KEYS; key++)
        if (model->ore[key] != ABSENT)
            size +=
                snprintf(text + size, (size_t)(200 - size), " %d=%d", key, (int)model->ore[key]);
    return text;
}

/* Returns the latest world that was tried from `first` on and has this text. */
static int find_tried(const char *text, int first)
{
    for (int i = tried_count - 1; i >= first; i--)
        if (strcmp(spell(&tried[i]), text) == 0)
            return i;
    ck_abort_msg("the world \"%s\" was never saved, or is out of date", text);
    return 0;
}

static bool succeeds(svl_status status)
{
    ck_assert_msg(status == SVL_OK || (status == SVL_IO && traffic.fail_at), "%s: %s; event: %s",
                  svl_status_text(status), error.message, heard.error.message);
    return status == SVL_OK;
}

static void change_world(int64_t number)
{
    const int key = roll(KEYS);
    const int verb = roll(8);
    paged_chunk *chunk = NULL;
    const paged_chunk *seen = NULL;
    if (verb <= 1 && succeeds(paged_Chunks_edit(hero, key, &chunk, &error))) {
        ck_assert_int_eq(chunk->Ore, played.ore[key] == ABSENT ? 0 : played.ore[key]);
        chunk->Ore = played.ore[key] = number;
        assert_ok(paged_array_of_uint8_resize(&chunk->Tiles, 300, paged_Chunks_arena(hero, key)));
        paged_hero *const purse = paged_Hero_edit(hero);
        purse->Gold = played.gold = number;
        if (verb == 0)
            assert_ok(svl_edit_finish(hero, purse, &error));
    } else if (verb == 2) {
        assert_ok(paged_Chunks_set(hero, key, &(paged_chunk){.Ore = number}, &error));
        played.ore[key] = number;
    } else if (verb == 3) {
        assert_ok(paged_Chunks_remove(hero, key, &error));
        played.ore[key] = ABSENT;
    } else if (verb == 4) {
        assert_ok(paged_Chunks_load_async(hero, key, NULL, NULL, &error));
    } else if (verb == 5) {
        const svl_status status = paged_Chunks_get(hero, key, &seen, &error);
        if (status == SVL_NOT_FOUND || succeeds(status))
            ck_assert_int_eq(seen ? seen->Ore : ABSENT, played.ore[key]);
    } else if (verb >= 6) {
        assert_ok(paged_Chunks_unload(hero, key, &error));
    }
}

static void save_world(void)
{
    const int verb = roll(5);
    const int failures = heard.failures[SVL_EVENT_SAVE];
    tried[tried_count++] = played;
    if (verb == 0) {
        if (succeeds(svl_save_as(hero, "quick", &error)) && !traffic.fail_at)
            assert_world("quick", NULL, spell(&played));
        return;
    }
    if (verb == 1) {
        assert_ok(svl_save_async(hero, NULL, NULL, NULL, &error));
        return;
    }
    const svl_status status = verb == 2   ? svl_checkpoint(hero, "boss", &error)
                              : verb == 3 ? svl_save(hero, &error)
                                          : autosave(hero);
    if (succeeds(status) && heard.failures[SVL_EVENT_SAVE] == failures)
        acknowledged = tried_count - 1;
}

static void load_world(void)
{
    static const char *const copies[] = {NULL, "boss", SVL_COPY_PREVIOUS};
    const int source = roll(5);
    if (source == 4) {
        svl_abandon(hero);
        hero = join("hero");
    }
    const svl_status status = source == 4 ? SVL_OK
                              : source == 3
                                  ? svl_reload(hero, &error)
                                  : svl_load(hero, source ? NULL : "quick", copies[source], &error);
    if (status == SVL_NOT_FOUND)
        return;
    assert_ok(status);
    /* A second owner looks, so that the game's entries stay unloaded. */
    const char *const text =
        saved_world(source ? "hero" : "quick", source < 3 ? copies[source] : NULL);
    played = tried[find_tried(text, source < 3 ? 0 : acknowledged)];
}

static void check_stored(void)
{
    find_tried(saved_world("hero", NULL), acknowledged);
    const char *const backup = saved_world("hero", SVL_COPY_PREVIOUS);
    if (strcmp(backup, svl_status_text(SVL_NOT_FOUND)) != 0)
        find_tried(backup, 0);
}

START_TEST(the_game_and_the_store_agree_with_a_model)
{
    begin(_i % BACKEND_COUNT);
    dice = (uint64_t)_i;
    options.no_threads = _i / BACKEND_COUNT % 2 == 0;
    options.formats[0] = svl_zstd_format();
    options.compression = _i / BACKEND_COUNT % 3 == 0 ? NULL : "zstd";
    options.autosave = SVL_AUTOSAVE_OFF;
    start(&paged_schema);
    hero = join("hero");
    for (int key = 0; key < KEYS; key++)
        played.ore[key] = ABSENT;
    paged_Hero_edit(hero)->Gold = played.gold = 0;
    assert_ok(svl_save(hero, &error));
    tried[0] = played;
    tried_count = 1;
    acknowledged = 0;
    for (int step = 1; step <= STEPS; step++) {
        const int kind = roll(12);
        if (kind == 0) {
            load_world();
            continue;
        }
        const bool fails = roll(4) == 0;
        if (fails) {
            svl_store_wait(store);
            traffic = (struct traffic){.fail_at = 1 + (size_t)roll(6)};
            traffic.fail_for = (size_t)roll(3);
            traffic.loses_reply = roll(2);
        }
        kind <= 3 ? save_world() : change_world(step);
        if (fails) {
            svl_store_wait(store);
            traffic.fail_at = 0;
        }
        if (kind <= 1)
            check_stored();
        if (kind == 4 && roll(3) == 0)
            ck_assert_str_eq(world_of(hero), spell(&played));
    }
    assert_ok(svl_leave(hero, &error));
    assert_world("hero", NULL, spell(&played));
}
END_TEST

TCase *random_case(void)
{
    const char *const seeds = getenv("WORLD_SEEDS");
    TCase *const tests = play_case("random");
    tcase_add_loop_test(tests, the_game_and_the_store_agree_with_a_model, 0,
                        BACKEND_COUNT * (seeds ? (int)strtol(seeds, NULL, 10) : USUAL_SEEDS));
    return tests;
}
