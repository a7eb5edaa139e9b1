// Draws the garden, the panel beside it and the title screen.
#include "view.hpp"

#include "rules.hpp"

constexpr int tile_size = 16;
constexpr std::uint32_t night = 0x1f2f2c, panel = 0x2f4640, cream = 0xf8f0d8, faint = 0x93b0a0,
                        gold = 0xf5c04e, red = 0xb83a3a, wood = 0x7a4e2d;

static void draw_ground(picture &land, int column, int row)
{
    const int x = column * tile_size, y = row * tile_size;
    const int scatter = (column * 7 + row * row * 5 + column * row) % 6 * 2;
    const char ground = ground_at(column, row);
    const std::uint32_t grass = (column + row) % 2 ? 0x8cc665 : 0x85bf5f;
    land.fill(x, y, 16, 16, ground == '.' ? grass : ground == '~' ? 0x56a6d8 : 0xe0c690);
    land.fill(x + 2 + scatter, y + 2 + scatter * 5 % 12, ground == '~' ? 4 : 2, 2,
              ground == '.'   ? 0xa5d87c
              : ground == '~' ? 0xa4d8f0
                              : 0xc9ab72);
    if (ground == '$') {
        land.fill(x, y + 6, 16, 10, wood);
        land.fill(x + 2, y + 6, 12, 4, night);
        land.fill(x + 6, y + 8, 4, 2, gold);
        for (int stripe = 0; stripe < 8; stripe++)
            land.fill(x + 2 * stripe, y, 2, 6, stripe % 2 ? cream : 0xe5483f);
    }
}

static void draw_tree(picture &land, int x, int y, const variety &kind, int age)
{
    land.fill(x + 4, y + 14, 8, 2, 0x5f9a4a);
    land.fill(x + 6, y + 10, age < grown_age ? 2 : 4, 5, wood);
    if (age < sapling_age) {
        land.fill(x + 4, y + 8, 6, 2, kind.leaves);
    } else if (age < grown_age) {
        land.fill(x + 4, y + 4, 6, 6, kind.leaves);
    } else {
        land.fill(x + 3, y - 2, 10, 12, kind.leaves);
        land.fill(x + 1, y, 14, 8, kind.leaves);
        land.fill(x + 5, y - 1, 5, 1, kind.leaves + 0x141414);
    }
    if (age >= kind.ripe_age)
        for (const auto &[right, down] : {std::pair{3, 2}, {10, 1}, {7, 6}})
            land.fill(x + right, y + down, 3, 3, kind.colour);
}

static picture draw_garden(const save::garden &garden)
{
    picture land(garden_columns * tile_size, garden_rows * tile_size);
    for (int row = 0; row < garden_rows; row++)
        for (int column = 0; column < garden_columns; column++)
            draw_ground(land, column, row);
    for (const save::tree &tree : garden.Trees)
        draw_tree(land, tree.At.X * tile_size, tree.At.Y * tile_size, variety_of(tree.Fruit),
                  tree.Age);
    const int x = garden.Farmer.X * tile_size, y = garden.Farmer.Y * tile_size;
    land.fill(x + 5, y + 4, 6, 4, 0xf2b48c); // The farmer has a face, overalls and a straw hat.
    land.fill(x + 6, y + 5, 1, 1, night);
    land.fill(x + 9, y + 5, 1, 1, night);
    land.fill(x + 4, y + 8, 8, 4, 0x3560b8);
    land.fill(x + 5, y + 12, 2, 3, night);
    land.fill(x + 9, y + 12, 2, 3, night);
    land.fill(x + 5, y, 6, 2, 0xd9822b);
    land.fill(x + 2, y + 2, 12, 2, 0xd9822b);
    return land;
}

save::cover make_cover(const save::garden &garden)
{
    save::cover cover;
    cover.Trees = static_cast<std::int64_t>(garden.Trees.size());
    cover.Coins = garden.Coins;
    cover.Thumbnail = draw_garden(garden).halved().rgb;
    return cover;
}

static std::string count_of(std::int64_t count, const std::string &noun)
{
    return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

void draw_play(picture &screen, const save::garden &garden)
{
    screen.fill(0, 0, screen_width, screen_height, night);
    screen.fill(6, 14, 196, 132, wood);
    screen.paste(8, 16, draw_garden(garden));
    screen.write(210, 16, count_of(garden.Coins, "coin"), gold, 2);
    for (int i = 0; i < 3; i++) {
        const variety &kind = varieties[i];
        const int y = 38 + 37 * i;
        const auto picked = garden.Basket.find(kind.fruit);
        const std::int64_t count = picked == garden.Basket.end() ? 0 : picked->second;
        screen.fill(209, y - 1, 106, 35, kind.fruit == garden.Seed ? gold : panel);
        screen.fill(210, y, 104, 33, panel);
        draw_tree(screen, 214, y + 9, kind, kind.ripe_age);
        screen.write(screen.write(236, y + 5, std::to_string(i + 1) + ": ", gold), y + 5,
                     savelore::name(kind.fruit), cream);
        screen.write(236, y + 14, "Seed: " + count_of(kind.cost, "coin"), faint);
        screen.write(236, y + 23, "Basket: " + std::to_string(count), count ? cream : faint);
    }
    screen.write(8, 155, "Plant on the grass, pick ripe fruit, and take it to the stall.", cream);
    screen.write(8, 166, "Arrows: walk   Space: plant or pick   1-3: seed   Esc: leave", faint);
}

static void draw_card(picture &screen, int x, const slot_card &card)
{
    screen.fill(x, 58, 96, 82, panel);
    screen.fill(x, 58, 96, 64, card.problem.empty() ? night : red);
    if (!card.problem.empty()) {
        screen.write(x + 20, 87, "Cannot load", cream);
        screen.write(x + 4, 129, "R: restore backup", cream);
    } else if (!card.cover) {
        draw_tree(screen, x + 41, 78, varieties[0], sapling_age);
        screen.write(x + 4, 129, "New game", cream);
    } else {
        picture thumbnail(96, 64);
        if (card.cover->Thumbnail.size() == thumbnail.rgb.size()) // A save may hold any bytes.
            thumbnail.rgb = card.cover->Thumbnail;
        screen.paste(x, 58, thumbnail);
        screen.write(x + 4, 129,
                     count_of(card.cover->Trees, "tree") + ", " +
                         count_of(card.cover->Coins, "coin"),
                     cream);
    }
}

void draw_title(picture &screen, const std::array<slot_card, 3> &cards, size_t chosen)
{
    screen.fill(0, 0, screen_width, screen_height, night);
    screen.write(94, 21, "Orchard", wood, 4);
    screen.write(93, 19, "Orchard", gold, 4);
    for (size_t slot = 0; slot < cards.size(); slot++) {
        const int x = 8 + 104 * static_cast<int>(slot), apart = 20 * static_cast<int>(slot);
        draw_tree(screen, 68 - apart, 25, varieties[slot], varieties[slot].ripe_age);
        draw_tree(screen, 236 + apart, 25, varieties[slot], varieties[slot].ripe_age);
        screen.fill(x - 2, 56, 100, 86, slot == chosen ? gold : panel);
        draw_card(screen, x, cards[slot]);
    }
    screen.write(8, 166, "Arrows: choose   Enter: play   D: delete   Esc: quit", faint);
}

// The banner grows upwards to fit the text. An empty text draws nothing.
void draw_warning(picture &screen, std::string_view text)
{
    std::vector<std::string_view> lines;
    for (constexpr size_t most = 60; !text.empty(); text.remove_prefix(lines.back().size())) {
        const size_t space = text.size() > most ? text.rfind(' ', most) : text.npos;
        lines.push_back(text.substr(0, space == text.npos ? most : space + 1));
    }
    int y = 160 - 8 * static_cast<int>(lines.size());
    for (const std::string_view line : lines) {
        screen.fill(0, y, screen_width, 11, red);
        screen.write(8, y + 3, line, cream);
        y += 8;
    }
}
