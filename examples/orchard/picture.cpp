// Drawing into a picture, and the font.
#include "picture.hpp"

#include <algorithm>
#include <cctype>

// In each strip, the first row names the glyphs that are drawn below it.
// clang-format off
static constexpr std::string_view font[][6] = {
    {"A    B    C    D    E   F   G    H    I   J   K    L   M     N    O    P    Q    R",
     ".##. ###. .### ###. ### ### .### #..# ### ..# #..# #.. #...# #..# .##. ###. .##. ###.",
     "#..# #..# #... #..# #.. #.. #... #..# .#. ..# #.#. #.. ##.## ##.# #..# #..# #..# #..#",
     "#### ###. #... #..# ##. ##. #.## #### .#. ..# ##.. #.. #.#.# #.## #..# ###. #..# ###.",
     "#..# #..# #... #..# #.. #.. #..# #..# .#. #.# #.#. #.. #...# #..# #..# #... #.#. #.#.",
     "#..# ###. .### ###. ### #.. .##. #..# ### .#. #..# ### #...# #..# .##. #... .#.# #..#"},
    {"S    T   U    V     W     X   Y   Z   0   1   2   3   4   5   6   7   8   9",
     ".### ### #..# #...# #...# #.# #.# ### ### .#. ##. ##. #.# ### .## ### ### ###",
     "#... .#. #..# #...# #...# #.# #.# ..# #.# ##. ..# ..# #.# #.. #.. ..# #.# #.#",
     ".##. .#. #..# .#.#. #.#.# .#. .#. .#. #.# .#. .#. .#. ### ##. ### .#. ### ###",
     "...# .#. #..# .#.#. ##.## #.# .#. #.. #.# .#. #.. ..# ..# ..# #.# .#. #.# ..#",
     "###. .#. .##. ..#.. #...# #.# .#. ### ### ### ### ##. ..# ##. ### .#. ### ##."},
    {". ,  : -  ' /   ?",
     ". .. . .. # ..# ##.",
     ". .. # .. # ..# ..#",
     ". .. . ## . .#. .#.",
     ". .# # .. . #.. ...",
     "# #. . .. . #.. .#."},
};
// clang-format on

picture::picture(int columns, int rows) : width(columns), height(rows), rgb(offset(0, rows))
{
}

size_t picture::offset(int x, int y) const
{
    return 3 * static_cast<size_t>(y * width + x);
}

std::uint32_t picture::at(int x, int y) const
{
    const std::uint8_t *const pixel = &rgb[offset(x, y)];
    return static_cast<std::uint32_t>(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

void picture::fill(int x, int y, int columns, int rows, std::uint32_t colour)
{
    const int right = std::min(x + columns, width), bottom = std::min(y + rows, height);
    for (int row = std::max(y, 0); row < bottom; row++) {
        for (int column = std::max(x, 0); column < right; column++) {
            std::uint8_t *const pixel = &rgb[offset(column, row)];
            pixel[0] = static_cast<std::uint8_t>(colour >> 16);
            pixel[1] = static_cast<std::uint8_t>(colour >> 8);
            pixel[2] = static_cast<std::uint8_t>(colour);
        }
    }
}

void picture::paste(int x, int y, const picture &other)
{
    for (int row = 0; row < other.height; row++)
        for (int column = 0; column < other.width; column++)
            fill(x + column, y + row, 1, 1, other.at(column, row));
}

picture picture::halved() const
{
    picture half(width / 2, height / 2);
    for (int y = 0; y < half.height; y++)
        for (int x = 0; x < half.width; x++)
            half.fill(x, y, 1, 1, at(2 * x, 2 * y));
    return half;
}

int picture::write(int x, int y, std::string_view text, std::uint32_t colour, int size)
{
    for (const char letter : text) {
        const auto capital = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
        for (const auto &strip : font) {
            size_t column = letter == ' ' ? std::string_view::npos : strip[0].find(capital);
            for (; column < strip[1].size() && strip[1][column] != ' '; column++, x += size)
                for (int row = 0; row < 5; row++)
                    if (strip[row + 1][column] == '#')
                        fill(x, y + row * size, size, size, colour);
        }
        x += letter == ' ' ? 3 * size : size;
    }
    return x;
}
