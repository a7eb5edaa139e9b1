/* What the fuzzers of the config and the lock both ask of a schema that has loaded. */
#ifndef TESTS_FUZZ_EDITIONS_H
#define TESTS_FUZZ_EDITIONS_H

#include <string.h>

#include "compat/compare.h"
#include "fuzz.h"
#include "report/print.h"

static const struct lock *read_lock(struct text file)
{
    struct report report = {.pool = file.pool};
    return lock_read(source_new(file.pool, "lock", file.data, file.size), NULL, &report);
}

/* Prints them in each format too. */
static struct findings changes_since(struct pool *pool, const struct lock *lock,
                                     const struct schema *schema)
{
    static void (*const printers[])(struct text *, const struct printout *) = {
        print_text, print_markdown, print_json, print_github, print_gitlab, print_msvc};
    struct schema_version old = {0};
    const struct schema_version now = {.label = "new", .schema = schema, .has_config = true};
    struct findings findings = {.pool = pool};
    struct text out = text_new(pool);
    schema_version_of_lock(pool, lock, &old);
    compare(&old, &now, &findings);
    for (size_t i = 0; i < COUNT_OF(printers); i++)
        printers[i](&out, &(struct printout){&findings, "", true, false});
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
