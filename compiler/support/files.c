/* Whole files in and out. */
#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(struct report *report, const char *action, const char *path, int cause)
{
    report_error(report, (struct location){0}, "cannot %s %s: %s", action, path, strerror(cause));
    return false;
}

bool file_read(const char *path, size_t limit, struct text *contents, struct report *report)
{
    FILE *const file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file)
        return fail(report, "read", path, errno);
    const char *const label = file == stdin ? "standard input" : path;
    struct stat facts;
    bool too_large = fstat(fileno(file), &facts) == 0 && (uintmax_t)facts.st_size > limit;
    char chunk[16384];
    *contents = text_new(report->pool);
    for (size_t size; !too_large && (size = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        too_large = size > limit - contents->size;
        if (!too_large)
            text_add_bytes(contents, chunk, size);
    }
    const int cause = ferror(file) ? errno : 0;
    if (file != stdin)
        fclose(file);
    if (too_large)
        report_error(report, (struct location){0}, "%s is larger than the limit of %zu MiB", label,
                     limit >> 20);
    return !too_large && (cause == 0 || fail(report, "read", label, cause));
}

const struct source *source_from_bytes(const char *path, const char *data, size_t size,
                                       struct report *report)
{
    /* Wide text starts with its BOM, or has a zero byte in its first character. */
    if (size >= 2 && (memcmp(data, "\xFF\xFE", 2) == 0 || memcmp(data, "\xFE\xFF", 2) == 0 ||
                      data[0] == '\0' || data[1] == '\0')) {
        const struct location start = {source_new(report->pool, path, "", 0), 0, 0};
        report_error(report, start, "this file is UTF-16, or not text")->help = "save it as UTF-8";
        return NULL;
    }
    return source_new(report->pool, path, data, size);
}

const struct source *source_read(const char *path, struct report *report)
{
    struct text contents;
    if (!file_read(path, MAX_SOURCE_BYTES, &contents, report))
        return NULL;
    return source_from_bytes(path, contents.data, contents.size, report);
}

static bool holds(struct pool *pool, const char *path, const void *data, size_t size)
{
    struct report ignored = {.pool = pool};
    struct text contents;
    return file_read(path, size, &contents, &ignored) && contents.size == size &&
           memcmp(contents.data, data, size) == 0;
}

/* Returns 0 or the errno. Closes the file unless it is standard output. */
static int write_stream(FILE *file, const void *data, size_t size, bool durable)
{
    if (!file)
        return errno;
    int cause = 0;
    if (fwrite(data, 1, size, file) != size || fflush(file) != 0 ||
        (durable && fsync(fileno(file)) != 0))
        cause = errno;
    if (file != stdout && fclose(file) != 0 && cause == 0)
        cause = errno;
    return cause;
}

/* Returns 0 or the errno. `old` describes the file that is there, if any. */
static int replace(struct pool *pool, const char *path, const struct stat *old, const void *data,
                   size_t size)
{
    char *const temporary = pool_format(pool, "%s.XXXXXX", path);
    const int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        return errno;
    const mode_t mask = umask(0);
    umask(mask);
    /* Some file systems have no owners or modes to set, and the file is as good without. */
    if (old)
        (void)!fchown(descriptor, geteuid() == 0 ? old->st_uid : (uid_t)-1, old->st_gid);
    (void)fchmod(descriptor, old ? old->st_mode & 0777 : 0666 & ~mask);
    int cause = write_stream(fdopen(descriptor, "wb"), data, size, true);
    if (cause == 0 && rename(temporary, path) != 0)
        cause = errno;
    if (cause != 0)
        unlink(temporary);
    return cause;
}

bool file_write(const char *path, const void *data, size_t size, struct report *report)
{
    struct stat old;
    int cause = 0;
    if (strcmp(path, "-") == 0) {
        cause = write_stream(stdout, data, size, false);
        path = "standard output";
    } else if (stat(path, &old) != 0) {
        cause = replace(report->pool, path, NULL, data, size);
    } else if (!S_ISREG(old.st_mode)) {
        cause = write_stream(fopen(path, "wb"), data, size, false);
    } else if (!holds(report->pool, path, data, size)) {
        char *const target = realpath(path, NULL); /* so that a symbolic link stays one */
        cause = target ? replace(report->pool, target, &old, data, size) : errno;
        free(target);
    }
    return cause == 0 || fail(report, "write", path, cause);
}

bool file_claim(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return true;
    /* Some network file systems have no such locks, and that must not stop the work. */
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return false;
    /* A holder that has just finished has put a new file in the place of the one that is open. */
    struct stat held;
    struct stat named;
    return fstat(descriptor, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}
