/* Writes a release as its changes to the one that it follows. Both schemas have their names
 * swapped, so here `name` is the stored name, and `stored_name` is the one in the source. */
#include "project/lock_write.h"

#include <string.h>

#include "model/engine_values.h"
#include "model/names.h"
#include "model/spell.h"
#include "project/git.h"
#include "project/lock_migrations.h"
#include "support/paths.h"

static void set_text(struct pool *pool, struct document *map, const char *key, const char *text)
{
    document_set(pool, map, key, document_text(pool, text));
}

static void set_plain(struct pool *pool, struct document *map, const char *key, const char *text)
{
    set_text(pool, map, key, text);
    map->items[map->count - 1]->is_quoted = false;
}

static void set_if_changed(struct pool *pool, struct document *map, const char *key,
                           const char *old, const char *now)
{
    if (strcmp(old, now) != 0)
        set_text(pool, map, key, now);
}

static void set_limit(struct pool *pool, struct document *map, size_t old, size_t now)
{
    if (old != now)
        set_plain(pool, map, "record_bytes", pool_format(pool, "%zu", now));
}

static const char *declaration(struct pool *pool, const struct field *field)
{
    const char *const type = type_spell(pool, field->type);
    return field->initial ? pool_format(pool, "%s = %s", type, value_spell(pool, field->initial))
                          : type;
}

/* Whether any line has a class's field, in use or retired. An entry for a field that none has is
 * not recorded, so that it can still be corrected. */
static bool is_published(const struct lock *lock, const char *type, const char *field)
{
    for (size_t i = 0; i < lock->line_count; i++) {
        const struct definition *const old = schema_find(lock->lines[i].stored, type);
        if (old && (definition_find_field(old, field) || is_retired(old, field)))
            return true;
    }
    return false;
}

/* `old` is NULL for a new type. */
static struct document *type_changes(struct pool *pool, const struct lock *lock,
                                     const struct definition *old, const struct definition *now)
{
    struct document *const map = document_new(pool, DOCUMENT_MAP);
    struct document *const fields = document_new(pool, DOCUMENT_MAP);
    struct document *const values = document_new(pool, DOCUMENT_LIST);
    struct document *const names = document_new(pool, DOCUMENT_MAP);
    struct document *const retired = document_new(pool, DOCUMENT_LIST);
    const bool is_union = now->kind == SVL_TYPE_UNION;
    const bool has_new_kind = !old || old->is_open != now->is_open;
    if (has_new_kind)
        set_plain(pool, map, "kind", lock_kind(now));
    set_if_changed(pool, map, "name", old ? old->stored_name : now->name, now->stored_name);
    for (size_t i = 0; i < now->field_count; i++) {
        const struct field *const field = &now->fields[i];
        const struct field *const before = old ? definition_find_field(old, field->name) : NULL;
        if (field->type)
            set_if_changed(pool, fields, field->name, before ? declaration(pool, before) : "",
                           declaration(pool, field));
        else if (has_new_kind || !before)
            document_add(pool, values, document_text(pool, field->name));
        set_if_changed(pool, names, field->name, before ? before->stored_name : field->name,
                       field->stored_name);
    }
    for (size_t i = 0; i < now->retired_count; i++)
        if (!(old && is_retired(old, now->retired[i])) &&
            is_published(lock, now->name, now->retired[i]))
            document_add(pool, retired, document_text(pool, now->retired[i]));
    document_set(pool, map, is_union ? "variants" : "fields", fields);
    /* The order of variants means nothing, except that a union starts as its first. */
    if (is_union && old)
        set_if_changed(pool, map, "first", old->fields[0].name, now->fields[0].name);
    document_set(pool, map, "values", values);
    document_set(pool, map, "names", names);
    document_set(pool, map, "retired", retired);
    return map;
}

/* `old` is NULL for a new root. */
static struct document *root_changes(struct pool *pool, const struct root *old,
                                     const struct root *now)
{
    struct document *const map = document_new(pool, DOCUMENT_MAP);
    set_if_changed(pool, map, "type", old ? type_spell(pool, old->type) : "",
                   type_spell(pool, now->type));
    if (!old && now->is_global)
        set_text(pool, map, "scope", "global");
    if (now->is_paged && !(old && old->is_paged))
        set_plain(pool, map, "paged", "true");
    set_if_changed(pool, map, "name", old ? old->stored_name : now->name, now->stored_name);
    set_limit(pool, map, old ? old->record_bytes : DEFAULT_RECORD_BYTES, now->record_bytes);
    return map;
}

/* Returns whether the changes need more than the first format. */
static bool set_changes(struct pool *pool, const struct lock *lock, const struct schema *schema,
                        struct document *release)
{
    const struct line *const line = lock->lines;
    const struct schema *const now = schema_swap_names(pool, schema);
    struct document *const types = document_new(pool, DOCUMENT_MAP);
    struct document *const roots = document_new(pool, DOCUMENT_MAP);
    bool has_migrations = false;
    bool has_paged_root = false;
    for (size_t i = 0; i < now->definition_count; i++) {
        const struct definition *const type = now->definitions[i];
        if (type->is_builtin)
            continue;
        const struct definition *const before = schema_find(line->stored, type->name);
        struct document *const entry = type_changes(pool, lock, before, type);
        const struct class_in_schema was = {
            line->schema, before ? schema_find(line->schema, before->stored_name) : NULL};
        const struct class_in_schema is = {schema, schema_find(schema, type->stored_name)};
        has_migrations |= lock_write_migrations(pool, was, is, entry);
        document_set(pool, types, type->name, entry);
    }
    for (size_t i = 0; i < now->root_count; i++) {
        const struct root *const root = now->roots[i];
        has_paged_root |= root->is_paged;
        if (!root->is_session)
            document_set(pool, roots, root->name,
                         root_changes(pool, schema_find_root(line->stored, root->name), root));
    }
    set_limit(pool, release, line->stored->record_bytes, now->record_bytes);
    document_set(pool, release, "types", types);
    document_set(pool, release, "roots", roots);
    return has_migrations || has_paged_root || schema_has_engine_defaults(schema) ||
           has_types_past_first_format(schema);
}

static void set_digest(struct pool *pool, struct document *entry, const struct release *previous)
{
    set_text(pool, entry, "digest", lock_digest(pool, previous ? previous->digest : "", entry));
    entry->items[entry->count - 1]->is_quoted = true;
}

void lock_add_release(struct lock_editor *editor, const struct lock *lock, const char *name,
                      const char *commit, const struct schema *schema)
{
    struct pool *const pool = editor->file.pool;
    struct document *const release = document_new(pool, DOCUMENT_MAP);
    struct document *const merges = document_new(pool, DOCUMENT_LIST);
    for (size_t i = 1; i < lock->line_count; i++)
        document_add(pool, merges, document_text(pool, lock->lines[i].last->name));
    set_text(pool, release, "release", name);
    document_set(pool, release, "merges", merges);
    if (commit)
        set_text(pool, release, "commit", commit);
    if (set_changes(pool, lock, schema, release) || commit || merges->count > 0)
        editor->format = LOCK_FORMAT;
    const struct release *const parent = lock->lines[0].last;
    set_digest(pool, release, parent);
    lock_editor_add_release(editor, release, parent ? parent->name : "");
}

void lock_add_withdrawal(struct lock_editor *editor, const struct release *release,
                         const char *reason)
{
    struct pool *const pool = editor->file.pool;
    struct document *const entry = document_new(pool, DOCUMENT_MAP);
    set_text(pool, entry, "withdrawn", release->name);
    set_text(pool, entry, "reason", reason);
    set_digest(pool, entry, release);
    lock_editor_add_withdrawal(editor, entry);
}

bool is_one_printable_line(struct pool *pool, const char *text)
{
    return strcmp(printable_lines(pool, text, ""), text) == 0 && !strchr(text, '\t');
}

bool release_name_check(const char *name, struct report *report)
{
    const size_t size = strlen(name);
    const char *fault = NULL;
    if (size == 0 || size > MAX_RELEASE_NAME_BYTES)
        fault = pool_format(report->pool, "it must have 1 to %d bytes", MAX_RELEASE_NAME_BYTES);
    else if (!is_one_printable_line(report->pool, name))
        fault = "it must be UTF-8 with no control characters";
    else if (name[0] == ' ' || name[size - 1] == ' ')
        fault = "it starts or ends with a space";
    else if (strchr("./-", name[0]) || revision_in(name) || path_is_verse(name))
        fault = "it would be taken for a path, a flag or a git revision";
    if (fault)
        report_error(report, nowhere, "`%s` cannot be a release's name: %s", name, fault)->help =
            "name it as players know it, as in `savelore publish 1.0`";
    return !fault;
}
