/* The `store` and `save` commands on a paged save. */
#include "world.h"

#define RELEASE(name) " --config \"$SOURCE_ROOT/tests/worlds/releases/" name ".yaml\" "

static void save_ore(int64_t key, int64_t ore)
{
    svl_owner *const hero = join("hero");
    set_ore(hero, key, ore);
    assert_ok(svl_leave(hero, &error));
}

START_TEST(a_damaged_entry_is_mended_from_the_backup)
{
    begin(_i);
    build_world("hero", 3, 0);
    save_ore(1, 11);
    damage(_i, "", "@Chunks[2]");
    assert_contains(run_expecting(0, "savelore store list -l \"$S\" hero").out,
                    " 3 entries  Chunks\n");
    ck_assert_str_eq(run_expecting(0, "savelore store list \"$S\" hero Chunks").out,
                     "@Chunks[1]\n@Chunks[2]\n@Chunks[3]\n");
    run_expecting(0, "savelore store list --format json \"$S\" hero Chunks | "
                     "jq -e '.entries[1] == \"@Chunks[2]\"'");
    assert_contains(run_expecting(2, "savelore store list \"$S\" hero Hero").err, "no paged root");
    assert_contains(run_expecting(2, "savelore store get \"$S\" hero 'Chunks[1]' -o -").err,
                    "an entry's name starts with @");
    assert_contains(run_expecting(2, "savelore store copy \"$S\" twin").err, "Chunks[2]");
    run_expecting(0, "savelore store get \"$S\" hero '@Chunks[2]' --copy @previous -o old.sav");
    assert_contains(run_expecting(0, "savelore save show old.sav").out, "\"Ore\": 20");
    ck_assert_str_eq(run_expecting(0, "savelore store put \"$S\" hero '@Chunks[2]' old.sav").err,
                     "");
    assert_world("hero", NULL, "0: 1=11 2=20 3=30");
}
END_TEST

START_TEST(an_edited_entry_reaches_the_next_backup)
{
    begin(_i);
    build_world("hero", 3, 0);
    save_ore(1, 11);
    run_expecting(0, "savelore store get \"$S\" hero '@Chunks[2]' -o old.sav && "
                     "savelore save show old.sav | sed 's/\"Ore\": 20/\"Ore\": 25/' | "
                     "savelore save pack - -o new.sav && "
                     "savelore store put \"$S\" hero '@Chunks[2]' new.sav --replaces old.sav && "
                     "savelore store put \"$S\" hero '@Chunks[2]' new.sav --replaces old.sav");
    assert_world("hero", SVL_COPY_PREVIOUS, "0: 1=11 2=20 3=30");
    save_ore(1, 12);
    assert_world("hero", SVL_COPY_PREVIOUS, "0: 1=11 2=25 3=30");
    assert_contains(
        run_expecting(2, "savelore store put \"$S\" hero '@Chunks[3]' new.sav" RELEASE("paged"))
            .err,
        "its key is that of the entry @Chunks[2]");
    run_expecting(0, "savelore store delete \"$S\" hero --root '@Chunks[3]'");
    run_expecting(2, "savelore store delete \"$S\" hero --root '@Chunks[3]'");
    save_ore(1, 13);
    assert_world("hero", SVL_COPY_PREVIOUS, "0: 1=12 2=25");
}
END_TEST

START_TEST(a_paged_root_goes_with_its_entries)
{
    begin(_i);
    build_world("hero", 2, 0);
    build_world("other", 1, 0);
    run_expecting(0, "savelore store get \"$S\" other Chunks -o marker.sav");
    assert_contains(run_expecting(2, "savelore store put \"$S\" hero Chunks marker.sav").err,
                    "a paged root's marker");
    run_expecting(0, "savelore store delete \"$S\" hero --root Chunks");
    ck_assert_str_eq(run_expecting(0, "savelore store list \"$S\" hero").out, "");
    run_expecting(0, "savelore store restore \"$S\" hero");
    assert_world("hero", NULL, "0: 1=10 2=20");

    run_expecting(0, "savelore store get \"$S\" other '@Chunks[1]' -o one.sav && "
                     "savelore store put \"$S\" hero Chunks one.sav");
    assert_world("hero", NULL, "0: 1=10");
    assert_contains(run_expecting(2, "savelore store put \"$S\" hero '@Chunks[1]' one.sav").err,
                    "is not paged in this save");
    run_expecting(0, "savelore store put \"$S\" new '@Chunks[1]' one.sav");
    ck_assert_str_eq(world_of(join("new")), "0: 1=10");
}
END_TEST

START_TEST(a_root_that_only_starts_as_an_entry_does_stays)
{
    begin(_i);
    run_expecting(0, "echo {} >empty.json && savelore store put \"$S\" hero @home empty.json && "
                     "savelore store put \"$S\" hero Hero empty.json && "
                     "savelore store copy \"$S\" twin");
    ck_assert_str_eq(run_expecting(0, "savelore store list twin hero").out, "@home\nHero\n");
}
END_TEST

START_TEST(a_copy_to_files_is_read_by_the_save_commands)
{
    begin(_i);
    build_world("hero", 2, 0);
    save_ore(1, 11);
    run_expecting(0, "savelore store copy \"$S\" twin && savelore store copy \"$S\" twin");
    const struct outcome verified = run_expecting(0, "savelore save verify twin" RELEASE("paged"));
    ck_assert_str_eq(verified.err, "");
    assert_contains(run_expecting(1, "savelore save verify twin/hero.save" RELEASE("flat")).out,
                    "paged");
    ck_assert_str_eq(
        run("savelore save verify twin/hero.save" RELEASE("early") "2>&1 | grep -c warning").out,
        "1\n");
    ck_assert_str_eq(run("savelore save show twin/hero.save --root Chunks | jq -s length").out,
                     "2\n");
    assert_contains(run_expecting(0, "savelore save show twin/hero.save").out, "\"Ore\": 11");
    assert_contains(
        run_expecting(1, "savelore save diff twin/hero.copies/@previous.save twin/hero.save").out,
        "11");
    assert_contains(run_expecting(1, "savelore store get twin hero '@Chunks[1]' -o one.sav && "
                                     "savelore store put odd hero '@Chunks[5]' one.sav && "
                                     "savelore save verify odd" RELEASE("paged"))
                        .out,
                    "its key is that of the entry @Chunks[1]");
    quit();
    options.backend = NULL;
    options.location = "twin";
    start(&paged_schema);
    assert_world("hero", NULL, "0: 1=11 2=20");
    assert_world("hero", SVL_COPY_PREVIOUS, "0: 1=10 2=20");
}
END_TEST

TCase *commands_case(void)
{
    TCase *const tests = play_case("commands");
    tcase_add_loop_test(tests, a_damaged_entry_is_mended_from_the_backup, 0, MEMORY);
    tcase_add_loop_test(tests, an_edited_entry_reaches_the_next_backup, 0, MEMORY);
    tcase_add_loop_test(tests, a_paged_root_goes_with_its_entries, 0, MEMORY);
    tcase_add_loop_test(tests, a_root_that_only_starts_as_an_entry_does_stays, 0, MEMORY);
    tcase_add_loop_test(tests, a_copy_to_files_is_read_by_the_save_commands, 0, MEMORY);
    return tests;
}
