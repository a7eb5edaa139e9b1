/* The places where tests keep stores. */
#include "places.h"

#include <poll.h>
#include <savelore/postgres.h>
#include <savelore/sqlite.h>
#include <stdlib.h>

#include "store/backends/locate.h"

static bool postgres_is_emptied;

static void places_enter(void)
{
    sandbox_enter();
    postgres_is_emptied = false;
}

TCase *places_case(const char *name)
{
    TCase *const test_case = tcase_create(name);
    tcase_add_checked_fixture(test_case, places_enter, sandbox_leave);
    return test_case;
}

/* Drops every schema and role that a test may have made, and every setting. */
static const char postgres_reset[] =
    "SELECT format('DROP SCHEMA %I CASCADE', nspname) FROM pg_namespace"
    " WHERE nspname !~ '^(pg_|information_schema)' \\gexec\n"
    "SELECT format('DROP ROLE %I', rolname) FROM pg_roles WHERE rolname !~ '^(pg_|savelore$)' "
    "\\gexec\n"
    "ALTER DATABASE postgres RESET ALL; CREATE SCHEMA public;\n";

static const char *postgres_url(void)
{
    const char *const url = getenv("TEST_POSTGRES_URL");
    ck_assert_msg(url, "run this suite through `tests/backends/postgres-server run`");
    if (!postgres_is_emptied)
        run_expecting(0, "psql -Xq -v ON_ERROR_STOP=1 '%s' <<'END'\n%sEND", url, postgres_reset);
    postgres_is_emptied = true;
    return url;
}

const char *location_of(enum kind kind)
{
    static const char *const locations[] = {"memory:", "存档 ü/saves", "sqlite:存档 ü/saves.db"};
    return kind == POSTGRES ? postgres_url() : locations[kind];
}

svl_store_options options_for(enum kind kind)
{
    return (svl_store_options){.location = location_of(kind),
                               .no_threads = true,
                               .drivers = {svl_sqlite_driver(), svl_postgres_driver()}};
}

svl_status try_open(svl_backend *backend, const char *location, const svl_allocator *allocator)
{
    const svl_store_options options = options_for(MEMORY);
    return svl_backend_open(backend, location, options.drivers, 2, allocator, &error);
}

svl_backend open_location(const char *location)
{
    svl_backend backend = {0};
    assert_ok(try_open(&backend, location, NULL));
    return backend;
}

svl_backend open_place(enum kind kind)
{
    return open_location(location_of(kind));
}

const char *sql(enum kind kind, const char *statements)
{
    write_file("statements.sql", statements);
    if (kind == SQLITE)
        return run_expecting(0, "sqlite3 -bail -init /dev/null '%s' <statements.sql",
                             location_of(kind) + strlen("sqlite:"))
            .out;
    return run_expecting(0, "psql -XqAt -v ON_ERROR_STOP=1 '%s' <statements.sql", postgres_url())
        .out;
}

void pause_for(double seconds)
{
    poll(NULL, 0, (int)(seconds * 1000));
}
