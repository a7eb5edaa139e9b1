/* A bot plays a release of the dungeon that has magic to its end, with no terminal. */
#include <stdlib.h>

#include "items.h"
#include "release.h"
#include "saves.h"
#include "support/sandbox.h"
#include "support/status.h"
#include "support/suite.h"

typedef bool goal(const struct game *game, save_vector2i at);

static bool is_attacker(const struct game *game, save_vector2i at)
{
    struct foe foe;
    return distance_squared(at, game->hero->At) == 1 && find_foe(game, at, &foe);
}

static bool is_unfinished(const struct game *game, save_vector2i at)
{
    const char tile = tile_at(game, at);
    struct foe foe;
    if (is_door(tile) && !is_open(game, at))
        return tile == TILE_DOOR || count_keys(game->hero) > 0;
    return find_foe(game, at, &foe) || (is_chest(tile) && !is_looted(game, at));
}

static bool is_way_down(const struct game *game, save_vector2i at)
{
    return tile_at(game, at) == TILE_DOWN;
}

/* Takes the first step of the shortest way to a goal, if there is one. */
static bool approach(struct game *game, goal *is_goal)
{
    struct step {
        save_vector2i at;
        enum direction first;
    } queue[FLOOR_TILES] = {{game->hero->At, NORTH}};
    bool is_queued[FLOOR_HEIGHT][FLOOR_WIDTH] = {{false}};
    for (size_t next = 0, count = 1; next < count; next++) {
        for (enum direction direction = NORTH; direction < DIRECTION_COUNT; direction++) {
            const struct step step = {step_from(queue[next].at, direction),
                                      next == 0 ? direction : queue[next].first};
            const char tile = tile_at(game, step.at);
            if (is_goal(game, step.at))
                return walk(game, step.first);
            if (is_walkable(game, step.at) && tile != TILE_UP && tile != TILE_DOWN &&
                !is_queued[step.at.Y][step.at.X]) {
                is_queued[step.at.Y][step.at.X] = true;
                queue[count++] = step;
            }
        }
    }
    return false;
}

static bool take_turn(struct game *game)
{
    const save_hero *const hero = game->hero;
    const bool is_hurt = hero->Health < hero->MaxHealth / 2;
    return (is_hurt && drink_potion(game)) ||
           (is_fighting(game) && hero->Turn % 8 == 0 && release.cast(game)) ||
           approach(game, is_attacker) || approach(game, is_unfinished) ||
           approach(game, is_way_down);
}

/* Restarts the whole game every `stint` turns. */
static void play_through(struct game *game, save_calling calling, int64_t stint)
{
    svl_error error;
    assert_ok(saves_open(game, &error));
    ck_assert(saves_enter(game, "Bot", calling));
    while (take_turn(game)) {
        end_turn(game);
        ck_assert_int_lt(game->hero->Turn, 2000);
        if (game->hero->Turn % stint == 0) {
            assert_ok(saves_close(game, &error));
            *game = (struct game){0};
            assert_ok(saves_open(game, &error));
            ck_assert(saves_enter(game, "Bot", calling));
        }
    }
}

static void keep_saves_in(const char *name)
{
    setenv("XDG_DATA_HOME", run_expecting(0, "printf %%s \"$PWD/%s\"", name).out, 1);
}

START_TEST(every_calling_wins_and_restarts_change_nothing)
{
    struct game steady = {0};
    struct game restarted = {0};
    svl_error error;
    keep_saves_in("steady");
    play_through(&steady, (save_calling)_i, INT64_MAX);
    keep_saves_in("restarted");
    play_through(&restarted, (save_calling)_i, 41);

    ck_assert(steady.hero->HasCrown);
    ck_assert_uint_eq(steady.world->Floors.count, FLOOR_COUNT);
    for (size_t i = 0; i < FLOOR_COUNT; i++) {
        const save_floor *const floor = &steady.world->Floors.items[i].value;
        for (size_t chest = 0; chest < floor->Chests.count; chest++)
            ck_assert(floor->Chests.items[chest].value.Looted);
    }
    ck_assert(save_hero_equal(steady.hero, restarted.hero));
    ck_assert(save_world_equal(steady.world, restarted.world));
    assert_ok(saves_close(&steady, &error));
    assert_ok(saves_close(&restarted, &error));
}
END_TEST

static bool autosaves(struct game *game)
{
    game->autosaved = false;
    saves_tick(game, 60);
    ck_assert_int_eq(svl_store_wait(game->store), SVL_OK);
    return game->autosaved;
}

START_TEST(autosave_waits_for_the_end_of_a_fight_and_obeys_its_option)
{
    struct game game = {0};
    svl_error error;
    keep_saves_in("saves");
    assert_ok(saves_open(&game, &error));
    ck_assert(saves_enter(&game, "Bot", save_calling_Knight));
    for (; !is_fighting(&game); end_turn(&game))
        ck_assert(take_turn(&game));
    ck_assert(!autosaves(&game));
    for (; is_fighting(&game); end_turn(&game))
        ck_assert(take_turn(&game));
    saves_edit_settings(&game)->Autosave = false;
    ck_assert(!autosaves(&game));
    saves_edit_settings(&game)->Autosave = true;
    ck_assert(autosaves(&game));
    assert_ok(saves_close(&game, &error));
}
END_TEST

START_TEST(two_windows_share_the_settings_but_no_hero)
{
    struct game one = {0};
    struct game other = {0};
    svl_error error;
    keep_saves_in("saves");
    assert_ok(saves_open(&one, &error));
    assert_ok(saves_open(&other, &error));
    ck_assert(saves_enter(&one, "Bot", save_calling_Knight));
    ck_assert(!saves_enter(&other, "Bot", save_calling_Knight));
    saves_edit_settings(&one)->Theme = save_theme_Plain;
    saves_keep_settings(&one);
    saves_edit_settings(&other)->ShowKeys = false;
    ck_assert_uint_eq(other.settings->Theme, save_theme_Plain);
    assert_ok(saves_close(&other, &error));
    assert_ok(saves_close(&one, &error));
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("dungeon bot");
    TCase *const tests = tcase_create("play");
    tcase_add_checked_fixture(tests, sandbox_enter, sandbox_leave);
    tcase_add_loop_test(tests, every_calling_wins_and_restarts_change_nothing, 0,
                        save_calling_count);
    tcase_add_test(tests, autosave_waits_for_the_end_of_a_fight_and_obeys_its_option);
    tcase_add_test(tests, two_windows_share_the_settings_but_no_hero);
    suite_add_tcase(suite, tests);
    return suite;
}
