/* Six mistakes that the C API lets through without a warning. In C++ each fails to compile or does
 * no harm, but for one, which a sanitizer reports. Every case has a right form that must pass. */
#include <stdio.h>

#include "support/sandbox.h"
#include "support/suite.h"

#define CXX "$TEST_CXX -std=c++17" INCLUDES

static void write_game(const char *body)
{
    run_expecting(0,
                  "savelore generate --cpp --config \"$SOURCE_ROOT/tests/cpp/releases/one.yaml\"");
    write_file("body.inc", body);
    write_file("game.cpp", "#include <savelore/store.hpp>\n#include \"one.hpp\"\n"
                           "using saves = savelore::store<one::schema>;\n"
                           "int main() {\n"
                           "    saves store = *saves::open();\n"
                           "    saves::owner ada = *store.join(\"Ada\");\n"
                           "    one::hero &hero = ada.edit(one::Hero);\n"
                           "    hero.Pets.emplace_back();\n"
                           "    hero.Chain.Next.emplace();\n"
                           "    hero.Kills[\"rat\"] = 1;\n"
                           "#include \"body.inc\"\n"
                           "}\n");
}

/* Each row is a wrong line, and the right one. */
static const char *const refusals[][2] = {
    /* 1. A write through `get`, which would never be saved. */
    {"ada.get(one::Hero).Pets[0].Price = 1;", "ada.edit(one::Hero).Pets[0].Price = 1;"},
    {"ada.get(one::Hero).Chain.Next->Value = 1;", "ada.edit(one::Hero).Chain.Next->Value = 1;"},
    {"ada.get(one::Hero).Kills.at(\"rat\") = 1;", "ada.edit(one::Hero).Kills.at(\"rat\") = 1;"},
    {"ada.get(one::Hero).Kills.begin()->second = 1;", "hero.Kills.begin()->second = 1;"},
    {"std::as_const(ada).edit(one::Hero);", "std::as_const(ada).get(one::Hero);"},
    {"std::as_const(store).globals().edit(one::Settings);", "store.globals().edit(one::Settings);"},
    {"store.save_together({std::as_const(ada)}).status();", "store.save_together({ada}).status();"},
    /* 4. One open enum assigned to another. */
    {"hero.Mood = hero.Calling;", "hero.Mood = one::mood::Rowdy;"},
    /* 5. The wrong root's arena has no C++ form, and the wrong owner's root is refused. */
    {"ada.edit(one::Settings);", "ada.edit(one::Scores);"},
    /* 6. An ignored status. */
    {"ada.save();", "if (!ada.save()) return 1;"},
    {"store.tick(1);", "if (!store.tick(1)) return 1;"},
    {"one::serialize(hero);", "if (!one::serialize(hero)) return 1;"},
    /* These belong to C++ alone: a status taken for a value, a hook that migrates a copy, and a
     * token that could keep nothing. */
    {"savelore::result<int> a = SVL_INVALID;",
     "savelore::result<int> a = savelore::error{SVL_INVALID};"},
    {"one::migrations{}.pet = [](auto, auto &) {};",
     "one::migrations{}.pet = [](auto &, auto &) {};"},
    {"savelore::token<one::item> b;", "savelore::token<one::pet> b;"},
};

/* All the wrong lines go in one file, since each run of the compiler takes seconds. */
START_TEST(wrong_lines_do_not_compile)
{
    const size_t count = sizeof refusals / sizeof *refusals;
    write_game("");
    for (int is_right = 0; is_right <= 1; is_right++) {
        FILE *const body = fopen("body.inc", "w");
        for (size_t i = 0; i < count; i++)
            fprintf(body, "%s\n", refusals[i][is_right]);
        ck_assert_int_eq(fclose(body), 0);
        const char *const errors =
            run_expecting(!is_right, CXX "-Werror=unused-result -fsyntax-only game.cpp").err;
        for (size_t i = 0; !is_right && i < count; i++) {
            char place[32];
            snprintf(place, sizeof place, "body.inc:%zu:", i + 1);
            assert_contains(errors, place);
        }
        assert_lacks(errors, "warning:");
    }
}
END_TEST

START_TEST(an_ignored_result_draws_a_warning_with_no_flag)
{
    write_game("ada.save();\n");
    assert_contains(run_expecting(0, CXX "-fsyntax-only game.cpp").err, "nodiscard");
}
END_TEST

START_TEST(the_rest_do_no_harm_or_are_reported)
{
    write_game(
        /* 2. A reference that is kept while its container grows. */
        "std::int64_t &rats = hero.Kills[\"rat\"];\n"
        "one::pet &first = hero.Pets[0];\n"
        "for (int i = 0; i < 100; i++) hero.Kills[std::to_string(i)] = i;\n"
        "rats = 2;\n"
        /* 3. An item that starts as `{}`. */
        "one::pet pet{};\n"
        "hero.Pets.push_back(pet);\n"
        "if (std::getenv(\"KEEP_PET\")) first.Price = 1;\n"
        /* 5. Data that goes from one root to another, which is then cleared. */
        "ada.edit(one::Lobby) = \"a name that is too long to lie in the string itself\";\n"
        "hero.Pets[0].Name = ada.get(one::Lobby);\n"
        "ada.clear(one::Lobby);\n"
        /* 6. A status that is ignored on purpose: the change is still there for the next save. */
        "hero.Picture.resize(200000);\n"
        "(void)ada.save();\n"
        "hero.Picture.clear();\n");
    run_expecting(0, "$TEST_CC -c one.c" INCLUDES "&& " CXX "game.cpp one.o -pthread "
                     "\"$BUILD_ROOT/runtime/libsavelore-store.a\"" CORE_LIBRARY "&& ./a.out");
    run_expecting(0, "savelore store get saves Ada Hero -o - | savelore save show - >saved.json && "
                     "jq -e '.value | .Kills.rat == 2 and .Pets[1].Price == 5 and "
                     ".Pets[1].Version == 1 and (.Pets[0].Name | startswith(\"a name\"))' "
                     "saved.json");
#ifdef __SANITIZE_ADDRESS__
    run_expecting(0, "rm -r saves && KEEP_PET=1 ./a.out 2>&1 | grep -q heap-use-after-free");
#endif
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("mistakes");
    TCase *const tests = tcase_create("mistakes");
    tcase_add_checked_fixture(tests, sandbox_enter, sandbox_leave);
    tcase_add_test(tests, wrong_lines_do_not_compile);
    tcase_add_test(tests, an_ignored_result_draws_a_warning_with_no_flag);
    tcase_add_test(tests, the_rest_do_no_harm_or_are_reported);
    suite_add_tcase(suite, tests);
    return suite;
}
