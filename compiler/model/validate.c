/* The rules that a schema keeps wherever it came from. */
#include "model/validate.h"

#include <string.h>

#include "model/keys.h"
#include "model/spell.h"
#include "resolve/resolver.h"
#include "resolve/values.h"
#include "support/bounds.h"

/* ---- Names ---- */

static size_t identifier_size(const char *name)
{
    size_t size = 0;
    while (name[size] == '_' || ((name[size] | 0x20) >= 'a' && (name[size] | 0x20) <= 'z') ||
           (size > 0 && name[size] >= '0' && name[size] <= '9'))
        size++;
    return size;
}

bool is_identifier(const char *name)
{
    return *name && !name[identifier_size(name)];
}

static bool is_dotted_name(const char *name)
{
    for (size_t size; (size = identifier_size(name)) > 0 && name[size] == '.';)
        name += size + 1;
    return is_identifier(name);
}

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
    error->help = "rename or remove one of them";
}

enum name_sort {
    MEMBER_NAME,
    ROOT_NAME,
    TYPE_NAME,
};

static void check_name(const char *name, enum name_sort sort, struct location location,
                       struct report *report)
{
    if (strlen(name) > MAX_NAME_BYTES)
        report_long_name(report, location);
    else if (sort == MEMBER_NAME ? !is_identifier(name) : !is_dotted_name(name))
        report_error(report, location, "`%s` cannot be stored as a name", name)->help =
            "use only ASCII letters, digits and `_`";
    else if (sort == TYPE_NAME && (scalar_named(name) || strcmp(name, "tuple") == 0))
        report_error(report, location, "`%s` is a built-in type's name", name)->help =
            "choose another";
}

static void check_names(const char *name, const char *stored_name, enum name_sort sort,
                        struct location location, struct report *report)
{
    check_name(name, sort, location, report);
    if (strcmp(stored_name, name) != 0)
        check_name(stored_name, sort, location, report);
}

static void check_members(const struct definition *definition, struct report *report)
{
    if (definition->field_count > MAX_MEMBERS)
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
    if (type->form == TYPE_SCALAR)
        return value->kind == type->scalar;
    if (type->form == TYPE_NAMED) {
        const struct definition *const definition = schema_find(schema, type->name);
        const bool is_enum = definition->kind == SVL_TYPE_ENUM;
        return (is_enum ? value->kind == SVL_TYPE_ENUM : svl_is_object(value->kind)) &&
               strcmp(value->type_name, type->name) == 0 &&
               (is_enum ? definition_find_field(definition, value->name) != NULL
                        : object_matches(schema, definition, value));
    }
    if (value->kind != type_kind(schema, type) ||
        (type->form == TYPE_TUPLE && value->count != type->part_count))
        return false;
    for (size_t i = 0; i < value->count; i++)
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

static bool is_written_later(struct location a, struct location b)
{
    if (!a.source || !b.source)
        return true;
    const int paths = strcmp(a.source->path, b.source->path);
    return paths != 0 ? paths > 0 : a.offset > b.offset;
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
        if (!last || is_written_later(root->location, last->location))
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
    error->subject = last->name;
    return false;
}
