/* A frozen store comes in three forms, which were each written by the same steps. */
#ifndef TESTS_PROMISES_FROZEN_STORE_H
#define TESTS_PROMISES_FROZEN_STORE_H

#include <stdlib.h>

#include "support/sandbox.h"

#define PSQL "psql -XqAt -v ON_ERROR_STOP=1 \"$TEST_POSTGRES_URL\" "

enum store_form {
    IN_FOLDER,
    IN_SQLITE,
    IN_POSTGRES,
    STORE_FORM_COUNT
};

/* Drops all that the test server holds, and returns its URL. */
static inline const char *empty_postgres(void)
{
    const char *const url = getenv("TEST_POSTGRES_URL");
    ck_assert_msg(url, "run this suite through `tests/backends/postgres-server run`");
    run_expecting(0, PSQL "-c 'DROP SCHEMA public CASCADE; CREATE SCHEMA public'");
    return url;
}

/* Makes a copy of the store in tests/frozen/`sample` that may be changed, and returns its location.
 */
static inline const char *copy_frozen_store(const char *sample, enum store_form form)
{
    run_expecting(0, "cp -R \"$SOURCE_ROOT/tests/frozen/%s\"/. . && chmod -R u+w .", sample);
    if (form != IN_POSTGRES)
        return form == IN_FOLDER ? "saves" : "sqlite:saves.db";
    const char *const url = empty_postgres();
    run_expecting(0, PSQL "<postgres.sql");
    return url;
}

#endif
