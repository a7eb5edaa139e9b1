/* Checks that a root can be paged. An entry's stored name is spelled from its key and must never
 * change, so a key may hold only what has one fixed form. */
#include "model/paging.h"

#include "model/names.h"
#include "model/spell.h"

/* A part of a key that cannot be spelled, and the innermost field that holds it, if any does. */
struct unspellable {
    const struct type *type;
    const char *field;
};

/* `seen` holds the structs that were searched already, since a key may name one many times. */
static struct unspellable find_unspellable(struct pool *pool, const struct schema *schema,
                                           const struct type *type, struct table *seen)
{
    const svl_type_kind kind = type_kind(schema, type);
    const struct definition *const named = type_definition(schema, type);
    struct unspellable found = {0};
    if (svl_is_composite(kind) && kind != SVL_TYPE_TUPLE && kind != SVL_TYPE_STRUCT)
        return (struct unspellable){type, NULL};
    for (size_t i = 0; !found.type && i < type->part_count; i++)
        found = find_unspellable(pool, schema, type->parts[i], seen);
    if (kind != SVL_TYPE_STRUCT || table_get(seen, named->name))
        return found;
    table_set(pool, seen, named->name, named);
    for (size_t i = 0; !found.type && i < named->field_count; i++) {
        found = find_unspellable(pool, schema, named->fields[i].type, seen);
        if (found.type && !found.field)
            found.field = qualified_name(pool, named->name, named->fields[i].name);
    }
    return found;
}

static bool check_key(const struct schema *schema, const struct root *root,
                      struct location location, struct report *report)
{
    struct pool *const pool = report->pool;
    const struct type *const key = root->type->parts[0];
    struct table seen = {0};
    const struct unspellable found = find_unspellable(pool, schema, key, &seen);
    if (!found.type)
        return true;
    const svl_type_kind kind = type_kind(schema, found.type);
    struct diagnostic *const error = report_error(
        report, location, "%s cannot be paged, since its key %s the %s %s%s%s", root->name,
        found.type == key ? "is" : "holds", svl_kinds[kind].spelling, type_show(pool, found.type),
        found.field ? ", in " : "", found.field ? found.field : "");
    error->note = "an entry's stored name is spelled from its key, and must never change";
    error->help = "key it by numbers, logics, characters, strings or enums, or by tuples or "
                  "structs of those";
    return false;
}

static const struct field *first_map_field(const struct definition *definition)
{
    for (size_t i = 0; definition && svl_is_object(definition->kind) && i < definition->field_count;
         i++)
        if (definition->fields[i].type->form == TYPE_MAP && !definition->fields[i].is_legacy)
            return &definition->fields[i];
    return NULL;
}

static void report_no_map(const struct schema *schema, const struct root *root,
                          struct location location, struct report *report)
{
    struct pool *const pool = report->pool;
    const struct definition *const held = type_definition(schema, root->type);
    const struct field *const map = first_map_field(held);
    const char *const type = type_show(pool, root->type);
    struct diagnostic *const error =
        report_error(report, location, "%s cannot be paged, since it holds %s, which is not a map",
                     root->name, type);
    error->note = "the store pages a root by keeping each entry of its map as a record";
    if (map)
        error->help = pool_format(pool,
                                  "give the map %s.%s a root of its own, and page that instead:\n"
                                  "`var %s:weak_map(player, %s) = map{}`",
                                  held->name, map->name, map->name, type_show(pool, map->type));
    else
        error->help = pool_format(
            pool, "take it out of `paged`, or page a root that holds a map, such as `[int]%s`",
            type);
}

bool root_check_paging(const struct schema *schema, const struct root *root,
                       struct location location, struct report *report)
{
    if (root->is_session) {
        struct diagnostic *const error = report_error(
            report, location, "%s cannot be paged, since it is a session root", root->name);
        error->note = "it is never stored, so an entry that left memory would be lost";
        error->help = "take it out of `paged`, or store it with `weak_map(player, ...)`";
        return false;
    }
    if (root->type->form != TYPE_MAP) {
        report_no_map(schema, root, location, report);
        return false;
    }
    return check_key(schema, root, location, report);
}
