/* The generated C++ types: defaults, equality, recursion, and what they carry for other builds. */
#include <savelore/json.h>
#include <savelore/zstd.h>

#include <cmath>

#include "game.hpp"

static_assert(std::is_same_v<decltype(one::hero::Pets), std::vector<one::pet>>);
static_assert(std::is_same_v<decltype(one::hero::Mount), std::optional<one::pet>>);
static_assert(std::is_same_v<decltype(one::hero::Pair), std::tuple<char, char32_t>>);
static_assert(std::is_aggregate_v<one::hero> && std::is_nothrow_move_constructible_v<one::hero>);
static_assert(!std::is_default_constructible_v<one::item::unknown>);

START_TEST(a_new_value_has_the_defaults_and_the_bytes_of_c)
{
    const one::hero hero;
    ck_assert(hero.Gold == 7 && hero.Side == one::side::Right && !hero.Mount);
    ck_assert(hero.Hand == one::item(one::item::Coins{5}));
    ck_assert(hero.Flags == std::vector<bool>({true, false}));
    ck_assert(hero.Pair == std::make_tuple('k', U'é'));

    svl_arena arena{};
    svl_buffer record{};
    one_hero c;
    ck_assert(one_hero_init(&c, &arena) == SVL_OK);
    ck_assert(one_hero_serialize(&c, &record, nullptr) == SVL_OK);
    ck_assert(*one::serialize(hero) == savelore::bytes(record.data, record.data + record.size));
    svl_buffer_free(&record);
    svl_arena_free(&arena);
}
END_TEST

START_TEST(a_copy_is_deep_and_equality_is_that_of_the_save)
{
    one::hero hero;
    hero.Chain.Next.emplace().Value = 1;
    hero.Tiles.push_back({NAN, 1, 2, 3});
    one::hero copy = hero;
    ck_assert(copy == hero);
    copy.Chain.Next->Value = 2;
    ck_assert(copy != hero && hero.Chain.Next->Value == 1);
    ck_assert(one::tile{0.0F} != one::tile{-0.0F});
    ck_assert(one::item(one::item::Coins{1}) != one::item(one::item::Gems{1}));
}
END_TEST

START_TEST(recursive_types_save_and_load)
{
    const one::peano two = one::peano::Succ{one::peano(one::peano::Succ{})};
    const one::peano loaded = pass<one::peano>(two);
    const one::peano &one = *std::get<one::peano::Succ>(loaded).value;
    ck_assert(std::holds_alternative<one::peano::Zero>(*std::get<one::peano::Succ>(one).value));

    const one::item sack = one::item::Sack{{one::item::Gems{3}, one::item::Sack{}}};
    ck_assert(pass<one::item>(sack) == sack);

    /* These defaults hold instances of the types that they are defaults in. */
    ck_assert(one::tree{}.Kids.size() == 1 && one::tree{}.Kids[0].Kids.empty());
    one::knight knight;
    knight.Squire = one::guild{};
    ck_assert(pass<one::knight>(knight).Squire->Members.at(0).Name == "Kay");
}
END_TEST

START_TEST(a_part_can_replace_the_value_that_holds_it)
{
    one::node list;
    one::node *last = &list;
    for (std::int64_t value = 1; value <= 5; value++)
        (last = &last->Next.emplace())->Value = value;
    list.Next = std::move(list.Next->Next);
    ck_assert(list.Next.value().Value == 2);
    list = *list.Next;
    list = std::move(*list.Next);
    ck_assert(list.Value == 3);
    *list.Next = *list.Next->Next;
    ck_assert(list.Next->Value == 5 && list.Next->Next == std::nullopt && list.Next != list);

    one::item item = one::item::Sack{{one::item::Sack{{one::item::Coins{42}}}}};
    item = std::move(std::get<one::item::Sack>(item).value[0]);
    item = std::get<one::item::Sack>(item).value[0];
    ck_assert_int_eq(std::get<one::item::Coins>(item).value, 42);

    one::tree tree;
    tree = tree.Kids[0];
    ck_assert(tree.Kids.empty());
}
END_TEST

static one::node chain_of(int count)
{
    one::node first;
    for (one::node *last = &first; --count > 0; last = &*last->Next)
        last->Next.emplace();
    return first;
}

/* Each link is two levels, the class and its option. */
START_TEST(depth_is_limited_as_in_c_and_without_the_stack)
{
    assert_fine(one::serialize(chain_of(SVL_MAX_DEPTH / 2)));
    assert_fails(one::serialize(chain_of(SVL_MAX_DEPTH / 2 + 1)), SVL_TOO_DEEP, "512");
    one::node chain = chain_of(200000);
    assert_fails(one::serialize(chain), SVL_TOO_DEEP, "512");
    while (chain.Next)
        chain.Next = std::move(chain.Next->Next);
}
END_TEST

START_TEST(a_value_that_cannot_be_saved_fails_with_its_path)
{
    one::hero hero;
    hero.Side = static_cast<one::side>(0x100);
    ck_assert_int_eq(one::serialize(hero).status(), SVL_INVALID);
    ck_assert(one::serialize(hero).error().path == "Side");
    ck_assert_str_eq(savelore::name(hero.Side), "(unknown)");

    hero = {};
    hero.Picture.resize(200000);
    assert_fails(one::serialize(hero), SVL_TOO_LARGE, "Picture");

    one::peano emptied = one::peano::Succ{};
    const auto taken = std::move(std::get<one::peano::Succ>(emptied).value);
    ck_assert_int_eq(one::serialize(emptied).status(), SVL_INVALID);
}
END_TEST

START_TEST(a_failed_load_gives_no_value)
{
    savelore::bytes record = *one::serialize(one::hero{});
    ck_assert_int_eq(one::deserialize<one::pet>(record).status(), SVL_WRONG_TYPE);
    ck_assert_int_eq(one::deserialize<one::hero>(std::string()).status(), SVL_NOT_A_RECORD);
    record[record.size() - 9] ^= 1;
    const auto damaged = one::deserialize<one::hero>(record);
    ck_assert_int_eq(damaged.status(), SVL_DAMAGED);
    try {
        ck_abort_msg("it gave %d gold", static_cast<int>(damaged->Gold));
    } catch (const std::runtime_error &exception) {
        ck_assert(exception.what() == damaged.error().message);
    }
}
END_TEST

START_TEST(a_root_of_any_type_saves_also_as_json)
{
    const std::vector<std::int64_t> scores = {3, 1};
    ck_assert(*one::deserialize(one::Scores, *one::serialize(one::Scores, scores)) == scores);

    const savelore::bytes json = *two::serialize(later_hero(), svl_json_format());
    assert_contains(std::string(json.begin(), json.end()).c_str(), "\"Name\": \"Ember\"");
    const one::hero rolled_back = *one::deserialize(one::Hero, json, {}, svl_json_format());
    ck_assert(pass<two::hero>(rolled_back) == later_hero());
}
END_TEST

#if HAS_ZSTD
START_TEST(a_value_saves_also_compressed)
{
    const std::vector<std::int64_t> scores(40, 3);
    const savelore::bytes small = *one::serialize(one::Scores, scores, svl_zstd_format());
    ck_assert(small.size() < one::serialize(one::Scores, scores)->size());
    ck_assert(*one::deserialize(one::Scores, small, {}, svl_zstd_format()) == scores);
    assert_fails(one::deserialize(one::Scores, small), SVL_NEWER, "savelore-zstd");
}
END_TEST
#endif

START_TEST(what_a_later_release_stored_survives_copies_moves_and_edits)
{
    auto loaded = std::make_unique<one::hero>(pass<one::hero>(later_hero()));
    ck_assert(!savelore::is_known(loaded->Mood) && savelore::is_known(loaded->Calling));
    ck_assert(std::holds_alternative<one::item::unknown>(loaded->Hand));
    one::hero copy = *loaded;
    loaded.reset();
    one::hero hero = std::move(copy);
    hero.XP = 9;
    std::swap(hero.Pets[0], hero.Pets[1]);
    hero.Mount = hero.Pets[1];
    hero.Mount->Name = "Ash";
    hero.Hand = one::item::Sack{{hero.Hand}};

    two::hero expected = later_hero();
    expected.XP = 9;
    std::swap(expected.Pets[0], expected.Pets[1]);
    expected.Mount = expected.Pets[1];
    expected.Mount->Name = "Ash";
    expected.Hand = two::item::Sack{{expected.Hand}};
    ck_assert(pass<two::hero>(hero) == expected);
}
END_TEST

START_TEST(unknown_fields_and_variants_count_in_equality_and_keys)
{
    one::hero hero = pass<one::hero>(later_hero());
    const one::hero again = pass<one::hero>(later_hero());
    ck_assert(hero == again);
    hero.Pets[1].Name = "Ember";
    hero.Pets[1].Stats = hero.Pets[0].Stats;
    ck_assert(hero.Pets[0] != hero.Pets[1]);
    ck_assert(hero.Finds.size() == 2 && !hero.Finds.contains(hero.Hand));
    ck_assert_int_eq(hero.Finds.at(std::next(again.Finds.begin())->first), 2);
}
END_TEST

/* Without its token, a pet would have release one's Version, and its price would be migrated
 * twice. */
START_TEST(a_token_carries_an_instance_through_a_rebuild)
{
    struct dog {
        std::string name;
        std::int64_t price;
        savelore::token<one::pet> token;
    };
    std::vector<dog> dogs;
    savelore::token<one::hero> hero_token;
    {
        const one::hero loaded = pass<one::hero>(later_hero());
        hero_token = loaded;
        for (const one::pet &pet : loaded.Pets)
            dogs.push_back({pet.Name, pet.Price, pet});
    }
    dogs.push_back({"Pup", 2, {}});

    one::hero rebuilt = hero_token.rebuild();
    ck_assert(rebuilt.Pets.empty() && rebuilt.Gold == 7);
    for (const dog &each : dogs) {
        one::pet &pet = rebuilt.Pets.emplace_back(each.token.rebuild());
        pet.Name = each.name;
        pet.Price = each.price;
    }
    two::migrations hooks;
    hooks.pet = [](two::pet &, const savelore::migration &) {};
    const two::hero hero = *two::deserialize<two::hero>(*one::serialize(rebuilt), hooks);
    ck_assert(hero.Pets[0] == later_hero().Pets[0] && hero.Pets[1] == later_hero().Pets[1]);
    ck_assert(hero.Pets[2].Price == 200 && hero.Diary == later_hero().Diary);
}
END_TEST

START_TEST(a_token_keeps_legacy_fields)
{
    one::hero old;
    old.Notes = {"a", "b"};
    const savelore::token<two::hero> token = pass<two::hero>(old);
    ck_assert(pass<one::hero>(token.rebuild()).Notes == old.Notes);
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("values", {
        a_new_value_has_the_defaults_and_the_bytes_of_c,
            a_copy_is_deep_and_equality_is_that_of_the_save, recursive_types_save_and_load,
            a_part_can_replace_the_value_that_holds_it,
            depth_is_limited_as_in_c_and_without_the_stack,
            a_value_that_cannot_be_saved_fails_with_its_path, a_failed_load_gives_no_value,
            a_root_of_any_type_saves_also_as_json,
#if HAS_ZSTD
            a_value_saves_also_compressed,
#endif
            what_a_later_release_stored_survives_copies_moves_and_edits,
            unknown_fields_and_variants_count_in_equality_and_keys,
            a_token_carries_an_instance_through_a_rebuild, a_token_keeps_legacy_fields
    });
}
