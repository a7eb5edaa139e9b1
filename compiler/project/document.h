/* YAML as a plain tree, read and written by libyaml. */
#ifndef PROJECT_DOCUMENT_H
#define PROJECT_DOCUMENT_H

#include "support/diagnostics.h"

enum {
    MAX_DOCUMENT_DEPTH = 16 /* lists and maps inside one another */
};

enum document_kind {
    DOCUMENT_TEXT,
    DOCUMENT_LIST,
    DOCUMENT_MAP,
};

/* A whole YAML file, or any part of one. */
struct document {
    enum document_kind kind;
    bool is_quoted;
    const char *text;
    struct document **items; /* in a map: key, value, key, value */
    size_t count;
    struct location location;
};

/* Refuses aliases, repeated keys, a second document and a merge's conflict markers. An empty file
 * gives an empty text. Returns NULL once it has reported an error. */
struct document *document_read(const struct source *source, struct report *report);

/* Whether the part is of that kind. If not, this reports that `what` must be `wanted`. A value that
 * was left out will do for an empty list or map, but not for a text. */
bool document_expect(const struct document *part, enum document_kind kind, const char *what,
                     const char *wanted, struct report *report);

/* Reports each key of the map that is not in `keys`, which NULL ends. */
bool document_expect_keys(const struct document *map, const char *const *keys,
                          struct report *report);

/* Reads a whole number from `least` to `most`, or reports that `what` must be one. */
bool document_number(const struct document *part, const char *what, size_t least, size_t most,
                     size_t *number, struct report *report);

/* Returns the key's value, or NULL if `map` lacks the key or is not a map. */
struct document *document_get(const struct document *map, const char *key);

struct document *document_new(struct pool *pool, enum document_kind kind);

/* The text must be UTF-8. It is marked as quoted unless it is a name that any YAML reader would
 * take for text. */
struct document *document_text(struct pool *pool, const char *text);

void document_add(struct pool *pool, struct document *list, struct document *item);

/* Adds a key and its value, unless the value is an empty list or map. */
void document_set(struct pool *pool, struct document *map, const char *key, struct document *value);

/* Returns the YAML in block style, with each text on one line. */
const char *document_write(struct pool *pool, const struct document *part);

#endif
