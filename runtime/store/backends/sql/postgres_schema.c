/* PostgreSQL silently skips a schema of the search_path that is missing, that the role may not use,
 * or that lacks a table. That would lead a game to another store's saves, or to none. So a store's
 * home is the first schema that the path names, and its tables are there or nowhere.
 *
 * "$user" is skipped if the role has no such schema, or if the role owns the tables that the path
 * leads to, as happens when a role is given a schema after it has made the tables. */
#include "store/backends/sql/postgres_schema.h"

#include <stdio.h>
#include <string.h>

/* Gives one row:
 *   0  the home, or NULL if the path is empty
 *   1  1 if the role may use the home, 0 if it may not, and NULL if there is no such schema
 *   2  the number of tables in the home
 *   3  another schema whose tables are in the way: those that the path leads to, or any at all if
 *      the home has none and was not asked for as the only schema of this URL or role
 *   4  a table whose row-level security may hide rows from the role
 *   5  the number of tables on which row-level security applies to the role */
static const char postgres_schema_query[] =
    "WITH path AS (SELECT place,"
    "  coalesce(replace(part[1], '\"\"', '\"'), lower(part[2] COLLATE \"C\"))::name AS name"
    "  FROM regexp_matches(current_setting('search_path'),"
    "   '\"((?:[^\"]|\"\")*)\"|([^,[:space:]]+)', 'g') WITH ORDINALITY AS parts (part, place)),"
    " tables AS (SELECT c.oid, nspname, relname, relowner, pg_table_is_visible(c.oid) AS visible"
    "  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE relpersistence <> 't' AND"
    "  relname IN ('savelore_format', 'savelore_saves', 'savelore_roots', 'savelore_leases')),"
    " home AS (SELECT (SELECT CASE name WHEN '$user' THEN current_user ELSE name END FROM path"
    "  WHERE name NOT IN ('', 'pg_catalog') AND (name <> '$user'"
    "   OR EXISTS (SELECT FROM pg_namespace WHERE nspname = current_user)"
    "   AND NOT EXISTS (SELECT FROM tables"
    "    WHERE visible AND nspname <> current_user AND pg_has_role(relowner, 'USAGE')))"
    "  ORDER BY place LIMIT 1) AS name),"
    " guarded AS (SELECT oid, relname FROM tables WHERE visible AND row_security_active(oid)),"
    " policies AS (SELECT polrelid, polcmd::text, polpermissive,"
    "  pg_get_expr(polqual, polrelid) = 'true' AS open FROM pg_policy"
    "  WHERE polrelid IN (SELECT oid FROM guarded) AND EXISTS (SELECT FROM unnest(polroles) r"
    "   WHERE CASE r WHEN 0 THEN true ELSE pg_has_role(r, 'USAGE') END))"
    " SELECT name::text,"
    " (SELECT has_schema_privilege(oid, 'USAGE')::int FROM pg_namespace WHERE nspname = name),"
    " (SELECT count(*) FROM tables WHERE nspname = name),"
    " (SELECT nspname::text FROM tables WHERE nspname IS DISTINCT FROM name AND (visible"
    "   OR NOT EXISTS (SELECT FROM tables WHERE nspname = name)"
    "   AND NOT ((SELECT count(*) FROM path) = 1 AND (SELECT source FROM pg_settings s"
    "    WHERE s.name = 'search_path') IN ('client', 'session', 'user', 'database user')))"
    "  ORDER BY visible DESC, nspname LIMIT 1),"
    " (SELECT min(relname::text) FROM guarded,"
    "  (VALUES ('r', 'SELECT'), ('w', 'UPDATE'), ('d', 'DELETE')) AS commands (letter, command)"
    "  WHERE has_table_privilege(oid, command) AND (SELECT bool_or(polpermissive AND open)"
    "   AND bool_and(polpermissive OR open IS NOT false) FROM policies"
    "   WHERE polrelid = oid AND polcmd IN ('*', letter)) IS NOT true),"
    " (SELECT count(*) FROM guarded)"
    " FROM home";

typedef struct postgres_search {
    svl_postgres_schema *schema;
    bool has_tables; /* the store has already found its tables in `schema->home` */
    svl_error *error;
} postgres_search;

static const char *postgres_name_in(const svl_sql_value *column)
{
    return column->data ? (const char *)column->data : "";
}

#define POSTGRES_SET_PATH "(options=-csearch_path%%3DNAME in the URL)"

static svl_status postgres_take_schema(void *context, const svl_sql_value *columns)
{
    const postgres_search *const search = (const postgres_search *)context;
    svl_postgres_schema *const schema = search->schema;
    svl_error *const error = search->error;
    const char *const home = postgres_name_in(&columns[0]);
    const bool exists = columns[1].type != SVL_SQL_NULL;
    const bool has_moved = search->has_tables && strcmp(schema->home, home) != 0;
    const char *const other = has_moved ? schema->home : postgres_name_in(&columns[3]);
    const char *const hiding_table = postgres_name_in(&columns[4]);
    const char *const flaw = !exists                  ? ", which does not exist"
                             : columns[1].number == 0 ? ", on which this role lacks USAGE"
                                                      : "";
    if (!home[0] && other[0])
        return svl_error_set(error, SVL_IO,
                             "PostgreSQL: the saves are in the schema \"%s\", but the search_path "
                             "names no schema: set it to that one " POSTGRES_SET_PATH,
                             other);
    if (!home[0])
        return svl_error_set(error, SVL_IO,
                             "PostgreSQL: the search_path names no schema: set it to the one for "
                             "the saves " POSTGRES_SET_PATH);
    if (other[0])
        return svl_error_set(error, SVL_IO,
                             "PostgreSQL: there are saves in the schema \"%s\", but the "
                             "search_path starts with \"%s\"%s. Set it to one of them alone, the "
                             "first to use those saves or the second for a separate "
                             "store " POSTGRES_SET_PATH ", and grant the role USAGE on it",
                             other, home, flaw);
    if (flaw[0])
        return svl_error_set(error, SVL_IO,
                             "PostgreSQL: the search_path starts with the schema \"%s\"%s: %s, or "
                             "set the search_path to another " POSTGRES_SET_PATH,
                             home, flaw, exists ? "grant that" : "create it");
    if (hiding_table[0])
        return svl_error_set(
            error, SVL_IO,
            "PostgreSQL: row-level security on \"%s\".%s may hide saves from this "
            "role: give it BYPASSRLS, or a policy USING (true) and no restrictive one",
            home, hiding_table);
    snprintf(schema->home, sizeof schema->home, "%s", home);
    schema->tables = columns[2].number;
    schema->has_row_security = columns[5].number > 0;
    return SVL_OK;
}

svl_status svl_postgres_find_schema(svl_sql *sql, svl_postgres_schema *schema, svl_error *error)
{
    postgres_search search = {schema, sql->has_tables, error};
    const svl_sql_query query = {
        .text = postgres_schema_query, .row = postgres_take_schema, .context = &search};
    return svl_sql_run(sql, &query, error);
}
