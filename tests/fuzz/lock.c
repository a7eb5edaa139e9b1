/* A savelore.lock, with its digests mended so that edits get past them. Whatever loads must compare
 * with its first release, and publish to a new lock. Whatever a merge makes of it must load. */
#include "emit/emit.h"
#include "project/lock_merge.h"
#include "publishing.h"

static void mend_digests(struct pool *pool, const struct document *entries)
{
    struct table digests = {0};
    const char *last = NULL;
    for (size_t i = 0; entries && entries->kind == DOCUMENT_LIST && i < entries->count; i++) {
        const struct document *const entry = entries->items[i];
        const struct document *const name = document_get(entry, "release");
        const struct document *const link = document_get(entry, name ? "follows" : "withdrawn");
        const char *const previous = link ? table_get(&digests, link->text) : last;
        struct document *const digest = document_get(entry, "digest");
        if (!digest || digest->kind != DOCUMENT_TEXT)
            continue;
        digest->text = lock_digest(pool, previous ? previous : "", entry);
        if (name)
            table_set(pool, &digests, name->text, last = digest->text);
    }
}

static void use(const struct lock *lock, struct report *report)
{
    struct pool *const pool = report->pool;
    const struct schema *const schema = lock_last_line(lock)->schema;
    const size_t changes = changes_since(pool, lock, schema).count;
    REQUIRE(changes == 0 || lock->line_count > 1);
    const struct lock *const first =
        lock->release_count > 0 ? lock_until(lock, lock->releases[0], report) : NULL;
    if (first) {
        report_clashes(lock, first, false, report);
        changes_since(pool, first, schema);
        changes_since(pool, lock, first->lines->schema);
    }
    struct text file = text_new(pool);
    text_add(&file, empty_lock);
    require_publishable(file, schema);
    emit_check(schema, &(struct emit_options){"save", "save", false}, report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct pool pool = {0};
    struct report report = {.pool = &pool};
    struct text messages = text_new(&pool);
    const struct document *const top =
        document_read(source_new(&pool, "lock", (const char *)data, size), &report);
    if (top)
        mend_digests(&pool, document_get(top, "releases"));
    const struct lock *const lock = top ? lock_from_document(top, &report) : NULL;
    REQUIRE(!lock == (report.error_count > 0));
    if (lock)
        use(lock, &report);
    /* This path reads the two sides of a conflict. */
    struct text file = text_new(&pool);
    text_add_bytes(&file, data, size);
    struct merged_lock merged;
    if (lock_merge_start(&merged, "lock", file, &report))
        REQUIRE(read_lock(merged.file));
    for (size_t i = 0; i < report.count; i++)
        diagnostic_print(&messages, report.items[i], false);
    pool_free(&pool);
    return 0;
}
