/* A place is an empty store on one kind of backend, in the sandbox or on the server that
 * postgres-server runs. To test a new backend, add it to `enum kind` and to location_of. */
#ifndef TESTS_BACKENDS_PLACES_H
#define TESTS_BACKENDS_PLACES_H

#include "saves.h"

/* The stores from FILES on outlive their process. */
enum kind {
    MEMORY,
    FILES,
    SQLITE,
    POSTGRES,
    KIND_COUNT
};

/* A test case whose tests each start with every place empty. */
TCase *places_case(const char *name);

const char *location_of(enum kind kind);

svl_status try_open(svl_backend *backend, const char *location, const svl_allocator *allocator);
svl_backend open_location(const char *location);
svl_backend open_place(enum kind kind);

/* Returns options with both drivers and no threads. */
svl_store_options options_for(enum kind kind);

/* Runs SQL in the database's own client, and returns what that prints. */
const char *sql(enum kind kind, const char *statements);

void pause_for(double seconds);

/* The parts of the suite. */
TCase *conformance_case(void);
TCase *conformance_worlds_case(void);
TCase *commands_case(void);
TCase *databases_case(void);
TCase *games_case(void);
TCase *locations_case(void);
TCase *maintenance_case(void);
TCase *postgres_case(void);
TCase *proxies_case(void);
TCase *schemas_case(void);
TCase *sqlite_case(void);
TCase *standbys_case(void);

#endif
