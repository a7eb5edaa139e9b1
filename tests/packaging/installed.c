/* Games that use a copy of Savelore which was installed from its release archive. */
#include <stdio.h>
#include <stdlib.h>

#include "game.h"
#include "support/sandbox.h"
#include "support/suite.h"

static void prepend_to(const char *variable, const char *folder)
{
    const char *const value =
        run_expecting(0, "printf %%s \"$SANDBOX/%s${%s:+:$%s}\"", folder, variable, variable).out;
    ck_assert_int_eq(setenv(variable, value, 1), 0);
}

static void install_from_archive(void)
{
    enter_with_repository();
    run_build("meson setup release 'our repository' -Dtool=false && "
              "meson dist -C release --no-tests && mkdir 'the archive' && "
              "tar -C 'the archive' --strip-components=1 -xf release/meson-dist/*.tar.xz");

    write_file("without/flex", "#!/bin/sh\nexit 127\n");
    run_expecting(0, "chmod +x without/flex && cp without/flex without/bison");
    prepend_to("PATH", "without");
    run_build("cd 'the archive' && meson setup build --prefix \"$SANDBOX/prefix\" "
              "--libdir lib -Dbuildtype=plain -Dtests=disabled && meson install -C build");
    run_expecting(0, "rm -rf 'the archive' release");
    prepend_to("PATH", "prefix/bin");
    prepend_to("PKG_CONFIG_PATH", "prefix/lib/pkgconfig");
}

START_TEST(the_contract_runs_by_the_commands_in_its_comment)
{
    run_expecting(0, "cp -R \"$SOURCE_ROOT/tests/samples\" samples");
    ck_assert_str_eq(run_expecting(0, "cd samples && sed -n 's/^ \\*   //p' contract.c | sh -e && "
                                      "./a.out")
                         .out,
                     "upgrade and rollback kept everything\n");
    assert_contains(run_expecting(0, "readelf -d samples/a.out").out, "[libsavelore.so.1]");
}
END_TEST

static const struct route {
    const char *folder;
    const char *configure;
    const char *build;
} routes[] = {
    {"R&D job=meson", "meson setup build", "ninja -C build"},
    {"R&D job=cmake", "cmake -B build -G 'Unix Makefiles'", "cmake --build build"},
    {"my job=ninja", "cmake -B build -G Ninja", "cmake --build build"},
    {"R&D job=make", "true", "make"},
};

START_TEST(a_game_builds_by_each_route)
{
    enter_game(routes[_i].folder);
    run_build(routes[_i].configure);
    check_build_follows_edits(routes[_i].build, "savelore");
}
END_TEST

/* Beside the option, each build file only has to name the game's new source and language. */
static const struct cpp_route {
    const char *edits;
    const char *build;
} cpp_routes[] = {
    {"sed -i \"s/'generate'/&, '--cpp'/; s/'c')/'c', 'cpp', default_options: 'cpp_std=c++17')/; "
     "s/game.c/&pp/\" meson.build && meson setup build",
     "ninja -C build"},
    {"sed -i 's/(game_saves/& CPP/; s/(game C/&XX/; s/game.c/&pp/' CMakeLists.txt && "
     "cmake -B build -DCMAKE_CXX_STANDARD=11",
     "cmake --build build"},
    {"sed -i 's/ generate/& --cpp/; s/game.c/&pp/; s/(COMPILE.c/&c/; s/(CC)/(CXX)/' Makefile",
     "make CXXFLAGS=-std=c++17"},
    {"cp -R ../prefix/share/savelore/drop-in/savelore . && mkdir build",
     "savelore generate --cpp && cc -c -I. -DSVL_WITH_STORE save.c savelore/savelore.c && "
     "c++ -std=c++17 -Wall -Werror -I. game.cpp *.o -pthread -o build/game"},
};

START_TEST(each_route_takes_cpp_with_one_option)
{
    char folder[32];
    snprintf(folder, sizeof folder, "C++ game %d", _i);
    enter_game(folder);
    write_file("game.cpp", "#include <cstdio>\n#include \"save.hpp\"\n"
                           "#ifdef SVL_DROP_IN\ntemplate class savelore::store<save::schema>;\n"
                           "#endif\n"
                           "int main() {\n"
                           "    auto bytes = save::serialize(save::profile{});\n"
                           "    std::printf(\"%d\", int(save::deserialize<save::profile>(*bytes)"
                           "->Gold));\n"
                           "}\n");
    run_build(cpp_routes[_i].edits);
    run_build(cpp_routes[_i].build);
    ck_assert_str_eq(run_expecting(0, "build/game").out, "10");
    run_expecting(0, "sed -i 's/= 10/= 20/' schemas/profile.verse");
    run_build(cpp_routes[_i].build);
    ck_assert_str_eq(run_expecting(0, "build/game").out, "20");
}
END_TEST

START_TEST(cmake_takes_sources_names_and_prefixes)
{
    enter_game("named game");
    run_expecting(0, "mkdir loose && cp \"$SOURCE_ROOT\"/tests/samples/profile/v?.verse "
                     "\"$SOURCE_ROOT/tests/samples/contract.c\" loose && mkdir project && "
                     "mv schemas savelore.* project && "
                     "printf 'name: \"kept\" # by the config\\r\\n' >>project/savelore.yaml");
    write_file("project/deeper/CMakeLists.txt", "savelore_generate(kept)\n");
    write_file("game.cpp", "#include \"kept.h\"\n#include \"other.h\"\n"
                           "int main() { return sizeof(kept_profile) != sizeof(its_profile); }\n");
    write_file("CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.21)\n"
               "project(game CXX)\n"
               "find_package(savelore REQUIRED)\n"
               "savelore_generate(one SOURCES loose/v1.verse NAME one)\n"
               "savelore_generate(two SOURCES loose/v2.verse NAME two)\n"
               "add_subdirectory(project/deeper)\n"
               "savelore_generate(other CONFIG project/savelore.yaml NAME other PREFIX its)\n"
               "add_executable(contract loose/contract.c)\n"
               "target_link_libraries(contract one two)\n"
               "add_executable(game game.cpp)\n"
               "target_link_libraries(game kept other)\n");
    run_build("cmake -B build -G Ninja && ninja -C build && build/game && build/contract");
}
END_TEST

START_TEST(cmake_refuses_what_is_not_installed)
{
    static const char *const requests[] = {"2.0", "1.999", "COMPONENTS redis"};
    enter_game("hopeful game");
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        run_expecting(0, "sed -i 's/^find_package.*/find_package(savelore %s REQUIRED)/' *.txt",
                      requests[i]);
        assert_contains(run_expecting(1, "cmake -B build").err, "find_package");
    }
}
END_TEST

START_TEST(cmake_follows_a_subfolder_with_an_awkward_name_or_refuses_it)
{
    enter_game("nested game");
    run_expecting(0, "mkdir 'R&D=1' && mv schemas savelore.* 'R&D=1' && "
                     "echo 'savelore_generate(game_saves)' >'R&D=1/CMakeLists.txt' && "
                     "sed -i 's/^savelore_generate.*/add_subdirectory(R\\&D=1)/' CMakeLists.txt");
    run_build("cmake -B build -G Ninja && ninja -C build");
    assert_lacks(run_build("ninja -C build"), "Generating");
    run_expecting(0, "sed -i 's/int = 10/float = 10.0/' R*/schemas/profile.verse");
    assert_contains(run_expecting(1, "ninja -C build").out, "[field-retyped]");
    assert_contains(run_expecting(1, "cmake -B made -G 'Unix Makefiles'").err, "would miss");
}
END_TEST

#define EVERY_LIBRARY "\"$SOURCE_ROOT/tests/packaging/every_library.c\""

START_TEST(cmake_links_every_library_from_a_moved_copy)
{
    run_expecting(0, "cp -R prefix 'moved prefix'");
    enter_game("full game");
    run_expecting(
        0, "cp " EVERY_LIBRARY " game.c && sed -i -e "
           "'s/REQUIRED/& COMPONENTS json zstd store sqlite postgres/' -e 's/PRIVATE/& "
           "savelore::json savelore::zstd savelore::sqlite savelore::postgres/' CMakeLists.txt");
    for (int shared = 0; shared <= 1; shared++) {
        run_expecting(0,
                      "cmake -B build -G Ninja -DCMAKE_PREFIX_PATH=\"$SANDBOX/moved prefix\" "
                      "-DSAVELORE_SHARED=%d && ninja -C build && build/game",
                      shared);
        ck_assert_int_eq(run("readelf -d build/game | grep libsavelore").status == 0, shared);
        run_expecting(1, "grep \"$SANDBOX/prefix\" build/build.ninja");
    }
}
END_TEST

START_TEST(make_finds_a_copy_under_a_prefix_with_a_space)
{
    run_expecting(0, "cp -R prefix 'my sdk' && "
                     "sed -i '/^prefix=/s|prefix$|my\\\\ sdk|' 'my sdk'/lib/pkgconfig/*.pc");
    enter_game("sdk game");
    assert_contains(
        run_build("PKG_CONFIG_PATH=\"$SANDBOX/my sdk/lib/pkgconfig\" make && build/game"),
        "my\\ sdk/bin/savelore generate");
}
END_TEST

START_TEST(pkg_config_links_every_library)
{
    enter_game("linked game");
    run_expecting(
        0, "savelore generate && cc -I. " EVERY_LIBRARY " save.c $(pkg-config --cflags "
           "--libs savelore-json savelore-zstd savelore-sqlite savelore-postgres) && ./a.out");
}
END_TEST

static const char *const drop_in_compilers[] = {
    "cc -std=c99 -Wall -Wextra -Wpedantic -Werror",
    "c++ -x c++ -std=c++17 -Wall -Werror",
};

START_TEST(the_drop_in_copy_needs_nothing_else)
{
    enter_game(_i == 0 ? "engine in C" : "engine in C++");
    run_expecting(0, "cp -R ../prefix/share/savelore/drop-in/savelore . && savelore generate");
    ck_assert_str_eq(run_expecting(0, "ls savelore").out, "savelore.c\nsavelore.h\nsavelore.hpp\n");
    ck_assert_str_eq(run_expecting(0, "%s -I. game.c save.c savelore/savelore.c && ./a.out",
                                   drop_in_compilers[_i])
                         .out,
                     "Newcomer has 15 gold\n");

    /* As in an engine's unity build, with every part. */
    run_expecting(0,
                  "cp " EVERY_LIBRARY " . && printf '#include \"%%s\"\\n' savelore/savelore.c "
                  "save.c every_library.c >unity.c && %s -I. -DSVL_WITH_STORE -DSVL_WITH_JSON "
                  "-DSVL_WITH_ZSTD -DSVL_WITH_SQLITE -DSVL_WITH_POSTGRES unity.c -pthread "
                  "$(pkg-config --cflags --libs jansson libzstd sqlite3 libpq) && ./a.out",
                  drop_in_compilers[_i]);
}
END_TEST

START_TEST(the_man_page_and_completion_are_installed)
{
    run_expecting(0,
                  "cd prefix/share && cmp man/man1/savelore.1 "
                  "\"$BUILD_ROOT/compiler/manual/savelore.1\" && cmp "
                  "bash-completion/completions/savelore \"$BUILD_ROOT/compiler/manual/savelore\"");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("installed");
    TCase *const tests = tcase_create("installed");
    tcase_add_unchecked_fixture(tests, install_from_archive, sandbox_leave);
    tcase_add_test(tests, the_contract_runs_by_the_commands_in_its_comment);
    tcase_add_loop_test(tests, a_game_builds_by_each_route, 0, sizeof routes / sizeof *routes);
    tcase_add_loop_test(tests, each_route_takes_cpp_with_one_option, 0,
                        sizeof cpp_routes / sizeof *cpp_routes);
    tcase_add_test(tests, cmake_takes_sources_names_and_prefixes);
    tcase_add_test(tests, cmake_refuses_what_is_not_installed);
    tcase_add_test(tests, cmake_follows_a_subfolder_with_an_awkward_name_or_refuses_it);
    tcase_add_test(tests, cmake_links_every_library_from_a_moved_copy);
    tcase_add_test(tests, make_finds_a_copy_under_a_prefix_with_a_space);
    tcase_add_test(tests, pkg_config_links_every_library);
    tcase_add_loop_test(tests, the_drop_in_copy_needs_nothing_else, 0, 2);
    tcase_add_test(tests, the_man_page_and_completion_are_installed);
    suite_add_tcase(suite, tests);
    return suite;
}
