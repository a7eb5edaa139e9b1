/* The man page and the bash completion, held against the command's own --help, and the manual's
 * build files against those that are tested. */
#include <stdio.h>

#include "support/sandbox.h"
#include "support/suite.h"

#define MAN_PAGE "\"$BUILD_ROOT/compiler/manual/savelore.1\""

/* Calls `check` with each line of the text, which has at least one. */
static void for_each_line(const char *text, void (*check)(const char *line))
{
    ck_assert_str_ne(text, "");
    for (const char *end = strchr(text, '\n'); end; text = end + 1, end = strchr(text, '\n')) {
        char line[128];
        snprintf(line, sizeof line, "%.*s", (int)(end - text), text);
        check(line);
    }
}

static const char *commands_in_help(void)
{
    return run_expecting(0, "savelore --help | sed -n '/^Commands:/,/^$/p' | "
                            "awk -F '  +' '/^  [a-z]/ {print $2}'")
        .out;
}

/* What the Tab key offers at the end of the words, a line each. */
static const char *offers(const char *words)
{
    return run_expecting(0,
                         "bash -c '. \"$BUILD_ROOT/compiler/manual/savelore\"; "
                         "COMP_WORDS=(savelore \"$@\") COMP_CWORD=$#; _savelore; "
                         "printf \"%%s\\n\" \"${COMPREPLY[@]}\"' bash %s",
                         words)
        .out;
}

static void check_man_section(const char *command)
{
    run_expecting(0,
                  "savelore %s --help | tr -s ' \\n' '\\n' | grep -vx -e Usage: -e Flags: >words",
                  command);
    run_expecting(0,
                  "sed -n '/^   %s$/,/^   [a-z]/p' page | tr -s ' ' '\\n' >section && "
                  "printf '%%s\\n' -h, --help show this help >>section",
                  command);
    ck_assert_str_eq(run("grep -vxFf section words").out, "");
}

START_TEST(the_man_page_holds_every_word_of_every_help)
{
    const struct outcome outcome =
        run_expecting(0, "groff -man -ww -Tascii -P-cbou -rLL=2000n " MAN_PAGE " >page");
    ck_assert_str_eq(outcome.err, "");
    for_each_line(commands_in_help(), check_man_section);
}
END_TEST

/* The examples name files and servers that are not here, so they are read and not run. */
static void check_example(const char *command)
{
    run_expecting(0,
                  "savelore %s --help >help && sed '1,/^Example:/d' help | "
                  "grep -o 'savelore %s\\b[^|>]*' >examples",
                  command, command);
    ck_assert_str_eq(run_expecting(0,
                                   "sed -n '/^Flags:/,/^$/p' help >flags; "
                                   "for flag in $(grep -oE ' --?[a-z][a-z-]*' examples); do "
                                   "grep -qE -e \"^  (-., )?$flag[, ]\" flags || echo $flag; done")
                         .out,
                     "");
}

START_TEST(every_help_has_an_example_with_flags_that_the_command_takes)
{
    for_each_line(commands_in_help(), check_example);
}
END_TEST

static void check_completion(const char *command)
{
    char words[160];
    const char *const space = strchr(command, ' ');
    snprintf(words, sizeof words, "%s\n", space ? space + 1 : command);
    assert_contains(offers(command), words);

    snprintf(words, sizeof words, "%s -", command);
    ck_assert_str_eq(offers(words), run_expecting(0,
                                                  "savelore %s --help | sed -nE '/^Flags:/,/^$/ "
                                                  "s/^  (-., )?(--[a-z-]+).*/\\2/p'",
                                                  command)
                                        .out);
}

START_TEST(completion_offers_every_command_and_its_flags)
{
    for_each_line(commands_in_help(), check_completion);
}
END_TEST

START_TEST(completion_offers_values_and_leaves_files_to_bash)
{
    ck_assert_str_eq(offers("gen"), "generate\n");
    ck_assert_str_eq(offers("--v"), "--version\n");
    ck_assert_str_eq(offers("describe --format ''"), "text\njson\n");
    ck_assert_str_eq(offers("describe a.verse --format = j"), "json\n");
    ck_assert_str_eq(offers("describe --format ="), "text\njson\n");
    ck_assert_str_eq(offers("describe --format json --c"), "--config\n");
    ck_assert_str_eq(offers("generate --out ''"), "\n");
    ck_assert_str_eq(offers("save show ''"), "\n");
}
END_TEST

START_TEST(the_build_files_in_the_manual_are_those_of_the_example)
{
    run_expecting(0, "sed -nE '/^```(meson|cmake|make)$/,/^```$/ {/^(```|$)/!p}' "
                     "\"$SOURCE_ROOT/docs/builds.md\" | grep . >shown && "
                     "(cd \"$SOURCE_ROOT/examples/builds\" && "
                     "cat meson.build CMakeLists.txt Makefile) >tested");
    ck_assert_str_eq(run("grep -vxFf tested shown").out, "");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("manual");
    TCase *const tests = tcase_create("manual");
    tcase_add_checked_fixture(tests, sandbox_enter, sandbox_leave);
    tcase_add_test(tests, the_man_page_holds_every_word_of_every_help);
    tcase_add_test(tests, every_help_has_an_example_with_flags_that_the_command_takes);
    tcase_add_test(tests, completion_offers_every_command_and_its_flags);
    tcase_add_test(tests, completion_offers_values_and_leaves_files_to_bash);
    tcase_add_test(tests, the_build_files_in_the_manual_are_those_of_the_example);
    suite_add_tcase(suite, tests);
    return suite;
}
