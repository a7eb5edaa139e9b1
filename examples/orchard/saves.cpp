// All of the game's saving code. Each slot is an owner in Savelore's store.
#include "saves.hpp"

#include <SDL.h>

static std::string name_of(size_t slot)
{
    return "slot-" + std::to_string(slot + 1);
}

savelore::result<> saves::open(const char *folder)
{
    store::options options;
    if (folder) {
        options.location = folder;
    } else if (char *const user_folder = SDL_GetPrefPath("", "savelore-orchard")) {
        options.location = user_folder;
        SDL_free(user_folder);
    } else {
        return savelore::error{SVL_IO, SDL_GetError()};
    }
    options.autosave_seconds = 5;
    options.on_event = [this](const store::event &event) {
        if (event.error)
            report("Not saved: ", *event.error);
        else if (event.kind == SVL_EVENT_SAVE)
            warning.clear();
    };
    auto opened = store::open(options);
    if (!opened)
        return opened.error();
    files = std::move(*opened);
    for (size_t slot = 0; slot < cards.size(); slot++)
        read_card(slot);
    return {};
}

void saves::tick(double seconds)
{
    if (auto ticked = files->tick(seconds); !ticked)
        report("Not saved: ", ticked);
}

// Peeking loads the cover alone. Only a slot with no save and no backup counts as free.
void saves::read_card(size_t slot)
{
    slot_card &card = cards[slot] = {};
    if (auto peeked = files->peek(save::Cover, name_of(slot)))
        card.cover = std::move(*peeked);
    else if (peeked.error().status != SVL_NOT_FOUND)
        card.problem = peeked.error().message;
    else if (files->find_slot(name_of(slot)))
        card.cover.emplace(); // The slot has a save, but that has no cover.
    else if (auto copies = files->list_copies(name_of(slot)); !copies)
        card.problem = copies.error().message;
    else if (!copies->empty())
        card.problem = "The save is missing, but it has a backup";
}

void saves::play(size_t slot)
{
    read_card(slot);
    if (!cards[slot].problem.empty())
        return;
    auto joined = files->join(name_of(slot));
    if (!joined) {
        cards[slot] = {std::nullopt, joined.error().message};
        return;
    }
    player = std::move(*joined);
    player_slot = slot;
    warning.clear();
}

void saves::erase(size_t slot)
{
    report("Not deleted: ", files->delete_slot(name_of(slot)));
    read_card(slot);
}

void saves::restore(size_t slot)
{
    report("Not restored: ", files->restore_slot(name_of(slot), SVL_COPY_PREVIOUS));
    read_card(slot);
}

bool saves::is_playing() const
{
    return player.has_value();
}

save::garden &saves::garden()
{
    return player->edit(save::Garden);
}

save::cover &saves::cover()
{
    return player->edit(save::Cover);
}

void saves::leave()
{
    const auto left = player->leave();
    report("Not saved: ", left);
    // After a conflict, trying again cannot help, and the store has kept this game as a copy.
    if (left || left.error().status == SVL_CONFLICT) {
        player.reset();
        read_card(player_slot);
    }
}

void saves::report(const char *failure, const savelore::result<> &outcome)
{
    warning = outcome ? "" : failure + outcome.error().message;
}
