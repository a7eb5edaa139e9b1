/* Writes a release as its changes to the one before. Both schemas have their names swapped, so here
 * `name` is the stored name, and `stored_name` is the one in the source. */
#include "project/lock_write.h"

#include <string.h>

#include "model/names.h"
#include "model/spell.h"
#include "project/lock_migrations.h"
#include "support/files.h"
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

/* `old` is NULL for a new type. */
static struct document *type_changes(struct pool *pool, const struct definition *old,
                                     const struct definition *now)
{
    struct document *const map = document_new(pool, DOCUMENT_MAP);
    struct document *const fields = document_new(pool, DOCUMENT_MAP);
    struct document *const values = document_new(pool, DOCUMENT_LIST);
    struct document *const names = document_new(pool, DOCUMENT_MAP);
    struct document *const retired = document_new(pool, DOCUMENT_LIST);
    const bool is_listed_afresh = !old || old->is_open != now->is_open;
    if (is_listed_afresh)
        set_plain(pool, map, "kind", lock_kind(now));
    set_if_changed(pool, map, "name", old ? old->stored_name : now->name, now->stored_name);
    for (size_t i = 0; i < now->field_count; i++) {
        const struct field *const field = &now->fields[i];
        const struct field *const before = old ? definition_find_field(old, field->name) : NULL;
        if (field->type)
            set_if_changed(pool, fields, field->name, before ? declaration(pool, before) : "",
                           declaration(pool, field));
        else if (is_listed_afresh || !before)
            document_add(pool, values, document_text(pool, field->name));
        set_if_changed(pool, names, field->name, before ? before->stored_name : field->name,
                       field->stored_name);
    }
    for (size_t i = 0; old && i < now->retired_count; i++)
        if (definition_find_field(old, now->retired[i]))
            document_add(pool, retired, document_text(pool, now->retired[i]));
    document_set(pool, map, "fields", fields);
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
    if (!old)
        set_text(pool, map, "type", type_spell(pool, now->type));
    if (!old && now->is_global)
        set_text(pool, map, "scope", "global");
    set_if_changed(pool, map, "name", old ? old->stored_name : now->name, now->stored_name);
    set_limit(pool, map, old ? old->record_bytes : DEFAULT_RECORD_BYTES, now->record_bytes);
    return map;
}

/* Raises `*format` to the one that the release needs. */
static const char *release_text(struct pool *pool, const struct lock *lock, const char *name,
                                const struct schema *schema, size_t *format)
{
    const struct schema *const old = schema_swap_names(pool, lock->schema);
    const struct schema *const now = schema_swap_names(pool, schema);
    struct document *const types = document_new(pool, DOCUMENT_MAP);
    struct document *const roots = document_new(pool, DOCUMENT_MAP);
    for (size_t i = 0; i < now->definition_count; i++) {
        const struct definition *const type = now->definitions[i];
        if (type->is_builtin)
            continue;
        const struct definition *const before = schema_find(old, type->name);
        struct document *const entry = type_changes(pool, before, type);
        const struct class_in_schema was = {
            lock->schema, before ? schema_find(lock->schema, before->stored_name) : NULL};
        const struct class_in_schema is = {schema, schema_find(schema, type->stored_name)};
        if (lock_write_migrations(pool, was, is, entry) && *format < LOCK_FORMAT_WITH_MIGRATIONS)
            *format = LOCK_FORMAT_WITH_MIGRATIONS;
        document_set(pool, types, type->name, entry);
    }
    for (size_t i = 0; i < now->root_count; i++) {
        const struct root *const root = now->roots[i];
        if (!root->is_session)
            document_set(pool, roots, root->name,
                         root_changes(pool, schema_find_root(old, root->name), root));
    }

    struct document *const release = document_new(pool, DOCUMENT_MAP);
    const size_t count = lock->release_count;
    set_text(pool, release, "release", name);
    set_limit(pool, release, old->record_bytes, now->record_bytes);
    document_set(pool, release, "types", types);
    document_set(pool, release, "roots", roots);
    set_text(pool, release, "digest",
             lock_digest(pool, count > 0 ? lock->releases[count - 1].digest : "", release));
    release->items[release->count - 1]->is_quoted = true;
    struct document *const list = document_new(pool, DOCUMENT_LIST);
    document_add(pool, list, release);
    return document_write(pool, list);
}

bool release_name_check(const char *name, struct report *report)
{
    const size_t size = strlen(name);
    const char *fault = NULL;
    if (size == 0 || size > MAX_RELEASE_NAME_BYTES)
        fault = pool_format(report->pool, "it must have 1 to %d bytes", MAX_RELEASE_NAME_BYTES);
    else if (strcmp(printable_lines(report->pool, name, ""), name) != 0 || strchr(name, '\t'))
        fault = "it must be UTF-8 with no control characters";
    else if (name[0] == ' ' || name[size - 1] == ' ')
        fault = "it starts or ends with a space";
    else if (strchr("./-", name[0]) || strncmp(name, "git:", 4) == 0 || path_is_verse(name))
        fault = "it would be taken for a path, a flag or a git revision";
    if (fault)
        report_error(report, nowhere, "`%s` cannot be a release's name: %s", name, fault)->help =
            "name it as players know it, as in `savelore publish 1.0`";
    return !fault;
}

/* Rewrites the one digit of the lock's format. `file` may have a byte order mark and CRLFs, which
 * the lock's source lacks, so this goes by the line, and takes its first such digit. */
static void raise_format(const struct lock *lock, size_t format, struct text *file)
{
    char *at = file->data;
    for (size_t line = location_position(lock->format_location).line; at && line > 1; line--)
        at = (at = strchr(at, '\n')) != NULL ? at + 1 : NULL;
    at = at ? strchr(at, '0' + (int)lock->format) : NULL;
    if (at)
        *at = (char)('0' + format);
}

bool lock_append(const struct lock *lock, const char *name, const struct schema *schema,
                 struct text *file, struct report *report)
{
    struct pool *const pool = report->pool;
    const struct location start = {lock->source, 0, 0};
    if (lock_find_release(lock, name)) {
        report_error(report, nowhere, "release %s is published already", name)->help =
            "a release never changes, so give this one another name";
        return false;
    }
    /* Git may have changed the file's line breaks, and a formatter its indent, so keep to both. */
    const char *const line_break = strstr(file->data, "\r\n") ? "\r\n" : "\n";
    if (file->data[file->size - 1] != '\n')
        text_add(file, line_break);
    size_t format = lock->format;
    const char *const release = release_text(pool, lock, name, schema, &format);
    if (format > lock->format)
        raise_format(lock, format, file);
    for (const char *line = release; *line;) {
        const size_t size = strcspn(line, "\n");
        text_format(file, "%*s%.*s%s", (int)lock->indent, "", (int)size, line, line_break);
        line += size + 1;
    }
    if (file->size > MAX_SOURCE_BYTES) {
        report_error(report, start, "the lock would be larger than the limit of %d MiB",
                     MAX_SOURCE_BYTES >> 20);
        return false;
    }
    struct report faults = {.pool = pool};
    if (lock_read(source_new(pool, lock->source->path, file->data, file->size), NULL, &faults))
        return true;
    struct diagnostic *const error =
        report_error(report, start, "a release cannot be added to the end of this lock");
    error->note = pool_format(pool, "with it, %s", faults.items[0]->message);
    error->help = "if the file was reformatted, restore it from version control";
    return false;
}
