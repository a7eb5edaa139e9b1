/* The rules that a schema keeps wherever it came from. */
#include "model/validate.h"

#include <inttypes.h>
#include <string.h>

#include "core/record/layout.h"
#include "model/holders.h"
#include "model/names.h"
#include "model/sizes.h"
#include "model/spell.h"
#include "support/bounds.h"

/* ---- Names ---- */

void report_long_name(struct report *report, struct location location)
{
    report_error(report, location, "this name is longer than %d bytes, with any module path",
                 MAX_NAME_BYTES);
}

void report_repeated(struct report *report, const char *name, struct location again,
                     struct location first)
{
    struct diagnostic *const error = report_error(report, again, "%s is declared twice", name);
    if (first.source)
        error->note = pool_format(report->pool, "the other is at %s:%zu", first.source->path,
                                  location_position(first).line);
    error->help = first.source && first.source != again.source
                      ? "rename or remove one of them; if a file is a copy, " EXCLUDE_HELP
                      : "rename or remove one of them";
}

void report_no_variants(struct report *report, const struct definition *definition)
{
    report_error(report, definition->location, "%s has no variants", definition->name)->help =
        "give it at least one, such as `Empty:void`";
}

enum name_sort {
    MEMBER_NAME,
    ROOT_NAME,
    TYPE_NAME,
};

static void check_names(const char *name, const char *stored_name, enum name_sort sort,
                        struct location location, struct report *report)
{
    if (strlen(name) > MAX_NAME_BYTES)
        report_long_name(report, location);
    else if (sort == MEMBER_NAME ? !is_plain_name(name) : !is_dotted_name(name))
        report_error(report, location, "`%s` cannot be stored as a name", name)->help =
            "use only ASCII letters, digits and `_`";
    else if (sort == TYPE_NAME && (scalar_named(name) || strcmp(name, "tuple") == 0))
        report_error(report, location, "`%s` is a built-in type's name", name)->help =
            "choose another";
    if (strcmp(stored_name, name) != 0)
        check_names(stored_name, stored_name, sort, location, report);
}

static void check_members(const struct definition *definition, struct report *report)
{
    if (definition->kind == SVL_TYPE_UNION && definition->field_count > SVL_MAX_SHAPES)
        report_error(report, definition->location, "%s has more than %d variants", definition->name,
                     SVL_MAX_SHAPES)
            ->help = "move some of them into another union, and hold that in one variant";
    else if (definition->field_count > MAX_MEMBERS)
        report_error(report, definition->location, "%s has more than %d %s", definition->name,
                     MAX_MEMBERS, definition->kind == SVL_TYPE_ENUM ? "values" : "fields");
    for (size_t i = 0; i < definition->field_count; i++) {
        const struct field *const field = &definition->fields[i];
        const struct field *const first = definition_find_field(definition, field->name);
        check_names(field->name, field->stored_name, MEMBER_NAME, field->location, report);
        if (first != field)
            report_repeated(report, field->name, field->location, first->location);
    }
}

static void check_all_names(const struct schema *schema, struct report *report)
{
    size_t count = 0;
    for (size_t i = 0; i < schema->definition_count; i++) {
        const struct definition *const definition = schema->definitions[i];
        if (definition->is_builtin)
            continue;
        if (count++ == MAX_TYPES)
            report_error(report, definition->location, "the schema has more than %d types",
                         MAX_TYPES);
        check_names(definition->name, definition->stored_name, TYPE_NAME, definition->location,
                    report);
        check_members(definition, report);
    }
    for (size_t i = 0; i < schema->root_count; i++) {
        const struct root *const root = schema->roots[i];
        check_names(root->name, root->stored_name, ROOT_NAME, root->location, report);
        if (i > 0 && strcmp(root->name, schema->roots[i - 1]->name) == 0)
            report_repeated(report, root->name, root->location, schema->roots[i - 1]->location);
    }
}

/* ---- The keys of maps ---- */

/* Returns a table from the name of each type that is a class, or holds one, to that class. */
static struct table find_class_holders(struct pool *pool, const struct schema *schema)
{
    const struct definition **classes = NULL;
    size_t count = 0;
    for (size_t i = 0; i < schema->definition_count; i++)
        if (schema->definitions[i]->kind == SVL_TYPE_CLASS)
            PUSH(pool, classes, count, schema->definitions[i]);
    return holders_find(pool, holders_new(pool, schema), classes, count);
}

static const struct definition *class_in_key(const struct table *holding, const struct type *type)
{
    const struct definition *found =
        type->form == TYPE_MAP ? holders_lookup(holding, type->parts[0]) : NULL;
    for (size_t i = 0; !found && i < type->part_count; i++)
        found = class_in_key(holding, type->parts[i]);
    return found;
}

static void check_key_type(const struct table *holding, const struct type *type,
                           struct location location, struct report *report)
{
    const struct definition *const found = type ? class_in_key(holding, type) : NULL;
    if (found)
        report_error(report, location, "a map's key cannot hold a class, and this one holds %s",
                     found->name)
            ->help = "key it by an int, string, enum or struct, and put the class in the value";
}

static void check_key_types(const struct schema *schema, struct report *report)
{
    const struct table holding = find_class_holders(report->pool, schema);
    for (size_t i = 0; i < schema->definition_count; i++) {
        const struct definition *const definition = schema->definitions[i];
        for (size_t j = 0; j < definition->field_count; j++)
            check_key_type(&holding, definition->fields[j].type,
                           definition->fields[j].type_location, report);
    }
    for (size_t i = 0; i < schema->root_count; i++)
        check_key_type(&holding, schema->roots[i]->type, schema->roots[i]->type_location, report);
}

/* Adds text that is the same for equal values of one type, however they were written. */
static void add_identity(struct text *out, const struct schema *schema, const struct value *value)
{
    if (!value) {
        text_add(out, "?"); /* a default that was refused */
    } else if (value->engine_text || svl_is_string(value->kind)) {
        text_add(out, value_spell(out->pool, value));
    } else if (svl_is_object(value->kind)) {
        const struct definition *const definition = schema_find(schema, value->type_name);
        const struct value **const members =
            pool_allocate(out->pool, definition->field_count, sizeof *members);
        for (size_t i = 0; i < value->count; i++)
            members[definition_find_field(definition, value->field_names[i]) - definition->fields] =
                value->items[i];
        for (size_t i = 0; i < definition->field_count; i++)
            add_identity(out, schema, members[i] ? members[i] : definition->fields[i].initial);
    } else if (svl_is_composite(value->kind)) {
        text_format(out, "%s%zu:", value->name ? value->name : "", value->count);
        for (size_t i = 0; i < value->count; i++)
            add_identity(out, schema, value->items[i]);
    } else if (svl_is_real(value->kind)) {
        text_format(out, "%a,", value->real);
    } else {
        text_format(out, "%s%" PRId64 ",", value->name ? value->name : "", value->integer);
    }
}

/* Other defaults may share the map, but its meaning stays the same, so it is changed in place. */
static bool merge_entries(const struct schema *schema, struct value *map)
{
    struct pool scratch = {0};
    struct table kept = {0};
    struct text identity = text_new(&scratch);
    const size_t count = map->count;
    map->count = 0;
    for (size_t i = 0; i < count; i += 2) {
        identity.size = 0;
        identity.data[0] = '\0';
        add_identity(&identity, schema, map->items[i]);
        const struct value **entry = table_get(&kept, identity.data);
        if (!entry) {
            entry = &map->items[map->count];
            map->count += 2;
            entry[0] = map->items[i];
            table_set(&scratch, &kept, pool_string(&scratch, identity.data), entry);
        }
        entry[1] = map->items[i + 1];
    }
    pool_free(&scratch);
    return map->count < count;
}

static bool merge_within(const struct schema *schema, const struct value *value)
{
    bool has_merged = false;
    for (size_t i = 0; svl_is_composite(value->kind) && i < value->count; i++)
        has_merged |= merge_within(schema, value->items[i]);
    if (value->kind == SVL_TYPE_MAP && value->count > 2)
        has_merged |= merge_entries(schema, (struct value *)value);
    return has_merged;
}

/* Where a default has a key twice in one map, this keeps the last value at the position of the
 * first, as Verse does. It skips the defaults that `sizes` could not measure. */
static void merge_repeated_keys(const struct schema *schema, const struct sizes *sizes)
{
    /* Merging the default of a struct's field can make two keys of that struct equal. */
    for (bool has_merged = true; has_merged;) {
        has_merged = false;
        for (size_t i = 0; i < schema->definition_count; i++) {
            const struct definition *const definition = schema->definitions[i];
            for (size_t j = 0; j < definition->field_count; j++) {
                const struct field *const field = &definition->fields[j];
                if (field->initial && svl_is_composite(field->initial->kind) &&
                    initial_size_of_field(sizes, definition, field) != SIZE_MAX)
                    has_merged |= merge_within(schema, field->initial);
            }
        }
    }
}

/* ---- Types and defaults ---- */

static void check_defined(const struct schema *schema, const struct type *type,
                          struct location location, struct report *report)
{
    if (type->form == TYPE_NAMED && !schema_find(schema, type->name))
        report_error(report, location, "unknown type `%s`", name_show(report->pool, type->name));
    for (size_t i = 0; i < type->part_count; i++)
        check_defined(schema, type->parts[i], location, report);
}

static bool matches(const struct schema *schema, const struct type *type,
                    const struct value *value);

static bool object_matches(const struct schema *schema, const struct definition *definition,
                           const struct value *value)
{
    size_t unset = 0;
    for (size_t i = 0; i < definition->field_count; i++)
        unset += !definition->fields[i].initial;
    for (size_t i = 0; i < value->count; i++) {
        const struct field *const field = definition_find_field(definition, value->field_names[i]);
        if (!field || !matches(schema, field->type, value->items[i]))
            return false;
        unset -= !field->initial;
    }
    return unset == 0;
}

static bool matches(const struct schema *schema, const struct type *type, const struct value *value)
{
    const struct definition *const definition = type_definition(schema, type);
    if (value->kind != type_kind(schema, type) ||
        (definition && strcmp(value->type_name, type->name) != 0))
        return false;
    if (value->engine_text)
        return true;
    if (type->form == TYPE_TUPLE && value->count != type->part_count)
        return false;
    if (definition && svl_is_object(definition->kind))
        return object_matches(schema, definition, value);
    if (definition) {
        const struct field *const member = definition_find_field(definition, value->name);
        return member &&
               (value->kind == SVL_TYPE_ENUM || matches(schema, member->type, value->items[0]));
    }
    for (size_t i = 0; type->part_count > 0 && i < value->count; i++)
        if (!matches(schema, type->parts[i % type->part_count], value->items[i]))
            return false;
    return true;
}

static void check_defaults(const struct schema *schema, const struct definition *definition,
                           struct report *report)
{
    for (size_t i = 0; i < definition->field_count; i++) {
        const struct field *const field = &definition->fields[i];
        if (field->initial && !matches(schema, field->type, field->initial))
            report_error(report, field->location, "the default of %s.%s is not a whole %s",
                         definition->name, field->name, type_show(report->pool, field->type));
    }
}

bool schema_validate_evaluated(const struct schema *schema, struct report *report)
{
    const size_t errors = report->error_count;
    check_all_names(schema, report);
    check_key_types(schema, report);
    merge_repeated_keys(schema, sizes_check(schema, report));
    return report->error_count == errors;
}

bool schema_validate(const struct schema *schema, struct report *report)
{
    const size_t errors = report->error_count;
    for (size_t i = 0; i < schema->definition_count; i++) {
        const struct definition *const definition = schema->definitions[i];
        if (definition->kind == SVL_TYPE_UNION && definition->field_count == 0)
            report_no_variants(report, definition);
        for (size_t j = 0; definition->kind != SVL_TYPE_ENUM && j < definition->field_count; j++)
            check_defined(schema, definition->fields[j].type, definition->fields[j].type_location,
                          report);
    }
    for (size_t i = 0; i < schema->root_count; i++)
        check_defined(schema, schema->roots[i]->type, schema->roots[i]->type_location, report);
    for (size_t i = 0; report->error_count == errors && i < schema->definition_count; i++)
        check_defaults(schema, schema->definitions[i], report);
    return report->error_count == errors && schema_validate_evaluated(schema, report);
}

/* ---- Roots ---- */

/* Returns a stored root that has the name of one in another module, as a copy would; or NULL. */
static const struct root *find_copied_root(struct pool *pool, const struct schema *schema)
{
    struct table seen = {0};
    for (size_t i = 0; i < schema->root_count; i++) {
        const struct root *const root = schema->roots[i];
        if (root->is_session)
            continue;
        if (table_get(&seen, last_name(root->name)))
            return root;
        table_set(pool, &seen, last_name(root->name), root);
    }
    return NULL;
}

bool schema_check_roots(const struct schema *schema, size_t limit, struct report *report)
{
    const struct root *last = NULL;
    size_t count = 0;
    bool has_class = false;
    for (size_t i = 0; i < schema->root_count; i++) {
        const struct root *const root = schema->roots[i];
        const struct definition *const definition = type_definition(schema, root->type);
        if (root->is_session)
            continue;
        count++;
        has_class |= definition && definition->kind == SVL_TYPE_CLASS;
        if (!last || !root->location.source || location_compare(root->location, last->location) > 0)
            last = root;
    }
    if (!last || count < limit || (count == limit && has_class))
        return true;
    struct diagnostic *error;
    if (count > limit) {
        error = report_error(report, last->location,
                             "there are %zu stored roots, and the limit is %zu", count, limit);
        error->help = "raise `limits.roots` in savelore.yaml, or make this a field of another "
                      "root's class";
    } else {
        error = report_error(report, last->type_location,
                             "at the limit of %zu stored roots, one of them has to hold a class",
                             limit);
        error->note = "only a class can gain fields, so nothing more could ever be saved";
        error->help = "make this type a field of a class, or raise `limits.roots` in savelore.yaml";
    }
    const struct root *const copied = find_copied_root(report->pool, schema);
    if (copied)
        error->help = pool_format(report->pool,
                                  "several modules declare %s; if a folder is a copy, " EXCLUDE_HELP
                                  "\nif not, %s",
                                  last_name(copied->name), error->help);
    error->subject = last->name;
    return false;
}
