/* The functions that release two declares, and the suites' helpers. */
#include "game.hpp"

std::function<savelore::result<>()> in_migration;

savelore::result<savelore::map<std::string, std::string>>
two::Bind(const std::vector<std::string> &Notes, mood Mood, const std::string &Joint)
{
    if (const auto outcome = in_migration ? in_migration() : savelore::result<>(); !outcome)
        return outcome.error();
    savelore::map<std::string, std::string> diary;
    for (const std::string &note : Notes)
        diary[savelore::name(Mood)] += note + Joint;
    return diary;
}
SVL_CPP_MIGRATION(two_Bind);

savelore::result<> two::pet_ToCents(pet &value, const savelore::migration &migration)
{
    ck_assert(migration.from == 2 && migration.to == 3);
    value.Price *= 100;
    return in_migration ? in_migration() : savelore::result<>();
}
SVL_CPP_MIGRATION(two_pet_ToCents);

two::hero later_hero()
{
    two::hero hero;
    hero.Cents = 1234;
    hero.Diary["day one"] = "rain";
    hero.Pets.resize(2);
    hero.Pets[0].Name = "Ember";
    hero.Pets[0].Bond = 11;
    hero.Pets[0].Stats.Luck = 12;
    hero.Pets[1].Bond = 22;
    hero.Mood = two::mood::Sleepy;
    hero.Hand = two::item::Scroll{"of mending"};
    hero.Finds = {{two::item::Scroll{"a"}, 1}, {two::item::Scroll{"b"}, 2}};
    return hero;
}

Suite *suite_of(const char *name, std::initializer_list<const TTest *> tests)
{
    Suite *const suite = suite_create(name);
    TCase *const test_case = tcase_create(name);
    tcase_add_checked_fixture(test_case, sandbox_enter, sandbox_leave);
    for (const TTest *const test : tests)
        tcase_add_test(test_case, test);
    suite_add_tcase(suite, test_case);
    return suite;
}
