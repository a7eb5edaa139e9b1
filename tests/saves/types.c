/* The `save` and `store` commands on unions, sized types and refinements. */
#include <stdio.h>

#include "support/sandbox.h"
#include "support/suite.h"

#define SOURCE "\"$SOURCE_ROOT/tests/saves/types.verse\""
#define SCHEMA " --schema " SOURCE " "

static void make_chunk(const char *fields, const char *path)
{
    run_expecting(0, "echo '{%s}' | savelore save pack - --type chunk -o %s" SCHEMA, fields, path);
}

static void make_project(void)
{
    run_expecting(0, "cp " SOURCE " . && echo 'sources: [types.verse]' >savelore.yaml && "
                     "savelore init");
}

/* Writes JSON with a layout, whose lines are given as the items of an array. */
static void write_document(const char *path, const char *layout, const char *value)
{
    char text[1000];
    snprintf(text, sizeof text, "{\"$savelore\": {\"format\": 1, \"layout\": [%s]}, \"value\": %s}",
             layout, value);
    write_file(path, text);
}

START_TEST(show_and_pack_need_no_schema)
{
    make_chunk("\"Tiles\":[300],\"Heat\":0.1,\"Seed\":\"18446744073709551615\","
               "\"Picture\":\"AQID\",\"Pack\":[{\"Empty\":[]}]",
               "a.sav");
    ck_assert_str_eq(run("savelore save show a.sav | jq -c '.value | del(.Cells, .Shares)'").out,
                     "{\"Tiles\":[300],\"Heat\":0.1,\"Seed\":\"18446744073709551615\",\"Picture\":"
                     "\"AQID\",\"Chest\":{\"Coins\":5},\"Pack\":[{\"Empty\":[]}],\"Level\":1}\n");
    run_expecting(0, "savelore save show a.sav | savelore save pack - -o - | cmp - a.sav");
}
END_TEST

START_TEST(a_union_can_be_the_whole_record)
{
    run_expecting(0, "echo '{\"Gems\": 4}' | savelore save pack - --type item -o a.sav" SCHEMA);
    ck_assert_str_eq(run_expecting(0, "savelore save verify a.sav" SCHEMA).out,
                     "1 of 1 save loads\n");
    ck_assert_str_eq(
        run("echo '{\"Coins\": 4}' | savelore save diff a.sav - --type item" SCHEMA).out,
        "~ (value): {\"Gems\":4} -> {\"Coins\":4}\n");
    assert_contains(run_expecting(2, "savelore save pack a.sav --type itme -o b" SCHEMA).err,
                    "did you mean `item`?");
}
END_TEST

START_TEST(diff_takes_a_sized_value_or_a_variant_whole)
{
    static const char *const cases[][3] = {
        {"\"Tiles\":[1,2,3,5]", "\"Tiles\":[1,2,3,300]", "~ Tiles[3]: 5 -> 300\n"},
        {"\"Tiles\":[1,2,3]", "\"Tiles\":[1,258,2,3]", "+ Tiles[1]: 258\n"},
        {"\"Cells\":[{}]", "\"Cells\":[{\"Kind\":256}]", "~ Cells[0].Kind: 0 -> 256\n"},
        {"", "\"Heat\":0.1,\"Seed\":\"9223372036854775808\"",
         "~ Heat: 0.0 -> 0.1\n~ Seed: 0 -> \"9223372036854775808\"\n"},
        {"", "\"Heat\":-0.0", "~ Heat: 0.0 -> -0.0\n"},
        {"\"Heat\":\"NaN\"", "\"Heat\":\"-NaN\"", ""},
        {"", "\"Picture\":\"AQID\"", "~ Picture: \"\" -> \"AQID\"\n"},
        {"", "\"Chest\":{\"Coins\":6}", "~ Chest.Coins: 5 -> 6\n"},
        {"", "\"Chest\":{\"Gems\":5}", "~ Chest: {\"Coins\":5} -> {\"Gems\":5}\n"},
        {"\"Pack\":[{\"Empty\":[]}]", "\"Pack\":[{\"Sword\":{}}]",
         "~ Pack[0]: {\"Empty\":[]} -> {\"Sword\":{\"Damage\":3,\"Heat\":1.5}}\n"},
        {"\"Pack\":[{\"Coins\":1},{\"Gems\":1}]", "\"Pack\":[{\"Gems\":1}]",
         "- Pack[0]: {\"Coins\":1}\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        make_chunk(cases[i][0], "a.sav");
        make_chunk(cases[i][1], "b.sav");
        ck_assert_str_eq(run_expecting(*cases[i][2] != '\0', "savelore save diff a.sav b.sav").out,
                         cases[i][2]);
    }
}
END_TEST

START_TEST(diff_gives_large_bytes_by_their_size)
{
    make_chunk("", "none.sav");
    make_chunk("\"Picture\":\"'$(head -c 9000 /dev/zero | base64 -w0)'\"", "a.sav");
    make_chunk("\"Picture\":\"'$(printf '\\0\\0%09000d' 0 | base64 -w0)'\"", "b.sav");
    ck_assert_str_eq(run("savelore save diff none.sav a.sav").out,
                     "~ Picture: \"\" -> 9000 bytes\n");
    ck_assert_str_eq(run("savelore save diff a.sav b.sav").out,
                     "~ Picture: 9000 bytes -> 9002 bytes (the first change is at byte 2)\n");
}
END_TEST

#define FLOAT32 "\"struct /Savelore/float32 Bits:char32\""

START_TEST(diff_sees_through_what_a_rollback_does_to_a_layout)
{
    static const char carried[] =
        "\"c\", \"class c Gold:int\", \"carried\", \"class c Gold:int "
        "Pack:[u']/Savelore/float32'\", "
        "\"class u' B:int\", \"class u' A:int\", \"struct /Savelore/float32' Bits:char32\"";
    write_document("own",
                   "\"c\", \"class c Pack:[u]/Savelore/float32 Gold:int\", "
                   "\"class u A:int\", \"class u B:int\", \"class u C:int\", " FLOAT32,
                   "{\"Gold\": 1, \"Pack\": [[{\"A\": 1}, \"NaN\"], [{\"B\": 1}, 2]]}");
    write_document("same", carried,
                   "{\"Gold\": 1, \"Pack\": [[{\"A\": 1}, \"-NaN\"], [{\"B\": 1}, 2]]}");
    write_document("other", carried,
                   "{\"Gold\": 1, \"Pack\": [[{\"A\": 1}, \"NaN\"], [{\"B\": 1}, 3]]}");
    ck_assert_str_eq(run_expecting(0, "savelore save diff own same").out, "");
    ck_assert_str_eq(run("savelore save diff own other").out, "~ Pack[{\"B\":1}]: 2.0 -> 3.0\n");

    /* A carried union may list only the variant that it holds. */
    write_document("a", "\"?u\", \"carried\", \"class u A:int\"", "{\"A\": 1}");
    write_document("b", "\"?u\", \"carried\", \"class u B:int\"", "{\"B\": 1}");
    ck_assert_str_eq(run("savelore save diff a b").out, "~ (value): {\"A\":1} -> {\"B\":1}\n");
}
END_TEST

START_TEST(diff_tells_a_replaced_field_from_a_variant_and_names_sized_types)
{
    write_document("a", "\"c\", \"class c A:float\"", "{\"A\": 1}");
    write_document("b", "\"c\", \"class c B:float\"", "{\"B\": 1}");
    write_document("c", "\"c\", \"class c A:/Savelore/float32\", " FLOAT32, "{\"A\": 1}");
    ck_assert_str_eq(run("savelore save diff a b").out, "- A: 1.0\n+ B: 1.0\n");
    ck_assert_str_eq(run("savelore save diff a c").out, "~ A: 1.0 -> 1.0 (float -> float32)\n");
}
END_TEST

START_TEST(size_has_a_row_for_each_variant_and_none_inside_a_sized_value)
{
    make_chunk("\"Tiles\":[1,2,3,4,5,6],\"Cells\":[{},{},{},{},{}],\"Picture\":\"AQID\","
               "\"Pack\":[{\"Coins\":1},{\"Sword\":{}},{\"Coins\":2}]",
               "a.sav");
    ck_assert_str_eq(run("savelore save size a.sav | tail -n +3 | cut -c 1-23").out,
                     "  Pack [3]           29\n"
                     "    Coins            16\n"
                     "    Sword             6\n"
                     "      Heat            4\n"
                     "  Cells [5]          19\n"
                     "    Kind             10\n"
                     "    Light             5\n"
                     "  Tiles [6]          16\n"
                     "  Chest               9\n"
                     "    Coins             8\n"
                     "  Level               8\n"
                     "  Seed                8\n"
                     "  Picture             7\n"
                     "  Heat                4\n"
                     "  Shares [0]          4\n");
}
END_TEST

START_TEST(every_sample_loads_and_is_in_range)
{
    run_expecting(0, "mkdir saves && for type in camp extremes tree branch Scores; do "
                     "for seed in 1 2 3 4 5 6 7 8; do savelore save sample --type $type" SCHEMA
                     "--seed $seed -o saves/$type$seed || exit; done; done");
    const struct outcome verified = run_expecting(0, "savelore save verify saves" SCHEMA);
    ck_assert_str_eq(verified.out, "40 of 40 saves load\n");
    ck_assert_str_eq(verified.err, "");
    ck_assert_str_eq(run("savelore save show saves/camp1 | jq -c '.value.Keyed | map(length)'").out,
                     "[3,2,3,3,3,3,2,1,3]\n");
    ck_assert_str_eq(run("savelore save show saves/extremes1 | jq -c '.value | map(length)'").out,
                     "[3,3,3,3,3,3]\n");
}
END_TEST

START_TEST(samples_have_every_variant_and_no_default_number)
{
    run_expecting(0, "for seed in $(seq 24); do savelore save sample --type chunk --seed $seed "
                     "-o -" SCHEMA "| savelore save show -; done >all.json");
    ck_assert_str_eq(run("jq -sc 'map(.value.Chest | keys[]) | unique' all.json").out,
                     "[\"Coins\",\"Empty\",\"Gems\",\"Lit\",\"Sword\"]\n");
    ck_assert_str_eq(run("jq -c '.value | select(.Level == 1 or .Heat == 0 or .Seed == 0 or "
                         ".Picture == \"\" or .Chest.Coins == 5)' all.json")
                         .out,
                     "");
}
END_TEST

START_TEST(a_sample_of_a_release_has_only_its_variants_and_ranges)
{
    make_project();
    run_expecting(0,
                  "savelore publish 1.0 && savelore save sample --type camp -o before.sav && "
                  "sed -i 's/^    Lit:logic/    Later:int\\n&/; s/_X <= 9/_X <= 900/' types.verse "
                  "&& savelore publish 2.0");
    run_expecting(0, "savelore save sample --type camp --release 1.0 -o old.sav && "
                     "savelore save diff before.sav old.sav && "
                     "savelore save sample --type camp --release 2.0 -o new.sav");
    ck_assert_str_eq(run_expecting(0, "savelore save verify old.sav new.sav").err, "");
    assert_lacks(run("savelore save show old.sav").out, "Later");
    assert_contains(run_expecting(0, "savelore save verify new.sav --schema 1.0").err,
                    "is out of its range, 1 to 9");
}
END_TEST

START_TEST(a_sample_takes_the_smallest_variant_if_no_other_fits)
{
    write_file("u.verse", "u := union<persistable>{A:tuple(int, int), B:int8, C:int, D:float}\n");
    write_file("savelore.yaml", "sources: [u.verse]\nlimits: {record_bytes: 2}\n");
    ck_assert_str_eq(run("savelore init >/dev/null; for seed in 1 2 3; do savelore save sample "
                         "--type u --seed $seed -o - | savelore save show - | jq -j '.value | "
                         "keys[]'; done")
                         .out,
                     "BBB");
}
END_TEST

START_TEST(pack_refuses_a_number_that_is_out_of_its_range)
{
    static const char *const cases[][3] = {
        {"chunk", "{\"Level\":10}", "bad.json: Level: 10 is out of its range, 1 to 9\n"},
        {"chunk", "{\"Pack\":[{\"Coins\":0},{\"Gems\":0}],\"Level\":-1}",
         "Pack[1].Gems: 0 is out of its range, 1 to 9; 2 numbers in all are out of range\n"},
        {"chunk", "{\"Shares\":{\"a\":1,\"b\":null,\"c\":0}}",
         "Shares[\"c\"]: 0.0 is out of its range, above 0.0 and at most 1.0\n"},
        {"chunk", "{\"Shares\":{\"a\":\"NaN\"}}", "Shares[\"a\"]: NaN is out of its range"},
        {"chunk", "{\"Tiles\":[65536]}", "Tiles[0]: 65536 is out of the range of uint16"},
        {"keyed", "{\"ByBit\":[[2,1]]}", "ByBit[0].key: 2 is out of its range, 0 to 1\n"},
        {"Scores", "[1,9,10]", "[2]: 10 is out of its range, 1 to 9\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_file("bad.json", cases[i][1]);
        const char *const err =
            run_expecting(2, "savelore save pack bad.json --type %s -o out" SCHEMA, cases[i][0])
                .err;
        assert_contains(err, cases[i][2]);
    }
    run_expecting(1, "test -e out");
    make_chunk("\"Level\":9,\"Shares\":{\"a\":1}", "out");
}
END_TEST

START_TEST(a_moved_field_may_be_out_of_its_range)
{
    write_file("m.verse", "using { /Savelore }\nm := class<final><persistable>:\n"
                          "    @moved(New) Old:type{_X:int where _X <= 9} = 0\n    New:int = 0\n");
    run_expecting(0, "echo '{\"Old\": 500, \"New\": 500}' | "
                     "savelore save pack - --schema m.verse --type m -o m.sav");
}
END_TEST

START_TEST(an_edited_save_is_held_to_the_projects_ranges_but_still_loads)
{
    make_chunk("", "a.sav");
    run_expecting(0, "savelore save show a.sav | jq '.value.Level = 12' >wide.json && "
                     "savelore save pack wide.json -o wide.sav");
    make_project();
    assert_contains(run_expecting(2, "savelore save pack wide.json -o out").err,
                    "error: wide.json: Level: 12 is out of its range, 1 to 9\n  help: if the save");
    assert_contains(run_expecting(0, "savelore save pack wide.sav -o out").err, "warning");
    const struct outcome verified = run_expecting(0, "savelore save verify wide.sav");
    ck_assert_str_eq(verified.out, "1 of 1 save loads\n");
    assert_contains(verified.err, "warning: wide.sav loads, but Level: 12 is out of its range");

    /* A field goes by its stored name, and one of another type is not taken for a number. */
    run_expecting(0, "savelore publish 1.0 && sed -i s/Level:/Rank:/ types.verse && "
                     "echo 'renamed: {chunk.Rank: Level}' >>savelore.yaml");
    assert_contains(run_expecting(2, "savelore save pack wide.json -o out").err, "12 is out of");
    write_document("retyped", "\"chunk\", \"class chunk Level:logic\"", "{\"Level\": true}");
    assert_lacks(run_expecting(0, "savelore save pack retyped -o out").err, "range");
}
END_TEST

START_TEST(a_lone_record_has_the_bounds_of_its_roots_if_they_agree)
{
    write_document("scores", "\"[]int\"", "[10]");
    make_project();
    run_expecting(2, "savelore save pack scores -o out");
    run_expecting(0, "sed -i 's/^var Chunks.*/var Counts:weak_map(player, []int) = map{}/' "
                     "types.verse && savelore save pack scores -o out");
    run_expecting(2, "savelore save pack scores --type Scores -o out");
}
END_TEST

START_TEST(put_holds_json_to_the_schema_if_it_has_one)
{
    write_file("wide.json", "{\"Level\": 12}");
    assert_contains(run_expecting(2, "savelore store put saves ada Chunks wide.json" SCHEMA).err,
                    "wide.json: Level: 12 is out of its range, 1 to 9");
    run_expecting(1, "test -e saves");
    ck_assert_str_eq(run_expecting(0, "savelore store put saves ada Chunks wide.json").err, "");
    make_project();
    run_expecting(2, "savelore store put saves ada Chunks - <wide.json");
    run_expecting(0, "savelore store put saves bo Other wide.json");
    assert_contains(
        run_expecting(0, "echo '{\"Tiles\": [-1]}' | savelore store put saves ada Chunks -").err,
        "a game may not load it: Tiles[0]: -1 is out of the range of uint16");
    ck_assert_str_eq(
        run_expecting(0, "echo '{\"Level\": 9}' | savelore store put saves ada Chunks -").err, "");
}
END_TEST

START_TEST(damage_is_located_in_a_sized_value_and_not_inside_it)
{
    make_chunk("\"Tiles\":[1,23130],\"Picture\":\"UVFR\"", "a.sav");
    assert_contains(run("LC_ALL=C sed s/ZZ/ZY/ a.sav | savelore save show -").err,
                    ", in Tiles[1]\n");
    assert_contains(run("LC_ALL=C sed s/QQQ/QRQ/ a.sav | savelore save show -").err,
                    ", in Picture\n");
}
END_TEST

START_TEST(what_was_salvaged_packs_although_it_is_out_of_range)
{
    run_expecting(0, "savelore save sample --type camp -o a.sav" SCHEMA "&& head -c $(($(wc -c "
                     "<a.sav) - $(savelore save size a.sav | grep -om1 '[0-9]* bytes' | "
                     "tr -dc 0-9))) a.sav >cut.sav");
    assert_contains(run_expecting(0, "savelore save show --salvage cut.sav" SCHEMA
                                     "| savelore save pack - -o b.sav" SCHEMA)
                        .err,
                    "warning: standard input: Pair[2]: 0 is out of its range, 1 to 9");
    run_expecting(0, "savelore save verify b.sav" SCHEMA);
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("types");
    TCase *const test_case = tcase_create("types");
    tcase_add_checked_fixture(test_case, sandbox_enter, sandbox_leave);
    tcase_add_test(test_case, show_and_pack_need_no_schema);
    tcase_add_test(test_case, a_union_can_be_the_whole_record);
    tcase_add_test(test_case, diff_takes_a_sized_value_or_a_variant_whole);
    tcase_add_test(test_case, diff_gives_large_bytes_by_their_size);
    tcase_add_test(test_case, diff_sees_through_what_a_rollback_does_to_a_layout);
    tcase_add_test(test_case, diff_tells_a_replaced_field_from_a_variant_and_names_sized_types);
    tcase_add_test(test_case, size_has_a_row_for_each_variant_and_none_inside_a_sized_value);
    tcase_add_test(test_case, every_sample_loads_and_is_in_range);
    tcase_add_test(test_case, samples_have_every_variant_and_no_default_number);
    tcase_add_test(test_case, a_sample_of_a_release_has_only_its_variants_and_ranges);
    tcase_add_test(test_case, a_sample_takes_the_smallest_variant_if_no_other_fits);
    tcase_add_test(test_case, pack_refuses_a_number_that_is_out_of_its_range);
    tcase_add_test(test_case, a_moved_field_may_be_out_of_its_range);
    tcase_add_test(test_case, an_edited_save_is_held_to_the_projects_ranges_but_still_loads);
    tcase_add_test(test_case, a_lone_record_has_the_bounds_of_its_roots_if_they_agree);
    tcase_add_test(test_case, put_holds_json_to_the_schema_if_it_has_one);
    tcase_add_test(test_case, damage_is_located_in_a_sized_value_and_not_inside_it);
    tcase_add_test(test_case, what_was_salvaged_packs_although_it_is_out_of_range);
    suite_add_tcase(suite, test_case);
    return suite;
}
