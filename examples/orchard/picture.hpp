// A picture in memory, which is drawn with rectangles and a tiny font.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

// A colour is 0xRRGGBB. Whatever is drawn outside the picture is dropped.
struct picture {
    picture(int columns, int rows);
    std::uint32_t at(int x, int y) const;
    void fill(int x, int y, int columns, int rows, std::uint32_t colour);
    void paste(int x, int y, const picture &other);
    picture halved() const;
    // Writes in capitals that are 5 pixels high at size 1, and returns where the text ends.
    int write(int x, int y, std::string_view text, std::uint32_t colour, int size = 1);

    int width, height;
    std::vector<std::uint8_t> rgb; // Each pixel has three bytes, and the top row comes first.

  private:
    size_t offset(int x, int y) const;
};
