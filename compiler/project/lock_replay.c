/* A line's releases are replayed as text, so that the time is linear in the file, and only what
 * stands at the end is parsed into a schema. */
#include "project/lock_replay.h"

#include <string.h>

#include "model/names.h"
#include "model/paging.h"
#include "model/validate.h"
#include "project/lock_migrations.h"
#include "resolve/load.h"

/* A type, member or root, as the releases so far have left it. */
struct published {
    const struct document *key;      /* its stored name */
    const char *name;                /* in the source */
    const struct document *spelling; /* a root's or variant's type, or a field's declaration */
    const struct definition *kind;   /* of a type; only its `kind` and `is_open` are set */
    struct published **members;
    size_t member_count;
    struct table members_by_name;
    const struct document **migrations; /* those of a class's entries that have any */
    size_t migration_count;
    bool is_listed; /* it is in its type's `members` */
    bool is_retired;
    bool is_global;
    const struct document *paged; /* where a root became paged, or NULL */
    size_t record_bytes;
};

struct replay {
    struct pool *pool;
    struct report *report;
    size_t format;
    const struct schema *builtins;
    /* From a declaration's text to a field that has it, unless it names a type. Lines have most of
     * their fields in common, so they share this. */
    struct table *parsed;
    struct table types_by_name;
    struct table roots_by_name;
    struct published **types;
    size_t type_count;
    struct published **roots;
    size_t root_count;
    size_t record_bytes;
    const struct release *release; /* the one that is being replayed */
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

const char *lock_default_text(const struct document *declaration)
{
    const char *const sign = strstr(declaration->text, " = ");
    return sign ? sign + 3 : NULL;
}

static bool read_kind(const struct replay *replay, const struct document *text,
                      struct published *type)
{
    static const struct definition kinds[] = {
        {.kind = SVL_TYPE_CLASS}, {.kind = SVL_TYPE_STRUCT},
        {.kind = SVL_TYPE_ENUM},  {.kind = SVL_TYPE_ENUM, .is_open = true},
        {.kind = SVL_TYPE_UNION}, {.kind = SVL_TYPE_UNION, .is_open = true},
    };
    const struct definition *kind = kinds;
    while (strcmp(text->text, lock_kind(kind)) != 0)
        if (++kind == kinds + COUNT_OF(kinds))
            return refuse(replay, text, "this is not a kind of type");
    if (type->kind &&
        (svl_is_object(kind->kind) || kind->kind != type->kind->kind || kind->is_open))
        return refuse(replay, text, "a type's kind changes only when an enum or union is closed");
    type->kind = kind;
    if (kind->kind != SVL_TYPE_ENUM)
        return true;
    /* An enum that is closed lists its values again, since their order counts from then on. */
    for (size_t i = 0; i < type->member_count; i++)
        type->members[i]->is_listed = false;
    type->members = NULL;
    type->member_count = 0;
    return true;
}

/* Returns the key under which a type lists its members. */
static const char *members_key(const struct published *type)
{
    return type->kind->kind == SVL_TYPE_ENUM    ? "values"
           : type->kind->kind == SVL_TYPE_UNION ? "variants"
                                                : "fields";
}

static bool replay_members(const struct replay *replay, struct published *type,
                           const struct document *map)
{
    static const char *const keys[] = {"fields", "values", "variants"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (document_get(map, keys[i]) && strcmp(keys[i], members_key(type)) != 0)
            return refuse(replay, map,
                          "an enum has `values`, a union `variants`, and any other type `fields`");
    const struct document *const members = document_get(map, members_key(type));
    const bool are_typed = type->kind->kind != SVL_TYPE_ENUM;
    if (!expect(replay, members, are_typed ? DOCUMENT_MAP : DOCUMENT_LIST))
        return false;
    for (size_t i = 0; members && i < members->count; i += are_typed ? 2 : 1) {
        const struct document *const spelling = are_typed ? members->items[i + 1] : NULL;
        if (!expect(replay, members->items[i], DOCUMENT_TEXT) ||
            !expect(replay, spelling, DOCUMENT_TEXT))
            return false;
        if (type->kind->kind == SVL_TYPE_UNION && lock_default_text(spelling))
            return refuse(replay, spelling, "a variant has no default");
        list_member(replay, type, members->items[i])->spelling = spelling;
    }
    return true;
}

static bool replay_first_variant(const struct replay *replay, struct published *type,
                                 const struct document *map)
{
    const struct document *const name = document_get(map, "first");
    if (!name)
        return true;
    struct published *const first = table_get(&type->members_by_name, name->text);
    if (!first || type->kind->kind != SVL_TYPE_UNION)
        return refuse(replay, name, "this is not a published variant of a union");
    size_t index = 0;
    while (type->members[index] != first)
        index++;
    memmove(type->members + 1, type->members, index * sizeof *type->members);
    type->members[0] = first;
    return true;
}

static bool replay_entries(const struct replay *replay, struct published *type,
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
        /* A release that merges lines may retire a field that only another of them had. */
        struct published *const field =
            replay->release->merged_count > 0
                ? list_member(replay, type, retired->items[i])
                : table_get(&type->members_by_name, retired->items[i]->text);
        if (!field || type->kind->kind != SVL_TYPE_CLASS || !is_plain_name(field->key->text))
            return refuse(replay, retired->items[i], "this is not a published field of a class");
        field->is_retired = true;
    }
    return true;
}

static bool replay_type(struct replay *replay, const struct document *key,
                        const struct document *map)
{
    static const char *const keys[] = {"from",  "legacy",  "moved", "steps",  "variants",
                                       "first", "kind",    "name",  "fields", "values",
                                       "names", "retired", NULL};
    const size_t migration_keys = 4;
    const size_t later_keys = 6; /* which come first, since format 1 lacks them */
    if (!expect_map(replay, map, replay->format == FIRST_LOCK_FORMAT ? keys + later_keys : keys))
        return false;
    struct published *const type = find_or_add(replay, &replay->types_by_name, key);
    const struct document *const kind = document_get(map, "kind");
    const struct document *const name = document_get(map, "name");
    if (!type->kind && !kind)
        return refuse(replay, key, "a new type needs a `kind`");
    if (!type->kind)
        PUSH(replay->pool, replay->types, replay->type_count, type);
    if (kind && !read_kind(replay, kind, type))
        return false;
    if (name)
        type->name = name->text;
    bool has_migrations = false;
    for (size_t i = 0; i < migration_keys; i++)
        has_migrations = has_migrations || document_get(map, keys[i]);
    if (has_migrations)
        PUSH(replay->pool, type->migrations, type->migration_count, map);
    return replay_members(replay, type, map) && replay_first_variant(replay, type, map) &&
           replay_entries(replay, type, map);
}

static bool read_bytes(const struct replay *replay, const struct document *map, size_t *bytes)
{
    const struct document *const part = document_get(map, "record_bytes");
    return !part || document_number(part, "this", 1, SVL_MAX_RECORD_BYTES, bytes, replay->report);
}

static bool replay_root(struct replay *replay, const struct document *key,
                        const struct document *map)
{
    static const char *const keys[] = {"paged", "type", "scope", "name", "record_bytes", NULL};
    const size_t later_keys = 1; /* which come first, since format 1 lacks them */
    if (!expect_map(replay, map, replay->format == FIRST_LOCK_FORMAT ? keys + later_keys : keys))
        return false;
    struct published *const root = find_or_add(replay, &replay->roots_by_name, key);
    const struct document *const type = document_get(map, "type");
    const struct document *const scope = document_get(map, "scope");
    const struct document *const paged = document_get(map, "paged");
    const struct document *const name = document_get(map, "name");
    const bool is_new = !root->spelling;
    /* From format 2 on, a root has its type again whenever a range in that widens. */
    if (is_new ? !type : scope || (type && replay->format == FIRST_LOCK_FORMAT))
        return refuse(replay, key, "a root gets its `type` and `scope` when it is new");
    if (scope && strcmp(scope->text, "global") != 0)
        return refuse(replay, scope, "the only scope is `global`");
    if (paged && strcmp(paged->text, "true") != 0)
        return refuse(replay, paged, "`paged` can only be `true`, since a root stays paged");
    if (paged)
        root->paged = paged;
    if (type)
        root->spelling = type;
    if (is_new) {
        root->is_global = scope != NULL;
        root->record_bytes = DEFAULT_RECORD_BYTES;
        PUSH(replay->pool, replay->roots, replay->root_count, root);
    }
    if (name)
        root->name = name->text;
    return read_bytes(replay, map, &root->record_bytes);
}

static bool replay_release(struct replay *replay, const struct release *release)
{
    const struct document *const map = release->entry;
    const struct document *const types = document_get(map, "types");
    const struct document *const roots = document_get(map, "roots");
    replay->release = release;
    bool is_valid = expect(replay, types, DOCUMENT_MAP) && expect(replay, roots, DOCUMENT_MAP) &&
                    read_bytes(replay, map, &replay->record_bytes);
    for (size_t i = 0; is_valid && types && i < types->count; i += 2)
        is_valid = replay_type(replay, types->items[i], types->items[i + 1]);
    for (size_t i = 0; is_valid && roots && i < roots->count; i += 2)
        is_valid = replay_root(replay, roots->items[i], roots->items[i + 1]);
    return is_valid;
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
    const char *const initial = lock_default_text(member->spelling);
    const struct field *const alike = table_get(replay->parsed, text);
    field->type_location = member->spelling->location;
    if (alike) {
        field->type = alike->type;
        field->initial = alike->initial;
        return true;
    }
    field->type =
        type_parse(initial ? pool_copy(replay->pool, text, (size_t)(initial - 3 - text)) : text,
                   field->type_location, replay->report);
    return field->type != NULL;
}

static bool build_definition(const struct replay *replay, const struct published *type,
                             struct schema *schema)
{
    struct definition *const definition = NEW(replay->pool, struct definition);
    *definition = *type->kind;
    definition->name = type->key->text;
    definition->stored_name = type->name;
    definition->location = type->key->location;
    definition->fields = pool_allocate(replay->pool, type->member_count, sizeof(struct field));
    for (size_t i = 0; i < type->member_count; i++) {
        const struct published *const member = type->members[i];
        if (member->is_retired)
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
    root->is_paged = item->paged != NULL;
    root->record_bytes = item->record_bytes;
    root->location = item->key->location;
    root->type_location = item->spelling->location;
    root->type = type_parse(item->spelling->text, root->type_location, replay->report);
    schema_add_root(replay->pool, schema, root);
    return root->type != NULL;
}

static bool names_type(const struct type *type)
{
    for (size_t i = 0; i < type->part_count; i++)
        if (names_type(type->parts[i]))
            return true;
    return type->form == TYPE_NAMED;
}

static bool build_defaults(const struct replay *replay, const struct published *type,
                           const struct schema *schema)
{
    const struct definition *const definition = schema_find(schema, type->key->text);
    for (size_t i = 0; svl_is_object(definition->kind) && i < definition->field_count; i++) {
        struct field *const field = &definition->fields[i];
        const struct published *const member = table_get(&type->members_by_name, field->name);
        const char *const text = lock_default_text(member->spelling);
        if (text && !field->initial &&
            !(field->initial =
                  value_parse(text, field->type, schema, field->type_location, replay->report)))
            return false;
        if (!names_type(field->type))
            table_set(replay->pool, replay->parsed, member->spelling->text, field);
    }
    return true;
}

static bool check_paging(const struct replay *replay, const struct schema *schema)
{
    for (size_t i = 0; i < replay->root_count; i++) {
        const struct published *const root = replay->roots[i];
        if (root->paged && !root_check_paging(schema, schema_find_root(schema, root->key->text),
                                              root->paged->location, replay->report))
            return false;
    }
    return true;
}

/* The lock is written in stored names, so the schema is built with `name` and `stored_name` in each
 * other's place, and they are swapped at the end. */
static bool build_schemas(const struct replay *replay, struct line *line)
{
    struct schema *const stored = schema_new(replay->pool);
    stored->record_bytes = replay->record_bytes;
    for (size_t i = 0; i < replay->builtins->definition_count; i++)
        schema_add_definition(replay->pool, stored, replay->builtins->definitions[i]);
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < replay->type_count; i++)
        is_valid = build_definition(replay, replay->types[i], stored);
    for (size_t i = 0; is_valid && i < replay->root_count; i++)
        is_valid = build_root(replay, replay->roots[i], stored);
    if (!is_valid)
        return false;
    if (replay->format == FIRST_LOCK_FORMAT && has_types_past_first_format(stored)) {
        report_error(replay->report, line->lock->format_location,
                     "it has types that this format lacks");
        return false;
    }
    schema_finish(replay->pool, stored);
    for (size_t i = 0; is_valid && i < replay->type_count; i++)
        is_valid = build_defaults(replay, replay->types[i], stored);
    is_valid = is_valid && schema_validate(stored, replay->report) && check_paging(replay, stored);
    for (size_t i = 0; is_valid && i < replay->type_count; i++) {
        const struct published *const type = replay->types[i];
        is_valid = type->migration_count == 0 ||
                   lock_read_migrations(stored, schema_find(stored, type->key->text),
                                        type->migrations, type->migration_count, replay->report);
    }
    if (!is_valid)
        return false;
    line->stored = stored;
    line->schema = schema_swap_names(replay->pool, stored);
    if (!line->schema)
        report_error(replay->report, line->lock->format_location, "two types have one name");
    return line->schema && schema_validate(line->schema, replay->report);
}

static bool replay_line(struct replay *replay, struct line *line)
{
    const struct release **chain = NULL;
    size_t count = 0;
    for (const struct release *release = line->last; release; release = release->parent)
        PUSH(replay->pool, chain, count, release);
    while (count > 0)
        if (!replay_release(replay, chain[--count]))
            return false;
    return build_schemas(replay, line);
}

bool lock_replay(const struct lock *lock, struct report *faults)
{
    struct schema *const builtins = schema_new(faults->pool);
    schema_add_builtins(faults->pool, builtins);
    struct table parsed = {0};
    for (size_t i = 0; i < lock->line_count; i++) {
        struct replay replay = {.pool = faults->pool,
                                .report = faults,
                                .format = lock->format,
                                .builtins = builtins,
                                .parsed = &parsed,
                                .record_bytes = DEFAULT_RECORD_BYTES};
        if (!replay_line(&replay, &lock->lines[i]))
            return false;
    }
    return true;
}
