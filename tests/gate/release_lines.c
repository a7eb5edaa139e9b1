/* Releases on several lines: `merge`, `withdraw` and `publish RELEASE git:REV`. */
#include "project.h"
#include "project/lock.h"

#define SAVE(fields) HERO("XP:int = 0" fields) HEROES
#define LEVEL ", Level:int = 1"
#define REFUND ", Refund:int = 0"

static void ship(const char *release, const char *schema)
{
    write_file(SCHEMA, schema);
    run_expecting(0,
                  "savelore publish %s && git add -A && git commit -qm %s && "
                  "savelore save sample --type Heroes --release %s -o .git/%s.sav",
                  release, release, release, release);
}

/* Ships 1.0.1 from the branch hotfix and 1.1 from main, and ends on main. */
static void ship_both(const char *main_schema, const char *hotfix_schema)
{
    start_repository(SAVE(""));
    run_expecting(0, "git checkout -qb hotfix");
    ship("1.0.1", hotfix_schema);
    run_expecting(0, "git checkout -q main");
    ship("1.1", main_schema);
}

static void assert_as_shipped(const char *release)
{
    run_expecting(0, "savelore save sample --type Heroes --release %s -o - | cmp - .git/%s.sav",
                  release, release);
}

/* Only the schema is left in conflict. */
#define WITH_DRIVER                                                                 \
    "git config merge.savelore.driver 'savelore merge %B --into %A' && "            \
    "echo 'savelore.lock merge=savelore' >.gitattributes && ! git merge hotfix && " \
    "test \"$(git diff --name-only --diff-filter=U)\" = " SCHEMA

static const char *const merges[] = {
    "! git merge hotfix && savelore merge",
    "! git merge hotfix && savelore merge git:hotfix",
    "! git merge hotfix && savelore merge savelore.lock",
    "! git -c merge.conflictStyle=diff3 merge hotfix && savelore merge",
    "echo '*.lock conflict-marker-size=12' >.gitattributes && ! git merge hotfix && savelore merge",
    "! git merge hotfix && sed -i 's/$/\\r/' savelore.lock && savelore merge",
    "! git merge hotfix && sed -i '1s/^/\\xEF\\xBB\\xBF/' savelore.lock && savelore merge",
    "! git merge hotfix && git checkout --theirs savelore.lock && savelore merge git:main",
    "git show hotfix:savelore.lock >other && savelore merge other",
    "git show hotfix:savelore.lock | sed '/^[- ]/s/^/  /; s/$/\\r/' | savelore merge -",
    "git show hotfix:savelore.lock | sed 1,4d >>savelore.lock && savelore merge",
    (WITH_DRIVER),
    "echo '*.lock merge=binary' >.gitattributes && ! git merge hotfix && savelore merge",
};

START_TEST(a_merge_keeps_each_release_as_it_shipped)
{
    ship_both(SAVE(LEVEL), SAVE(REFUND));
    run_expecting(0, "%s", merges[_i]);
    write_file(SCHEMA, SAVE(LEVEL REFUND ", Unshipped:int = 0"));
    ck_assert_str_eq(findings_of(0, "check"), "");
    assert_as_shipped("1.0.1");
    assert_as_shipped("1.1");
    ck_assert_str_eq(findings_of(1, "diff 1.0 1.0.1"), "field-added hero.Refund\n");
    run_expecting(0, "cp savelore.lock before && savelore merge git:hotfix && savelore merge && "
                     "cmp before savelore.lock");
}
END_TEST

START_TEST(the_sources_must_suit_every_line)
{
    ship_both(SAVE(LEVEL), SAVE(REFUND));
    run_expecting(0, "savelore merge git:hotfix");
    write_file(SCHEMA, HERO("") HEROES);
    ck_assert_str_eq(
        findings_of(1, "check"),
        "field-removed hero.XP\nfield-removed hero.Level\nfield-removed hero.Refund\n");
    const char *const out = run_expecting(1, "savelore check").out;
    assert_contains(out, "saves from release 1.1 may hold Level");
    assert_contains(out, "saves from release 1.0.1 may hold Refund");
    assert_contains(out, "the same goes for release 1.0.1");
    write_file(SCHEMA, SAVE(LEVEL REFUND));
    assert_contains(run_expecting(1, "savelore diff savelore.lock").out,
                    "hero.Level was added, as int, since release 1.0.1");
    ck_assert_str_eq(findings_of(1, "check --published"), "not-published hero.Refund\n");
    assert_contains(run_expecting(0, "savelore publish 1.2 && savelore check --published").out,
                    "from release 1.2 or earlier");
}
END_TEST

START_TEST(a_field_of_another_line_stays_retired)
{
    ship_both(SAVE(LEVEL), SAVE(REFUND));
    run_expecting(0, "savelore merge git:hotfix && cp savelore.yaml plain && "
                     "echo 'retired: {hero.Refund: paid}' >>savelore.yaml && savelore publish 1.2");
    run_expecting(0, "mv plain savelore.yaml");
    ck_assert_str_eq(findings_of(1, "check"), "field-removed hero.Refund\n");
    write_file(SCHEMA, SAVE(LEVEL REFUND));
    ck_assert_str_eq(findings_of(1, "check"), "name-reused hero.Refund\n");
}
END_TEST

START_TEST(a_merged_line_s_missing_default_is_remembered)
{
    ship_both(SAVE(LEVEL), SAVE("") "pet := class<final><persistable>{Age:int}");
    write_file(SCHEMA, SAVE(LEVEL) "pet := class<final><persistable>{Age:int = 0}");
    run_expecting(0, "savelore merge git:hotfix && savelore publish 1.2 && "
                     "echo 'retired: {pet.Age: gone}' >>savelore.yaml");
    write_file(SCHEMA, SAVE(LEVEL) "pet := class<final><persistable>{}");
    assert_contains(run_expecting(1, "savelore check").out, "a build of release 1.0.1 could not");
    run_expecting(0, "savelore withdraw 1.0.1 --reason pulled && savelore check");
}
END_TEST

START_TEST(a_clash_over_a_field_is_settled_by_retiring_it)
{
    ship_both(SAVE(", Bonus:int = 0"), SAVE(", Bonus:string = \"\""));
    assert_contains(run_expecting(1, "savelore merge git:hotfix").err, "[releases-clash]");
    const char *const out = run_expecting(1, "savelore check").out;
    assert_contains(out, "release 1.1 has hero.Bonus as `int`, and release 1.0.1 as `string`");
    assert_contains(out, "add `hero.Bonus: two releases clash` under `retired:`");
    write_file(SCHEMA, SAVE(""));
    run_expecting(0, "echo 'retired: {hero.Bonus: two releases clash}' >>savelore.yaml && "
                     "savelore merge && savelore publish 1.2 && savelore save verify .git/*.sav");
}
END_TEST

#define MOVED(to) "using { /Savelore }\n" HERO("@moved(" to ") XP:int = 0, " to ":int = 0") HEROES

static const char *const clashes[][2] = {
    {SAVE("") "a := struct<persistable>{X:int}", SAVE("") "a := struct<persistable>{Y:int}"},
    {SAVE("") "a := struct<persistable>{}", SAVE("") "a := class<final><persistable>{}"},
    {SAVE("") "a := enum<persistable>{X, Y}", SAVE("") "a := enum<persistable>{Y, X}"},
    {SAVE("") "a := enum<persistable>{X}", SAVE("") "a := enum<persistable><open>{X, Y}"},
    {SAVE("") "var A:weak_map(player, int) = map{}",
     SAVE("") "var A:weak_map(player, hero) = map{}"},
    {MOVED("Score"), MOVED("Points")},
    {SAVE("") "a := union<persistable>{X:int}", SAVE("") "a := union<persistable>{Y:int}"},
    {SAVE("") "a := union<persistable>{X:int}", SAVE("") "a := union<persistable>{X:int32}"},
    {SAVE("") "a := union<persistable><open>{X:int}",
     SAVE("") "a := union<persistable><open>{X:float}"},
    {SAVE("") "a := union<persistable>{X:int}",
     SAVE("") "a := union<persistable><open>{X:int, Y:int}"},
    {SAVE("") "a := union<persistable><open>{X:int}", SAVE("") "a := enum<persistable><open>{X}"},
};

START_TEST(any_other_clash_is_settled_by_withdrawing_a_line)
{
    ship_both(clashes[_i][0], clashes[_i][1]);
    const char *const err = run_expecting(1, "savelore merge git:hotfix").err;
    assert_contains(err, "`savelore withdraw 1.0.1 --reason TEXT`");
    assert_lacks(err, "retired");
    assert_contains(run_expecting(1, "savelore check").out, "No declaration suits both");
    run_expecting(0, "savelore withdraw 1.0.1 --reason clash && savelore check --published");
}
END_TEST

START_TEST(the_order_of_variants_and_the_spelling_of_void_are_no_clash)
{
    ship_both(SAVE(", Seen:?void = false") "a := union<persistable>{X:int, Y:void}",
              SAVE(", Seen:?tuple() = false") "a := union<persistable>{Y:tuple(), X:int}");
    run_expecting(
        0, "savelore merge git:hotfix && savelore check --published && savelore publish 1.2");
}
END_TEST

START_TEST(an_open_union_needs_the_variants_of_every_line)
{
#define OPEN(variants) SAVE("") "a := union<persistable><open>{" variants "}"
    ship_both(OPEN("X:int, Y:uint8"), OPEN("X:int, Z:uint8"));
    run_expecting(0, "savelore merge git:hotfix");
    ck_assert_str_eq(findings_of(1, "check"), "union-variant-removed a.Z\n");
    assert_lacks(run_expecting(1, "savelore check").out, "renamed");
    write_file(SCHEMA, OPEN("Z:uint8, X:int, Y:uint8"));
    run_expecting(0, "savelore publish 1.2 && savelore check --published");
}
END_TEST

#define RANGE(least, most) "type{_X:int where " #least " <= _X, _X <= " #most "}"
#define RANGES(type)                         \
    SAVE(", Luck:" type " = 0")              \
    "a := struct<persistable>{X:" type "}\n" \
    "b := union<persistable>{X:" type "}\nvar C:weak_map(player, " type ") = map{}\n"

START_TEST(a_range_must_hold_those_of_every_line)
{
    ship_both(RANGES(RANGE(0, 20)), RANGES(RANGE(-5, 9)));
    run_expecting(0, "savelore merge git:hotfix");
    ck_assert_str_eq(findings_of(1, "check"), "range-narrowed a.X\nrange-narrowed b.X\n"
                                              "range-narrowed hero.Luck\nrange-narrowed C\n");
    write_file(SCHEMA, RANGES(RANGE(0, 9)));
    ck_assert_str_eq(run("savelore check | grep help: | sort -u | cut -d'`' -f2").out,
                     RANGE(-5, 20) "\n");
    write_file(SCHEMA, RANGES(RANGE(-5, 20)));
    run_expecting(0, "savelore publish 1.2 && savelore check --published");
    write_file(SCHEMA, RANGES(RANGE(0, 20)));
    run_expecting(1, "savelore withdraw 1.0.1 --reason over && savelore check");
}
END_TEST

START_TEST(a_range_that_one_line_mirrors_and_another_widens_is_a_clash)
{
    ship_both("using { /Savelore }\n" SAVE(", @legacy(XP) Luck:" RANGE(0, 9) " = 0"),
              SAVE(", Luck:" RANGE(0, 20) " = 0"));
    assert_contains(run_expecting(1, "savelore merge git:hotfix").err, "[releases-clash]");
    assert_contains(run_expecting(1, "savelore check").out, "savelore withdraw 1.0.1");
}
END_TEST

START_TEST(a_field_that_one_line_retires_and_another_moves_is_a_clash)
{
    start_repository(SAVE(""));
    run_expecting(0, "git checkout -qb hotfix && echo 'retired: {hero.XP: gone}' >>savelore.yaml");
    ship("1.0.1", HERO("") HEROES);
    run_expecting(0, "git checkout -q main");
    ship("1.1", MOVED("Score"));
    assert_contains(run_expecting(1, "savelore merge git:hotfix").err,
                    "release 1.0.1 as `retired`");
    assert_contains(run_expecting(1, "savelore check").out, "savelore withdraw 1.0.1");
    run_expecting(0, "savelore merge git:hotfix");
}
END_TEST

START_TEST(another_line_s_field_is_not_taken_for_a_rename)
{
    ship_both(SAVE(LEVEL), SAVE(", Lever:int = 1"));
    run_expecting(0, "savelore merge git:hotfix");
    assert_lacks(run_expecting(1, "savelore check").out, "Level is");
}
END_TEST

START_TEST(a_name_that_one_line_took_by_renaming_is_advised_anew)
{
    ship_both(SAVE(""), SAVE(", Score:float = 0.0"));
    run_expecting(0, "echo 'renamed:\n  hero.Score: XP' >>savelore.yaml");
    ship("1.2", HERO("Score:int = 0") HEROES);
    run_expecting(0, "savelore merge git:hotfix");
    const char *const out = run_expecting(1, "savelore check").out;
    assert_contains(out, "put it back as `Score2:float = 0.0`");
    assert_contains(out, "add `hero.Score2: Score` under `renamed:`");
    write_file(SCHEMA, HERO("Score:int = 0, Score2:float = 0.0") HEROES);
    run_expecting(0, "echo '  hero.Score2: Score' >>savelore.yaml && savelore publish 1.3 && "
                     "savelore save verify .git/*.sav");
}
END_TEST

START_TEST(two_steps_to_one_version_are_settled_by_a_third)
{
#define STEPS(steps) "using { /Savelore }\n" SAVE(", " steps)
    ship_both(STEPS("@step(1, Mend) @step(2, Other) Version:int = 2"),
              STEPS("@step(1, Pay) Version:int = 1"));
    run_expecting(0, "savelore merge git:hotfix");
    ck_assert_str_eq(findings_of(1, "check"), "step-changed hero.Version\n");
    write_file(SCHEMA, STEPS("@step(1, Pay) @step(2, Other) @step(3, Settle) Version:int = 3"));
    ck_assert_str_eq(findings_of(0, "check"), "step-skipped hero.Version\n");
    run_expecting(0, "savelore publish 1.2");
    ck_assert_str_eq(findings_of(0, "check --published"), "");
    ck_assert_str_eq(findings_of(0, "check --against 1.1"), "step-skipped hero.Version\n");
}
END_TEST

START_TEST(two_releases_of_one_name_are_not_merged)
{
    ship_both(SAVE(LEVEL), SAVE(REFUND));
    run_expecting(0, "git checkout -q hotfix");
    ship("1.1", SAVE(REFUND ", Gift:int = 0"));
    run_expecting(0, "git checkout -q main");
    assert_contains(
        run_expecting(
            0, "git checkout -q hotfix && savelore check --against git:main; git checkout -q main")
            .out,
        "cannot be merged");
    assert_refused("savelore merge git:hotfix", "different releases under the name 1.1");
    run_expecting(0, "git diff --quiet && savelore merge git:hotfix~ && "
                     "savelore publish 1.0.2 git:hotfix");
    ck_assert_str_eq(findings_of(1, "diff 1.0.1 1.0.2"), "field-added hero.Gift\n");
    assert_contains(run_expecting(1, "savelore check").out, "from release 1.1 and 1.0.2 or");
}
END_TEST

static const char *const bad_merges[][2] = {
    {"git show hotfix:savelore.lock | sed s/Refund/Other/ >other", "does not match its digest"},
    {"git show hotfix:savelore.lock | sed 's/^format: 1/format: 9/' >other", "a newer version"},
    {"echo 'sources: [a]' >other", "this is not a lock"},
    {"echo 'format: 1' >other", "there is no `releases`"},
    {"{ cat savelore.lock && echo '<<<<<<< HEAD'; } >other", "merge conflict"},
    {"cp savelore.lock other && echo '- [a]' >>other", "does not match its digest"},
    {"true", "cannot read other"},
};

START_TEST(a_refused_merge_leaves_the_lock)
{
    ship_both(SAVE(LEVEL), SAVE(REFUND));
    run_expecting(0, "%s", bad_merges[_i][0]);
    assert_refused("savelore merge other", bad_merges[_i][1]);
    run_expecting(0, "git diff --quiet");
}
END_TEST

START_TEST(a_merge_with_no_branch_keeps_the_first_format)
{
    start_repository(SAVE(""));
    run_expecting(0, "git checkout -qb ahead");
    ship("1.1", SAVE(LEVEL));
    run_expecting(0, "git checkout -q main && savelore merge git:ahead && "
                     "git diff --quiet ahead savelore.lock && grep -q '^format: 1' savelore.lock");
}
END_TEST

START_TEST(an_engine_s_constant_takes_the_second_format)
{
    start_project(SAVE(", Paint:color = NamedColors.White"));
    run_expecting(0, "grep -q '^format: 2' savelore.lock && savelore check --published");
}
END_TEST

START_TEST(the_number_of_lines_has_a_limit)
{
    start_project(SAVE(""));
    run_expecting(0,
                  "cp savelore.lock all && cp all one && for line in $(seq %d); do "
                  "cp one savelore.lock && savelore publish $line.1 && "
                  "tail -n 2 savelore.lock >>all || exit 1; done && "
                  "head -n -2 all >savelore.lock && savelore merge && savelore check",
                  MAX_LINES + 1);
    assert_refused("savelore merge all", "more than 256 lines");
    run_expecting(0, "savelore publish 2.0 && savelore merge all");
}
END_TEST

/* ---- withdraw ---- */

#define RANK(values) "rank := enum<persistable><open>{" values "}\n"
#define BETA                                                                \
    SAVE("")                                                                \
    RANK("Low, Cheat")                                                      \
    "pet := class<final><persistable>{}\nvar Pets:weak_map(player, pet) = " \
    "map{}"

START_TEST(a_withdrawn_release_binds_nothing_and_stays_on_record)
{
    start_repository(SAVE("") RANK("Low"));
    ship("beta", BETA);
    write_file(SCHEMA, SAVE("") RANK("Low"));
    ck_assert_str_eq(findings_of(1, "check"),
                     "type-removed pet\nenum-value-removed rank.Cheat\nroot-removed Pets\n");
    run_expecting(0, "savelore withdraw beta --reason \"it's over: #1\"");
    ck_assert_str_eq(findings_of(0, "check --published"), "");
    ck_assert_str_eq(findings_of(0, "check --against git:main"), "release-withdrawn beta\n");
    assert_contains(run_expecting(1, "savelore diff git:main").out,
                    "release beta was withdrawn: it's over: #1");
    assert_contains(findings_of(1, "check --against beta"), "release-withdrawn beta\n");
    assert_refused("savelore publish beta", "published already");
    ship("1.1", SAVE("") RANK("Low") "pet := struct<persistable>{}");
    ck_assert_str_eq(findings_of(0, "check --against git:main"), "");
    assert_as_shipped("beta");
}
END_TEST

START_TEST(a_later_release_still_binds_what_it_took_over)
{
    start_repository(SAVE(""));
    ship("beta", SAVE(LEVEL));
    ship("1.1", SAVE(LEVEL));
    write_file(SCHEMA, SAVE(""));
    assert_contains(run_expecting(0, "savelore withdraw beta --reason over").out,
                    "Release 1.1 came after beta");
    assert_contains(run_expecting(1, "savelore check").out, "saves from release 1.1 may hold");
    write_file(SCHEMA, HERO("XP:float"));
    assert_contains(
        run_expecting(0, "savelore withdraw 1.0 1.1 --reason wiped && savelore check").out,
        "Every release is withdrawn");
    run_expecting(0, "savelore publish 2.0 && savelore check --published");
}
END_TEST

START_TEST(a_withdrawal_is_merged_too)
{
    ship_both(SAVE(LEVEL), SAVE(REFUND));
    run_expecting(0, "git checkout -q hotfix && savelore withdraw 1.0.1 --reason pulled && "
                     "git commit -qam pulled && git checkout -q main");
    assert_contains(run_expecting(0, "savelore merge git:hotfix").out,
                    "1 release and 1 withdrawal");
    run_expecting(0, "savelore check --published");
    assert_refused("sed -i s/pulled/other/ savelore.lock && savelore check",
                   "the withdrawal of 1.0.1 does not match its digest");
}
END_TEST

START_TEST(a_refused_withdrawal_leaves_the_lock)
{
    start_repository(SAVE(""));
    assert_refused("savelore withdraw 1.0", "needs --reason");
    assert_refused("savelore withdraw 1.0 1.1 --reason a", "there is no release `1.1`");
    assert_refused("savelore withdraw 1.0 --reason \"$(printf 'a\\nb')\"", "one line");
    assert_refused("savelore withdraw 1.0 --reason $(printf %01001d 0)", "at most 1000 bytes");
    run_expecting(0, "git diff --quiet && savelore withdraw 1.0 --reason $(printf %%01000d 0)");
    assert_refused("savelore withdraw 1.0 --reason a", "withdrawn already");
}
END_TEST

START_TEST(a_read_only_lock_is_refused)
{
    ship_both(SAVE(LEVEL), SAVE(REFUND));
    run_expecting(0, "chmod a-w savelore.lock");
    assert_refused("savelore publish 1.2", "is read-only");
    assert_refused("savelore merge git:hotfix", "is read-only");
    assert_refused("savelore withdraw 1.1 --reason a", "is read-only");
    run_expecting(0, "git diff --quiet && savelore check");
}
END_TEST

/* ---- Past revisions ---- */

static void tag(const char *name, const char *schema)
{
    write_file(SCHEMA, schema);
    run_expecting(0, "git add -A && git commit -qm %s && git tag %s", name, name);
}

START_TEST(tags_are_recorded_on_their_lines)
{
    run_expecting(0, "git init -qb main");
    tag("v1", SAVE(""));
    tag("v2", SAVE(LEVEL));
    run_expecting(0, "git checkout -qb hotfix v1");
    tag("v1.1", SAVE(REFUND));
    run_expecting(0, "git checkout -q main");
    tag("v3", SAVE(LEVEL REFUND));
    run_expecting(
        0, "savelore init && for tag in %s; do savelore publish $tag git:$tag || exit 1; done",
        _i ? "v1 v2 v3 v1.1" : "v3 v1.1 v2 v1");
    ck_assert_str_eq(findings_of(1, "diff v1 v1.1"), "field-added hero.Refund\n");
    ck_assert_str_eq(findings_of(0, "check --published"), "");
    write_file(SCHEMA, SAVE(LEVEL));
    ck_assert_str_eq(findings_of(1, "check"), "field-removed hero.Refund\n");
}
END_TEST

static const char *const acceptances[][2] = {
    {"add `hero.Tokens: no longer used` under `retired:`",
     "echo 'retired: {hero.Tokens: no longer used}' >>savelore.yaml"},
    {"`savelore withdraw 'the 2nd' --reason TEXT`", "savelore withdraw 'the 2nd' --reason old"},
};

START_TEST(a_past_break_is_reported_and_can_be_accepted)
{
    run_expecting(0, "git init -qb main");
    tag("v1", SAVE(""));
    tag("v2", SAVE(", Tokens:int = 0"));
    tag("v3", SAVE(""));
    run_expecting(0, "savelore init && savelore publish 1 git:v1 && "
                     "savelore publish 'the 2nd' git:v2 && cp savelore.lock before");
    const char *const err = run_expecting(1, "savelore publish 3 git:v3").err;
    assert_contains(err, "hero.Tokens was removed");
    assert_contains(err, acceptances[_i][0]);
    run_expecting(0, "cmp before savelore.lock && %s && savelore publish 3 git:v3",
                  acceptances[_i][1]);
    ck_assert_str_eq(findings_of(0, "check --published"), "");
    assert_contains(run_expecting(0, "savelore publish 3 git:v3").out, "recorded already");
    assert_refused("savelore publish 3 git:v1", "published already");
}
END_TEST

START_TEST(a_past_revision_keeps_its_own_paths_and_names)
{
    write_file("old/save.verse", HERO("Glod:int = 0"));
    run_expecting(
        0, "git init -qb main && git add -A && git commit -qm v1 && git tag v1 && rm -r old");
    tag("v2", HERO("Gold:int = 0"));
    run_expecting(0, "savelore init");
    assert_refused("savelore publish 1 git:v1", "add those paths after the revision");
    assert_refused("savelore publish 1 git:v0", "there is no such revision");
    run_expecting(0, "savelore publish 1 git:v1 old");
    /* The build of v2 stored Gold, whatever today's config says. */
    assert_lacks(
        run_expecting(
            1, "cp savelore.yaml plain && echo 'renamed: {hero.Gold: Glod}' >>savelore.yaml && "
               "savelore publish 2 git:v2")
            .err,
        "renamed:");
    run_expecting(0,
                  "mv plain savelore.yaml && echo 'retired: {hero.Glod: lost}' >>savelore.yaml && "
                  "git clone -q --depth=1 \"file://$PWD\" shallow && cp savelore.* shallow && "
                  "savelore publish 2 git:v2 && savelore check --published");
    assert_refused("cd shallow && savelore publish 2 git:HEAD", "git fetch --unshallow");
}
END_TEST

/* These files were written by the first version that had lines, and are never written again. */
START_TEST(the_frozen_lock_with_lines_still_holds)
{
    run_expecting(0, "cp -r \"$SOURCE_ROOT\"/tests/frozen/lines/. .");
    ck_assert_str_eq(run_expecting(0, "savelore check").out,
                     "Nothing breaks saves from release 1.2 and 1.1.1 or earlier.\n");
    ck_assert_str_eq(findings_of(1, "diff 1.0 1.0.1"), "field-added hero.Refund\n");
    ck_assert_str_eq(findings_of(1, "diff 1.0.1 1.2"),
                     "retired hero.Refund\nfield-added hero.Level\n");
    ck_assert_str_eq(findings_of(1, "diff beta 1.2"),
                     "type-removed cheat\nrelease-withdrawn beta\n");
    run_expecting(0, "sed -i 's/XP:int = 0/&, Refund:int = 0/' game.verse && "
                     "sed -i /retired/d savelore.yaml");
    assert_contains(findings_of(1, "check"), "name-reused hero.Refund\n");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *const suite = sandbox_suite("release lines", &tests);
    tcase_add_loop_test(tests, a_merge_keeps_each_release_as_it_shipped, 0, COUNT(merges));
    tcase_add_test(tests, the_sources_must_suit_every_line);
    tcase_add_test(tests, a_field_of_another_line_stays_retired);
    tcase_add_test(tests, a_merged_line_s_missing_default_is_remembered);
    tcase_add_test(tests, a_clash_over_a_field_is_settled_by_retiring_it);
    tcase_add_loop_test(tests, any_other_clash_is_settled_by_withdrawing_a_line, 0, COUNT(clashes));
    tcase_add_test(tests, the_order_of_variants_and_the_spelling_of_void_are_no_clash);
    tcase_add_test(tests, an_open_union_needs_the_variants_of_every_line);
    tcase_add_test(tests, a_range_must_hold_those_of_every_line);
    tcase_add_test(tests, a_range_that_one_line_mirrors_and_another_widens_is_a_clash);
    tcase_add_test(tests, a_field_that_one_line_retires_and_another_moves_is_a_clash);
    tcase_add_test(tests, another_line_s_field_is_not_taken_for_a_rename);
    tcase_add_test(tests, a_name_that_one_line_took_by_renaming_is_advised_anew);
    tcase_add_test(tests, two_steps_to_one_version_are_settled_by_a_third);
    tcase_add_test(tests, two_releases_of_one_name_are_not_merged);
    tcase_add_loop_test(tests, a_refused_merge_leaves_the_lock, 0, COUNT(bad_merges));
    tcase_add_test(tests, a_merge_with_no_branch_keeps_the_first_format);
    tcase_add_test(tests, an_engine_s_constant_takes_the_second_format);
    tcase_add_test(tests, the_number_of_lines_has_a_limit);
    tcase_add_test(tests, a_withdrawn_release_binds_nothing_and_stays_on_record);
    tcase_add_test(tests, a_later_release_still_binds_what_it_took_over);
    tcase_add_test(tests, a_withdrawal_is_merged_too);
    tcase_add_test(tests, a_refused_withdrawal_leaves_the_lock);
    tcase_add_test(tests, a_read_only_lock_is_refused);
    tcase_add_loop_test(tests, tags_are_recorded_on_their_lines, 0, 2);
    tcase_add_loop_test(tests, a_past_break_is_reported_and_can_be_accepted, 0, COUNT(acceptances));
    tcase_add_test(tests, a_past_revision_keeps_its_own_paths_and_names);
    tcase_add_test(tests, the_frozen_lock_with_lines_still_holds);
    return suite;
}
