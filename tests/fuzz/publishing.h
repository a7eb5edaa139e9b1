/* What the fuzzers of the config and the lock both ask of a schema that has loaded. */
#ifndef TESTS_FUZZ_PUBLISHING_H
#define TESTS_FUZZ_PUBLISHING_H

#include <string.h>

#include "compat/compare.h"
#include "fuzz.h"
#include "project/lock_write.h"
#include "report/print.h"

static const struct lock *read_lock(struct text file)
{
    struct report report = {.pool = file.pool};
    return lock_read(source_new(file.pool, "lock", file.data, file.size), NULL, &report);
}

/* Compares the schema with the lock, and prints the findings in each format too. */
static struct report changes_since(struct pool *pool, const struct lock *lock,
                                   const struct schema *schema)
{
    const struct schema_version old = schema_version_of_lock(pool, lock);
    const struct schema_version now = {.label = "new", .schema = schema, .has_config = true};
    struct report findings = {.pool = pool};
    struct text out = text_new(pool);
    compare(&old, &now, &findings);
    for (const char *const *name = finding_formats; *name; name++)
        finding_format_named(*name)->print(&out, &(struct printout){&findings, "", true, false});
    return findings;
}

/* The schema can be added to the lock in `file`, and comes back from it unchanged. */
static void require_publishable(struct text file, const struct schema *schema)
{
    struct report report = {.pool = file.pool};
    REQUIRE(lock_append(read_lock(file), "fuzzed", schema, &file, &report));
    REQUIRE(changes_since(file.pool, read_lock(file), schema).count == 0);
}

#endif
