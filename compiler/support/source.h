/* A file's text, and places in it. */
#ifndef SUPPORT_SOURCE_H
#define SUPPORT_SOURCE_H

#include "support/pool.h"

struct source {
    const char *path; /* as messages name it */
    const char *text; /* with no BOM, LF for each CRLF, and a NUL after it */
    size_t size;
    size_t *line_starts;
    size_t line_count;
    size_t *strides; /* for location_position */
};

/* A run of bytes in a source. `{0}` is nowhere. */
struct location {
    const struct source *source;
    size_t offset;
    size_t size;
};

/* Both count from 1, and a column counts characters. */
struct position {
    size_t line;
    size_t column;
};

/* Copies the bytes, evening out how editors save them. */
const struct source *source_new(struct pool *pool, const char *path, const char *data, size_t size);

/* The location must have a source. */
struct position location_position(struct location location);

#endif
