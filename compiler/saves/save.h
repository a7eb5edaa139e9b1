/* Reads the saves in a file, each as a plain binary record. The file holds a record, which may be
 * compressed, or JSON; or it is a file store's .save file, which holds one of those for each root.
 */
#ifndef SAVES_SAVE_H
#define SAVES_SAVE_H

#include "saves/catalog.h"

/* One record. It is sound if it has been read to its end with no error. */
struct save {
    const char *label;     /* for messages: the path, and the root if it has one */
    const char *root;      /* the root's name if it is from a store's file, or else NULL */
    svl_error error;       /* SVL_OK if the save is sound */
    const uint8_t *record; /* NULL after an error, unless there is something to salvage */
    size_t size;
    size_t compressed_size;           /* of the bytes that `record` was decompressed from, or 0 */
    const char *type;                 /* as a layout spells it, or NULL if that is not known */
    const svl_descriptor *descriptor; /* NULL if the catalog has none for it */
    bool is_entry;                    /* it is an entry of a root that the catalog has paged */
    bool is_json;                     /* it was converted from JSON */
    bool is_bare;                     /* that JSON had no layout */
    bool is_salvaged;                 /* that JSON was marked as salvaged */
    const char *mending;              /* a sentence on the byte that store_file.c mended, or NULL */
};

struct saves {
    struct save *items;
    size_t count;
};

/* Reads a file, or standard input for "-", and keeps only `root` unless that is NULL. Returns false
 * after reporting why the file cannot be read. A save that is not sound only has its `error`. */
bool saves_read(const char *path, const char *root, const struct catalog *catalog,
                struct saves *saves, struct report *report);

/* Checks the bytes in `save->record`, converts them to a plain record if they are compressed or
 * JSON, and fills in the rest of `save`. */
void save_open(struct pool *pool, const struct catalog *catalog, struct save *save);

/* The type that a record or JSON says it holds, or NULL if it cannot be read or does not say. */
const char *save_type_of(struct pool *pool, const void *data, size_t size);

/* A reader of a sound save. */
svl_reader *save_reader(struct pool *pool, const struct save *save);

/* Loads a sound save as a game would, and gives the size that counts against the limit. An
 * entry whose key is another's fails with SVL_INVALID. */
svl_status save_load(const struct save *save, size_t *size, svl_error *error);

/* A buffer that the pool owns. */
svl_buffer pool_buffer(struct pool *pool);

/* Spells an error with any path before it, as in "Pets[3].Name: the message". */
const char *error_spell(struct pool *pool, const svl_error *error);

#endif
