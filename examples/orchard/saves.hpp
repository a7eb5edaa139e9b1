// The game's saves: three slots, one of which may be in play.
#pragma once

#include <array>
#include <optional>
#include <savelore/store.hpp>
#include <string>

#include "save.hpp"

// A slot with neither a cover nor a problem is free for a new game.
struct slot_card {
    std::optional<save::cover> cover;
    std::string problem;
};

class saves
{
  public:
    saves() = default;
    saves(const saves &) = delete; // The store's callback points to this object.

    // A null folder means the platform's folder for the user's data.
    savelore::result<> open(const char *folder);
    void tick(double seconds);

    // These are for the title screen.
    void play(size_t slot);
    void erase(size_t slot);
    void restore(size_t slot);

    // These are for a slot that is in play. If leave() cannot save, the slot stays in play.
    bool is_playing() const;
    save::garden &garden();
    save::cover &cover();
    void leave();

    std::array<slot_card, 3> cards;
    std::string warning; // This says what failed last, and is empty when all is well.

  private:
    using store = savelore::store<save::schema>;
    void read_card(size_t slot);
    void report(const char *failure, const savelore::result<> &outcome);

    std::optional<store> files;
    std::optional<store::owner> player;
    size_t player_slot = 0;
};
