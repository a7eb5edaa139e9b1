/* Builds the runtime, generated code and the programs of this folder for other platforms, and runs
 * them there. It needs the cross compilers and emulators that .ci/run installs. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "packaging/game.h"
#include "support/sandbox.h"
#include "support/suite.h"

#define HERE "\"$SOURCE_ROOT/tests/platforms\""
#define MINGW "x86_64-w64-mingw32-"
#define WARNINGS "-Wall -Wextra -Wpedantic -Wconversion -Werror"
#define CRC_TEST                                                                                \
    "-std=c99 -O2 " WARNINGS " -I" HERE "/../../runtime/include -I" HERE "/../../runtime " HERE \
    "/../core/crc32c.c " HERE "/../../runtime/core/base/crc32c.c"

static const struct platform {
    const char *name; /* of its cross file */
    const char *compiler;
    const char *runner;
    const char *suffix; /* of a program */
    const char *libraries;
    const char *options;
    int optimization; /* which takes most of the time, so only some have it in full */
} platforms[] = {
    {"windows", MINGW "gcc", "wine", ".exe", "-lbcrypt", "", 2},
    {"powerpc", "powerpc-linux-gnu-gcc -static -pthread", "qemu-ppc", "", "", "", 2},
    {"armv8", "aarch64-linux-gnu-gcc -static -pthread", "qemu-aarch64", "", "", "", 0},
    {"short-enums", "gcc -fshort-enums -pthread", "", "", "", "", 0},
    {"webassembly", "emcc -sNODERAWFS -sSINGLE_FILE -sENVIRONMENT=node", "node", ".js", "",
     "-Dthreads=disabled -Ddefault_library=static", 1},
};

static void enter_with_generated_code(void)
{
    enter_with_repository();
    ck_assert_int_eq(setenv("WINEPREFIX", run_expecting(0, "printf %%s \"$PWD/wine\"").out, 1), 0);
    ck_assert_int_eq(setenv("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=", 1), 0);
    ck_assert_int_eq(setenv("WINEDEBUG", "-all", 1), 0);
    ck_assert_int_eq(setenv("LC_ALL", "C.UTF-8", 1), 0);
    /* Where Debian keeps the modules of emscripten, which only its own build of node knows. */
    ck_assert_int_eq(setenv("NODE_PATH", "/usr/share/nodejs", 1), 0);
    run_expecting(0, "cp -R \"$SOURCE_ROOT/tests/frozen/records\" frozen && "
                     "cp -R \"$SOURCE_ROOT/tests/frozen/sized-and-unions\" sample");
    run_expecting(0, "PATH=\"$BUILD_ROOT/compiler/cli:$PATH\" && for name in early late; do "
                     "savelore generate sample/shared.verse sample/$name.verse --name $name; "
                     "done && savelore generate sample/first.verse --name first");
    run_expecting(0, "PATH=\"$BUILD_ROOT/compiler/cli:$PATH\" && for name in one two; do "
                     "savelore generate " HERE "/kinds.verse " HERE "/$name.verse --name $name; "
                     "done && savelore generate \"$SOURCE_ROOT/tests/samples/awkward.verse\"");
}

/* One server serves all the tests, since starting one takes seconds. */
static void enter_with_wine(void)
{
    enter_with_generated_code();
    run_expecting(0, "mkdir wine && wineserver --persistent && wine wineboot --init");
}

static void leave(void)
{
    run("wineserver --kill; wineserver --wait");
    sandbox_leave();
}

/* Leaves the platform's copy in the folder of its name. A unity build takes far less time, since it
 * starts the compiler and reads the system's headers less often. */
static void install_runtime(const struct platform *platform)
{
    run_expecting(0,
                  "name=%s && test -d $name || { meson setup $name-build 'our repository' "
                  "--cross-file " HERE
                  "/$name.ini --prefix \"$PWD/$name\" --libdir lib -Dwerror=true "
                  "-Ddebug=false -Doptimization=%d -Dtool=false --unity on --unity-size 100 %s && "
                  "meson install -C "
                  "$name-build; }",
                  platform->name, platform->optimization, platform->options);
}

/* Builds one of this folder's programs with the other sources, and returns the command that runs
 * it. */
static const char *build_with(const struct platform *platform, const char *program,
                              const char *sources)
{
    install_runtime(platform);
    run_expecting(0,
                  "name=%s && %s -std=c99 -O%d " WARNINGS " -I. -I$name/include " HERE "/%s.c %s "
                  "$name/lib/libsavelore-store.a $name/lib/libsavelore.a %s -o $name/%s%s",
                  platform->name, platform->compiler, platform->optimization, program, sources,
                  platform->libraries, program, platform->suffix);
    return run_expecting(0, "printf '%s \"%%s\"' \"$PWD/%s/%s%s\"", platform->runner,
                         platform->name, program, platform->suffix)
        .out;
}

/* The two releases take long to compile, so a platform's programs share their objects. */
static const char *build_program(const struct platform *platform, const char *program)
{
    char objects[64];
    install_runtime(platform);
    run_expecting(0,
                  "cd %s && { test -f two.o || %s -std=c99 -O%d " WARNINGS
                  " -Wno-unused-command-line-argument -Iinclude -c ../one.c ../two.c; }",
                  platform->name, platform->compiler, platform->optimization);
    snprintf(objects, sizeof objects, "%s/one.o %s/two.o", platform->name, platform->name);
    return build_with(platform, program, objects);
}

START_TEST(every_platform_reads_and_writes_the_frozen_records)
{
    run_expecting(0, "%s frozen", build_program(&platforms[_i], "records"));
}
END_TEST

START_TEST(every_platform_reads_and_writes_sized_types_and_unions)
{
    run_expecting(
        0, "%s sample",
        build_with(&platforms[_i], "sized_and_unions", HERE "/sample.c first.c early.c late.c"));
}
END_TEST

START_TEST(one_file_store_passes_from_platform_to_platform)
{
    const size_t count = sizeof platforms / sizeof *platforms;
    for (size_t i = 0; i < count; i++)
        run_expecting(0, "%s %zu", build_program(&platforms[i], "slots"), i);
    run_expecting(0, "wine windows/slots.exe %zu", count);
    ck_assert_str_eq(run_expecting(0, "ls Spielst*").out, "セーブ 🐉\n");
}
END_TEST

START_TEST(every_platform_gives_the_published_checksums)
{
    const struct platform *const platform = &platforms[_i];
    run_expecting(0, "%s " CRC_TEST " -o crc%s && %s ./crc%s", platform->compiler, platform->suffix,
                  platform->runner, platform->suffix);
}
END_TEST

/* The first has no CRC instruction, and the second no carry-less multiplication. */
START_TEST(old_x86_processors_give_the_published_checksums)
{
    run_expecting(0, "x86_64-linux-gnu-gcc " CRC_TEST " -o crc && qemu-x86_64 -cpu qemu64 crc && "
                     "qemu-x86_64 -cpu Nehalem crc");
}
END_TEST

START_TEST(a_part_that_is_not_built_installs_no_header)
{
    install_runtime(&platforms[0]);
    run_expecting(0, "cd windows/include/savelore && test -e store.h && ! test -e sqlite.h");
}
END_TEST

/* Or the records test would have run the portable CRC there. */
START_TEST(the_armv8_build_uses_the_crc_instructions)
{
    install_runtime(&platforms[2]);
    run_expecting(0, "aarch64-linux-gnu-objdump -d armv8/lib/libsavelore.a | grep crc32cx");
}
END_TEST

START_TEST(the_file_store_shares_its_files_as_windows_does)
{
    run_expecting(0, "mkdir sharing && cd sharing && %s", build_program(&platforms[0], "sharing"));
}
END_TEST

START_TEST(a_save_that_is_open_with_full_sharing_is_replaced_where_windows_can)
{
    run_expecting(0, "mkdir held && cd held && %s",
                  build_with(&platforms[0], "held_open",
                             "one.c -lntdll -Wl,--wrap=__imp_SetFileInformationByHandle "
                             "-Wl,--wrap=__imp_FlushFileBuffers"));
}
END_TEST

/* The game's own file is packed as by /Zp1, and the rest is not. mingw links them. */
START_TEST(what_clang_cl_compiles_runs_on_windows)
{
    install_runtime(&platforms[0]);
    run_build("copy=../windows/share/savelore/drop-in && mkdir clang-cl && cd clang-cl && "
              "cl() { " HERE "/clang-cl /c /GS- /Gs1000000 -I.. -I$copy \"$@\"; } && "
              "cl -DSVL_WITH_STORE $copy/savelore/savelore.c ../one.c && "
              "cl /Zp1 -- " HERE "/slots.c && " MINGW "gcc *.obj -lbcrypt -o slots.exe && "
              "wine slots.exe 0 && wine slots.exe 1");
}
END_TEST

START_TEST(awkward_names_compile_after_windows_h)
{
    install_runtime(&platforms[0]);
    static const char *const compilers[] = {"gcc -std=c99", "gcc -std=gnu11", "g++ -x c++"};
    for (size_t i = 0; i < sizeof compilers / sizeof *compilers; i++)
        run_expecting(0,
                      MINGW "%s " WARNINGS " -Iwindows/include -include errno.h -include stdio.h "
                            "-include windows.h -include savelore/store.h -fsyntax-only save.c",
                      compilers[i]);
}
END_TEST

static const struct cpp_build {
    const struct platform *platform;
    const char *compiler;
} cpp_builds[] = {
    {&platforms[0], MINGW "g++ -std=c++17 -static -include windows.h"},
    {&platforms[3], "g++ -std=c++20 -fshort-enums -pthread -fno-exceptions -fno-rtti"},
    {&platforms[3], "clang++ -std=c++20 -fshort-enums -pthread"},
    {&platforms[4], "em++ -std=c++17 -sNODERAWFS -sSINGLE_FILE -sENVIRONMENT=node -fno-exceptions"},
};

/* The awkward names are only compiled. */
START_TEST(the_cpp_api_works_with_each_compiler)
{
    const struct platform *const platform = cpp_builds[_i].platform;
    install_runtime(platform);
    run_expecting(0,
                  "mkdir cpp%d && cd cpp%d && PATH=\"$BUILD_ROOT/compiler/cli:$PATH\" && "
                  "for name in one two; do savelore generate --cpp --config " HERE
                  "/../cpp/releases/$name.yaml; done && "
                  "savelore generate " HERE "/../cpp/awkward.verse --cpp --name cpp && "
                  "savelore generate " HERE "/../samples/awkward.verse --cpp --name odd",
                  _i, _i);
    run_expecting(0,
                  "cd cpp%d && copy=../%s && %s -w -I$copy/include -c one.c two.c && "
                  "%s " WARNINGS
                  " -Wshadow -I. -I$copy/include -include cpp.hpp -include odd.hpp " HERE
                  "/in_cpp.cpp one.o two.o $copy/lib/libsavelore-store.a $copy/lib/libsavelore.a "
                  "%s -o game%s && %s ./game%s",
                  _i, platform->name, platform->compiler, cpp_builds[_i].compiler,
                  platform->libraries, platform->suffix, platform->runner, platform->suffix);
}
END_TEST

START_TEST(the_drop_in_copy_runs_on_windows)
{
    install_runtime(&platforms[0]);
    run_expecting(0, "copy=windows/share/savelore/drop-in && " MINGW "gcc -std=c99 " WARNINGS
                     " -I. -I$copy -DSVL_WITH_STORE $copy/savelore/savelore.c one.c " HERE
                     "/slots.c -lbcrypt -o drop-in.exe && mkdir drop-in && cd drop-in && "
                     "wine ../drop-in.exe 0 && wine ../drop-in.exe 1");
}
END_TEST

START_TEST(cmake_builds_a_windows_game_with_the_dlls)
{
    install_runtime(&platforms[0]);
    enter_game("my cmake game");
    run_build("PATH=\"$BUILD_ROOT/compiler/cli:$PATH\" cmake -B build -G Ninja "
              "-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=" MINGW "gcc "
              "-DCMAKE_PREFIX_PATH=\"$SANDBOX/windows\" -DSAVELORE_SHARED=ON && "
              "ninja -C build && cp ../windows/bin/*.dll build");
    assert_contains(run_expecting(0, MINGW "objdump -p build/game.exe").out, "libsavelore-1.dll");
    ck_assert_str_eq(run_expecting(0, "wine build/game.exe").out, "Newcomer has 15 gold\r\n");
}
END_TEST

START_TEST(meson_builds_a_windows_game_with_its_own_tool)
{
    enter_game("my meson game");
    add_wrap();
    run_build("meson setup build --wrap-mode=forcefallback --cross-file " HERE
              "/windows.ini && ninja -C build game.exe");
    ck_assert_str_eq(run_expecting(0, "wine build/game.exe").out, "Newcomer has 15 gold\r\n");
    assert_lacks(run_expecting(0, "meson introspect build --installed").out, "savelore");
}
END_TEST

/* Builds browser.c for a page, as NAME.js in the folder "site". */
static void build_for_browser(const char *name, const char *options)
{
    run_expecting(0,
                  "cd site && emcc -std=c99 " WARNINGS " -I. " HERE "/browser.c save.c %s "
                  "-lidbfs.js -sEXPORTED_RUNTIME_METHODS=ccall,FS -o %s.js",
                  options, name);
}

#define WASM_LIBRARIES " -I../webassembly/include -L../webassembly/lib -lsavelore-store -lsavelore"
#define WASM_DROP_IN "../webassembly/share/savelore/drop-in"

/* The cases are in browser.py. One build of the library serves with ASYNCIFY and without. */
START_TEST(saves_last_in_a_browser)
{
    install_runtime(&platforms[4]);
    run_expecting(0, "mkdir site && cp " HERE "/browser.html site && "
                     "\"$BUILD_ROOT/compiler/cli/savelore\" generate " HERE
                     "/browser.verse --out site");
    build_for_browser("plain", "-O3" WASM_LIBRARIES);
    build_for_browser("asyncify", "-O1 -sASYNCIFY -sASSERTIONS" WASM_LIBRARIES);
    build_for_browser("threads", "-pthread -sPTHREAD_POOL_SIZE=1 -DSVL_WITH_STORE -I" WASM_DROP_IN
                                 " " WASM_DROP_IN "/savelore/savelore.c");
    run_build("cd site && python3 -B " HERE "/browser.py");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("platforms");
    TCase *const tests = tcase_create("platforms");
    tcase_add_unchecked_fixture(tests, enter_with_wine, leave);
    tcase_add_loop_test(tests, every_platform_reads_and_writes_the_frozen_records, 0,
                        sizeof platforms / sizeof *platforms);
    tcase_add_loop_test(tests, every_platform_reads_and_writes_sized_types_and_unions, 0,
                        sizeof platforms / sizeof *platforms);
    tcase_add_test(tests, one_file_store_passes_from_platform_to_platform);
    tcase_add_loop_test(tests, every_platform_gives_the_published_checksums, 0,
                        sizeof platforms / sizeof *platforms);
    tcase_add_test(tests, old_x86_processors_give_the_published_checksums);
    tcase_add_test(tests, a_part_that_is_not_built_installs_no_header);
    tcase_add_test(tests, the_armv8_build_uses_the_crc_instructions);
    tcase_add_test(tests, the_file_store_shares_its_files_as_windows_does);
    tcase_add_test(tests, a_save_that_is_open_with_full_sharing_is_replaced_where_windows_can);
    tcase_add_test(tests, what_clang_cl_compiles_runs_on_windows);
    tcase_add_test(tests, awkward_names_compile_after_windows_h);
    tcase_add_loop_test(tests, the_cpp_api_works_with_each_compiler, 0,
                        sizeof cpp_builds / sizeof *cpp_builds);
    tcase_add_test(tests, the_drop_in_copy_runs_on_windows);
    tcase_add_test(tests, cmake_builds_a_windows_game_with_the_dlls);
    tcase_add_test(tests, meson_builds_a_windows_game_with_its_own_tool);
    suite_add_tcase(suite, tests);

    TCase *const browser = tcase_create("browser");
    tcase_add_unchecked_fixture(browser, enter_with_generated_code, sandbox_leave);
    tcase_set_timeout(browser, 600);
    tcase_add_test(browser, saves_last_in_a_browser);
    suite_add_tcase(suite, browser);
    return suite;
}
