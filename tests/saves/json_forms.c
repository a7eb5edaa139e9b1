/* The JSON form of each value, and JSON as editors and other programs write it. */
#include <locale.h>
#include <math.h>
#include <stdlib.h>

#include "forms.h"
#include "helpers.h"
#include "kinds.h"

static const char awkward_value[] =
    "{\"Floats\":[\"NaN\",\"Inf\",\"-Inf\",-0.0,0.1,0.30000000000000004,1e21,5e-324,\"-NaN\","
    "\"NaN:7ff0000000000001\"],"
    "\"Ints\":[9007199254740993,-9223372036854775808,9223372036854775807],"
    "\"Texts\":[\"a\\u0000b\",[104,195],\"\\\"\\\\\\n\\r\\t\\u001b\\u007f\\u009b/é𝄞\",\"\"],"
    "\"Chars\":[[\"\\u0000\",\"𝄞\"],[195,55296],[\"\\\"\",\"€\"]],"
    "\"Twice\":[null,[null],[5]],"
    "\"Maps\":[{},{\"b\":1,\"\":2},[[\"a\",1],[\"\\u0000\",2]],[[[255],1]]]}";

static void load_awkward_values(void)
{
    forms_oddities value;
    assert_ok(LOAD_JSON(forms_oddities, &value, awkward_value));
    const double *const floats = value.Floats.items;
    ck_assert(isnan(floats[0]) && floats[1] == INFINITY && floats[2] == -INFINITY);
    ck_assert(floats[3] == 0 && signbit(floats[3]) && floats[4] == 0.1 && floats[5] == 0.1 + 0.2);
    ck_assert(isnan(floats[8]) && signbit(floats[8]) && isnan(floats[9]));
    ck_assert(value.Ints.items[0] == ((int64_t)1 << 53) + 1 && value.Ints.items[1] == INT64_MIN);
    ck_assert(svl_string_equal(value.Texts.items[0], (svl_string){(char[]){"a\0b"}, 3}));
    ck_assert_str_eq(value.Texts.items[1].data, "h\xC3");
    ck_assert(!value.Twice.items[0].has && value.Twice.items[1].has);
    ck_assert(!value.Twice.items[1].value.has && value.Twice.items[2].value.value == 5);
    ck_assert_str_eq(value.Maps.items[1].items[0].key.data, "b");
    assert_ok(forms_oddities_serialize(&value, &bytes, &error));
}

static void check_awkward_values(void)
{
    load_awkward_values();
    ck_assert_str_eq(BARE_VALUE(), awkward_value);
    assert_packs_the_same(NULL, DOCUMENT());
    assert_packs_the_same(&forms_oddities_descriptor, DOCUMENT());
    assert_packs_the_same(NULL, json_with((svl_json_options){.compact = true}));
}

START_TEST(awkward_values_come_back_as_the_same_bytes)
{
    check_awkward_values();
}
END_TEST

/* German has a decimal comma, and Pashto a separator of two bytes. */
START_TEST(the_locale_changes_nothing)
{
    static const char *const names[] = {"de_DE", "ps_AF"};
    sandbox_enter();
    setenv("LOCPATH", ".", 1);
    for (size_t i = 0; i < 2; i++) {
        char text[16];
        /* localedef exits 1 for the categories that are left out, which take it seconds. */
        run("printf 'LC_NUMERIC\\ncopy \"%s\"\\nEND LC_NUMERIC\\n' | localedef -c -f UTF-8 ./%s",
            names[i], names[i]);
        ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, names[i]));
        snprintf(text, sizeof text, "%.1f", 0.5);
        ck_assert_str_ne(text, "0.5");
        check_awkward_values();
        setlocale(LC_NUMERIC, "C");
    }
    unsetenv("LOCPATH");
    sandbox_leave();
}
END_TEST

START_TEST(python_and_jq_read_what_we_write_and_we_read_them)
{
    sandbox_enter();
    load_awkward_values();
    write_file("save.json", DOCUMENT());
    const char *const seen =
        run_expecting(0, "jq -c '.type, .[\"$savelore\"].format, .value.Texts[:2]' save.json").out;
    ck_assert_str_eq(seen, "\"oddities\"\n1\n[\"a\\u0000b\",[104,195]]\n");
    assert_packs_the_same(NULL, run_expecting(0, "python3 -m json.tool save.json").out);

    /* jq keeps numbers as floats, and writes -0.0 as -0. */
    forms_oddities value;
    assert_ok(LOAD(forms_oddities, &value));
    value.Ints.count = 0;
    assert_ok(forms_oddities_serialize(&value, &bytes, &error));
    write_file("save.json", DOCUMENT());
    assert_packs_the_same(NULL, run_expecting(0, "jq . save.json").out);
    sandbox_leave();
}
END_TEST

static void save_everything(void)
{
    kinds_everything value;
    assert_ok(kinds_everything_init(&value, &arena));
    assert_ok(kinds_everything_serialize(&value, &bytes, &error));
}

START_TEST(json_as_editors_save_it_packs_the_same)
{
    static const char *const edits[] = {
        "printf '\\357\\273\\277'; cat",
        "sed 's/$/\\r/'",
        "printf '\\357\\273\\277'; sed 's/$/\\r/; s/  /\\t/g' | head -c -2",
        "echo; cat; echo",
        "jq -S .",
        "jq -a 'to_entries | reverse | from_entries'",
    };
    sandbox_enter();
    save_everything();
    write_file("document", DOCUMENT());
    write_file("bare", json_with((svl_json_options){.bare = true}));
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        assert_packs_the_same(NULL, run_expecting(0, "{ %s; } <document", edits[i]).out);
        assert_packs_the_same(&kinds_everything_descriptor,
                              run_expecting(0, "{ %s; } <bare", edits[i]).out);
    }
    assert_packs_the_same(&kinds_everything_descriptor,
                          run_expecting(0, "jq '{type, value}' document").out);
    assert_packs_the_same(&kinds_everything_descriptor,
                          run_expecting(0, "jq 'del(.[\"$savelore\"].layout)' document").out);
    sandbox_leave();
}
END_TEST

START_TEST(what_is_left_out_takes_its_default)
{
    save_everything();
    assert_packs_the_same(&kinds_everything_descriptor, "{}");
    assert_packs_the_same(&kinds_everything_descriptor,
                          "{\"Tags\":[{}],\"Cell\":{\"Y\":4},\"Pets\":[{},{\"Mood\":\"Calm\"}]}");
}
END_TEST

START_TEST(numbers_and_maps_as_other_programs_write_them_are_read)
{
    kinds_everything value;
    assert_ok(LOAD_JSON(kinds_everything, &value,
                        "{\"Ints\":[5.0,1e3,-0],\"Float\":100000000000000000000,\"Char\":65,"
                        "\"Names\":{\"-3\":\"-0\"},\"Scores\":[[\"a\",1]],\"Stable\":{},"
                        "\"Weights\":[[3,true],[\"-Infinity\",true]]}"));
    ck_assert(value.Ints.items[0] == 5 && value.Ints.items[1] == 1000 && value.Ints.items[2] == 0);
    ck_assert(value.Float == 1e20 && value.Char == 'A' && value.Names.items[0].key == -3);
    ck_assert_str_eq(value.Names.items[0].value.data, "-0");
    ck_assert(value.Scores.count == 1 && value.Stable.count == 0);
    ck_assert(value.Weights.items[0].key == 3 && value.Weights.items[1].key == -INFINITY);
}
END_TEST

START_TEST(a_bare_value_is_not_taken_for_a_document)
{
    forms_lookalike value;
    assert_ok(LOAD_JSON(forms_lookalike, &value, "{\"type\":\"lookalike\",\"value\":{}}"));
    ck_assert_str_eq(value.type.data, "lookalike");

    static const char pairs[] = "[[\"$savelore\",1]]";
    assert_ok(svl_json_to_record(&kinds_Counters_descriptor, pairs, strlen(pairs), &bytes, &error));
    ck_assert_str_eq(BARE_VALUE(), pairs);
    assert_packs_the_same(NULL, DOCUMENT());
}
END_TEST

START_TEST(loading_takes_a_binary_record_too)
{
    kinds_everything value = {0};
    save_everything();
    ck_assert(!svl_json_format()->recognizes(bytes.data, bytes.size));
    ck_assert(svl_json_format()->recognizes("\xEF\xBB\xBF\r\n {", 7));
    assert_ok(svl_json_deserialize(&kinds_everything_descriptor, &value, bytes.data, bytes.size,
                                   &arena, &error));
    ck_assert_int_eq(value.Int, -7);
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("forms", (const TTest *[]){
                                 awkward_values_come_back_as_the_same_bytes,
                                 the_locale_changes_nothing,
                                 python_and_jq_read_what_we_write_and_we_read_them,
                                 json_as_editors_save_it_packs_the_same,
                                 what_is_left_out_takes_its_default,
                                 numbers_and_maps_as_other_programs_write_them_are_read,
                                 a_bare_value_is_not_taken_for_a_document,
                                 loading_takes_a_binary_record_too,
                                 NULL,
                             });
}
