/* savelore::map, held against a plain list. */
#include <cmath>

#include "game.hpp"
#include "support/dice.h"

START_TEST(random_edits_keep_the_entries_and_their_order)
{
    using entry = std::pair<const std::int64_t, std::uint64_t>;
    savelore::map<std::int64_t, std::uint64_t> map;
    std::list<entry> model;
    for (std::uint64_t step = 0; step < 20000; step++) {
        const auto key = static_cast<std::int64_t>(dice_mix(1, step) % 200);
        const auto found = std::find_if(model.begin(), model.end(),
                                        [key](const entry &each) { return each.first == key; });
        const bool is_there = found != model.end();
        ck_assert(map.contains(key) == is_there);
        const std::uint64_t roll = dice_mix(2, step) % 1000;
        if (roll == 0) {
            map.clear();
            model.clear();
        } else if (roll < 20) {
            auto copy = map;
            map = std::move(copy);
        } else if (roll < 25) {
            const auto is_doomed = [step](const entry &each) {
                return (each.second + step) % 8 < step % 8;
            };
            const std::size_t before = model.size();
            model.remove_if(is_doomed);
            ck_assert(erase_if(map, is_doomed) == before - model.size());
        } else if (roll < (step / 1000 % 2 != 0 ? 980 : 450)) {
            ck_assert(map.erase(key) == (is_there ? 1U : 0U));
            if (is_there)
                model.erase(found);
        } else {
            ck_assert(map.insert_or_assign(key, step).second != is_there);
            (is_there ? *found : model.emplace_back(key, 0)).second = step;
        }
        ck_assert(std::equal(map.begin(), map.end(), model.begin(), model.end()));
    }
}
END_TEST

START_TEST(the_index_shrinks_and_references_last)
{
    savelore::map<std::int64_t, std::int64_t> map;
    for (std::int64_t key = 0; key < 5000; key++)
        map[key] = key;
    const std::int64_t *const last = &map.at(4999);
    for (auto entry = map.begin(); entry != map.end();)
        entry = entry->first % 2 == 0 ? map.erase(entry) : std::next(entry);
    ck_assert(map.size() == 2500 && map.begin()->first == 1);
    ck_assert(savelore::erase_if(map, [](const auto &entry) { return entry.first < 4995; }) ==
              2497);
    ck_assert(map.bucket_count() <= 32 && &map.at(4999) == last && map.contains(4995));
    map.reserve(5000);
    map.clear();
    map[1] = 1;
    ck_assert(map.bucket_count() <= 32);
}
END_TEST

START_TEST(adding_leaves_a_value_that_is_there_and_gives_a_new_one_its_defaults)
{
    savelore::map<std::string, one::pet> pets = {{"b", {}}, {"a", {}}, {"b", {1, "Last"}}};
    ck_assert(pets.begin()->first == "b" && pets.at("b").Name == "Last" && pets.size() == 2);
    ck_assert(!pets.emplace("b", {}).second && !pets.insert({"b", {}}).second);
    ck_assert(pets["b"].Name == "Last" && pets["c"].Name == "Biscuit");
    ck_assert(pets.erase(pets.begin())->first == "a");
    try {
        ck_abort_msg("it gave %s", pets.at("b").Name.c_str());
    } catch (const std::out_of_range &) {
        ck_assert(pets.count("b") == 0);
    }
}
END_TEST

START_TEST(float_keys_are_those_of_a_save)
{
    one::hero hero;
    for (const double key : {0.0, -0.0, std::nan("1"), std::nan("2")})
        hero.Warmth[key] = true;
    ck_assert(hero.Warmth.size() == 3 && pass<one::hero>(hero).Warmth == hero.Warmth);
}
END_TEST

START_TEST(the_order_counts_in_equality)
{
    const savelore::map<char, bool> map = {{'a', true}, {'b', true}};
    ck_assert((map != savelore::map<char, bool>{{'b', true}, {'a', true}}));
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("map", {random_edits_keep_the_entries_and_their_order,
                            the_index_shrinks_and_references_last,
                            adding_leaves_a_value_that_is_there_and_gives_a_new_one_its_defaults,
                            float_keys_are_those_of_a_save, the_order_counts_in_equality});
}
