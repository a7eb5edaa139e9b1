/* A game that uses the C++ API of version 1.1. */
#include <iostream>
#include <savelore/store.hpp>

#include "save.hpp"

using store = savelore::store<save::schema>;

savelore::result<std::int64_t> save::Count(const savelore::map<std::string, std::int64_t> &Kills)
{
    return static_cast<std::int64_t>(Kills.size());
}
SVL_CPP_MIGRATION(save_Count);

savelore::result<> save::hero_Refund(hero &value, const savelore::migration &migration)
{
    value.Cents += migration.to;
    return {};
}
SVL_CPP_MIGRATION(save_hero_Refund);

static save::hero use_values()
{
    save::hero hero;
    hero.Version = 1;
    hero.Kills["rat"] += 2;
    hero.Hand = save::item::Coins{12};
    hero.Face = savelore::bytes{1, 2};
    save::hero loaded = *save::deserialize<save::hero>(*save::serialize(hero));
    std::cout << loaded.Cents << ' ' << std::get<save::item::Coins>(loaded.Hand).value << ' '
              << (loaded == hero) << ' ' << savelore::token<save::hero>(hero).rebuild().Version
              << ' ' << save::deserialize<save::hero>(std::string("junk")).status() << '\n';
    return loaded;
}

static savelore::result<> play(store &saves)
{
    store::owner ada = std::move(*saves.join("Ada"));
    store::owner bo = std::move(*saves.join("Bo"));
    ada.edit(save::Hero) = use_values();
    (*ada.edit(save::Chunks, 3))->Tiles.resize(500);
    std::swap(ada.edit(save::Hero).Kills, bo.edit(save::Hero).Kills);
    if (auto traded = saves.save_together({ada, bo}); !traded)
        return traded;
    if (auto unloaded = ada.unload(save::Chunks, 3); !unloaded)
        return unloaded;
    std::cout << (*ada.get(save::Chunks, 3))->Tiles.size() << ' ' << ada.keys(save::Chunks)->at(0)
              << ' ' << saves.peek(save::Hero, "Bo")->Kills.at("rat") << ' '
              << saves.list_slots()->size() << ' ' << saves.stats().owners << '\n';
    return ada.leave();
}

int main()
{
    store::options options;
    options.location = "memory:";
    auto saves = store::open(options);
    return saves && play(*saves) && saves->tick(1) && saves->close() ? 0 : 1;
}
