/* A temporary folder to work in, and real commands run there. `savelore` is on the PATH, and
 * $SOURCE_ROOT is the checkout. Returned text lasts until the sandbox is left. */
#ifndef TESTS_SANDBOX_H
#define TESTS_SANDBOX_H

#include <check.h>
#include <stddef.h>
#include <string.h>

/* A fixture: tcase_add_checked_fixture(test_case, sandbox_enter, sandbox_leave). */
void sandbox_enter(void);
void sandbox_leave(void);

/* Both make the folders on the way. */
void write_bytes(const char *path, const void *data, size_t size);
void write_file(const char *path, const char *text);

/* With a NUL after it. `size` may be NULL. */
const char *read_file(const char *path, size_t *size);

struct outcome {
    int status;
    const char *out;
    const char *err;
};

/* Runs a printf-style line of shell. */
struct outcome run(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The same, but fails the test, showing the output, unless the command exits with `status`. */
struct outcome run_expecting(int status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Parts of a line that builds a program: COMPILE " game.c save.c " CORE_LIBRARY. */
#define INCLUDES " -I. -I\"$SOURCE_ROOT/runtime/include\" "
#define COMPILE "$TEST_CC" INCLUDES
#define CORE_LIBRARY " \"$BUILD_ROOT/runtime/libsavelore.a\" "
#define JSON_LIBRARY " \"$BUILD_ROOT/runtime/libsavelore-json.a\" -ljansson " CORE_LIBRARY

#define assert_contains(text, part) \
    ck_assert_msg(strstr((text), (part)), "no \"%s\" in:\n%.1500s", (part), (text))
#define assert_lacks(text, part) \
    ck_assert_msg(!strstr((text), (part)), "unwanted \"%s\" in:\n%.1500s", (part), (text))

#endif
