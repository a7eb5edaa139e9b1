/* Finds a store's home: the PostgreSQL schema, in the database's sense, that holds its tables. */
#ifndef SVL_STORE_BACKENDS_SQL_POSTGRES_SCHEMA_H
#define SVL_STORE_BACKENDS_SQL_POSTGRES_SCHEMA_H

#include "store/backends/sql/backend.h"

typedef struct svl_postgres_schema {
    char home[256]; /* a name has at most 63 bytes, which may grow when converted to UTF-8 */
    int64_t tables; /* how many of the store's tables are there */
    bool has_row_security;
} svl_postgres_schema;

/* Updates `schema`, unless the role cannot use the home or might miss saves there. Once `sql` has
 * found its tables, the home must also stay the same. */
svl_status svl_postgres_find_schema(svl_sql *sql, svl_postgres_schema *schema, svl_error *error);

#endif
