// What the player sees.
#pragma once

#include "picture.hpp"
#include "saves.hpp"

constexpr int screen_width = 320, screen_height = 180;

save::cover make_cover(const save::garden &garden);
void draw_play(picture &screen, const save::garden &garden);
void draw_title(picture &screen, const std::array<slot_card, 3> &cards, size_t chosen);
void draw_warning(picture &screen, std::string_view text);
