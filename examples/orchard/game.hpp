// The running game, which turns SDL's events into moves and draws each frame.
#pragma once

#include <SDL.h>

#include "saves.hpp"

class game
{
  public:
    ~game();
    // Opens the saves and the window. A null folder means the user's own.
    savelore::result<> start(const char *folder);
    // Plays and draws a frame, for the caller to present. Returns false once the player has quit.
    bool frame(double seconds);

    SDL_Renderer *renderer = nullptr;

  private:
    void press_on_title(SDL_Keycode key);
    void press_in_garden(SDL_Keycode key);
    void quit();
    void draw();

    saves slots;
    SDL_Window *window = nullptr;
    SDL_Texture *texture = nullptr;
    size_t chosen = 0;
    double growing_time = 0;
    bool is_deleting = false, was_quit_refused = false, is_over = false;
};
