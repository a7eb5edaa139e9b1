/* savelore.yaml: what people write about a project. */
#ifndef PROJECT_CONFIG_H
#define PROJECT_CONFIG_H

#include "support/diagnostics.h"

#define CONFIG_NAME "savelore.yaml"

enum {
    MAX_CONFIG_BYTES = 1 << 20,
    MAX_ROOT_LIMIT = 65535,
};

/* An item of a list, which has only a key, or of a map. */
struct entry {
    const char *key;
    const char *value;
    size_t number; /* the value, in `limits.record_bytes` */
    struct location location;
};

struct entries {
    struct entry *items;
    size_t count;
};

/* Its paths count from the current folder. Outside a project, all but `source` has its default. */
struct config {
    const struct source *source; /* NULL outside a project */
    const char *folder;
    struct entries sources;
    const char *name;
    const char *prefix; /* NULL for the name */
    const char *lock;
    size_t root_limit;
    size_t record_bytes; /* of a root that `root_bytes` leaves out */
    struct entries root_bytes;
    struct entries global;
    struct entries renamed;
    struct entries retired;
};

/* Reads the config at `path`. Where that is NULL, it looks here and above, and finding none is not
 * an error. Both functions return NULL once they have reported an error. */
const struct config *config_open(const char *path, struct report *report);

/* As config_open. But where that finds no project, this takes the one whose `sources` hold the
 * paths, if there is one. Paths that do not exist are passed over. */
const struct config *config_for_paths(const char *path, const char *const *paths, size_t count,
                                      struct report *report);

/* The nearest project at or above a path that has it inside its `sources`, or as its own folder.
 * Finding none is not an error. */
const struct config *config_holding(const char *path, struct report *report);

/* `folder` is the one that its paths are relative to. */
const struct config *config_read(const struct source *source, const char *folder,
                                 struct report *report);

/* Whether there is a project, or else an error that `need` goes unmet without one. */
bool config_require(const struct config *config, const char *need, const char *alternative,
                    struct report *report);

#endif
