/* The SQLite backend, for one server or several processes on one machine. Link savelore-sqlite.
 *
 *     svl_store_options options = {.location = "sqlite:saves.db",
 *                                  .drivers = {svl_sqlite_driver()}};
 *
 * The file, its folder and its tables are made by the first write or lease. A lease lasts until it
 * is released or its process ends. If the file is deleted or replaced, the next call uses whatever
 * is at the path then. */
#ifndef SAVELORE_SQLITE_H
#define SAVELORE_SQLITE_H

#include "backend.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Opens "sqlite:FILE", where FILE is a path in UTF-8. */
SVL_API const svl_driver *svl_sqlite_driver(void);

#ifdef __cplusplus
}
#endif

#endif
