/* Reads a lock's entries, checks their digests, links them into a tree and finds its lines. */
#include "project/lock.h"

#include <string.h>

#include "model/ranges.h"
#include "project/digest.h"
#include "project/lock_history.h"
#include "project/lock_replay.h"

const char empty_lock[] = "# What each release saves. `savelore publish` adds to this file.\n"
                          "# Commit it, and never edit it.\n"
                          "format: 1\n"
                          "releases:\n";

static uint64_t digest_part(uint64_t digest, const struct document *part, bool is_entry)
{
    if (part->kind == DOCUMENT_TEXT)
        return digest_add(digest_add(digest, part->text), "\n");
    const bool is_map = part->kind == DOCUMENT_MAP;
    digest = digest_add(digest, is_map ? "{" : "[");
    for (size_t i = 0; i < part->count; i++) {
        const char *const key = is_entry && is_map && i % 2 == 0 ? part->items[i]->text : "";
        /* A merge may have to add `follows`, and the parent's digest stands for it anyway. */
        if (strcmp(key, "digest") == 0 || strcmp(key, "follows") == 0)
            i++;
        else
            digest = digest_part(digest, part->items[i], false);
    }
    return digest_add(digest, is_map ? "}" : "]");
}

const char *lock_digest(struct pool *pool, const char *previous, const struct document *entry)
{
    return digest_spell(pool, digest_part(digest_add(DIGEST_START, previous), entry, true));
}

const char *lock_kind(const struct definition *definition)
{
    if (definition->kind == SVL_TYPE_ENUM)
        return definition->is_open ? "open enum" : "closed enum";
    if (definition->kind == SVL_TYPE_UNION)
        return definition->is_open ? "open union" : "closed union";
    return svl_kinds[definition->kind].spelling;
}

static bool is_later_type(const struct type *type)
{
    for (size_t i = 0; i < type->part_count; i++)
        if (is_later_type(type->parts[i]))
            return true;
    return type->is_void || type_is_refined(type) || type_is_sized(type);
}

bool has_types_past_first_format(const struct schema *schema)
{
    for (size_t i = 0; i < schema->definition_count; i++) {
        const struct definition *const definition = schema->definitions[i];
        if (definition->kind == SVL_TYPE_UNION)
            return true;
        for (size_t j = 0; svl_is_object(definition->kind) && j < definition->field_count; j++)
            if (is_later_type(definition->fields[j].type))
                return true;
    }
    for (size_t i = 0; i < schema->root_count; i++)
        if (!schema->roots[i]->is_session && is_later_type(schema->roots[i]->type))
            return true;
    return false;
}

/* ---- Entries ---- */

static bool refuse(struct report *faults, const struct document *part, const char *why)
{
    report_error(faults, part->location, "%s", why);
    return false;
}

static struct release *find_earlier(const struct lock *lock, const struct document *name,
                                    struct report *faults)
{
    struct release *const release = table_get(&lock->releases_by_name, name->text);
    if (!release)
        refuse(faults, name, "no earlier release has this name");
    return release;
}

/* `what` and `name` say which entry this is. */
static bool matches_digest(const struct document *entry, const struct release *previous,
                           const char *what, const struct document *name, struct report *faults)
{
    const struct document *const digest = document_get(entry, "digest");
    if (!name || !*name->text || !digest)
        return refuse(faults, entry, "this release lacks its name or its digest");
    if (strcmp(digest->text, lock_digest(faults->pool, previous ? previous->digest : "", entry)) ==
        0)
        return true;
    report_error(faults, name->location,
                 "%s %s does not match its digest, so it was edited or badly merged", what,
                 name->text);
    return false;
}

static bool read_withdrawal(const struct lock *lock, const struct document *entry,
                            struct report *faults)
{
    static const char *const keys[] = {"withdrawn", "reason", "digest", NULL};
    const struct document *const name = document_get(entry, "withdrawn");
    struct release *const release = find_earlier(lock, name, faults);
    if (!release || !document_expect_keys(entry, keys, faults) ||
        !matches_digest(entry, release, "the withdrawal of", name, faults))
        return false;
    if (!document_get(entry, "reason"))
        return refuse(faults, name, "this withdrawal lacks its reason");
    release->withdrawal = entry;
    return true;
}

static bool link_release(const struct lock *lock, struct release *release, struct report *faults)
{
    const struct document *const follows = document_get(release->entry, "follows");
    const struct document *const merges = document_get(release->entry, "merges");
    if (!follows && release->index > 0)
        release->parent = lock->releases[release->index - 1];
    if (follows && *follows->text && !(release->parent = find_earlier(lock, follows, faults)))
        return false;
    if (merges && !document_expect(merges, DOCUMENT_LIST, "this", "a list", faults))
        return false;
    for (size_t i = 0; merges && i < merges->count; i++) {
        const struct release *const other = find_earlier(lock, merges->items[i], faults);
        if (!other)
            return false;
        PUSH(faults->pool, release->merged, release->merged_count, other);
    }
    return true;
}

static bool read_entry(struct lock *lock, const struct document *entry, struct report *faults)
{
    static const char *const keys[] = {"follows", "merges", "commit", "release", "record_bytes",
                                       "types",   "roots",  "digest", NULL};
    const size_t later_keys = 3; /* which come first, since the first format lacks them */
    const bool is_first_format = lock->format == FIRST_LOCK_FORMAT;
    if (!is_first_format && document_get(entry, "withdrawn"))
        return read_withdrawal(lock, entry, faults);
    const struct document *const name = document_get(entry, "release");
    const struct document *const commit = document_get(entry, "commit");
    struct release *const release = NEW(faults->pool, struct release);
    *release = (struct release){
        .commit = commit ? commit->text : NULL, .index = lock->release_count, .entry = entry};
    if (!document_expect(entry, DOCUMENT_MAP, "this", "a map", faults) ||
        !document_expect_keys(entry, is_first_format ? keys + later_keys : keys, faults) ||
        !link_release(lock, release, faults) ||
        !matches_digest(entry, release->parent, "release", name, faults))
        return false;
    if (lock_find_release(lock, name->text))
        return refuse(faults, name, "two releases have this name");
    release->name = name->text;
    release->digest = document_get(entry, "digest")->text;
    PUSH(faults->pool, lock->releases, lock->release_count, release);
    table_set(faults->pool, &lock->releases_by_name, release->name, release);
    lock_history_add(faults->pool, lock, release);
    return true;
}

static bool read_entries(struct lock *lock, const struct document *top, struct report *faults)
{
    static const char *const keys[] = {"format", "releases", NULL};
    const struct document *const list = document_get(top, "releases");
    if (!list)
        return refuse(faults, top, "there is no `releases`");
    if (!document_expect_keys(top, keys, faults) ||
        !document_expect(list, DOCUMENT_LIST, "this", "a list", faults))
        return false;
    for (size_t i = 0; i < list->count; i++)
        if (!read_entry(lock, list->items[i], faults))
            return false;
    if (list->count > 0)
        lock->indent = location_position(list->location).column - 1;
    return true;
}

const struct lock *lock_report_damage(const struct report *faults, struct report *report)
{
    report_error(report, faults->items[0]->location, "the lock is damaged: %s",
                 faults->items[0]->message)
        ->help =
        "after a merge, run `savelore merge`. Otherwise restore the lock from version control";
    return NULL;
}

/* ---- Lines ---- */

/* Marks each release that led to one of those that `starts` marks. */
static bool *find_ancestors(struct pool *pool, const struct lock *lock, const bool *starts)
{
    bool *const is_ancestor = pool_allocate(pool, lock->release_count, sizeof *is_ancestor);
    for (size_t i = lock->release_count; i-- > 0;) {
        const struct release *const release = lock->releases[i];
        if (!starts[i] && !is_ancestor[i])
            continue;
        if (release->parent)
            is_ancestor[release->parent->index] = true;
        for (size_t j = 0; j < release->merged_count; j++)
            is_ancestor[release->merged[j]->index] = true;
    }
    return is_ancestor;
}

/* Marks `last`, and those of its ancestors that bind the schema. */
static const bool *find_line(struct pool *pool, const struct lock *lock, const struct release *last)
{
    bool *const binds = pool_allocate(pool, lock->release_count, sizeof *binds);
    binds[last->index] = true;
    const bool *const is_ancestor = find_ancestors(pool, lock, binds);
    for (size_t i = 0; i < last->index; i++)
        binds[i] = is_ancestor[i] && lock->binds[i];
    return binds;
}

const struct lock *lock_select(const struct lock *lock, const bool *binds, struct report *report)
{
    struct pool *const pool = report->pool;
    struct lock *const view = NEW(pool, struct lock);
    *view = *lock;
    view->binds = binds;
    view->lines = NULL;
    view->line_count = 0;
    const bool *const is_ancestor = find_ancestors(pool, lock, binds);
    for (size_t i = 0; i < lock->release_count; i++) {
        if (!binds[i] || is_ancestor[i])
            continue;
        if (view->line_count == MAX_LINES) {
            report_error(report, lock->releases[i]->entry->location,
                         "the lock has more than %d lines that no release has merged", MAX_LINES)
                ->help = "publish a release before you bring in more, since that merges them all";
            return NULL;
        }
        const struct line line = {view, lock->releases[i],
                                  .binds = find_line(pool, view, lock->releases[i])};
        PUSH(pool, view->lines, view->line_count, line);
    }
    if (view->line_count == 0)
        PUSH(pool, view->lines, view->line_count, ((struct line){view, .binds = binds}));
    struct report faults = {.pool = pool};
    return lock_replay(view, &faults) ? view : lock_report_damage(&faults, report);
}

const struct lock *lock_until(const struct lock *lock, const struct release *last,
                              struct report *report)
{
    return lock_select(lock, find_line(report->pool, lock, last), report);
}

/* ---- The whole file ---- */

size_t lock_format(const struct document *top, struct report *report)
{
    struct report faults = {.pool = report->pool};
    const struct document *const part = document_get(top, "format");
    size_t format = 0;
    if (!part)
        report_error(report, top->location, "this is not a lock: it has no `format`")->help =
            "restore the lock from version control. If this is a schema, its name must end in "
            ".verse";
    else if (!document_number(part, "`format`", 1, INT32_MAX, &format, &faults))
        lock_report_damage(&faults, report);
    else if (format > LOCK_FORMAT)
        report_error(report, part->location,
                     "the lock has format %zu, so it was written by a newer version of savelore",
                     format)
            ->help = "update savelore; this is version " SAVELORE_VERSION;
    return format > LOCK_FORMAT ? 0 : format;
}

const struct lock *lock_from_document(const struct document *top, struct report *report)
{
    struct report faults = {.pool = report->pool};
    const size_t format = lock_format(top, report);
    if (format == 0)
        return NULL;
    struct lock lock = {top->location.source, format,
                        .format_location = document_get(top, "format")->location};
    if (!read_entries(&lock, top, &faults))
        return lock_report_damage(&faults, report);
    bool *const binds = pool_allocate(report->pool, lock.release_count, sizeof *binds);
    for (size_t i = 0; i < lock.release_count; i++)
        binds[i] = !lock.releases[i]->withdrawal;
    return lock_select(&lock, binds, report);
}

const struct lock *lock_read(const struct source *source, struct report *report)
{
    struct report faults = {.pool = report->pool};
    const struct document *const top = document_read(source, &faults);
    if (top)
        return lock_from_document(top, report);
    const struct location fault = faults.items[0]->location;
    if (strncmp(source->text + fault.offset, "<<<<<<<", 7) != 0)
        return lock_report_damage(&faults, report);
    report_error(report, fault, "the lock has a merge conflict")->help =
        "run `savelore merge`, which keeps the releases of both sides.\n"
        "If that fails, take the whole file from one side, from version control";
    return NULL;
}

const struct release *lock_find_release(const struct lock *lock, const char *name)
{
    return table_get(&lock->releases_by_name, name);
}

const struct release *lock_find_same(const struct lock *lock, const struct release *release)
{
    const struct release *const namesake = lock_find_release(lock, release->name);
    return namesake && strcmp(namesake->digest, release->digest) == 0 ? namesake : NULL;
}

const char *release_withdrawn_for(const struct release *release)
{
    return release->withdrawal ? document_get(release->withdrawal, "reason")->text : NULL;
}
