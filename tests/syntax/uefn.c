/* The types that a project may use, and is offered, when its saves belong to UEFN. */
#include "loading.h"

static void start_project(const char *schema)
{
    write_file("save.verse", schema);
    run_expecting(0, "savelore init --verse");
}

START_TEST(what_verse_has_is_accepted)
{
    start_project("t := class<final><persistable>{A:void = (), B:type{_X:int where _X >= 0} = 0}\n"
                  "var Saves:weak_map(persistent_key, t) = map{}\n"
                  "event := union{Hit:int}\n");
    run_expecting(0, "savelore check && savelore publish 1.0");
}
END_TEST

START_TEST(unions_and_sized_types_are_refused)
{
    start_project("item := union<persistable>{Coins:int}\n"
                  "t := class<final><persistable>{A:[]uint8 = array{}, B:item = item.Coins(1)}\n"
                  "var Heat:weak_map(player, float32) = map{}\n");
    const char *const out = run_expecting(1, "savelore check 2>&1").out;
    assert_contains(out, "item is a union, which Verse does not have [not-verse]");
    assert_contains(out, "t.A is declared with uint8, which Verse does not have [not-verse]");
    assert_contains(out, "write `float` for `float32`");
    run_expecting(1, "savelore publish 1.0");
}
END_TEST

static const char *const unknown_types[][3] = {
    {"u8", "`int`", "uint8`"},
    {"f32", "`float`", "float32"},
    {"blob", "`string`", "bytes"},
    {"uint17", "declare it as <persistable>", "uint16"},
    {"variant", "an option field for each case", "union"},
    {"event", "an option field for each case", "union<persistable>"},
};

START_TEST(no_advice_offers_them)
{
    start_project(pool_format(&pool, "event := union{Hit:int}\nt := struct<persistable>{A:%s}\n",
                              unknown_types[_i][0]));
    const char *const err = run_expecting(2, "savelore check").err;
    assert_contains(err, unknown_types[_i][1]);
    assert_lacks(err, unknown_types[_i][2]);
}
END_TEST

Suite *test_suite(void)
{
    TCase *test_case;
    Suite *const suite = loading_suite("uefn", &test_case);
    tcase_add_test(test_case, what_verse_has_is_accepted);
    tcase_add_test(test_case, unions_and_sized_types_are_refused);
    tcase_add_loop_test(test_case, no_advice_offers_them, 0, COUNT_OF(unknown_types));
    return suite;
}
