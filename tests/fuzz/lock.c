/* A savelore.lock, with its digests mended so that edits get past them. Whatever loads must compare
 * with its first release, and publish to a new lock. */
#include "emit/emit.h"
#include "publishing.h"

static void mend_digests(struct pool *pool, const struct document *releases)
{
    const char *previous = "";
    for (size_t i = 0; releases && releases->kind == DOCUMENT_LIST && i < releases->count; i++) {
        struct document *const digest = document_get(releases->items[i], "digest");
        previous = lock_digest(pool, previous, releases->items[i]);
        if (digest && digest->kind == DOCUMENT_TEXT)
            digest->text = previous;
    }
}

static void use(const struct lock *lock, const struct document *top, struct report *report)
{
    struct pool *const pool = report->pool;
    REQUIRE(changes_since(pool, lock, lock->schema).count == 0);
    const struct lock *const first =
        lock->release_count > 0 ? lock_from_document(top, lock->releases[0].name, report) : NULL;
    if (first) {
        changes_since(pool, first, lock->schema);
        changes_since(pool, lock, first->schema);
    }
    struct text file = text_new(pool);
    text_add(&file, empty_lock);
    require_publishable(file, lock->schema);
    emit_check(lock->schema, &(struct emit_options){"save", "save"}, report);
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
    const struct lock *const lock = top ? lock_from_document(top, NULL, &report) : NULL;
    REQUIRE(!lock == (report.error_count > 0));
    if (lock)
        use(lock, top, &report);
    for (size_t i = 0; i < report.count; i++)
        diagnostic_print(&messages, report.items[i], false);
    pool_free(&pool);
    return 0;
}
