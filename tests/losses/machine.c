/* The program's own definitions of these calls come before the C library's. */
#define _GNU_SOURCE
#include "machine.h"

#include <check.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

struct machine machine;

static enum mishap armed_mishap;
static int armed_step; /* 0 outside run_cut_off */
static int steps;

/* The bits of a child's exit code, above those that a sanitizer uses. */
enum {
    EXIT_RAN = 64,
    EXIT_CUT = 4,
    EXIT_SUCCEEDED = 8,
    EXIT_LINK = 16,
    EXIT_LATE_WRITE = 32
};

static int struck; /* the bit for the kind of step that the mishap struck, or 0 */

static bool is_next_struck(void)
{
    return steps + 1 == armed_step;
}

static bool step_fails(bool needs_room)
{
    if (armed_step == 0 || ++steps < armed_step)
        return false;
    if (armed_mishap == KILL)
        _exit(EXIT_RAN | EXIT_CUT | struck);
    errno = ENOSPC;
    return steps == armed_step || needs_room;
}

struct cut run_cut_off(enum mishap mishap, int step, bool (*work)(const void *job), const void *job)
{
    const pid_t child = fork();
    if (child == 0) {
        armed_mishap = mishap;
        armed_step = step;
        const bool succeeded = work(job);
        _exit(EXIT_RAN | (steps >= step ? EXIT_CUT : 0) | (succeeded ? EXIT_SUCCEEDED : 0) |
              struck);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_msg(WIFEXITED(status) && WEXITSTATUS(status) & EXIT_RAN, "it crashed at step %d",
                  step);
    const int code = WEXITSTATUS(status);
    return (struct cut){code & EXIT_CUT, code & EXIT_SUCCEEDED, code & EXIT_LINK,
                        code & EXIT_LATE_WRITE};
}

/* A fork takes time for each page in use, and AddressSanitizer would hold on to 256 MB. */
const char *__asan_default_options(void)
{
    return "quarantine_size_mb=2";
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

int clock_gettime(clockid_t clock, struct timespec *now)
{
    const int result = (int)syscall(SYS_clock_gettime, clock, now);
    if (clock == CLOCK_REALTIME)
        now->tv_sec += machine.clock_error;
    return result;
}

ssize_t write(int file, const void *data, size_t size)
{
    if (file > STDERR_FILENO && is_next_struck() && lseek(file, 0, SEEK_CUR) >= 1 << 16)
        struck = EXIT_LATE_WRITE;
    return file > STDERR_FILENO && step_fails(true) ? -1 : syscall(SYS_write, file, data, size);
}

ssize_t pwrite(int file, const void *data, size_t size, off_t offset)
{
    return step_fails(true) ? -1 : syscall(SYS_pwrite64, file, data, size, offset);
}

/* No test here cuts the power, so a real sync would only take time. */
int fsync(int file)
{
    struct stat facts;
    if (machine.folder_sync_errno && fstat(file, &facts) == 0 && S_ISDIR(facts.st_mode)) {
        errno = machine.folder_sync_errno;
        return -1;
    }
    return step_fails(false) ? -1 : 0;
}

int fdatasync(int file)
{
    return fsync(file);
}

int ftruncate(int file, off_t size)
{
    return step_fails(false) ? -1 : (int)syscall(SYS_ftruncate, file, size);
}

int rename(const char *from, const char *to)
{
    return step_fails(false) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int link(const char *from, const char *to)
{
    if (is_next_struck())
        struck = EXIT_LINK;
    return step_fails(true) ? -1 : linkat(AT_FDCWD, from, AT_FDCWD, to, 0);
}

/* Removing what is not there changes nothing, so it is no step. */
int unlink(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0 && step_fails(false) ? -1 : unlinkat(AT_FDCWD, path, 0);
}

int mkdir(const char *path, mode_t mode)
{
    return access(path, F_OK) != 0 && step_fails(true) ? -1 : mkdirat(AT_FDCWD, path, mode);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
