/* The saves in a file store's .save file. */
#ifndef SAVES_STORE_FILE_H
#define SAVES_STORE_FILE_H

#include "saves/save.h"

/* Whether the bytes are a store's file, even one whose first bytes are damaged. */
bool store_file_recognize(const struct text *contents);

/* Does what saves_read does, for the contents of a store's file. Messages call the file `label`. */
bool store_file_read(const struct text *contents, const char *label, const char *root,
                     const struct catalog *catalog, struct saves *saves, struct report *report);

#endif
