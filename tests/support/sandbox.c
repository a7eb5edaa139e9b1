/* A temporary folder to work in, and real commands run there. */
#include "sandbox.h"

#include <ftw.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

struct kept {
    struct kept *next;
    char text[];
};

static char folder[PATH_MAX];
static char origin[PATH_MAX];
static struct kept *kept_texts;

void sandbox_enter(void)
{
    const char *const parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/savelore-XXXXXX", parent ? parent : "/tmp");
    ck_assert(getcwd(origin, sizeof origin) && mkdtemp(folder) && chdir(folder) == 0);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk)
{
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

void sandbox_leave(void)
{
    ck_assert_int_eq(chdir(origin), 0);
    ck_assert_int_eq(nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
    while (kept_texts) {
        struct kept *const next = kept_texts->next;
        free(kept_texts);
        kept_texts = next;
    }
}

void write_bytes(const char *path, const void *data, size_t size)
{
    char parent[PATH_MAX];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        mkdir(parent, 0777);
    }
    FILE *const file = fopen(path, "wb");
    ck_assert_msg(file, "cannot write %s", path);
    ck_assert_uint_eq(fwrite(data, 1, size, file), size);
    ck_assert_int_eq(fclose(file), 0);
}

void write_file(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

/* Closes the file. */
static const char *read_stream(FILE *file, size_t *size)
{
    ck_assert_int_eq(fseek(file, 0, SEEK_END), 0);
    const size_t length = (size_t)ftell(file);
    struct kept *const kept = calloc(1, sizeof *kept + length + 1);
    if (!kept)
        abort();
    kept->next = kept_texts;
    kept_texts = kept;
    rewind(file);
    ck_assert_uint_eq(fread(kept->text, 1, length, file), length);
    fclose(file);
    if (size)
        *size = length;
    return kept->text;
}

const char *read_file(const char *path, size_t *size)
{
    FILE *const file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s", path);
    return read_stream(file, size);
}

static struct outcome run_line(const char *line)
{
    FILE *const out = tmpfile();
    FILE *const err = tmpfile();
    ck_assert(out && err);
    const pid_t child = fork();
    if (child == 0) {
        if (freopen("/dev/null", "r", stdin) && dup2(fileno(out), 1) == 1 &&
            dup2(fileno(err), 2) == 2)
            execl("/bin/sh", "sh", "-c", line, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    const struct outcome outcome = {
        WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        read_stream(out, NULL),
        read_stream(err, NULL),
    };
    /* A sanitizer exits with 1, which a test may be expecting for another reason. */
    ck_assert_msg(!strstr(outcome.err, "Sanitizer") && !strstr(outcome.err, "runtime error:"),
                  "%.300s\n%.3000s", line, outcome.err);
    return outcome;
}

struct outcome run(const char *format, ...)
{
    char line[8192];
    va_list arguments;
    va_start(arguments, format);
    const int size = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    ck_assert_int_lt(size, sizeof line);
    return run_line(line);
}

struct outcome run_expecting(int status, const char *format, ...)
{
    char line[8192];
    va_list arguments;
    va_start(arguments, format);
    const int size = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    ck_assert_int_lt(size, sizeof line);
    const struct outcome outcome = run_line(line);
    ck_assert_msg(outcome.status == status, "%.300s\nexited %d, not %d\n%.1500s%.1500s", line,
                  outcome.status, status, outcome.out, outcome.err);
    return outcome;
}
