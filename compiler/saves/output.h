/* Writes one record where the user says. */
#ifndef SAVES_OUTPUT_H
#define SAVES_OUTPUT_H

#include "support/diagnostics.h"

/* Calls file_write, unless the path belongs to a store: a file store's file, a .save name
 * beside such files, or a SQLite database. */
bool output_write(const char *path, const void *data, size_t size, struct report *report);

#endif
