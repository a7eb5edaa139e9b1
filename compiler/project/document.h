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

struct document_node {
    enum document_kind kind;
    bool is_quoted;
    const char *text;
    struct document_node *
        *items; /* in a map: key, value, key, value, with each key a text of its own */
    size_t count;
    struct location location;
};

/* Refuses aliases, repeated keys, a second document and a merge's conflict markers. An empty file
 * gives an empty text. Returns NULL once it has reported an error. */
struct document_node *document_read(const struct source *source, struct report *report);

/* Whether the node is of that kind, or else an error that `what` must be `wanted`. A value that was
 * left out will do for an empty list or map, but not for a text. */
bool document_expect(const struct document_node *node, enum document_kind kind, const char *what,
                     const char *wanted, struct report *report);

/* Reports each key of the map that is not in `keys`, which NULL ends. */
bool node_expect_keys(const struct document_node *map, const char *const *keys,
                      struct report *report);

/* A whole number from `least` to `most`. */
bool node_number(const struct document_node *node, const char *what, size_t least, size_t most,
                 size_t *number, struct report *report);

/* NULL if the node is not a map with that key. */
struct document_node *document_get(const struct document_node *map, const char *key);

struct document_node *document_new(struct pool *pool, enum document_kind kind);

/* The text must be UTF-8. It is marked as quoted unless it is a name that any YAML reader would
 * take for text. */
struct document_node *document_text(struct pool *pool, const char *text);

void document_add(struct pool *pool, struct document_node *list, struct document_node *item);

/* Does nothing if the value is an empty list or map. */
void document_set(struct pool *pool, struct document_node *map, const char *key,
                  struct document_node *value);

/* In block style, with each text on one line. */
const char *document_write(struct pool *pool, const struct document_node *node);

#endif
