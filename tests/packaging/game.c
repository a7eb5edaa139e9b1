/* What the packaging suites do with the checkout and with the game in examples/builds. */
#include "game.h"

#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/sandbox.h"

const char *run_build(const char *line)
{
    const struct outcome outcome = run("{ %s; } 2>&1", line);
    const size_t size = strlen(outcome.out);
    ck_assert_msg(outcome.status == 0, "%.300s\nexited %d\n%s", line, outcome.status,
                  outcome.out + (size > 2500 ? size - 2500 : 0));
    return outcome.out;
}

void enter_with_repository(void)
{
    sandbox_enter();
    ck_assert_int_eq(setenv("SANDBOX", run_expecting(0, "printf %%s \"$PWD\"").out, 1), 0);
    ck_assert_int_eq(setenv("PATH", run_expecting(0, "printf %%s \"${PATH#*:}\"").out, 1), 0);
    ck_assert_int_eq(setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1), 0);
    run_expecting(0, "mkdir 'our repository' && cd 'our repository' && "
                     "tar -C \"$SOURCE_ROOT\" -cf ../files.tar --exclude=.git --exclude='./build*' "
                     "    --exclude-tag-all=build.ninja --exclude=./grammar/generated . && "
                     "tar -xf ../files.tar --no-same-owner && git init -q && git add -A && "
                     "git -c user.name=tests -c user.email=tests@example.com commit -qm Snapshot");
}

void enter_game(const char *folder)
{
    run_expecting(0, "cp -R 'our repository/examples/builds' '%s'", folder);
    ck_assert_int_eq(chdir(folder), 0);
}

void add_wrap(void)
{
    run_expecting(0, "sed -i \"s|^url = .*|url = file://$SANDBOX/our repository|\" wrap/*.wrap && "
                     "mv wrap subprojects");
}

static void check_builds(const char *build, const char *output)
{
    run_build(build);
    ck_assert_str_eq(run_expecting(0, "build/game").out, output);

    const char *const list_times = "find build -name game -o -name '*.o' | xargs stat -c '%n %y'";
    const char *const before = run_expecting(0, "%s", list_times).out;
    const char *const again = run_build(build);
    assert_lacks(again, "enerat");
    ck_assert_str_eq(run_expecting(0, "%s", list_times).out, before);
}

/* A failure must not be forgotten, so this builds twice. */
static void check_fails(const char *build, const char *message)
{
    for (int i = 0; i < 2; i++) {
        const struct outcome outcome = run("%s 2>&1", build);
        ck_assert_int_ne(outcome.status, 0);
        assert_contains(outcome.out, message);
    }
}

static bool header_holds(const char *name)
{
    return run("grep -rq --include=save.h %s build", name).status == 0;
}

void check_build_follows_edits(const char *build, const char *savelore)
{
    check_builds(build, "Newcomer has 15 gold\n");

    run_expecting(0, "sed -i 's/= 10/= 20/' schemas/profile.verse");
    check_builds(build, "Newcomer has 25 gold\n");

    /* The output stays the same, which must not leave it out of date for good. */
    run_expecting(0, "touch schemas/profile.verse");
    check_builds(build, "Newcomer has 25 gold\n");

    write_file("schemas/pets.verse", "pet := class<final><persistable>{}\n");
    check_builds(build, "Newcomer has 25 gold\n");
    ck_assert(header_holds("save_pet"));
    run_expecting(0,
                  "cp savelore.lock ours.lock && '%s' publish 2.0 && "
                  "mv savelore.lock theirs.lock && cp ours.lock savelore.lock && "
                  "rm schemas/pets.verse",
                  savelore);
    check_builds(build, "Newcomer has 25 gold\n");
    ck_assert(!header_holds("save_pet"));

    run_expecting(0, "cp theirs.lock savelore.lock");
    check_fails(build, "[type-removed]");
    run_expecting(0, "cp ours.lock savelore.lock");
    check_builds(build, "Newcomer has 25 gold\n");

    run_expecting(0, "echo 'prefx: game' >>savelore.yaml");
    check_fails(build, "prefx");
    run_expecting(0, "sed -i /prefx/d savelore.yaml");
    check_builds(build, "Newcomer has 25 gold\n");

    run_expecting(0, "sed -i 's/int = 20/float = 20.0/' schemas/profile.verse");
    check_fails(build, "[field-retyped]");
}
