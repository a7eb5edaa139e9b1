// Plays the orchard with no display. Keys go in through SDL's event queue, and the tests look at
// the pixels that SDL renders. Game time passes only when a test says so.
#include <cstdlib>
#include <string>

#include "game.hpp"
#include "view.hpp"

#include <check.h>
extern "C" {
#include "support/sandbox.h"
#include "support/suite.h"
}

struct area {
    int x, y, width, height;
};
constexpr area whole_screen = {0, 0, screen_width, screen_height}, garden = {8, 16, 192, 128};

static area card(int slot)
{
    return {8 + 104 * slot, 58, 96, 82};
}

static area thumbnail(int slot)
{
    return {8 + 104 * slot, 58, 96, 64};
}

static void start(game &orchard, const char *folder = "saves")
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_RENDER_DRIVER", "software", 1);
    const auto started = orchard.start(folder);
    ck_assert_msg(!!started, "%s", started.error().message.c_str());
    ck_assert(orchard.frame(0));
}

// Presses the keys and plays one frame. The arrows are written as < > ^ v, Enter as \n and Escape
// as q. Returns whether the game goes on.
static bool press(game &orchard, std::string_view keys)
{
    const SDL_Keycode codes[] = {SDLK_LEFT, SDLK_RIGHT,  SDLK_UP,
                                 SDLK_DOWN, SDLK_RETURN, SDLK_ESCAPE};
    for (const char key : keys) {
        const size_t special = std::string_view("<>^v\nq").find(key);
        SDL_Event event = {};
        event.type = SDL_KEYDOWN;
        event.key.keysym.sym = special == std::string_view::npos ? key : codes[special];
        ck_assert_int_eq(SDL_PushEvent(&event), 1);
    }
    return orchard.frame(0);
}

static bool close_window(game &orchard)
{
    SDL_Event event = {};
    event.type = SDL_QUIT;
    ck_assert_int_eq(SDL_PushEvent(&event), 1);
    return orchard.frame(0);
}

// Reads a part of the window, at one pixel for each `step` of the game's own.
static picture look(game &orchard, area part, int step = 1)
{
    constexpr int zoom = 3;
    picture window(zoom * screen_width, zoom * screen_height);
    ck_assert_int_eq(SDL_RenderReadPixels(orchard.renderer, nullptr, SDL_PIXELFORMAT_RGB24,
                                          window.rgb.data(), 3 * window.width),
                     0);
    picture seen(part.width / step, part.height / step);
    for (int y = 0; y < seen.height; y++)
        for (int x = 0; x < seen.width; x++)
            seen.fill(x, y, 1, 1,
                      window.at(zoom * (part.x + step * x) + 1, zoom * (part.y + step * y) + 1));
    return seen;
}

// The text is there if one colour fills exactly the pixels of its letters.
static bool has_text_at(const picture &seen, int left, int top, const picture &text)
{
    int first = 0;
    while (!text.at(first, 0))
        first++;
    const std::uint32_t ink = seen.at(left + first, top);
    for (int y = 0; y < text.height; y++)
        for (int x = 0; x < text.width; x++)
            if ((seen.at(left + x, top + y) == ink) != (text.at(x, y) != 0))
                return false;
    return true;
}

static bool shows(game &orchard, std::string_view words, area part = whole_screen)
{
    picture text(picture(0, 0).write(0, 0, words, 1), 5);
    text.write(0, 0, words, 1);
    const picture seen = look(orchard, part);
    for (int top = 0; top + text.height <= seen.height; top++)
        for (int left = 0; left + text.width <= seen.width; left++)
            if (has_text_at(seen, left, top, text))
                return true;
    return false;
}

// Saves the first slot twice: with one tree, which is then the backup, and with two.
static void save_two_trees()
{
    game orchard;
    start(orchard);
    ck_assert(!press(orchard, "\nv q\nv qq"));
}

START_TEST(progress_survives_a_restart)
{
    picture before(0, 0);
    {
        game orchard;
        start(orchard);
        ck_assert(shows(orchard, "New game", card(0)));
        press(orchard, "\n<^ <2 >");
        orchard.frame(14);
        press(orchard, " ");
        ck_assert(shows(orchard, "Basket: 3"));
        before = look(orchard, whole_screen);
        ck_assert(!close_window(orchard));
    }
    game orchard;
    start(orchard);
    ck_assert(shows(orchard, "2 trees, 4 coins", card(0)));
    press(orchard, "\n");
    ck_assert(look(orchard, whole_screen).rgb == before.rgb);
    press(orchard, ">^^q"); // The farmer sells the three apples.
    ck_assert(shows(orchard, "2 trees, 7 coins", card(0)));
}
END_TEST

START_TEST(each_thumbnail_is_of_its_own_garden)
{
    const char *const moves[] = {"\nv < < ^", ">\n2^> >", ">\n>>>vv"};
    savelore::bytes gardens[3];
    {
        game orchard;
        start(orchard);
        for (int slot = 0; slot < 3; slot++) {
            press(orchard, moves[slot]);
            orchard.frame(20);
            gardens[slot] = look(orchard, garden, 2).rgb;
            press(orchard, "q");
        }
    }
    game orchard;
    start(orchard);
    for (int slot = 0; slot < 3; slot++) {
        ck_assert(gardens[slot] != gardens[(slot + 1) % 3]);
        ck_assert(look(orchard, thumbnail(slot)).rgb == gardens[slot]);
    }
}
END_TEST

START_TEST(deleting_asks_first_and_spares_the_other_slots)
{
    save_two_trees();
    {
        game orchard;
        start(orchard);
        press(orchard, ">\nv q<d");
        ck_assert(shows(orchard, "Delete this garden"));
        press(orchard, "n");
        ck_assert(shows(orchard, "2 trees", card(0)));
        press(orchard, "dy");
        ck_assert(shows(orchard, "New game", card(0)));
    }
    game orchard;
    start(orchard);
    ck_assert(shows(orchard, "1 tree, 16 coins", card(1)));
    press(orchard, "\nq");
    ck_assert(shows(orchard, "0 trees, 20 coins", card(0)));
}
END_TEST

static std::string contents(const char *path)
{
    size_t size;
    const char *const data = read_file(path, &size);
    return {data, size};
}

// The file holds a head, the cover and the garden, in that order. Each has a turn at the damage.
START_TEST(a_damaged_save_is_shown_and_left_untouched)
{
    save_two_trees();
    std::string damaged = contents("saves/slot-1.save");
    const size_t places[] = {20, damaged.size() / 2, damaged.size() - 10};
    damaged[places[_i]] ^= 1;
    write_bytes("saves/slot-1.save", damaged.data(), damaged.size());
    {
        game orchard;
        start(orchard);
        if (_i < 2) // Damage to the garden alone shows only once the player chooses the slot.
            ck_assert(shows(orchard, "Cannot load", card(0)));
        press(orchard, "\n");
        ck_assert(shows(orchard, "Cannot load", card(0)));
        press(orchard, "\nv ");
        orchard.frame(60);
        ck_assert(shows(orchard, "Cannot load", card(0)));
        ck_assert(!close_window(orchard));
    }
    ck_assert(contents("saves/slot-1.save") == damaged);

    game orchard;
    start(orchard);
    press(orchard, "\nr");
    ck_assert(shows(orchard, "1 tree, 16 coins", card(0)));
}
END_TEST

START_TEST(a_missing_save_with_a_backup_is_no_new_game)
{
    save_two_trees();
    run_expecting(0, "rm saves/slot-1.save");
    game orchard;
    start(orchard);
    press(orchard, "\n");
    ck_assert(shows(orchard, "The save is missing"));
    press(orchard, "r");
    ck_assert(shows(orchard, "1 tree, 16 coins", card(0)));
}
END_TEST

// Another thread writes an autosave, so these two tests wait for its outcome, however long it
// takes.
START_TEST(an_autosave_needs_no_key)
{
    {
        game orchard;
        start(orchard);
        press(orchard, "\nv ");
        orchard.frame(6);
        while (run("mkdir -p crashed && cp saves/slot-1.save crashed").status != 0)
            orchard.frame(0);
    }
    game orchard;
    start(orchard, "crashed");
    ck_assert(shows(orchard, "1 tree, 16 coins", card(0)));
}
END_TEST

START_TEST(a_failed_save_is_shown_until_one_succeeds)
{
    game orchard;
    start(orchard);
    press(orchard, "\nv q\nv ");
    ck_assert(!shows(orchard, "Not saved"));
    run_expecting(0, "mv saves away && touch saves");
    orchard.frame(6);
    while (!shows(orchard, "Not saved"))
        orchard.frame(0);
    ck_assert(close_window(orchard));
    ck_assert(shows(orchard, "Basket"));

    run_expecting(0, "rm saves && mv away saves");
    while (shows(orchard, "Not saved"))
        orchard.frame(6);
    press(orchard, "q");
    ck_assert(shows(orchard, "2 trees", card(0)));
}
END_TEST

START_TEST(saves_go_to_the_users_folder_by_default)
{
    setenv("XDG_DATA_HOME", run("printf %%s \"$PWD\"").out, 1);
    game orchard;
    start(orchard, nullptr);
    press(orchard, "\nq");
    run_expecting(0, "test -s savelore-orchard/slot-1.save");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("orchard");
    TCase *const tests = tcase_create("play");
    tcase_add_checked_fixture(tests, sandbox_enter, sandbox_leave);
    tcase_add_test(tests, progress_survives_a_restart);
    tcase_add_test(tests, each_thumbnail_is_of_its_own_garden);
    tcase_add_test(tests, deleting_asks_first_and_spares_the_other_slots);
    tcase_add_loop_test(tests, a_damaged_save_is_shown_and_left_untouched, 0, 3);
    tcase_add_test(tests, a_missing_save_with_a_backup_is_no_new_game);
    tcase_add_test(tests, an_autosave_needs_no_key);
    tcase_add_test(tests, a_failed_save_is_shown_until_one_succeeds);
    tcase_add_test(tests, saves_go_to_the_users_folder_by_default);
    suite_add_tcase(suite, tests);
    return suite;
}
