/* What people do with a checkout: run the example, build the runtime alone, or fetch it into a
 * Meson game as a subproject. */
#include "game.h"
#include "support/sandbox.h"
#include "support/suite.h"

START_TEST(a_game_builds_from_a_git_url)
{
    enter_game("my game");
    add_wrap();
    assert_lacks(run_build("meson setup build --wrap-mode=forcefallback"), "WARNING");
    check_build_follows_edits("ninja -C build", "build/subprojects/savelore/compiler/cli/savelore");

    /* The game ships by itself. */
    assert_lacks(run_expecting(0, "readelf -d build/game").out, "libsavelore");
    assert_lacks(run_expecting(0, "meson introspect build --installed").out, "savelore");
}
END_TEST

START_TEST(the_runtime_builds_alone_with_no_dependency)
{
    run_build("PKG_CONFIG_LIBDIR=/nonexistent meson setup alone 'our repository' "
              "-Dbuildtype=debug -Dtool=false -Dauto_features=disabled -Dstore=enabled && "
              "ninja -C alone");
    ck_assert_str_eq(
        run_expecting(0, "cd alone/runtime && LC_ALL=C ls *.so && objdump -p *.so | awk '/NEEDED/ "
                         "&& !/libc\\.so/ {print $2}'")
            .out,
        "libsavelore-store.so\nlibsavelore.so\nlibsavelore.so.1\n");
    assert_lacks(run_expecting(0, "nm -u alone/runtime/libsavelore-store.a").out, "pthread");
}
END_TEST

/* Stand-ins for the package tools, on a machine that lacks flex. They install nothing. */
static void fake_package_tools(void)
{
    write_file("fakes/dpkg-query", "#!/bin/sh\ncase \"$*\" in *flex) exit 1 ;; esac\n"
                                   "echo installed\n");
    write_file("fakes/apt-get", "#!/bin/sh\necho \"$DEBIAN_FRONTEND $*\" >>\"$SANDBOX/apt.log\"\n");
    write_file("fakes/sudo", "#!/bin/sh\nexec \"$@\"\n");
    run_expecting(0, "chmod +x fakes/*");
}

START_TEST(the_first_command_installs_builds_and_tells_its_story)
{
    static const char *const story[] = {
        "Installing missing packages: flex\n",
        "saving: Smith, 250 XP\n",
        "loaded: Smith, 250 XP, rank 2, followed by nobody\n",
        "saving: a calling from a later release, 500 XP\n",
        "$ ./game-2\nloaded: Bard, 500 XP, rank 3, followed by Ember\n",
        "[field-retyped]",
    };
    fake_package_tools();
    const char *rest =
        run_expecting(0, "PATH=\"$PWD/fakes:$PATH\" CFLAGS=-O0 'our repository/examples/run'").out;
    for (size_t i = 0; i < sizeof story / sizeof *story; i++) {
        assert_contains(rest, story[i]);
        rest = strstr(rest, story[i]);
    }
    assert_contains(
        run_expecting(1, "PATH=\"$PWD/fakes:$PATH\" 'our repository/examples/dungeon/play' 2").err,
        "needs a terminal");
    run_expecting(0, "grep '^noninteractive .* install --yes .* flex$' apt.log");
    ck_assert_str_eq(run_expecting(0, "git -C 'our repository' status --short").out, "");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("checkout");
    TCase *const tests = tcase_create("checkout");
    tcase_add_unchecked_fixture(tests, enter_with_repository, sandbox_leave);
    tcase_add_test(tests, the_first_command_installs_builds_and_tells_its_story);
    tcase_add_test(tests, a_game_builds_from_a_git_url);
    tcase_add_test(tests, the_runtime_builds_alone_with_no_dependency);
    suite_add_tcase(suite, tests);
    return suite;
}
