/* Migrations and the commands: what they generate, and what they do with saves. */
#include "support/sandbox.h"
#include "support/suite.h"

#define RELEASES "\"$SOURCE_ROOT/tests/migrations/releases\""

START_TEST(generated_code_draws_no_warning_as_c_or_cpp)
{
    run_expecting(0, "savelore generate --config " RELEASES "/three.yaml --out . && "
                     "savelore generate " RELEASES "/sums.verse --name sums --out . && "
                     "savelore generate " RELEASES "/sizes.verse --name sizes --out . && "
                     "cat three.c sums.c sizes.c >both.c");
    run_expecting(0, "for compiler in 'gcc -std=c99' 'clang -std=c99' 'g++ -xc++ -std=c++11' "
                     "'clang++ -xc++ -std=c++11'; do $compiler -O2 -Wall -Wextra -Wconversion "
                     "-Wshadow -pedantic -Werror" INCLUDES "-c both.c || exit; done");
}
END_TEST

START_TEST(a_schema_without_migrations_links_none_of_their_code)
{
    const char *const format = "savelore generate " RELEASES "/%s.verse --out . && " COMPILE
                               "main.c save.c" CORE_LIBRARY "-o game && nm game";
    const char *const names[] = {"svl_migrate_fields", "svl_put_legacy", "svl_forward_instance"};
    write_file("main.c", "int main(void) { return 0; }\n");
    const char *const plain = run_expecting(0, format, "before").out;
    const char *const migrating = run_expecting(0, format, "after").out;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_lacks(plain, names[i]);
        assert_contains(migrating, names[i]);
    }
    assert_lacks(migrating, "svl_lenient_deserialize");
}
END_TEST

START_TEST(packing_warns_of_the_values_that_a_save_holds_twice)
{
    const char *const schema = _i == 0 ? "" : "--schema 2.0";
    const char *const format =
        "savelore save sample --type hero --schema " RELEASES "/%s.verse -o a.sav && "
        "savelore save show a.sav | savelore save pack - %s -o b.sav";
    run_expecting(0, "cp " RELEASES "/two.verse . && savelore init && savelore publish 2.0");
    const char *const warning = run_expecting(0, format, "two", schema).err;
    assert_contains(warning, "warning: standard input holds some values twice");
    assert_contains(warning, "hero.Gold has to match `Quotient[Cents, 100]`\n");
    assert_contains(warning, "hero.HP has to match `Health`\n");
    ck_assert_str_eq(run_expecting(0, format, "one", schema).err, "");
}
END_TEST

/* The lock alone has to tell the commands which fields the game works out. */
START_TEST(pack_and_sample_leave_new_fields_to_the_game)
{
    const char *const schema = _i == 0 ? "" : "--schema 2.0";
    run_expecting(0, "cp " RELEASES "/two.verse . && savelore init && savelore publish 2.0");
    ck_assert_str_eq(run_expecting(0,
                                   "echo '{\"Gold\": 3, \"Stats\": {}, \"Rank\": 1}' | "
                                   "savelore save pack - --type hero %s -o a.sav && "
                                   "savelore save show a.sav | jq -c .value",
                                   schema)
                         .out,
                     "{\"Rank\":1,\"Gold\":3,\"Stats\":{\"Luck\":3}}\n");
    ck_assert_str_eq(run_expecting(0,
                                   "savelore save sample --type hero %s -o b.sav && savelore save "
                                   "show b.sav | jq -r '.value | keys_unsorted + (.Stats | keys) | "
                                   "join(\" \")'",
                                   schema)
                         .out,
                     "XP Gold HP Stats Strength Pet Mount Initial Spot Trail Loot Notes Luck\n");
    ck_assert_str_eq(run_expecting(0, "savelore save verify a.sav b.sav %s", schema).out,
                     "This ran no migrations: only the game can.\n2 of 2 saves load\n");
}
END_TEST

START_TEST(describe_shows_the_attributes)
{
    const char *const text = run_expecting(0, "savelore describe " RELEASES "/three.verse").out;
    assert_contains(text, "    @from(Gold * 100) @moved(Wallet.Amount) Cents:int = 0\n");
    assert_contains(text, "    @step(2, Double)\n    @step(3, AddOne)\n    Version:int = 3\n");
    assert_contains(run_expecting(0, "savelore describe " RELEASES "/sums.verse").out,
                    "@from(-(Of.A - Of.B) * 101 - 0) Ints");
    ck_assert_str_eq(run_expecting(0, "savelore describe " RELEASES
                                      "/three.verse --format json | jq -c "
                                      "'.types[] | select(.name == \"pet\") | .steps, "
                                      "[.fields[] | .from // .legacy]'")
                         .out,
                     "[{\"version\":1,\"name\":\"Christen\"}]\n"
                     "[null,null,\"Years * 12\",\"Quotient[Months, 12]\"]\n");
}
END_TEST

static const char *const refusals[][2] = {
    {"node := class<final><persistable>{Next:[]node = array{}, @moved(Next) Child:?link = false}\n"
     "link := class<final><persistable>{}",
     "cannot convert"},
    {"node := class<final><persistable>{All:[][]link = array{}, @moved(All) One:[]link = array{}}\n"
     "link := class<final><persistable>{To:?node = false}",
     "One is written on every save, so it cannot hold a node itself"},
    {"hero := class<final><persistable>{@step(1, init) Version:int = 1}",
     "both need the C name save_hero_init"},
    {"hero := class<final><persistable>{@from(hero()) A:int = 0}\nhero<native>():int",
     "both need the C name save_hero"},
};

START_TEST(generate_refuses_what_c_or_a_save_could_not_hold)
{
    write_file("game.verse", refusals[_i][0]);
    assert_contains(run_expecting(2, "sed -i '1i using { /Savelore }' game.verse && "
                                     "savelore generate game.verse")
                        .err,
                    refusals[_i][1]);
}
END_TEST

static struct outcome generate_with(int terms, int fields)
{
    return run("{ echo 'using { /Savelore }'; echo 'hero := class<final><persistable>:'; "
               "echo '    F0:int = 0'; for i in $(seq %d); do "
               "echo \"    @from(F$((i - 1))$(seq -s ' + F0' %d | tr -d 0-9 | sed 's/F/F0/g')) "
               "F$i:int = 0\"; "
               "done; } >game.verse && savelore generate game.verse",
               fields, terms);
}

START_TEST(expressions_and_classes_have_limits)
{
    ck_assert_int_eq(generate_with(99, 1).status, 0);
    run_expecting(0, "clang" INCLUDES "-c save.c");
    assert_contains(generate_with(100, 1).err, "more than 100 parts");
    ck_assert_int_eq(generate_with(1, 1024).status, 0);
    assert_contains(generate_with(1, 1025).err, "more than 1024 fields with migrations");
}
END_TEST

/* The call is one of the expression's parts. */
START_TEST(a_native_function_takes_at_most_99_arguments)
{
    const char *const line =
        "n=%d; echo \"using { /Savelore }; F<native>($(seq -s, -f P%%g:int $n)):int\" >game.verse; "
        "echo \"hero := class<final><persistable>{A:int = 0, @from(F($(yes A | head -n $n | paste "
        "-sd,))) B:int = 0}\" >>game.verse; savelore generate game.verse";
    run_expecting(0, line, 99);
    assert_contains(run_expecting(2, line, 100).err, "more than 100 parts");
    assert_contains(run_expecting(2, line, 101).err, "more than 100 parameters");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("commands");
    TCase *const tests = tcase_create("commands");
    tcase_add_checked_fixture(tests, sandbox_enter, sandbox_leave);
    tcase_add_test(tests, generated_code_draws_no_warning_as_c_or_cpp);
    tcase_add_test(tests, a_schema_without_migrations_links_none_of_their_code);
    tcase_add_loop_test(tests, pack_and_sample_leave_new_fields_to_the_game, 0, 2);
    tcase_add_loop_test(tests, packing_warns_of_the_values_that_a_save_holds_twice, 0, 2);
    tcase_add_test(tests, describe_shows_the_attributes);
    tcase_add_loop_test(tests, generate_refuses_what_c_or_a_save_could_not_hold, 0,
                        sizeof refusals / sizeof *refusals);
    tcase_add_test(tests, expressions_and_classes_have_limits);
    tcase_add_test(tests, a_native_function_takes_at_most_99_arguments);
    suite_add_tcase(suite, tests);
    return suite;
}
