/* Whole files in and out. A failure is added to the report, with the path and the cause. */
#ifndef SUPPORT_FILES_H
#define SUPPORT_FILES_H

#include "support/diagnostics.h"

/* The most that a schema, config or lock file may hold. */
enum {
    MAX_SOURCE_BYTES = 64 << 20
};

/* Reads a file of at most `limit` bytes, or standard input for "-". */
bool file_read(const char *path, size_t limit, struct text *contents, struct report *report);

/* Makes a source of a text file's bytes, or returns NULL if they are UTF-16 or UTF-32. */
const struct source *source_from_bytes(const char *path, const char *data, size_t size,
                                       struct report *report);

/* Both of the above. */
const struct source *source_read(const char *path, struct report *report);

/* Replaces a file in one step, or writes to standard output for "-". A file that already holds
 * these bytes is left alone, and keeps its time. */
bool file_write(const char *path, const void *data, size_t size, struct report *report);

/* Keeps other claims off a file until the process ends, so that it can be read and then replaced.
 * False if another process has it. A file that cannot be opened is left for its reader to report.
 */
bool file_claim(const char *path);

#endif
