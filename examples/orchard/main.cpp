// Runs the orchard by the clock. The one argument, which is optional, is the folder for the saves.
#include <algorithm>
#include <cstdio>

#include "game.hpp"

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        std::fprintf(stderr, "usage: %s [FOLDER]\n", argv[0]);
        return 2;
    }
    game orchard;
    if (auto started = orchard.start(argc == 2 ? argv[1] : nullptr); !started) {
        std::fprintf(stderr, "orchard: %s\n", started.error().message.c_str());
        return 1;
    }
    Uint32 before = SDL_GetTicks(), now = before;
    while (orchard.frame(std::min((now - before) / 1000.0, 1.0))) {
        SDL_RenderPresent(orchard.renderer);
        SDL_Delay(15);
        before = now;
        now = SDL_GetTicks();
    }
    return 0;
}
