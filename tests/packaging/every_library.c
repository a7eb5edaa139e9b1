/* A game of examples/builds that calls into every library: it keeps a JSON save in SQLite. */
#include "save.h"

#ifndef SVL_DROP_IN
#include <savelore/json.h>
#include <savelore/postgres.h>
#include <savelore/sqlite.h>
#include <savelore/store.h>
#include <savelore/zstd.h>
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void)
{
    svl_store_options options;
    memset(&options, 0, sizeof options);
    options.location = "sqlite:saves.db";
    options.format = "json";
    options.drivers[0] = svl_sqlite_driver();
    options.drivers[1] = svl_postgres_driver();
    options.formats[0] = svl_json_format();
    options.formats[1] = svl_zstd_format();

    svl_store *store = NULL;
    svl_owner *hero = NULL;
    svl_error error;
    if (svl_store_open(&store, &save_schema, &options, &error) == SVL_OK &&
        svl_join(store, "hero", &hero, &error) == SVL_OK) {
        printf("%d gold\n", (int)(save_Profiles_edit(hero)->Gold += 5));
        if (svl_store_close(store, &error) == SVL_OK)
            return EXIT_SUCCESS;
    }
    fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
}
