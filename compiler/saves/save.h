/* The saves in a file, each as a binary record. A file holds a record, JSON, or as a file store's
 * does, one of those for each root. */
#ifndef SAVES_SAVE_H
#define SAVES_SAVE_H

#include <savelore/format.h>

#include "saves/catalog.h"

/* How a file store's .save file starts. */
#define STORE_FILE_MAGIC "\x89SVF"

struct save {
    const char *label;     /* for messages: the path, and the root if it has one */
    const char *root;      /* NULL unless it is from a store's file */
    svl_error error;       /* its status is SVL_OK if the save is sound */
    const uint8_t *record; /* NULL after an error, unless there is something to salvage */
    size_t size;
    const char *type;                 /* as a layout spells it, or NULL if that is not known */
    const svl_descriptor *descriptor; /* NULL if the catalog has none for it */
    bool is_bare;                     /* it was JSON with no layout */
    const char *mending;              /* where its store's file was mended to read it, or NULL */
};

struct saves {
    struct save *items;
    size_t count;
};

/* Reads a file, or standard input for "-", and keeps only `root` unless that is NULL. Returns false
 * once the report says why the file cannot be read; a save that is wrong has its own error. */
bool saves_read(const char *path, const char *root, const struct catalog *catalog,
                struct saves *saves, struct report *report);

/* Checks the bytes in `record`, turns them into a binary record, and fills in the rest. */
void save_open(struct pool *pool, const struct catalog *catalog, struct save *save);

/* The type that a record or JSON says it holds, or NULL if it cannot be read or does not say. */
const char *save_type_of(struct pool *pool, const void *data, size_t size);

/* A reader of a sound save. */
svl_reader *save_reader(struct pool *pool, const struct save *save);

/* Loads a sound save as a game with its descriptor would, and gives the size that counts against
 * the limit. */
svl_status save_load(const struct save *save, size_t *size, svl_error *error);

/* A buffer that the pool owns. */
svl_buffer pool_buffer(struct pool *pool);

/* For the steps of a reader or writer that can fail only for lack of memory. */
void expect_memory(svl_status status);

/* "Pets[3].Name: the message", or the message alone. */
const char *error_spell(struct pool *pool, const svl_error *error);

#endif
