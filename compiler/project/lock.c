/* Reads a lock. Its releases are replayed as text, so that the time is linear in the file, and only
 * what stands at the end is parsed into a schema. */
#include "project/lock.h"

#include <string.h>

#include "model/names.h"
#include "model/validate.h"
#include "project/digest.h"
#include "project/lock_migrations.h"
#include "resolve/load.h"

const char empty_lock[] = "# What each release saves. `savelore publish` adds to this file.\n"
                          "# Commit it, and never edit it.\n"
                          "format: 1\n"
                          "releases:\n";

/* A type, member or root, as the releases so far have left it. */
struct published {
    const struct document *key;      /* its stored name */
    const char *name;                /* in the source */
    const struct document *spelling; /* a type's kind, a root's type, or a field's declaration */
    struct history history;
    struct published **members;
    size_t member_count;
    struct table members_by_name;
    const struct document **migrations; /* those of a class's entries that have any */
    size_t migration_count;
    bool is_listed; /* it is in its type's `members` */
    bool is_global;
    size_t record_bytes;
};

struct replay {
    struct pool *pool;
    struct report *report;
    struct lock *lock;
    struct published **types;
    size_t type_count;
    struct published **roots;
    size_t root_count;
    size_t record_bytes;
    const char *release; /* the name of the one that is being replayed */
    const char *before;  /* the name of the one before it, or NULL */
};

static bool refuse(const struct replay *replay, const struct document *part, const char *why)
{
    report_error(replay->report, part->location, "%s", why);
    return false;
}

static bool expect(const struct replay *replay, const struct document *part,
                   enum document_kind kind)
{
    static const char *const wanted[] = {"text", "a list", "a map"};
    return !part || document_expect(part, kind, "this", wanted[kind], replay->report);
}

static bool expect_map(const struct replay *replay, const struct document *part,
                       const char *const *keys)
{
    return expect(replay, part, DOCUMENT_MAP) && document_expect_keys(part, keys, replay->report);
}

static struct published *find_or_add(const struct replay *replay, struct table *table,
                                     const struct document *key)
{
    struct published *item = table_get(table, key->text);
    if (item)
        return item;
    item = NEW(replay->pool, struct published);
    item->key = key;
    item->name = key->text;
    item->history.first = replay->release;
    item->history.before = replay->before;
    table_set(replay->pool, table, key->text, item);
    return item;
}

static struct published *list_member(const struct replay *replay, struct published *type,
                                     const struct document *key)
{
    struct published *const member = find_or_add(replay, &type->members_by_name, key);
    if (!member->is_listed)
        PUSH(replay->pool, type->members, type->member_count, member);
    member->is_listed = true;
    return member;
}

static const char *default_text(const struct document *declaration)
{
    const char *const sign = strstr(declaration->text, " = ");
    return sign ? sign + 3 : NULL;
}

static bool is_enum(const struct published *type)
{
    return strstr(type->spelling->text, "enum") != NULL;
}

static bool replay_members(const struct replay *replay, struct published *type,
                           const struct document *map)
{
    const struct document *const fields = document_get(map, "fields");
    const struct document *const values = document_get(map, "values");
    if (is_enum(type) ? fields : values)
        return refuse(replay, map, "an enum has `values`, and any other type has `fields`");
    if (!expect(replay, fields, DOCUMENT_MAP) || !expect(replay, values, DOCUMENT_LIST))
        return false;
    for (size_t i = 0; fields && i < fields->count; i += 2) {
        struct published *const field = list_member(replay, type, fields->items[i]);
        field->spelling = fields->items[i + 1];
        field->history.changed = replay->release;
        if (!expect(replay, field->spelling, DOCUMENT_TEXT))
            return false;
        if (!default_text(field->spelling))
            field->history.without_default = replay->release;
    }
    for (size_t i = 0; values && i < values->count; i++) {
        if (!expect(replay, values->items[i], DOCUMENT_TEXT))
            return false;
        list_member(replay, type, values->items[i]);
    }
    return true;
}

static bool replay_entries(const struct replay *replay, const struct published *type,
                           const struct document *map)
{
    const struct document *const names = document_get(map, "names");
    const struct document *const retired = document_get(map, "retired");
    if (!expect(replay, names, DOCUMENT_MAP) || !expect(replay, retired, DOCUMENT_LIST))
        return false;
    for (size_t i = 0; names && i < names->count; i += 2) {
        struct published *const member = table_get(&type->members_by_name, names->items[i]->text);
        if (!member)
            return refuse(replay, names->items[i], "this was never published");
        member->name = names->items[i + 1]->text;
    }
    for (size_t i = 0; retired && i < retired->count; i++) {
        struct published *const field = table_get(&type->members_by_name, retired->items[i]->text);
        if (!field || strcmp(type->spelling->text, "class") != 0 ||
            !is_plain_name(field->key->text))
            return refuse(replay, retired->items[i], "this is not a published field of a class");
        field->history.retired = replay->release;
    }
    return true;
}

static bool replay_type(struct replay *replay, const struct document *key,
                        const struct document *map)
{
    static const char *const keys[] = {"from",   "legacy", "moved", "steps",   "kind", "name",
                                       "fields", "values", "names", "retired", NULL};
    const size_t migration_keys = 4; /* which come first, since format 1 lacks them */
    if (!expect_map(replay, map,
                    replay->lock->format < LOCK_FORMAT_WITH_MIGRATIONS ? keys + migration_keys
                                                                       : keys))
        return false;
    struct published *const type = find_or_add(replay, &replay->lock->types, key);
    const struct document *const kind = document_get(map, "kind");
    const struct document *const name = document_get(map, "name");
    if (!type->spelling && !kind)
        return refuse(replay, key, "a new type needs a `kind`");
    if (type->spelling && kind && !(is_enum(type) && strcmp(kind->text, "closed enum") == 0))
        return refuse(replay, kind, "a type's kind changes only when an enum is closed");
    if (!type->spelling)
        PUSH(replay->pool, replay->types, replay->type_count, type);
    if (kind) {
        /* An enum that is closed lists its values again, since their order counts from then on. */
        for (size_t i = 0; i < type->member_count; i++)
            type->members[i]->is_listed = false;
        type->members = NULL;
        type->member_count = 0;
        type->spelling = kind;
        type->history.changed = replay->release;
    }
    if (name)
        type->name = name->text;
    bool has_migrations = false;
    for (size_t i = 0; i < migration_keys; i++)
        has_migrations = has_migrations || document_get(map, keys[i]);
    if (has_migrations)
        PUSH(replay->pool, type->migrations, type->migration_count, map);
    return replay_members(replay, type, map) && replay_entries(replay, type, map);
}

static bool read_bytes(const struct replay *replay, const struct document *map, size_t *bytes)
{
    const struct document *const part = document_get(map, "record_bytes");
    return !part || document_number(part, "this", 1, SVL_MAX_RECORD_BYTES, bytes, replay->report);
}

static bool replay_root(struct replay *replay, const struct document *key,
                        const struct document *map)
{
    static const char *const keys[] = {"type", "scope", "name", "record_bytes", NULL};
    if (!expect_map(replay, map, keys))
        return false;
    struct published *const root = find_or_add(replay, &replay->lock->roots, key);
    const struct document *const type = document_get(map, "type");
    const struct document *const scope = document_get(map, "scope");
    const struct document *const name = document_get(map, "name");
    if (!root->spelling == !type || (scope && !type))
        return refuse(replay, key,
                      "a root has its `type` and `scope` when it is new, and only then");
    if (scope && strcmp(scope->text, "global") != 0)
        return refuse(replay, scope, "the only scope is `global`");
    if (type) {
        root->spelling = type;
        root->is_global = scope != NULL;
        root->record_bytes = DEFAULT_RECORD_BYTES;
        PUSH(replay->pool, replay->roots, replay->root_count, root);
    }
    if (name)
        root->name = name->text;
    return read_bytes(replay, map, &root->record_bytes);
}

static bool replay_release(struct replay *replay, const struct document *map)
{
    const struct document *const types = document_get(map, "types");
    const struct document *const roots = document_get(map, "roots");
    const struct release release = {document_get(map, "release")->text,
                                    document_get(map, "digest")->text};
    PUSH(replay->pool, replay->lock->releases, replay->lock->release_count, release);
    replay->before = replay->release;
    replay->release = release.name;
    bool is_valid = expect(replay, types, DOCUMENT_MAP) && expect(replay, roots, DOCUMENT_MAP) &&
                    read_bytes(replay, map, &replay->record_bytes);
    for (size_t i = 0; is_valid && types && i < types->count; i += 2)
        is_valid = replay_type(replay, types->items[i], types->items[i + 1]);
    for (size_t i = 0; is_valid && roots && i < roots->count; i += 2)
        is_valid = replay_root(replay, roots->items[i], roots->items[i + 1]);
    return is_valid;
}

static uint64_t digest_part(uint64_t digest, const struct document *part,
                            const struct document *left_out)
{
    if (part->kind == DOCUMENT_TEXT)
        return digest_add(digest_add(digest, part->text), "\n");
    digest = digest_add(digest, part->kind == DOCUMENT_MAP ? "{" : "[");
    for (size_t i = 0; i < part->count; i++) {
        if (left_out && i + 1 < part->count && part->items[i + 1] == left_out)
            i++;
        else
            digest = digest_part(digest, part->items[i], NULL);
    }
    return digest_add(digest, part->kind == DOCUMENT_MAP ? "}" : "]");
}

const char *lock_digest(struct pool *pool, const char *previous, const struct document *release)
{
    return digest_spell(pool, digest_part(digest_add(DIGEST_START, previous), release,
                                          document_get(release, "digest")));
}

static bool verify_releases(const struct replay *replay, const struct document *list)
{
    static const char *const keys[] = {"release", "record_bytes", "types", "roots", "digest", NULL};
    struct table names = {0};
    const char *previous = "";
    for (size_t i = 0; i < list->count; i++) {
        if (!expect_map(replay, list->items[i], keys))
            return false;
        const struct document *const name = document_get(list->items[i], "release");
        const struct document *const digest = document_get(list->items[i], "digest");
        if (!name || !*name->text || !digest)
            return refuse(replay, list->items[i], "this release lacks its name or its digest");
        previous = lock_digest(replay->pool, previous, list->items[i]);
        if (strcmp(digest->text, previous) != 0)
            return refuse(replay, name,
                          pool_format(replay->pool,
                                      "release %s does not match its digest, so it was edited or "
                                      "badly merged",
                                      name->text));
        if (table_get(&names, name->text))
            return refuse(replay, name, "two releases have this name");
        table_set(replay->pool, &names, name->text, name);
    }
    return true;
}

const char *lock_kind(const struct definition *definition)
{
    if (definition->kind != SVL_TYPE_ENUM)
        return svl_kinds[definition->kind].spelling;
    return definition->is_open ? "open enum" : "closed enum";
}

static bool build_field(const struct replay *replay, const struct published *member,
                        struct field *field)
{
    field->name = member->key->text;
    field->stored_name = member->name;
    field->location = member->key->location;
    if (!member->spelling)
        return true;
    const char *const text = member->spelling->text;
    const char *const initial = default_text(member->spelling);
    field->type_location = member->spelling->location;
    field->type =
        type_parse(initial ? pool_copy(replay->pool, text, (size_t)(initial - 3 - text)) : text,
                   field->type_location, replay->report);
    return field->type != NULL;
}

static bool build_definition(const struct replay *replay, const struct published *type,
                             struct schema *schema)
{
    struct definition *const definition = NEW(replay->pool, struct definition);
    const char *const kind = type->spelling->text;
    definition->kind = is_enum(type)                ? SVL_TYPE_ENUM
                       : strcmp(kind, "class") == 0 ? SVL_TYPE_CLASS
                                                    : SVL_TYPE_STRUCT;
    definition->is_open = strcmp(kind, "open enum") == 0;
    if (strcmp(kind, lock_kind(definition)) != 0)
        return refuse(replay, type->spelling, "this is not a kind of type");
    definition->name = type->key->text;
    definition->stored_name = type->name;
    definition->location = type->key->location;
    definition->fields = pool_allocate(replay->pool, type->member_count, sizeof(struct field));
    for (size_t i = 0; i < type->member_count; i++) {
        const struct published *const member = type->members[i];
        if (member->history.retired)
            PUSH(replay->pool, definition->retired, definition->retired_count, member->key->text);
        else if (!build_field(replay, member, &definition->fields[definition->field_count++]))
            return false;
    }
    sort_retired(definition);
    return schema_add_definition(replay->pool, schema, definition) ||
           refuse(replay, type->key, "this type is built in");
}

static bool build_root(const struct replay *replay, const struct published *item,
                       struct schema *schema)
{
    struct root *const root = NEW(replay->pool, struct root);
    root->name = item->key->text;
    root->stored_name = item->name;
    root->is_global = item->is_global;
    root->record_bytes = item->record_bytes;
    root->location = item->key->location;
    root->type_location = item->spelling->location;
    root->type = type_parse(item->spelling->text, root->type_location, replay->report);
    schema_add_root(replay->pool, schema, root);
    return root->type != NULL;
}

static bool build_defaults(const struct replay *replay, const struct published *type,
                           const struct schema *schema)
{
    const struct definition *const definition = schema_find(schema, type->key->text);
    for (size_t i = 0; !is_enum(type) && i < definition->field_count; i++) {
        struct field *const field = &definition->fields[i];
        const struct published *const member = table_get(&type->members_by_name, field->name);
        const char *const text = default_text(member->spelling);
        if (text && !(field->initial = value_parse(text, field->type, schema, field->type_location,
                                                   replay->report)))
            return false;
    }
    return true;
}

/* The lock is written in stored names, so the schema is built with `name` and `stored_name` in each
 * other's place, and they are swapped at the end. */
static const struct schema *build_schema(const struct replay *replay, const struct document *top)
{
    struct schema *const stored = schema_new(replay->pool);
    stored->record_bytes = replay->record_bytes;
    schema_add_builtins(replay->pool, stored);
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < replay->type_count; i++)
        is_valid = build_definition(replay, replay->types[i], stored);
    for (size_t i = 0; is_valid && i < replay->root_count; i++)
        is_valid = build_root(replay, replay->roots[i], stored);
    if (!is_valid)
        return NULL;
    schema_finish(replay->pool, stored);
    for (size_t i = 0; is_valid && i < replay->type_count; i++)
        is_valid = build_defaults(replay, replay->types[i], stored);
    is_valid = is_valid && schema_validate(stored, replay->report);
    for (size_t i = 0; is_valid && i < replay->type_count; i++) {
        const struct published *const type = replay->types[i];
        is_valid = type->migration_count == 0 ||
                   lock_read_migrations(stored, schema_find(stored, type->key->text),
                                        type->migrations, type->migration_count, replay->report);
    }
    if (!is_valid)
        return NULL;
    const struct schema *const schema = schema_swap_names(replay->pool, stored);
    if (!schema)
        refuse(replay, top, "two types have one name");
    return schema && schema_validate(schema, replay->report) ? schema : NULL;
}

static const struct lock *replay_lock(const struct document *top, size_t format, const char *last,
                                      struct report *report)
{
    static const char *const keys[] = {"format", "releases", NULL};
    struct replay replay = {
        .pool = report->pool,
        .report = report,
        .lock = NEW(report->pool, struct lock),
        .record_bytes = DEFAULT_RECORD_BYTES,
    };
    replay.lock->format = format;
    replay.lock->format_location = document_get(top, "format")->location;
    const struct document *const releases = document_get(top, "releases");
    if (!releases) {
        refuse(&replay, top, "there is no `releases`");
        return NULL;
    }
    if (!expect_map(&replay, top, keys) || !expect(&replay, releases, DOCUMENT_LIST) ||
        !verify_releases(&replay, releases))
        return NULL;
    for (size_t i = 0; i < releases->count; i++) {
        if (!replay_release(&replay, releases->items[i]))
            return NULL;
        if (last && strcmp(replay.release, last) == 0)
            break;
    }
    if (releases->count > 0)
        replay.lock->indent = location_position(releases->location).column - 1;
    replay.lock->source = top->location.source;
    replay.lock->schema = build_schema(&replay, top);
    return replay.lock->schema ? replay.lock : NULL;
}

/* Nobody should mend a lock by hand, so this reports only its first fault. */
static const struct lock *report_damage(const struct report *faults, struct report *report)
{
    report_error(report, faults->items[0]->location, "the lock is damaged: %s",
                 faults->items[0]->message)
        ->help = "restore the lock from version control. After a merge, take the whole file from "
                 "one side,\nand `savelore publish` the other side's release again";
    return NULL;
}

const struct lock *lock_from_document(const struct document *top, const char *last,
                                      struct report *report)
{
    struct report faults = {.pool = report->pool};
    const struct document *const part = document_get(top, "format");
    size_t format = 0;
    if (!part) {
        report_error(report, top->location, "this is not a lock: it has no `format`")->help =
            "restore the lock from version control. If this is a schema, its name must end in "
            ".verse";
        return NULL;
    }
    if (!document_number(part, "`format`", 1, INT32_MAX, &format, &faults))
        return report_damage(&faults, report);
    if (format > LOCK_FORMAT) {
        report_error(report, part->location,
                     "the lock has format %zu, so it was written by a newer version of savelore",
                     format)
            ->help = "update savelore; this is version " SAVELORE_VERSION;
        return NULL;
    }
    const struct lock *const lock = replay_lock(top, format, last, &faults);
    return lock ? lock : report_damage(&faults, report);
}

const struct lock *lock_read(const struct source *source, const char *last, struct report *report)
{
    struct report faults = {.pool = report->pool};
    const struct document *const top = document_read(source, &faults);
    return top ? lock_from_document(top, last, report) : report_damage(&faults, report);
}

const struct release *lock_find_release(const struct lock *lock, const char *name)
{
    for (size_t i = 0; i < lock->release_count; i++)
        if (strcmp(lock->releases[i].name, name) == 0)
            return &lock->releases[i];
    return NULL;
}

const struct history *lock_history(const struct table *declarations, const char *stored_name)
{
    const struct published *const item = table_get(declarations, stored_name);
    return item ? &item->history : NULL;
}

const struct history *lock_member_history(const struct lock *lock, const char *type,
                                          const char *member)
{
    const struct published *const owner = table_get(&lock->types, type);
    return owner ? lock_history(&owner->members_by_name, member) : NULL;
}
