// The window, the keys and the frame.
#include "game.hpp"

#include <utility>

#include "rules.hpp"
#include "view.hpp"

savelore::result<> game::start(const char *folder)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(3 * screen_width, 3 * screen_height, SDL_WINDOW_RESIZABLE,
                                    &window, &renderer) != 0)
        return savelore::error{SVL_FAILED, SDL_GetError()};
    SDL_SetWindowTitle(window, "Orchard");
    SDL_RenderSetLogicalSize(renderer, screen_width, screen_height);
    texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB24, SDL_TEXTUREACCESS_STREAMING,
                                screen_width, screen_height);
    return texture ? slots.open(folder) : savelore::error{SVL_FAILED, SDL_GetError()};
}

game::~game()
{
    if (renderer)
        SDL_DestroyRenderer(renderer);
    SDL_Quit();
}

void game::press_on_title(SDL_Keycode key)
{
    const slot_card &card = slots.cards[chosen];
    if (std::exchange(is_deleting, false)) {
        if (key == SDLK_y)
            slots.erase(chosen);
    } else if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        chosen = (chosen + (key == SDLK_RIGHT ? 1 : slots.cards.size() - 1)) % slots.cards.size();
        slots.warning.clear();
    } else if (key == SDLK_RETURN) {
        slots.play(chosen);
    } else if (key == SDLK_d) {
        is_deleting = card.cover || !card.problem.empty();
    } else if (key == SDLK_r && !card.problem.empty()) {
        slots.restore(chosen);
    } else if (key == SDLK_ESCAPE) {
        quit();
    }
}

void game::press_in_garden(SDL_Keycode key)
{
    const int right = (key == SDLK_RIGHT) - (key == SDLK_LEFT);
    const int down = (key == SDLK_DOWN) - (key == SDLK_UP);
    if (right || down)
        walk(slots.garden(), right, down);
    else if (key == SDLK_SPACE)
        plant_or_pick(slots.garden());
    else if (key >= SDLK_1 && key <= SDLK_3)
        slots.garden().Seed = varieties[key - SDLK_1].fruit;
    else if (key == SDLK_ESCAPE)
        slots.leave();
}

// If the last save fails, the game stays open to say so. Quitting again gives up on that save.
void game::quit()
{
    const bool must_save = slots.is_playing();
    if (must_save)
        slots.leave();
    is_over = !must_save || slots.warning.empty() || std::exchange(was_quit_refused, true);
}

bool game::frame(double seconds)
{
    // The cover is redrawn after every change, so that each save has a cover that matches it.
    const auto update_cover = [this] {
        if (slots.is_playing())
            slots.cover() = make_cover(slots.garden());
    };
    for (SDL_Event event; !is_over && SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) {
            quit();
        } else if (event.type == SDL_KEYDOWN) {
            const SDL_Keycode key = event.key.keysym.sym;
            slots.is_playing() ? press_in_garden(key) : press_on_title(key);
            update_cover();
        }
    }
    if (slots.is_playing())
        growing_time += seconds;
    while (growing_time >= 1) {
        growing_time -= 1;
        grow_for_a_second(slots.garden());
        update_cover();
    }
    slots.tick(seconds);
    was_quit_refused = was_quit_refused && !slots.warning.empty();
    draw();
    return !is_over;
}

void game::draw()
{
    picture screen(screen_width, screen_height);
    std::string_view warning =
        is_deleting ? "Delete this garden for good? Y: yes" : slots.warning.c_str();
    if (slots.is_playing()) {
        draw_play(screen, slots.garden());
    } else {
        draw_title(screen, slots.cards, chosen);
        if (warning.empty())
            warning = slots.cards[chosen].problem;
    }
    draw_warning(screen, warning);
    SDL_UpdateTexture(texture, nullptr, screen.rgb.data(), 3 * screen_width);
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, texture, nullptr, nullptr);
}
