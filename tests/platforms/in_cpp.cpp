/* Takes a save through a rollback and an update with the C++ API, in a folder that starts empty.
 * It needs neither exceptions nor RTTI. The schemas are those of tests/cpp. */
#include <savelore/store.hpp>

#include "expect.h"
#include "one.hpp"
#include "two.hpp"

savelore::result<savelore::map<std::string, std::string>>
two::Bind(const std::vector<std::string> &Notes, mood /*Mood*/, const std::string &Joint)
{
    return savelore::map<std::string, std::string>{{Joint, Notes.empty() ? "" : Notes[0]}};
}
SVL_CPP_MIGRATION(two_Bind);

savelore::result<> two::pet_ToCents(pet &value, const savelore::migration & /*migration*/)
{
    value.Price *= 100;
    return {};
}
SVL_CPP_MIGRATION(two_pet_ToCents);

using old_store = savelore::store<one::schema>;
using new_store = savelore::store<two::schema>;

static void play_old(std::int64_t gold)
{
    old_store store = *old_store::open();
    old_store::owner ada = *store.join("Ada");
    one::hero &hero = ada.edit(one::Hero);
    hero.Gold = gold;
    hero.Notes = {"rain"};
    hero.Side = one::side::Left;
    hero.Pets.emplace_back();
    hero.Tiles.push_back({1.5F, 300, 2, -3});
    hero.Kills["rat"] += 1;
    svl_status saved = SVL_BUSY;
    EXPECT(ada.save_async([&](const savelore::result<> &done) { saved = done.status(); }));
    EXPECT(store.wait() && saved == SVL_OK);
}

static two::hero play_new(bool throws)
{
    new_store::options options;
    options.migrations.pet = [throws](two::pet &pet, const savelore::migration &) {
        pet.Bond = 1;
#ifdef __cpp_exceptions
        if (throws)
            throw std::runtime_error("no luck");
#endif
        return throws ? savelore::error{SVL_FAILED, "no luck"} : savelore::result<>();
    };
    new_store store = *new_store::open(options);
    savelore::result<new_store::owner> ada = store.join("Ada");
    EXPECT(ada.status() == (throws ? SVL_FAILED : SVL_OK));
    if (!ada)
        return {};
    two::hero loaded = ada->get(two::Hero);
    ada->edit(two::Hero).Hand = two::item::Scroll{"of mending"};
    ada->edit(two::Hero).Mood = two::mood::Sleepy;
    return loaded;
}

int main()
{
    play_old(3);
    play_new(true);
    EXPECT(play_new(false).Diary.at("; ") == "rain");
    play_old(4);
    const two::hero hero = play_new(false);
    EXPECT(hero.Cents == 400 && hero.Kills.at("rat") == 2 && hero.Side == two::side::Left);
    EXPECT(hero.Pets.size() == 2 && hero.Pets[0] == hero.Pets[1] && hero.Pets[0].Price == 500);
    EXPECT(hero.Tiles.at(1) == (two::tile{1.5F, 300, 2, -3}) && hero.Mood == two::mood::Sleepy);
    EXPECT(hero.Hand == two::item(two::item::Scroll{"of mending"}));
}
