/* Hooks, steps and native functions that are written in C++. */
#include "game.hpp"
#include "zero.hpp"

static savelore::bytes old_save()
{
    zero::hero hero;
    hero.Gold = 3;
    hero.Notes = {"a long note, which no short string holds", "b"};
    hero.Mood = zero::mood::Rowdy;
    hero.Pets.resize(2);
    hero.Pets[1].Tokens = 4;
    hero.Pets[1].Price = 8;
    return *zero::serialize(hero);
}

static savelore::result<two::hero> load_with(decltype(two::migrations::pet) hook)
{
    return two::deserialize<two::hero>(old_save(), {std::move(hook)});
}

static void do_nothing(two::pet &, const savelore::migration &)
{
}

START_TEST(a_load_runs_the_native_function_the_hook_and_the_step)
{
    std::vector<std::int64_t> versions;
    const auto hero = load_with([&](two::pet &pet, const savelore::migration &migration) {
        versions.insert(versions.end(), {migration.from, migration.to});
        pet.Bond = *migration.retired<std::int64_t>("Tokens");
        pet.Name += " the Second, of a long and noble line";
    });
    assert_fine(hero);
    ck_assert(versions == std::vector<std::int64_t>({1, 2, 1, 2}));
    ck_assert(hero->Cents == 300 && hero->Pets[1].Version == 3);
    ck_assert(hero->Pets[1].Bond == 4 && hero->Pets[1].Price == 800);
    ck_assert(hero->Pets[1].Name == "Biscuit the Second, of a long and noble line");
    ck_assert(hero->Diary.at("Rowdy") == "a long note, which no short string holds; b; ");
    ck_assert_int_eq(pass<zero::hero>(*hero).Pets[1].Tokens, 4);
}
END_TEST

START_TEST(without_its_hook_an_instance_keeps_its_version)
{
    const two::hero hero = *two::deserialize<two::hero>(old_save());
    ck_assert(hero.Pets[1].Version == 1 && hero.Pets[1].Price == 8);
    ck_assert(*load_with(nullptr) == hero);
    ck_assert(*load_with(std::function<void(two::pet &, const savelore::migration &)>()) == hero);
}
END_TEST

START_TEST(a_retired_field_may_be_absent_of_another_type_or_dropped)
{
    const auto hero = load_with([](two::pet &, const savelore::migration &migration) {
        assert_fails(migration.retired<double>("Badges"), SVL_NOT_FOUND, "Badges");
        assert_fails(migration.retired<std::string>("Tokens"), SVL_MISMATCH, "int");
        assert_fails(migration.retired<bool>("Tokens"), SVL_MISMATCH, "int");
        assert_fails(migration.retired<two::stats>("Tokens"), SVL_MISMATCH, "stats");
        ck_assert(migration.drop_retired("Tokens") && !migration.drop_retired("Tokens"));
    });
    ck_assert_int_eq(pass<zero::hero>(*hero).Pets[1].Tokens, 0);
}
END_TEST

START_TEST(a_hook_may_keep_its_instance_or_take_one_from_another_load)
{
    std::vector<two::pet> kept;
    assert_fine(
        load_with([&](two::pet &pet, const savelore::migration &) { kept.push_back(pet); }));
    ck_assert_int_eq(pass<zero::pet>(kept[1]).Tokens, 4);

    const auto hero = load_with([&](two::pet &pet, const savelore::migration &) {
        pet = std::move(kept.back());
        kept.pop_back();
    });
    ck_assert_int_eq(pass<zero::hero>(*hero).Pets[0].Tokens, 4);
}
END_TEST

START_TEST(a_hook_may_reset_its_instance_or_fail_the_load)
{
    const auto hero = load_with(
        [](two::pet &, const savelore::migration &) { return savelore::migration::reset(); });
    ck_assert(hero->Pets[1] == two::pet{});

    const auto failed = load_with([](two::pet &pet, const savelore::migration &) {
        return pet.Price == 8 ? savelore::error{SVL_INVALID, "100%s too dear", "Price"}
                              : savelore::result<>();
    });
    assert_fails(failed, SVL_INVALID, "100%s too dear");
    ck_assert_str_eq(failed.error().path.c_str(), "Pets[1].Price");
}
END_TEST

/* If an exception passed through the runtime, LeakSanitizer would find what that held. */
START_TEST(an_exception_becomes_a_failure)
{
    assert_fails(load_with([](two::pet &, const savelore::migration &) { throw 7; }), SVL_FAILED,
                 "exception");
    assert_fails(load_with([](two::pet &, const savelore::migration &) { throw std::bad_alloc(); }),
                 SVL_NO_MEMORY, "memory");

    int calls = 0;
    for (const int fails_at : {1, 2}) {
        calls = 0;
        in_migration = [&]() -> savelore::result<> {
            if (++calls == fails_at)
                throw std::runtime_error("no luck");
            return {};
        };
        const auto failed = load_with(do_nothing);
        assert_fails(failed, SVL_FAILED, "no luck");
        ck_assert_str_eq(failed.error().path.c_str(), fails_at == 1 ? "Diary" : "Pets[0]");
    }
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("migrations", {a_load_runs_the_native_function_the_hook_and_the_step,
                                   without_its_hook_an_instance_keeps_its_version,
                                   a_retired_field_may_be_absent_of_another_type_or_dropped,
                                   a_hook_may_keep_its_instance_or_take_one_from_another_load,
                                   a_hook_may_reset_its_instance_or_fail_the_load,
                                   an_exception_becomes_a_failure});
}
