/* What the fuzzers of the config and the lock both ask of a schema that has loaded. */
#ifndef TESTS_FUZZ_PUBLISHING_H
#define TESTS_FUZZ_PUBLISHING_H

#include <string.h>

#include "compat/clashes.h"
#include "compat/lines.h"
#include "fuzz.h"
#include "project/lock_write.h"
#include "report/print.h"

static const struct lock *read_lock(struct text file)
{
    struct report report = {.pool = file.pool};
    return lock_read(source_new(file.pool, "lock", file.data, file.size), &report);
}

/* Compares the schema with the lock, and prints the findings in each format too. */
static struct report changes_since(struct pool *pool, const struct lock *lock,
                                   const struct schema *schema)
{
    const struct schema_version old = schema_version_of_line(pool, lock->lines);
    const struct schema_version now = {.label = "new", .schema = schema, .has_config = true};
    struct report findings = {.pool = pool};
    struct text out = text_new(pool);
    compare_lines(&old, &now, &findings);
    explain_clashes(lock, NULL, false, &findings);
    for (const char *const *name = finding_formats; *name; name++)
        finding_format_named(*name)->print(&out, &(struct printout){&findings, "", true, false});
    return findings;
}

static struct text with_release(struct text file, const char *name, const struct schema *schema)
{
    struct report report = {.pool = file.pool};
    const struct lock *const lock = read_lock(file);
    struct lock_editor editor = lock_editor_start(lock, file);
    lock_add_release(&editor, lock, name, NULL, schema);
    REQUIRE(lock_editor_finish(&editor, &report));
    return editor.file;
}

/* The schema can be added to the lock in `file`, and comes back from it unchanged. */
static inline void require_publishable(struct text file, const struct schema *schema)
{
    const struct lock *const lock = read_lock(with_release(file, "fuzzed", schema));
    REQUIRE(changes_since(file.pool, lock, schema).count == 0);
}

#endif
