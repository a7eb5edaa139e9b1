/* The `savelore save` commands, run as a user runs them. */
#include <stdio.h>

#include "support/sandbox.h"
#include "support/suite.h"

#define HISTORY "\"$SOURCE_ROOT/tests/generated/history\""
#define KINDS " --schema \"$SOURCE_ROOT/tests/core/kinds.verse\" "

/* Makes a record of a hero of one of the releases. */
static void make_hero(const char *release, const char *json, const char *path)
{
    write_file("made.json", json);
    run_expecting(0, "savelore save pack made.json --type hero --schema " HISTORY "/%s -o %s",
                  release, path);
}

/* Starts a test in a folder that has no project. */
static void set_up(void)
{
    sandbox_enter();
    make_hero("one", "{\"Title\":\"Baron\",\"Pets\":[{\"Name\":\"Ash\"},{\"Name\":\"Moss\"}]}",
              "hero.sav");
}

static void make_project(void)
{
    run_expecting(0, "savelore init && for release in one two three; do cp " HISTORY
                     "/$release/* . && savelore publish $release || exit; done");
}

/* Copies hero.sav with `count` bytes changed, from the start of `text` on. Returns where that is.
 */
static size_t damage(const char *text, size_t count, const char *path)
{
    size_t size;
    size_t at = 0;
    char record[1000];
    const char *const sound = read_file("hero.sav", &size);
    memcpy(record, sound, size);
    while (memcmp(record + at, text, strlen(text)) != 0)
        at++;
    for (size_t i = 0; i < count; i++)
        record[at + i] ^= 0x21;
    write_bytes(path, record, size);
    return at;
}

START_TEST(show_and_pack_need_no_schema_and_give_the_same_bytes)
{
    run_expecting(0, "savelore save show - <hero.sav | tee hero.json | savelore save pack - -o - | "
                     "cmp - hero.sav && savelore save show hero.json | cmp - hero.json");
    ck_assert_str_eq(run("jq -c 'keys_unsorted, .type, .value.Pets[1]' hero.json").out,
                     "[\"$savelore\",\"type\",\"value\"]\n\"hero\"\n{\"Name\":\"Moss\"}\n");
    run_expecting(0, "savelore save pack hero.json --type hero -o again && cmp again hero.sav");
    assert_contains(run_expecting(2, "savelore save pack hero.json --type pet -o again").err,
                    "it holds hero, not pet");
}
END_TEST

START_TEST(show_serves_as_a_git_textconv)
{
    run_expecting(0, "git init -q && echo '*.sav diff=save' >.gitattributes && git add hero.sav");
    make_hero("one", "{\"Lives\":1}", "hero.sav");
    assert_contains(run_expecting(0, "git -c diff.save.textconv='savelore save show' diff").out,
                    "-    \"Lives\": 3,\n+    \"Lives\": 1,\n");
}
END_TEST

START_TEST(a_pack_that_fails_says_why_and_leaves_its_output)
{
    static const char *const cases[][3] = {
        {"{}", "", "give --type"},
        {"{}", "--type pet", "savelore.yaml"},
        {"{}", KINDS "--type pte", "did you mean `pet`?"},
        {"{\"Nmae\":1}", KINDS "--type pet", "bad.json: Nmae: pet has no field"},
        {"{\"Side\":\"#80000001\"}", KINDS "--type tag", "closed enum"},
        {"\xFF\xFE{", "", "UTF-16"},
    };
    write_file("out", "precious");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_file("bad.json", cases[i][0]);
        const char *const err =
            run_expecting(2, "savelore save pack bad.json %s -o out", cases[i][1]).err;
        assert_contains(err, cases[i][2]);
    }
    run_expecting(2, "savelore save pack missing.json -o out");
    run_expecting(2, "savelore save sample --type nothing -o out" KINDS);
    ck_assert_str_eq(read_file("out", NULL), "precious");
}
END_TEST

START_TEST(a_new_save_is_held_to_the_limit_and_an_old_one_is_warned_of)
{
    run_expecting(0, "cp " HISTORY "/one/* . && echo 'limits: {record_bytes: 62}' >>savelore.yaml");
    run_expecting(0, "echo '{}' | savelore save pack - --type Heroes -o fits.sav");
    assert_contains(
        run_expecting(2, "echo '{\"Title\":\"x\"}' | savelore save pack - --type hero -o x").err,
        "63 bytes, over the limit of 62");
    assert_contains(run_expecting(0, "savelore save show hero.sav | savelore save pack - -o x").err,
                    "warning");
    assert_contains(run_expecting(0, "savelore save verify hero.sav").err, "cannot grow");
    assert_contains(run_expecting(0, "savelore save size fits.sav").out,
                    "[##############################] 100.0% of the limit of 62 bytes\n");
    run_expecting(0, "savelore save sample --type hero -o x && cmp -s x fits.sav; test $? = 1");
    ck_assert_str_eq(run_expecting(0, "savelore save verify x").err, "");
    run_expecting(2, "sed -i s/62/61/ savelore.yaml && savelore save sample --type hero -o x");
}
END_TEST

START_TEST(one_changed_byte_is_found_and_salvaged_whole)
{
    static const char *const places[][2] = {
        {"Moss", "Pets[1].Name"}, {"Glod", "the layout"}, {"SVL", "the header"}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        char expected[100];
        snprintf(expected, sizeof expected, "byte %zu, in %s", damage(places[i][0], 1, "bad.sav"),
                 places[i][1]);
        const struct outcome refused = run_expecting(2, "savelore save show bad.sav");
        ck_assert_str_eq(refused.out, "");
        assert_contains(refused.err, expected);
        assert_contains(refused.err, "--salvage");
        const struct outcome salvaged = run_expecting(0, "savelore save show --salvage bad.sav");
        assert_contains(salvaged.err, "warning");
        assert_contains(salvaged.out, "\"salvaged\": \"the record is damaged");
        write_file("salvaged.json", salvaged.out);
        run_expecting(0, "savelore save pack salvaged.json -o - | cmp - hero.sav");
    }
    assert_lacks(run_expecting(0, "savelore save show --salvage hero.sav").out, "salvaged");
}
END_TEST

START_TEST(a_record_written_in_text_mode_is_named_and_salvaged_whole)
{
    make_hero("one", "{\"Lives\":10,\"Title\":\"a\\r\\nb\\r\"}", "lines.sav");
    run_expecting(0, "LC_ALL=C sed -z 's/\\n/\\r\\n/g' lines.sav >bad.sav");
    assert_contains(run_expecting(2, "savelore save show bad.sav").err, "in text mode");
    run_expecting(
        0, "savelore save show --salvage bad.sav | savelore save pack - -o - | cmp - lines.sav");
}
END_TEST

START_TEST(wider_damage_is_located_where_reading_stops)
{
    damage("\x04", 3, "count.sav");
    damage("Moss", 3, "text.sav");
    damage("class", 5, "layout.sav");
    assert_contains(run_expecting(2, "savelore save size count.sav").err, "reading stops at byte");
    assert_contains(run_expecting(2, "savelore save show text.sav").err, "any part of it may be");
    assert_contains(run_expecting(2, "savelore save show --salvage layout.sav").err,
                    "the layout is damaged");
    ck_assert_str_eq(
        run("head -c -6 hero.sav | savelore save show --salvage - | jq -c .value.Pets").out,
        "[{\"Name\":\"Ash\"},{}]\n");
}
END_TEST

START_TEST(what_is_salvaged_from_any_cut_packs_and_loads)
{
    size_t size;
    run_expecting(0, "mkdir salvaged && savelore save sample --type everything -o whole.sav" KINDS);
    const char *const record = read_file("whole.sav", &size);
    const size_t payload = 16 + (uint8_t)record[8] + 256 * (size_t)(uint8_t)record[9];
    for (size_t cut = payload + 1; cut < size; cut += 19) {
        write_bytes("cut.sav", record, cut);
        run_expecting(0, "savelore save show --salvage cut.sav >salvaged/%zu.json", cut);
    }
    assert_contains(run_expecting(0, "savelore save verify salvaged" KINDS).out, "saves load");
}
END_TEST

START_TEST(diff_lists_the_changed_paths_across_releases)
{
    run_expecting(0, "savelore save show hero.sav | savelore save diff - hero.sav");
    make_hero("three", "{\"Gold\":5,\"Class\":\"Bard\",\"Pets\":[{\"Name\":\"Ash\"}]}", "new.sav");
    ck_assert_str_eq(run_expecting(1, "savelore save diff hero.sav new.sav").out,
                     "~ Version: 0 -> 1\n~ Lives: 3 -> 5\n- HP: 100\n- Speed: 1.0\n"
                     "- Brave: false\n- Title: \"Baron\"\n- Camp: {\"Tents\":1}\n"
                     "~ Class: \"Villager\" -> \"Bard\"\n"
                     "+ Pets[0].Version: 1\n+ Pets[0].Bond: 1\n+ Pets[0].Collar: null\n"
                     "- Pets[1]: {\"Name\":\"Moss\"}\n+ Health: 1.0\n+ Stable: {}\n");
    run_expecting(2, "savelore save diff hero.sav missing.sav");
    run_expecting(2, "savelore save diff - - <hero.sav");
}
END_TEST

START_TEST(diff_matches_items_and_entries)
{
    static const char *const cases[][3] = {
        {"\"Ints\":[1,2,3,4,5]", "\"Ints\":[1,3,5]", "- Ints[1]: 2\n- Ints[3]: 4\n"},
        {"\"Ints\":[1,2,3]", "\"Ints\":[0,1,7,3]", "+ Ints[0]: 0\n~ Ints[2]: 2 -> 7\n"},
        {"\"Ints\":[1,1]", "\"Ints\":[1,1,1]", "+ Ints[2]: 1\n"},
        {"\"Scores\":{\"a\":1,\"b\":2}", "\"Scores\":{\"b\":3,\"c\":1}",
         "- Scores[\"a\"]: 1\n~ Scores[\"b\"]: 2 -> 3\n+ Scores[\"c\"]: 1\n"},
        {"", "\"Scores\":{\"b\":2,\"a\":1}", "~ Scores: the entries are in another order\n"},
        {"\"Float\":0", "\"Float\":-0.0,\"MaybeInt\":null",
         "~ Float: 0.0 -> -0.0\n~ MaybeInt: 5 -> null\n"},
        {"\"Float\":\"NaN\"", "\"Float\":\"-NaN\"", ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const struct outcome outcome = run_expecting(
            *cases[i][2] != '\0',
            "echo '{%s}' >a; echo '{%s}' | savelore save diff a - --type everything" KINDS,
            cases[i][0], cases[i][1]);
        ck_assert_str_eq(outcome.out, cases[i][2]);
    }
}
END_TEST

#define KEYED(values, key, item)                                                           \
    "{\"$savelore\": {\"format\": 1, \"layout\": [\"[tuple(int,e)]int\", \"enum e " values \
    "\"]}, \"type\": \"[tuple(int,e)]int\", "                                              \
    "\"value\": [[[1, \"" key "\"], " item "]]}"

START_TEST(diff_matches_a_key_that_a_rollback_kept_as_a_hash)
{
    write_file("named", KEYED("A B", "B", "5"));
    write_file("hashed", KEYED("A", "#f23d3e1a", "6"));
    ck_assert_str_eq(run_expecting(1, "savelore save diff named hashed").out,
                     "~ [[1,\"B\"]]: 5 -> 6\n");
}
END_TEST

START_TEST(diff_knows_an_enum_by_its_hash_and_notes_a_change_of_type)
{
    run_expecting(0, "sed 's/\"#[0-9a-f]*\"/\"Bard\"/; s/enum calling/& Bard/; s/HP:int/HP:float/' "
                     "\"$SOURCE_ROOT/tests/frozen/json/rolled-back.json\" >named.json");
    ck_assert_str_eq(
        run("savelore save diff \"$SOURCE_ROOT/tests/frozen/json/rolled-back.json\" named.json")
            .out,
        "~ HP: 100 -> 100.0 (int -> float)\n");
}
END_TEST

START_TEST(size_charts_the_fields_largest_first)
{
    assert_contains(run_expecting(0, "savelore save size hero.sav").out,
                    "] 0.1% of the default limit of 131072 bytes\n"
                    "  Pets [2]         21  25.0%  ########\n"
                    "    Name           15  17.9%  #####\n"
                    "  Title             9  10.7%  ###\n");
    assert_contains(run_expecting(0, "savelore save size hero.sav --schema " HISTORY "/two").out,
                    "in this schema it counts as 130");
}
END_TEST

START_TEST(verify_says_why_each_save_does_not_load)
{
    make_project();
    run_expecting(0, "mkdir -p saves/deep empty && cp hero.sav saves && touch saves/.hidden && "
                     "ln -s .. saves/deep/up && savelore save show hero.sav >saves/deep/a.json");
    ck_assert_str_eq(run_expecting(0, "savelore save verify saves").out, "2 of 2 saves load\n");
    damage("Moss", 1, "saves/damaged.sav");
    run_expecting(0, "sed s/Lives:int/Lives:float/ saves/deep/a.json >saves/retyped.json && "
                     "touch saves/empty.sav && cp made.json saves/bare.json && "
                     "savelore save sample --type bag -o saves/bag.sav" KINDS);
    const struct outcome outcome = run_expecting(1, "savelore save verify saves/");
    assert_contains(outcome.out, "saves/bag.sav: it holds bag, which the schema does not have\n"
                                 "saves/bare.json: this JSON has no layout");
    assert_contains(outcome.out, "in Pets[1].Name\nsaves/empty.sav: this is not a save");
    assert_contains(outcome.out, "saves/retyped.json: Lives: hero.Lives is float in the record");
    assert_contains(outcome.out, "2 of 7 saves load\n");
    ck_assert_str_eq(outcome.err, "");
    run_expecting(0, "savelore save verify --schema one --type hero - <made.json");
    run_expecting(1, "savelore save verify --type companion hero.sav");
    run_expecting(2, "savelore save verify hero.sav missing.sav");
    run_expecting(2, "savelore save verify empty");
}
END_TEST

START_TEST(verify_takes_thousands_and_shows_progress_on_a_terminal)
{
    size_t size;
    const char *const record = read_file("hero.sav", &size);
    for (int i = 0; i < 2000; i++) {
        char path[32];
        snprintf(path, sizeof path, "many/%d.sav", i);
        write_bytes(path, record, size);
    }
    const char *const seen =
        run_expecting(0, "cp " HISTORY "/two/game.verse . && "
                         "script -qec 'savelore save verify many --schema game.verse' /dev/null")
            .out;
    assert_contains(seen, "\rverifying 12 of 2000");
    assert_contains(seen, "\r2000 of 2000 saves load");
}
END_TEST

START_TEST(a_store_file_is_read_root_by_root)
{
    make_hero("one", "{\"Title\":\"Baron\"}", "other.sav");
    run_expecting(0, "savelore save show other.sav >other.json && "
                     "savelore store put saves ada Heroes hero.sav && cp saves/ada.save before && "
                     "savelore store put saves ada Heroes other.json && "
                     "savelore store put saves ada Later hero.sav");
    ck_assert_str_eq(run("savelore save show - <saves/ada.save | jq '.value.Pets | length'").out,
                     "0\n2\n");
    run_expecting(0, "savelore save pack saves/ada.save --root Later -o - | cmp - hero.sav");
    assert_contains(run_expecting(2, "savelore save diff saves/ada.save hero.sav").err, "--root");
    assert_contains(run_expecting(2, "savelore save size saves/ada.save --root Hero").err,
                    "it holds Heroes Later");
    assert_contains(run_expecting(1, "savelore save diff before saves/ada.save").out,
                    "- Heroes.Pets[1]: {\"Name\":\"Moss\"}\n+ Later: {\"Version\":0,");
    assert_contains(run_expecting(0, "savelore save verify saves --schema " HISTORY "/three").err,
                    "(Later): the schema has no such root");

    assert_contains(
        run_expecting(2, "sed s/Baron/Baroo/ saves/ada.save | savelore save show -").err,
        "(Heroes): the file is damaged: the checksum of Heroes is wrong");
    run_expecting(2, "head -c 30 before | savelore save show --salvage -");
    assert_contains(run_expecting(0, "head -c -6 before | savelore save show --salvage -").out,
                    "\"Ash\"");
}
END_TEST

START_TEST(a_lone_record_is_never_written_into_a_store)
{
    static const char *const commands[] = {"pack hero.sav", "sample --type bag" KINDS};
    static const char *const refused[] = {
        "saves/ada.save",   "saves/new.save", "saves/ada.copies/@previous.save",
        "wrecked/ada.save", "renamed",        "link"};
    run_expecting(0, "for n in 1 2; do savelore store put saves ada Heroes hero.sav; done && "
                     "cp -r saves before && cp -r saves wrecked && : >wrecked/ada.save && "
                     "cp saves/ada.save renamed && ln -s saves/ada.save link");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        for (size_t j = 0; j < sizeof refused / sizeof *refused; j++)
            assert_contains(run_expecting(2, "savelore save %s -o %s", commands[i], refused[j]).err,
                            "savelore store put");
        run_expecting(0, "diff -r saves before && cmp renamed link");
        run_expecting(0, "savelore save %s -o own.save", commands[i]);
        run_expecting(0, "savelore save %s -o wrecked/ada.sav", commands[i]);
    }
}
END_TEST

START_TEST(with_a_release_the_schema_says_whose_it_is)
{
    static const char sample[] = "savelore save sample --type hero --release";
    static const char *const sources[] = {"../game", "../game/savelore.lock"};
    make_project();
    run_expecting(0,
                  "%s one -o one.sav && git init -q && git add savelore.* && "
                  "git -c user.name=Test -c user.email=test@example.com commit -qm Publish && "
                  "mkdir game other && cp savelore.* game && cd other && savelore init",
                  sample);
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++)
        run_expecting(0, "cd other && %s one --schema %s -o - | cmp - ../one.sav", sample,
                      sources[i]);
    run_expecting(0, "%s one --schema git:HEAD -o - | cmp - one.sav", sample);
    assert_contains(run_expecting(2, "%s one --schema other -o -", sample).err, "no release `one`");
    assert_contains(run_expecting(2, "%s one --schema two -o -", sample).err, "two is one schema");
    assert_contains(run_expecting(2, "%s one -o -" KINDS, sample).err, "is one schema");
}
END_TEST

START_TEST(a_sample_has_its_releases_layout_and_no_default)
{
    make_project();
    run_expecting(0, "for release in one two three; do "
                     "savelore save sample --type hero --release $release -o $release.sav && "
                     "savelore save verify $release.sav || exit; done");
    ck_assert_str_eq(
        run("savelore save show one.sav | jq -c '.value | [.Version, has(\"HP\")]'").out,
        "[0,true]\n");
    assert_lacks(run_expecting(1, "savelore save diff one.sav two.sav").out, "Glod");
    run_expecting(0, "savelore save sample --type Party -o - | savelore save diff - three.sav");
    run_expecting(
        1, "savelore save sample --type Party --seed 2 -o - | savelore save diff - three.sav");
    run_expecting(2, "savelore save sample --type Party --seed -2 -o -");
    assert_contains(run_expecting(2, "savelore save sample --type hero --release tow -o -").err,
                    "did you mean `two`?");

    run_expecting(0, "echo {} | savelore save pack - --type everything -o usual.sav" KINDS);
    for (int seed = 0; seed < 8; seed++) {
        const struct outcome alike = run_expecting(
            0,
            "savelore save sample --type everything --seed %d -o sample.sav" KINDS
            "&& { savelore save show usual.sav; savelore save show sample.sav; } | jq -sc "
            "'map(.value) as [$a, $b] | $a | keys | map(select($a[.] == $b[.]))'",
            seed);
        ck_assert_str_eq(alike.out, "[\"Nothing\"]\n");
    }
    run_expecting(0, "for type in bag crate chain marks sparse bare Counters; do savelore save "
                     "sample --type $type -o -" KINDS "| savelore save verify -" KINDS
                     "|| exit; done");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("commands");
    TCase *const test_case = tcase_create("commands");
    tcase_add_checked_fixture(test_case, set_up, sandbox_leave);
    tcase_add_test(test_case, show_and_pack_need_no_schema_and_give_the_same_bytes);
    tcase_add_test(test_case, show_serves_as_a_git_textconv);
    tcase_add_test(test_case, a_pack_that_fails_says_why_and_leaves_its_output);
    tcase_add_test(test_case, a_new_save_is_held_to_the_limit_and_an_old_one_is_warned_of);
    tcase_add_test(test_case, one_changed_byte_is_found_and_salvaged_whole);
    tcase_add_test(test_case, a_record_written_in_text_mode_is_named_and_salvaged_whole);
    tcase_add_test(test_case, wider_damage_is_located_where_reading_stops);
    tcase_add_test(test_case, what_is_salvaged_from_any_cut_packs_and_loads);
    tcase_add_test(test_case, diff_lists_the_changed_paths_across_releases);
    tcase_add_test(test_case, diff_matches_items_and_entries);
    tcase_add_test(test_case, diff_matches_a_key_that_a_rollback_kept_as_a_hash);
    tcase_add_test(test_case, diff_knows_an_enum_by_its_hash_and_notes_a_change_of_type);
    tcase_add_test(test_case, size_charts_the_fields_largest_first);
    tcase_add_test(test_case, verify_says_why_each_save_does_not_load);
    tcase_add_test(test_case, verify_takes_thousands_and_shows_progress_on_a_terminal);
    tcase_add_test(test_case, a_store_file_is_read_root_by_root);
    tcase_add_test(test_case, a_lone_record_is_never_written_into_a_store);
    tcase_add_test(test_case, with_a_release_the_schema_says_whose_it_is);
    tcase_add_test(test_case, a_sample_has_its_releases_layout_and_no_default);
    suite_add_tcase(suite, test_case);
    return suite;
}
