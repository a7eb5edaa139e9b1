/* Paged roots and finished edits, in C++. */
#include <savelore/memory.h>

#include <savelore/store.hpp>

#include "flat.hpp"
#include "later.hpp"
#include "paged.hpp"

extern "C" {
#include "support/suite.h"
}

namespace
{

svl_backend memory;

void open_memory()
{
    ck_assert(svl_memory_open(&memory, nullptr, nullptr) == SVL_OK);
}

void close_memory()
{
    memory.close(memory.self);
}

template <class Schema>
savelore::store<Schema> open(typename savelore::store<Schema>::options options = {})
{
    options.backend = &memory;
    return *savelore::store<Schema>::open(options);
}

using keys = std::vector<std::int64_t>;

} // namespace

START_TEST(entries_are_values_that_keep_their_addresses)
{
    auto store = open<paged::schema>();
    auto hero = *store.join("hero");
    paged::chunk *const first = *hero.edit(paged::Chunks, 1);
    paged::chunk model;
    model.Tiles = {1, 2, 3};
    ck_assert(hero.set(paged::Chunks, 1, model) && hero.set(paged::Chunks, 2, *first));
    ck_assert(hero.find(paged::Chunks, 1) == first && *first == model);
    first->Tiles.push_back(4);
    ck_assert(hero.unload(paged::Chunks, 1) && !hero.find(paged::Chunks, 1));
    ck_assert(hero.edit(paged::Chunks, 3) && hero.remove(paged::Chunks, 3));
    ck_assert(hero.leave());
    ck_assert(hero.get(paged::Chunks, 1).status() == SVL_INVALID && !hero.find(paged::Chunks, 2));

    const auto again = *store.join("hero");
    ck_assert(*again.keys(paged::Chunks) == (keys{1, 2}));
    ck_assert_uint_eq((*again.get(paged::Chunks, 1))->Tiles.size(), 4);
    ck_assert(**again.get(paged::Chunks, 2) == model);
    const auto missing = again.get(paged::Chunks, 3);
    ck_assert(missing.status() == SVL_NOT_FOUND && missing.error().path == "Chunks[3]");
}
END_TEST

START_TEST(keys_may_be_tuples_and_structs)
{
    paged::spot spot;
    spot.Name = std::string("a\0b", 3);
    {
        auto store = open<paged::schema>();
        **store.globals().edit(paged::Zones, {3, -4}) = 7;
        ck_assert(store.join("hero")->set(paged::Signs, spot, "Keep out"));
    }
    auto store = open<paged::schema>();
    ck_assert_int_eq(**store.globals().get(paged::Zones, {3, -4}), 7);
    auto hero = *store.join("hero");
    ck_assert(*hero.keys(paged::Signs) == std::vector<paged::spot>{spot});
    ck_assert(**hero.get(paged::Signs, spot) == "Keep out");
}
END_TEST

START_TEST(a_flat_map_is_split_and_then_migrated_in_the_background)
{
    {
        auto store = open<flat::schema>();
        store.join("hero")->edit(flat::Chunks)[1].Ore = 5;
    }
    ck_assert(open<paged::schema>().join("hero"));
    savelore::store<later::schema>::options options;
    options.migrations.chunk = [](later::chunk &chunk, const savelore::migration &) {
        chunk.Ore *= 100;
        chunk.Biome = "swamp";
    };
    {
        auto store = open<later::schema>(options);
        auto hero = *store.join("hero");
        std::int64_t ore = 0;
        ck_assert(hero.load_async(later::Chunks, 1, [&](const savelore::result<> &loaded) {
            ore = loaded ? hero.find(later::Chunks, 1)->Ore : -1;
        }));
        ck_assert(store.wait());
        ck_assert_int_eq(ore, 500);
    }
    {
        auto store = open<paged::schema>();
        auto hero = *store.join("hero");
        (*hero.edit(paged::Chunks, 1))->Ore++;
    }
    auto store = open<later::schema>(options);
    auto hero = *store.join("hero");
    const later::chunk *const chunk = *hero.get(later::Chunks, 1);
    ck_assert(chunk->Ore == 501 && chunk->Biome == "swamp");
}
END_TEST

START_TEST(an_entry_past_the_limit_is_refused)
{
    auto store = open<paged::schema>();
    auto hero = *store.join("hero");
    paged::chunk large;
    large.Tiles.resize(9000);
    ck_assert(hero.set(paged::Chunks, 1, large).status() == SVL_TOO_LARGE);
    ck_assert(hero.keys(paged::Chunks)->empty());
    **hero.edit(paged::Chunks, 1) = large;
    ck_assert(hero.save().status() == SVL_TOO_LARGE);
    hero.abandon();
}
END_TEST

START_TEST(a_finished_root_is_passed_over)
{
    auto store = open<paged::schema>();
    auto hero = *store.join("hero");
    paged::hero &kept = hero.edit(paged::Hero);
    kept.Gold = 1;
    hero.edit_finish(paged::Hero);
    ck_assert(hero.save());
    kept.Gold = 2;
    ck_assert(hero.save());
    ck_assert_int_eq(store.peek(paged::Hero, "hero")->Gold, 1);
    hero.edit(paged::Hero);
    ck_assert(hero.save());
    ck_assert_int_eq(store.peek(paged::Hero, "hero")->Gold, 2);
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("worlds in C++");
    TCase *const tests = tcase_create("entries");
    tcase_add_checked_fixture(tests, open_memory, close_memory);
    tcase_add_test(tests, entries_are_values_that_keep_their_addresses);
    tcase_add_test(tests, keys_may_be_tuples_and_structs);
    tcase_add_test(tests, a_flat_map_is_split_and_then_migrated_in_the_background);
    tcase_add_test(tests, an_entry_past_the_limit_is_refused);
    tcase_add_test(tests, a_finished_root_is_passed_over);
    suite_add_tcase(suite, tests);
    return suite;
}
