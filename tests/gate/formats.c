/* The six formats of findings, with a file name and a default that each must escape. */
#include "project.h"

#define ODD_FILE "schemas/50%,a:b.verse"

/* In a subfolder of a repository: a break, a warning and a compatible change. */
static void make_findings(void)
{
    write_file("game/" ODD_FILE, HERO("XP:int = 0, Motto:string = \"\""));
    run_expecting(0, "git init -q && cd game && savelore init && savelore publish '<b>1%%'");
    write_file("game/" ODD_FILE, "side := enum<persistable>{Left}\n" HERO(
                                     "XP:float = 0.0, Motto:string = \"`*\\<i\\>|\\n::error::\""));
}

static const char *printed(int status, const char *arguments)
{
    return run_expecting(status, "cd game && savelore %s", arguments).out;
}

START_TEST(text_is_in_the_style_of_gcc)
{
    start_project("hero := class<final><persistable>:\n    XP:int = 0\n");
    write_file(SCHEMA, "hero := class<final><persistable>:\n    XP:float = 0.0\n");
    ck_assert_str_eq(
        run_expecting(1, "savelore check").out,
        SCHEMA ":2:8: error: hero.XP changed from int to float [field-retyped]\n"
               "    2 |     XP:float = 0.0\n"
               "      |        ^~~~~\n"
               "  note: saves from release 1.0 hold it as int, and would not load\n"
               "  help: keep the old field as `@moved(XP2) XP:int = 0`, and add `XP2:float = 0.0`\n"
               "        these attributes need `using { /Savelore }` at the top of the file\n"
               "\n1 change would break saves from release 1.0.\n");
}
END_TEST

START_TEST(colour_is_only_for_a_terminal)
{
    make_findings();
    const char *const line =
        "cd game && TERM=xterm NO_COLOR=%s script -qec 'savelore %s' /dev/null";
    assert_contains(run_expecting(1, line, "", "diff savelore.lock").out, "\033[31m! hero.XP");
    assert_contains(run_expecting(1, line, "", "check").out, "\033[33mwarning");
    assert_lacks(run_expecting(1, line, "1", "diff savelore.lock").out, "\033");
    assert_lacks(run_expecting(1, line, "", "check --format markdown").out, "\033");
    assert_lacks(printed(1, "diff savelore.lock"), "\033");
}
END_TEST

START_TEST(json_has_the_place_and_the_advice)
{
    make_findings();
    ck_assert_str_eq(printed(0, "check --format json | jq -c '.findings[] | [.rule, .breaking, "
                                ".kind, .file, .line, .column, .help[:4]]'"),
                     "[\"field-retyped\",true,\"breaking\",\"" ODD_FILE "\",2,38,\"keep\"]\n"
                     "[\"enum-cannot-grow\",false,\"warning\",\"" ODD_FILE "\",1,1,\"if i\"]\n");
}
END_TEST

START_TEST(github_gets_one_escaped_command_a_line)
{
    make_findings();
    const char *const out = printed(1, "check --format github");
    assert_contains(
        out, "::error file=game/schemas/50%25%2Ca%3Ab.verse,line=2,col=38,title=field-retyped::"
             "hero.XP changed from int to float%0Asaves from release <b>1%25 hold");
    assert_contains(out, "\n::warning file=");
    ck_assert_str_eq(printed(0, "diff savelore.lock --format github | cut -d' ' -f1"),
                     "::error\n::notice\n::notice\n");
}
END_TEST

START_TEST(gitlab_gets_a_report_whose_fingerprints_outlast_a_move)
{
    make_findings();
    ck_assert_str_eq(printed(0, "check --format gitlab | tee before | jq -c '.[] | [.check_name, "
                                ".severity, .location, .description[:7]]'"),
                     "[\"field-retyped\",\"critical\",{\"path\":\"game/" ODD_FILE
                     "\",\"lines\":{\"begin\":2}},\"hero.XP\"]\n"
                     "[\"enum-cannot-grow\",\"minor\",{\"path\":\"game/" ODD_FILE
                     "\",\"lines\":{\"begin\":1}},\"side is\"]\n");
    run_expecting(0, "cd game && sed -i '1i# Moved down.' schemas/* && "
                     "savelore check --format gitlab | grep fingerprint >after && grep fingerprint "
                     "before | diff - after");
    write_file("game/" ODD_FILE, HERO("A:itn = 0, B:itn = 0"));
    ck_assert_str_eq(
        printed(0,
                "check --format gitlab | jq -c '[length, (map(.fingerprint) | unique | length)]'"),
        "[2,2]\n");
}
END_TEST

START_TEST(msbuild_gets_one_line_a_finding)
{
    make_findings();
    const char *const out = printed(1, "diff savelore.lock --format msvc");
    assert_contains(out, ODD_FILE
                    "(2,38): error field-retyped: hero.XP changed from int to float; saves");
    assert_contains(out, "\n" ODD_FILE "(1,1): message type-added: ");
    ck_assert_str_eq(printed(0, "check --format msvc | cut -d' ' -f2"), "error\nwarning\n");
    assert_contains(printed(2, "check --against none --format msvc"),
                    "savelore : error not-checked: ");
}
END_TEST

START_TEST(advice_of_several_lines_reads_as_one)
{
    start_project("cell := struct<persistable>{A:int}\n" HERO("Cells:[]cell = array{}") HEROES);
    write_file(SCHEMA,
               "cell := struct<persistable>{A:int, B:int}\n" HERO("Cells:[]cell = array{}") HEROES);
    const char *const formats[] = {"msvc", "markdown", "gitlab"};
    for (int i = 0; i < COUNT(formats); i++)
        assert_contains(run_expecting(1, "savelore check --format %s", formats[i]).out,
                        "beside it, in hero, keep");
}
END_TEST

START_TEST(a_column_counts_characters_on_a_long_line)
{
    start_project(HERO("XP:int = 0"));
    /* The comments take 1,002 and 2,005 bytes, and `float` is at column 38 without them. */
    run_expecting(0,
                  "dragons() { yes '\xF0\x9F\x90\x89' | head -n $1 | tr -d '\\n'; }; "
                  "echo \"#$(dragons 250)\n<#$(dragons 500)#> %s\" >" SCHEMA,
                  HERO("XP:float = 0.0"));
    assert_contains(run_expecting(1, "savelore check --format msvc").out, SCHEMA "(2,543): error");
}
END_TEST

START_TEST(markdown_shows_what_users_wrote_as_text)
{
    make_findings();
    const char *const out = printed(1, "diff savelore.lock --format markdown");
    assert_contains(out, "\n#### `hero`\n\n- **breaking** `field-retyped`: hero.XP changed");
    assert_contains(out,
                    "  - At `game/" ODD_FILE ":2`\n  - Update: saves from release \\<b\\>1% hold");
    assert_contains(out, "to `\"`\\*\\<i\\>\\|\\\\n::error::\"\\`\n");
    assert_contains(out, "  - Rollback: the older build reads the stored value\n");
    assert_contains(
        out,
        "\n\n**3 changes from release \\<b\\>1% to the sources: 1 would break existing saves.**\n");
}
END_TEST

START_TEST(markdown_fits_a_comment)
{
    write_file("old.verse", "");
    run_expecting(0, "seq 900 | sed 's/.*/t& := class<final><persistable>{}/' >new.verse");
    const char *const out =
        run_expecting(1, "savelore diff old.verse new.verse --format markdown").out;
    ck_assert_uint_lt(strlen(out), 65536);
    assert_contains(out, " more\n\n**900 changes");
}
END_TEST

START_TEST(a_long_default_is_cut_between_characters)
{
    write_file("old.verse", HERO("Motto:string = \"\""));
    run_expecting(
        0,
        "echo '" HERO(
            "Motto:string = \"'$(seq 900 | sed 's/.*/\xC3\xA9/' | tr -d '\\n')'\"") "' >new.verse");
    const char *const out = run_expecting(1, "savelore diff old.verse new.verse").out;
    assert_contains(out, "\xC3\xA9...`");
    ck_assert_uint_lt(strlen(out), 1500);
}
END_TEST

static const char *const faults[] = {
    "echo 'hero := class<final><persistable>{XP:int = ' >" SCHEMA,
    "printf 'hero := class<persistible>{}' >\"$(printf 'schemas/\\377\\n.verse')\"",
    "echo 'sauces: [schemas]' >savelore.yaml",
    "rm savelore.lock",
};

START_TEST(formats_stay_valid_when_the_check_fails)
{
    start_project(HERO(""));
    run_expecting(0, "%s", faults[_i]);
    assert_contains(findings_of(2, "check"), "not-checked \n");
    assert_contains(findings_of(2, "diff 1.0"), "not-checked \n");
    assert_contains(run_expecting(2, "savelore check --format gitlab >out").err, "error: ");
    run_expecting(
        0,
        "jq -e 'length > 0 and all(.severity == \"blocker\" and .location.lines.begin > 0)' out");
    run_expecting(2, "savelore check --format github >out 2>&1");
    run_expecting(0, "test -s out && ! grep -v '^::error .*title=not-checked::' out");
    assert_contains(run_expecting(2, "savelore check --format markdown").out,
                    "**The check could not be finished: ");
}
END_TEST

START_TEST(a_pass_is_valid_in_each_format)
{
    start_project(HERO(""));
    ck_assert_str_eq(run_expecting(0, "for format in text json github gitlab msvc markdown; do "
                                      "savelore check --format $format || exit; done")
                         .out,
                     "Nothing breaks saves from release 1.0.\n{\n  \"findings\": []\n}\n[]\n"
                     "### Save compatibility\n\n**Nothing breaks saves from release 1.0.**\n");
    assert_refused("savelore check --format gitlba", "did you mean `gitlab`?");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *const suite = sandbox_suite("formats", &tests);
    tcase_add_test(tests, text_is_in_the_style_of_gcc);
    tcase_add_test(tests, colour_is_only_for_a_terminal);
    tcase_add_test(tests, json_has_the_place_and_the_advice);
    tcase_add_test(tests, github_gets_one_escaped_command_a_line);
    tcase_add_test(tests, gitlab_gets_a_report_whose_fingerprints_outlast_a_move);
    tcase_add_test(tests, msbuild_gets_one_line_a_finding);
    tcase_add_test(tests, advice_of_several_lines_reads_as_one);
    tcase_add_test(tests, a_column_counts_characters_on_a_long_line);
    tcase_add_test(tests, markdown_shows_what_users_wrote_as_text);
    tcase_add_test(tests, markdown_fits_a_comment);
    tcase_add_test(tests, a_long_default_is_cut_between_characters);
    tcase_add_loop_test(tests, formats_stay_valid_when_the_check_fails, 0, COUNT(faults));
    tcase_add_test(tests, a_pass_is_valid_in_each_format);
    return suite;
}
