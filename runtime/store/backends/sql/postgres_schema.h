/* Finds a store's home: the PostgreSQL schema, in the database's sense, that holds its tables. */
#ifndef SVL_STORE_BACKENDS_SQL_POSTGRES_SCHEMA_H
#define SVL_STORE_BACKENDS_SQL_POSTGRES_SCHEMA_H

#include "store/backends/sql/backend.h"

/* A schema's name has at most 63 bytes, which may grow when it is converted to UTF-8. */
typedef char svl_postgres_name[256];

typedef struct svl_postgres_schema {
    svl_postgres_name home; /* "" if the search_path names no schema */
    bool exists;
    bool is_usable;
    int64_t tables;
    svl_postgres_name other;        /* another schema whose tables are in the way, or "" */
    svl_postgres_name hiding_table; /* a table that may hide rows from the role, or "" */
    bool has_row_security;
} svl_postgres_schema;

/* Updates `schema`, unless the role cannot use the home or might miss saves there. Once `sql` has
 * found its tables, the home must also stay the same. */
svl_status svl_postgres_find_schema(svl_sql *sql, svl_postgres_schema *schema, svl_error *error);

#endif
