/* The PostgreSQL backend, for a fleet of servers. Link savelore-postgres.
 *
 *     svl_store_options options = {.location = "postgresql://game@db.example/saves",
 *                                  .drivers = {svl_postgres_driver()}};
 *
 * The tables are in the first schema of the search_path, and are made by the first write or lease.
 * A commit is acknowledged only once any synchronous standby has it. Leases end by the database's
 * clock, and a lost connection is made again. No message holds the URL or its password. */
#ifndef SAVELORE_POSTGRES_H
#define SAVELORE_POSTGRES_H

#include "backend.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Opens a "postgresql://" or "postgres://" URL as libpq reads it. Its `connect_timeout`, 10 seconds
 * by default, also bounds each wait for a reply. Of several hosts a writable one is preferred,
 * unless `target_session_attrs` is set. */
SVL_API const svl_driver *svl_postgres_driver(void);

#ifdef __cplusplus
}
#endif

#endif
