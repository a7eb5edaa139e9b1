/* `check --against git:REV` tells what merging would break, wherever the project is. */
#include "project.h"

#define SAVE(fields) HERO("XP:int = 0" fields) HEROES
#define BEHIND "release-missing 1.1\n"
#define PET(fields) "pet := class<final><persistable>{" fields "}\n"
#define ITEM(variants) "item := union<persistable><open>{" variants "}\n"
#define LUCK(most) SAVE(", Luck:type{_X:int where _X <= " #most "} = 0")
#define USING "using { /Savelore }\n"

/* Release 1.0 has only XP. The schema is `fork` where the branch leaves main, which then ships. */
static const struct {
    const char *fork;
    const char *main;
    const char *branch;
    const char *findings;
} stories[] = {
    {SAVE(""), SAVE(", Level:int = 1") PET("") "var Pets:weak_map(player, pet) = map{}",
     SAVE(", Gems:int = 0"), BEHIND},
    {SAVE(""), USING HERO("@moved(Score) XP:int = 0, Score:int = 0, Version:int = 2") HEROES,
     SAVE(""), BEHIND},
    {SAVE(", Luck:int = 0"), SAVE(", Luck:float = 0.0"), SAVE(", Luck:int = 0, Gems:int = 0"),
     BEHIND},
    {SAVE(""), SAVE("") PET("A:int = 0, B:int = 0"), SAVE("") PET("A:int = 0"), BEHIND},
    {SAVE(""), SAVE(", Level:int = 1"), SAVE(", Level:int = 5"), BEHIND},
    {SAVE(""), SAVE("") ITEM("A:int, B:int"), SAVE("") ITEM("A:int"), BEHIND},
    {SAVE("") ITEM("A:int"), SAVE("") ITEM("A:int, B:int"), SAVE("") ITEM("A:int, C:int"), BEHIND},
    {LUCK(9), LUCK(20), LUCK(9), BEHIND},

    {LUCK(9), LUCK(20), LUCK(15), "range-narrowed hero.Luck\n" BEHIND},
    {SAVE("") ITEM("A:int"), SAVE("") ITEM("A:int, B:int"), SAVE("") ITEM("A:int, B:uint8"),
     "union-variant-retyped item.B\n" BEHIND},
    {SAVE(""), SAVE(", Level:int = 1"), SAVE(", Level:float = 1.0"),
     "field-retyped hero.Level\n" BEHIND},
    {SAVE(", Luck:int = 0"), SAVE(", Luck:int = 0"), SAVE(""), "field-removed hero.Luck\n" BEHIND},
    {SAVE("") PET(""), SAVE("") PET(""), SAVE(""), "type-removed pet\n" BEHIND},
    {SAVE("") PET(""), SAVE("") PET(""), SAVE("") PET("A:int"),
     "field-without-default pet.A\n" BEHIND},
    {SAVE(", Luck:int = 0"), SAVE(", Luck:float = 0.0"), SAVE(", Luck:logic = false"),
     "field-retyped hero.Luck\n" BEHIND},
    {SAVE(""), SAVE(", Level:int = 1"), HERO("") HEROES, "field-removed hero.XP\n" BEHIND},
};

static void fork_with(const char *schema)
{
    start_repository(SAVE(""));
    write_file(SCHEMA, schema);
    run_expecting(0, "git commit -qam fork --allow-empty && git branch work");
}

START_TEST(only_the_branch_s_own_changes_count)
{
    fork_with(stories[_i].fork);
    write_file(SCHEMA, stories[_i].main);
    run_expecting(0, "savelore publish 1.1 && git commit -qam 1.1 && git checkout -q work");
    write_file(SCHEMA, stories[_i].branch);
    const int status = strcmp(stories[_i].findings, BEHIND) != 0;
    ck_assert_str_eq(findings_of(status, "check --against git:main"), stories[_i].findings);
}
END_TEST

START_TEST(the_branch_need_not_have_main_s_entries)
{
    fork_with(SAVE(", Tokens:int = 0"));
    write_file(SCHEMA, HERO("Score:int = 0") HEROES);
    run_expecting(
        0, "git stash -q && savelore publish 1.1 && git stash pop -q && "
           "echo 'renamed: {hero.Score: XP}\nretired: {hero.Tokens: gone}' >>savelore.yaml && "
           "savelore publish 1.2 && git commit -qam 1.2 && git checkout -q work");
    ck_assert_str_eq(findings_of(0, "check --against git:main"), BEHIND);
}
END_TEST

START_TEST(main_s_changes_count_against_the_branch_s_releases)
{
    fork_with(SAVE(", Luck:int = 0"));
    write_file(SCHEMA, SAVE(""));
    run_expecting(0, "git commit -qam tidy && git checkout -q work");
    ck_assert_str_eq(findings_of(0, "check --against git:main"), "");
    run_expecting(0, "savelore publish 1.0.1");
    assert_contains(run_expecting(1, "savelore check --against git:main").out,
                    "git:main has made this change since the branch left it");
}
END_TEST

START_TEST(what_the_branch_has_merged_is_its_own)
{
    fork_with(SAVE(""));
    write_file(SCHEMA, SAVE(", Level:int = 1"));
    run_expecting(0, "savelore publish 1.1 && git commit -qam 1.1 && git checkout -q work && "
                     "git merge -q --no-ff --no-commit main");
    write_file(SCHEMA, SAVE(""));
    ck_assert_str_eq(findings_of(1, "check --against git:main"), "field-removed hero.Level\n");
    run_expecting(0, "git commit -qam merged");
    ck_assert_str_eq(findings_of(1, "check --against git:main"), "field-removed hero.Level\n");
}
END_TEST

START_TEST(a_tag_with_no_lock_that_has_gained_a_field_draws_a_warning)
{
    write_file(SCHEMA, SAVE(""));
    run_expecting(0,
                  "git init -qb main && git add -A && git commit -qm 1 && git checkout -qb hotfix");
    write_file(SCHEMA, SAVE(", Refund:int = 0"));
    run_expecting(0, "git commit -qam 2 && git checkout -q main");
    ck_assert_str_eq(findings_of(0, "check schemas --against git:hotfix"),
                     "release-missing hotfix\n");
    assert_contains(run("savelore check schemas --against git:hotfix").out, "Once merged, nothing");
}
END_TEST

START_TEST(a_lock_s_file_with_more_releases_is_noticed)
{
    start_project(SAVE(""));
    run_expecting(0,
                  "cp savelore.lock old && savelore publish 1.1 && mv savelore.lock main.lock && "
                  "mv old savelore.lock");
    ck_assert_str_eq(findings_of(0, "check --against main.lock"), BEHIND);
    run_expecting(0, "rm savelore.lock && savelore init && savelore publish other");
    ck_assert_str_eq(findings_of(1, "check --against main.lock"), "release-dropped 1.0\n");
}
END_TEST

/* ---- Several projects ---- */

static void add_project(const char *folder, const char *fields)
{
    run_expecting(0,
                  "mkdir -p '%s/schemas' && cd '%s' && "
                  "echo 'hero := class<final><persistable>{%s}' >" SCHEMA " && "
                  "savelore init && savelore publish 1.0",
                  folder, folder, fields);
}

static void start_two_projects(void)
{
    add_project("client", "XP:int = 0, Gold:int = 0");
    add_project("server", "XP:float = 0.0");
    run_expecting(0,
                  "git init -qb main && git add -A && git commit -qm 1.0 && git checkout -qb work");
}

#define AGAINST(folder) "check --against git:main --config " folder "/savelore.yaml"

START_TEST(a_new_project_breaks_nothing)
{
    start_two_projects();
    add_project("tools", "XP:string = \"\"");
    assert_contains(run_expecting(0, "savelore " AGAINST("tools")).out, "The project is new");
    ck_assert_str_eq(findings_of(1, "diff git:main --config tools/savelore.yaml"),
                     "type-added hero\n");
    run_expecting(0, "git mv client game");
    ck_assert_str_eq(findings_of(0, AGAINST("tools")), "");
    assert_refused("cd tools && savelore save sample --type hero --schema git:main -o a",
                   "does not have this project");
}
END_TEST

static const char *const moves[] = {
    "true",
    "git mv server backend",
    "cd game && rm savelore.lock && savelore init",
};

START_TEST(a_project_that_moved_is_followed)
{
    start_two_projects();
    run_expecting(0, "git mv client game");
    ck_assert_str_eq(findings_of(0, AGAINST("game")), "");
    run_expecting(0, "sed -i 's/, Gold:int = 0//' game/" SCHEMA " && %s", moves[_i]);
    assert_contains(findings_of(1, AGAINST("game")), "field-removed hero.Gold\n");
}
END_TEST

START_TEST(a_new_project_may_take_the_place_of_one_that_moved)
{
    start_two_projects();
    run_expecting(0, "git mv client game");
    add_project("client", "XP:string = \"\"");
    ck_assert_str_eq(findings_of(0, AGAINST("client")), "");
    run_expecting(0, "sed -i 's/, Gold:int = 0//' game/" SCHEMA);
    ck_assert_str_eq(findings_of(1, AGAINST("game")), "field-removed hero.Gold\n");
}
END_TEST

START_TEST(the_first_project_is_not_held_against_other_or_broken_files)
{
    write_file("notes/old.verse", SAVE(""));
    write_file(SCHEMA, HERO("XP:itn = 0"));
    run_expecting(0, "git init -qb main && git add -A && git commit -qm start && rm -r notes");
    start_project(SAVE(""));
    ck_assert_str_eq(findings_of(0, "check --against git:main"), "");
}
END_TEST

START_TEST(a_project_that_main_moved_is_followed)
{
    start_two_projects();
    run_expecting(0, "git checkout -q main && git mv client game && cd game && "
                     "sed -i 's/{/{Level:int = 1, /' " SCHEMA " && savelore publish 1.1 && "
                     "git commit -qam 1.1 && cd .. && git checkout -q work");
    ck_assert_str_eq(findings_of(0, AGAINST("client")), BEHIND);
    run_expecting(0, "sed -i 's/{/{Level:float = 1.0, /' client/" SCHEMA);
    ck_assert_str_eq(findings_of(1, AGAINST("client")), "field-retyped hero.Level\n" BEHIND);
}
END_TEST

START_TEST(a_project_that_main_added_is_another)
{
    start_two_projects();
    run_expecting(0, "git checkout -q main");
    add_project("editor", "XP:logic = false");
    run_expecting(0, "git add -A && git commit -qm editor && git checkout -q work");
    add_project("tools", "XP:string = \"\"");
    ck_assert_str_eq(findings_of(0, AGAINST("tools")), "");
}
END_TEST

static const char *const shared_paths[] = {"shared", "shared/save.verse", ".", "\"$PWD/shared\""};

START_TEST(files_of_a_project_that_does_not_apply_draw_a_warning)
{
    write_file("shared/save.verse", SAVE(""));
    write_file("other/save.verse", PET(""));
    write_file("games/one/savelore.yaml", "sources: [../../shared]\n");
    run_expecting(0, "git init -q && cd games/one && savelore init");
    const char *const err = run_expecting(0, "savelore generate %s", shared_paths[_i]).err;
    assert_contains(err, "does not apply here");
    assert_contains(err, "add `--config games/one/savelore.yaml`");
    ck_assert_str_eq(run_expecting(0, "savelore generate other").err, "");
    assert_contains(run_expecting(0, "cd shared && savelore init && rm savelore.*").err,
                    "games/one");
    assert_contains(
        run_expecting(0, "cd other && savelore init && savelore generate ../shared").err,
        "games/one");
    ck_assert_str_eq(
        run_expecting(0, "savelore generate shared --config games/one/savelore.yaml").err, "");
}
END_TEST

START_TEST(many_roots_are_shown_without_a_config)
{
    write_file("old.verse", SAVE(""));
    run_expecting(0, "cp old.verse new.verse && for name in A B C; do "
                     "echo \"var $name:weak_map(player, hero) = map{}\" >>new.verse; done");
    const struct outcome described = run_expecting(0, "savelore describe new.verse");
    assert_contains(described.out, "root C: hero");
    assert_contains(described.err, "warning: there are 4 stored roots");
    const struct outcome diff = run_expecting(1, "savelore diff old.verse new.verse");
    assert_contains(diff.out, "3 changes");
    assert_contains(diff.err, "warning: there are 4 stored roots");
    assert_refused("savelore generate new.verse", "there are 4 stored roots");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *const suite = sandbox_suite("branches", &tests);
    tcase_add_loop_test(tests, only_the_branch_s_own_changes_count, 0, COUNT(stories));
    tcase_add_test(tests, the_branch_need_not_have_main_s_entries);
    tcase_add_test(tests, main_s_changes_count_against_the_branch_s_releases);
    tcase_add_test(tests, what_the_branch_has_merged_is_its_own);
    tcase_add_test(tests, a_tag_with_no_lock_that_has_gained_a_field_draws_a_warning);
    tcase_add_test(tests, a_lock_s_file_with_more_releases_is_noticed);
    tcase_add_test(tests, a_new_project_breaks_nothing);
    tcase_add_loop_test(tests, a_project_that_moved_is_followed, 0, COUNT(moves));
    tcase_add_test(tests, a_new_project_may_take_the_place_of_one_that_moved);
    tcase_add_test(tests, the_first_project_is_not_held_against_other_or_broken_files);
    tcase_add_test(tests, a_project_that_main_moved_is_followed);
    tcase_add_test(tests, a_project_that_main_added_is_another);
    tcase_add_loop_test(tests, files_of_a_project_that_does_not_apply_draw_a_warning, 0,
                        COUNT(shared_paths));
    tcase_add_test(tests, many_roots_are_shown_without_a_config);
    return suite;
}
