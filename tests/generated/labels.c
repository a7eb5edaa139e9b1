/* The generated source says what each table, row and number is. */
#include "support/sandbox.h"
#include "support/suite.h"

#define CLASS " := class<final><persistable>"

static const char schema[] = "mood := enum<persistable><open>{Calm, Rowdy}\n"
                             "pet" CLASS ":\n"
                             "    Version:int = 2\n"
                             "    Age:int = 0\n"
                             "    Mood:mood = mood.Rowdy\n"
                             "    Name:string = \"Moss\"\n"
                             "    Tricks:[string]int = map{}\n"
                             "var Pets:weak_map(player, []pet) = map{}\n";

/* Runs of spaces are squeezed to one before these are looked for. */
static const char *const excerpts[] = {
    "/* The class pet */\n"
    "static const svl_field svlg_fields_save_pet[] = {\n"
    " /* {stored name, new name if renamed, type, offset, flags, default's size, its bytes} */\n"
    " /* Version:int = 2 */\n"
    " {\"Version\", NULL, &svlg_type_save_int, offsetof(save_pet, Version), SVL_FIELD_DEFAULT, 8, ",

    " /* Mood:mood = mood.Rowdy */\n {\"Mood\", ",

    "const svl_type svlg_type_save_pet = {\n"
    " SVL_TYPE_CLASS, /* kind */\n"
    " SVL_FLAG_MIGRATES, /* flags */\n"
    " 5, /* number of fields */\n"
    " \"pet\", /* stored name */\n"
    " svlg_fields_save_pet, /* fields */\n"
    " sizeof(save_pet), /* size in memory */\n"
    " 0, /* size of an item */\n"
    " 0, /* memory cost of an item */\n"
    " offsetof(save_pet, unknown_), /* offset of the unknown fields */\n"
    " &svlg_version_save_pet, /* version */\n"
    " NULL, /* retired fields */\n"
    "};\n",

    " 2, /* current version */\n 0, /* index of the field Version */\n",

    "type, hash of name, flags, default's size, its bytes} */\n {\"Calm\", NULL, NULL, 0x",

    "/* The type [string]int */\n"
    "enum {\n"
    " svlg_least_save_map_of_string_to_int = 12, /* the fewest payload bytes of an item */\n"
    " svlg_cost_save_map_of_string_to_int = 40 /* the memory cost of an item */\n"
    "};\n",

    " /* key:string */\n {NULL, NULL, &svlg_type_save_string, ",

    "svl_put_count(out, at, count, svlg_least_save_map_of_string_to_int,\n"
    " svlg_cost_save_map_of_string_to_int)",

    "/* Reads `count` values of pet */\n",

    " /* Bytes: 1 for the shape number, 8 for Version, 8 for Age, 4 for Mood */\n"
    " if (!svl_get_has(in, at, 21))\n",

    "/* The prefix for pet: a header of 12 bytes, and a layout of 99. */\n",

    "/* Records of the root Pets */\n"
    "const svl_descriptor save_Pets_descriptor = {\n"
    " &svlg_type_save_array_of_pet, /* type */\n"
    " 131072, /* limits.record_bytes */\n"
    " svlg_prefix_save_array_of_pet, /* prefix */\n"
    " 113, /* size of the prefix */\n",

    "U, /* CRC-32C of the prefix */\n",

    " /* {stored name, descriptor, flags} */\n {\"Pets\", &save_Pets_descriptor, 0},\n",
};

static const char *generate_clean_source(const char *text)
{
    write_file("game.verse", text);
    run_expecting(0, "savelore generate game.verse");
    run_expecting(0, "cc -std=c99 -Wall -Wpedantic -Werror -fsyntax-only save.c" INCLUDES);
    run_expecting(0, "c++ -std=c++11 -Wall -Wpedantic -Werror -fsyntax-only -xc++ save.c" INCLUDES);
    return run_expecting(0, "tr -s ' ' <save.c").out;
}

START_TEST(tables_are_labelled_and_numbers_named)
{
    const char *const source = generate_clean_source(schema);
    for (size_t i = 0; i < sizeof excerpts / sizeof *excerpts; i++)
        assert_contains(source, excerpts[i]);
}
END_TEST

START_TEST(a_label_holds_any_default_or_type_as_text)
{
    const char *const source = generate_clean_source(
        "a" CLASS "{Text:string = \"*/ /* ?\?/\", At:?\?(/Verse.org/SpatialMath:)vector3}\n");
    assert_contains(source, "/* Text:string = \"* / / * ? ?/\" */");
    assert_contains(source, "/* At:? ?(/Verse.org/SpatialMath:)vector3 */");
}
END_TEST

START_TEST(a_label_leaves_out_a_long_default)
{
    const char *const source =
        generate_clean_source("W:string = \"0123456789012345678901234567890123456789\"\n"
                              "a" CLASS "{Text:string = W + W + W + W + W + W}\n");
    assert_contains(source, "/* Text:string = ... */");
    assert_contains(source, "/* The default of Text, as payload bytes. */\nstatic const char ");
}
END_TEST

START_TEST(a_field_may_be_named_like_a_number)
{
    generate_clean_source("a" CLASS "{svlg_cost_save_array_of_int:[]int, svlg_least_save_a:[]a}\n");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("labels");
    TCase *const tests = tcase_create("labels");
    tcase_add_checked_fixture(tests, sandbox_enter, sandbox_leave);
    tcase_add_test(tests, tables_are_labelled_and_numbers_named);
    tcase_add_test(tests, a_label_holds_any_default_or_type_as_text);
    tcase_add_test(tests, a_label_leaves_out_a_long_default);
    tcase_add_test(tests, a_field_may_be_named_like_a_number);
    suite_add_tcase(suite, tests);
    return suite;
}
