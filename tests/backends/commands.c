/* The `savelore store` commands. `_i` is the kind of the store that $S names. */
#include <stdlib.h>

#include "places.h"
#include "support/records.h"

#define STORE "savelore store "

static void choose(enum kind kind)
{
    svl_buffer record = {0};
    forge_record(&record, "any", "\0\r\n\xFF", 4);
    write_bytes("one.sav", record.data, record.size);
    write_bytes("cut.sav", record.data, record.size - 1);
    svl_buffer_free(&record);
    write_file("two.json", "\xEF\xBB\xBF{\"Gold\": 2}\r\n");
    write_file("three.txt", "Gold 3");
    ck_assert_int_eq(setenv("S", location_of(kind), 1), 0);
}

static void put(const char *arguments)
{
    run_expecting(0, STORE "put \"$S\" %s", arguments);
}

static void assert_holds(const char *arguments, const char *file)
{
    run_expecting(0, STORE "get \"$S\" %s -o got && cmp got %s", arguments, file);
}

static void assert_fails(const char *line, const char *cause)
{
    assert_contains(run_expecting(2, STORE "%s", line).err, cause);
}

START_TEST(get_returns_what_put_was_given)
{
    choose(_i);
    ck_assert_str_eq(run_expecting(0, STORE "put \"$S\" épée Bank one.sav").err, "");
    assert_lacks(run_expecting(0, STORE "put \"$S\" épée Purse - <two.json").err, "may not load");
    assert_contains(run_expecting(0, STORE "put \"$S\" '' Empty /dev/null").err, "it is empty");
    put("a/b Bank three.txt");
    put("épée Bank two.json --space debug");
    assert_holds("épée Bank", "one.sav");
    assert_holds("'' Empty", "/dev/null");
    assert_holds("a/b Bank", "three.txt");
    assert_holds("épée Bank --space debug", "two.json");
    run_expecting(0, STORE "get \"$S\" épée Purse -o - | cmp - two.json");

    ck_assert_str_eq(run_expecting(0, STORE "list \"$S\"").out, "a/b\népée\n");
    ck_assert_str_eq(run_expecting(0, STORE "list \"$S\" épée").out, "Bank\nPurse\n");
    assert_contains(run_expecting(0, STORE "list -l \"$S\"").out, "Z  '' (global roots)\n");
    assert_contains(run_expecting(0, STORE "list -l \"$S\" épée").out, "27 bytes  Bank\n");
    ck_assert_str_eq(run(STORE "list --format json \"$S\" | jq -c '[.owners[].name]'").out,
                     "[\"a/b\",\"\",\"épée\"]\n");
    ck_assert_str_eq(
        run(STORE "list --format json \"$S\" épée | jq -c '[.roots[0], .copies[].name]'").out,
        "[{\"name\":\"Bank\",\"size\":27},\"@previous\"]\n");
}
END_TEST

START_TEST(what_is_missing_is_named_and_the_output_stays)
{
    choose(_i);
    put("hero Bank one.sav");
    assert_fails("get \"$S\" Hero Bank -o three.txt", "'Hero' has no save");
    assert_fails("get \"$S\" hero Purse -o three.txt", "no root 'Purse'");
    assert_fails("list \"$S\" Hero", "'Hero' has no save");
    assert_fails("delete \"$S\" Hero", "'Hero' has no save");
    assert_fails("restore \"$S\" hero", "no copy '@previous'");
    assert_fails("copy \"$S\" elsewhere Hero", "'Hero' has no save");
    assert_fails("put \"$S\" hero Bank absent.sav", "absent.sav");
    assert_fails("put \"$S\" \"$(printf '\\377')\" Bank one.sav", "UTF-8");
    ck_assert_str_eq(read_file("three.txt", NULL), "Gold 3");
    assert_holds("hero Bank", "one.sav");
}
END_TEST

START_TEST(restore_can_be_undone_and_delete_takes_the_copies)
{
    choose(_i);
    put("hero Bank three.txt");
    put("hero Bank one.sav");
    put("other Bank one.sav");
    assert_holds("hero Bank --copy @previous", "three.txt");
    run_expecting(0, STORE "restore \"$S\" hero");
    assert_holds("hero Bank", "three.txt");
    run_expecting(0, STORE "restore \"$S\" hero --copy @replaced");
    assert_holds("hero Bank", "one.sav");
    run_expecting(0, STORE "delete \"$S\" hero --copy @replaced");
    assert_lacks(run_expecting(0, STORE "list -l \"$S\" hero").out, "@replaced");
    run_expecting(0, STORE "delete \"$S\" hero");
    ck_assert_str_eq(run_expecting(0, STORE "list \"$S\"").out, "other\n");
    assert_fails("restore \"$S\" hero", "no copy");
}
END_TEST

START_TEST(put_warns_of_a_new_root_and_of_another_type)
{
    choose(_i);
    write_file("pond.verse", "angler := class<final><persistable>:\n    Fish:int = 0\n"
                             "boat := class<final><persistable>:\n    Fish:int = 0\n");
    run_expecting(0, "for type in angler boat; do "
                     "savelore save sample --schema pond.verse --type $type -o $type.sav && "
                     "savelore save show $type.sav >$type.json || exit; done");
    static const char *const steps[][2] = {
        {"Angler angler.sav", ""},
        {"Angler angler.json", ""},
        {"Angler boat.sav", "'Angler' held the type angler, and now holds boat"},
        {"Angler angler.json", "held the type boat, and now holds angler"},
        {"Angler two.json", ""},
        {"Anglr angler.sav", "'Anglr' is new to this owner\n  note: did you mean 'Angler'?"},
    };
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        const struct outcome outcome = run_expecting(0, STORE "put \"$S\" old %s", steps[i][0]);
        assert_contains(outcome.err, steps[i][1]);
        ck_assert_msg(!*outcome.out && !*outcome.err == !*steps[i][1], "%s", outcome.err);
    }
}
END_TEST

START_TEST(one_root_is_deleted_and_can_be_brought_back)
{
    choose(_i);
    put("hero Bank one.sav");
    put("hero Bnak two.json");
    assert_fails("delete \"$S\" hero --root Purse", "no root 'Purse'");
    assert_fails("delete \"$S\" Hero --root Bank", "'Hero' has no save");
    assert_fails("delete \"$S\" hero --root ''", "--root");
    assert_fails("delete \"$S\" hero --root Bank --copy @previous", "together");
    run_expecting(0, STORE "delete \"$S\" hero --root Bnak");
    ck_assert_str_eq(run_expecting(0, STORE "list \"$S\" hero").out, "Bank\n");
    assert_holds("hero Bnak --copy @previous", "two.json");
    run_expecting(0, STORE "delete \"$S\" hero --root Bank");
    ck_assert_str_eq(run_expecting(0, STORE "list \"$S\" hero").out, "");
    run_expecting(0, STORE "restore \"$S\" hero");
    assert_holds("hero Bank", "one.sav");
}
END_TEST

START_TEST(a_store_is_not_copied_or_written_over_by_another_path)
{
    choose(FILES);
    run_expecting(0, STORE "put real hero Bank one.sav && " STORE "copy real sqlite:real.db && "
                           "ln -s real link && ln -s real.db link.db && "
                           "cp -r real before && cp real.db before.db");
    assert_fails("copy real ./real/", "the same store");
    assert_fails("copy link \"$PWD/real\" hero", "the same store");
    assert_fails("copy sqlite:real.db sqlite:./real.db", "the same store");
    assert_fails("copy sqlite:link.db sqlite:real.db", "the same store");
    assert_fails("get real hero Bank -o link/hero.save", "savelore store put");
    assert_fails("get real hero Bank -o real.db", "a SQLite database");
    run_expecting(0, "diff -r real before && cmp real.db before.db");
}
END_TEST

START_TEST(doubtful_bytes_never_replace_a_good_backup)
{
    choose(_i);
    write_file("cut.json", "{\"Gold\": ");
    put("hero Bank one.sav");
    assert_contains(run_expecting(0, STORE "put \"$S\" hero Bank cut.sav").err, "truncated");
    assert_contains(run_expecting(0, STORE "put \"$S\" hero Bank cut.json").err, "JSON of Bank");
    put("hero Bank three.txt");
    put("hero Bank cut.sav");
    run_expecting(0, STORE "restore \"$S\" hero");
    assert_holds("hero Bank", "one.sav");
    assert_fails("restore \"$S\" hero --copy @damaged", "truncated");
}
END_TEST

START_TEST(a_held_owner_can_be_read_but_not_written)
{
    choose(_i);
    put("hero Bank two.json");
    put("hero Bank one.sav");
    run_expecting(0, STORE "put other hero Bank two.json && " STORE "put other free Bank two.json");
    const svl_backend game = open_place(_i);
    assert_ok(lease_as(&game, &hero, 7, 300));
    assert_fails("put \"$S\" hero Bank two.json", "a running game holds");
    assert_fails("delete \"$S\" hero", "a running game holds");
    assert_fails("delete \"$S\" hero --root Bank", "a running game holds");
    assert_fails("restore \"$S\" hero", "a running game holds");
    ck_assert_str_eq(run_expecting(2, STORE "copy other \"$S\"").out, "copied 1 of 2 owners\n");
    run_expecting(0, STORE "copy \"$S\" other hero");
    assert_holds("free Bank", "two.json");
    assert_holds("hero Bank", "one.sav");
    assert_holds("hero Bank --copy @previous", "two.json");
    assert_ok(release_as(&game, &hero, 7));
    put("hero Bank two.json");
    assert_ok(lease_as(&game, &hero, 7, 300));
    close_backend(&game);
}
END_TEST

START_TEST(copy_carries_everything_through_every_kind)
{
    choose(FILES);
    put("Hero Bank three.txt");
    put("Hero Purse one.sav");
    put("'' Settings two.json");
    put("Hero Bank one.sav --space debug");
    ck_assert_str_eq(run_expecting(0, STORE "copy \"$S\" '%s'", location_of(SQLITE)).out,
                     "copied 3 of 3 owners\n");
    run_expecting(0, STORE "copy '%s' '%s'", location_of(SQLITE), location_of(POSTGRES));
    run_expecting(0, STORE "copy '%s' back", location_of(POSTGRES));
    for (int i = 0; i < 2; i++)
        ck_assert_str_eq(
            run_expecting(0, STORE "list --format json back %s", i ? "Hero" : "").out,
            run_expecting(0, STORE "list --format json \"$S\" %s", i ? "Hero" : "").out);
    setenv("S", "back", 1);
    assert_holds("Hero Purse", "one.sav");
    assert_holds("Hero Bank --copy @previous", "three.txt");
    assert_holds("'' Settings", "two.json");
    assert_holds("Hero Bank --space debug", "one.sav");
    ck_assert_str_eq(run_expecting(0, STORE "copy back part --space debug").out,
                     "copied 1 of 1 owner\n");
}
END_TEST

START_TEST(a_damaged_file_is_reported_and_restored)
{
    choose(FILES);
    put("hero Bank one.sav");
    put("hero Bank two.json");
    run_expecting(0, "truncate --size 20 \"$S/hero.save\"");
    assert_contains(run_expecting(0, STORE "list -l \"$S\"").out, "damaged");
    assert_contains(run_expecting(2, STORE "list -l \"$S\" hero").out, "@previous");
    assert_fails("get \"$S\" hero Bank -o got", "savelore store restore");
    assert_fails("put \"$S\" hero Purse one.sav", "is damaged");
    run_expecting(0, STORE "restore \"$S\" hero");
    assert_holds("hero Bank", "one.sav");
}
END_TEST

START_TEST(a_mistyped_store_is_not_an_empty_one)
{
    choose(FILES);
    assert_fails("list svaes", "no store at svaes: no such folder");
    assert_fails("copy sqlite:svaes.db saves", "no store at svaes.db: no such file");
    assert_fails("put one.sav hero Bank one.sav", "write sqlite:one.sav");
    assert_fails("put sqlight:saves.db hero Bank one.sav", "no driver for 'sqlight:'");
    assert_fails("put memory: hero Bank one.sav", "would end with this command");
    assert_fails("copy saves saves", "the same store");
    assert_fails("list ''", "no name");
    ck_assert_str_eq(run("ls").out, "cut.sav\none.sav\nthree.txt\ntwo.json\n");
}
END_TEST

START_TEST(stored_names_cannot_steer_a_terminal)
{
    choose(FILES);
    put("'red\033[31m\nline' 'Bank\033' one.sav");
    const char *const out = run_expecting(0, STORE "list \"$S\"").out;
    assert_lacks(out, "\033");
    assert_lacks(out, "\nline");
    assert_lacks(run_expecting(0, STORE "list \"$S\" 'red\033[31m\nline'").out, "\033");
}
END_TEST

TCase *commands_case(void)
{
    TCase *const tests = places_case("commands");
    tcase_add_loop_test(tests, get_returns_what_put_was_given, FILES, KIND_COUNT);
    tcase_add_loop_test(tests, what_is_missing_is_named_and_the_output_stays, FILES, KIND_COUNT);
    tcase_add_loop_test(tests, restore_can_be_undone_and_delete_takes_the_copies, FILES,
                        KIND_COUNT);
    tcase_add_loop_test(tests, doubtful_bytes_never_replace_a_good_backup, FILES, KIND_COUNT);
    tcase_add_loop_test(tests, a_held_owner_can_be_read_but_not_written, FILES, KIND_COUNT);
    tcase_add_loop_test(tests, put_warns_of_a_new_root_and_of_another_type, FILES, KIND_COUNT);
    tcase_add_loop_test(tests, one_root_is_deleted_and_can_be_brought_back, FILES, KIND_COUNT);
    tcase_add_test(tests, a_store_is_not_copied_or_written_over_by_another_path);
    tcase_add_test(tests, copy_carries_everything_through_every_kind);
    tcase_add_test(tests, a_damaged_file_is_reported_and_restored);
    tcase_add_test(tests, a_mistyped_store_is_not_an_empty_one);
    tcase_add_test(tests, stored_names_cannot_steer_a_terminal);
    return tests;
}
