/* The rules for the keys of maps. */
#include "model/keys.h"

#include <inttypes.h>

#include "model/spell.h"

/* A definition, and the structs that name it in a field. */
struct holder {
    const char *class_name; /* of a class that it is or holds, or NULL */
    struct holder **users;
    size_t user_count;
};

static void note_uses(struct pool *pool, const struct table *holders, struct holder *user,
                      const struct type *type)
{
    if (type->form == TYPE_NAMED) {
        struct holder *const used = table_get(holders, type->name);
        PUSH(pool, used->users, used->user_count, user);
    }
    for (size_t i = 0; i < type->part_count; i++)
        note_uses(pool, holders, user, type->parts[i]);
}

/* Spreads from each class to the structs that hold it. */
static struct table find_holders(struct pool *pool, const struct schema *schema)
{
    const size_t count = schema->definition_count;
    struct holder *const all = pool_allocate(pool, count, sizeof *all);
    struct holder **const queue = pool_allocate(pool, count, sizeof *queue);
    struct table holders = {0};
    size_t queued = 0;
    for (size_t i = 0; i < count; i++)
        table_set(pool, &holders, schema->definitions[i]->name, &all[i]);
    for (size_t i = 0; i < count; i++) {
        const struct definition *const definition = schema->definitions[i];
        if (definition->kind == SVL_TYPE_CLASS) {
            all[i].class_name = definition->name;
            queue[queued++] = &all[i];
        }
        for (size_t j = 0; definition->kind == SVL_TYPE_STRUCT && j < definition->field_count; j++)
            if (definition->fields[j].type)
                note_uses(pool, &holders, &all[i], definition->fields[j].type);
    }
    for (size_t i = 0; i < queued; i++) {
        for (size_t j = 0; j < queue[i]->user_count; j++) {
            struct holder *const user = queue[i]->users[j];
            if (!user->class_name)
                (queue[queued++] = user)->class_name = queue[i]->class_name;
        }
    }
    return holders;
}

static const char *class_in_key(const struct table *holders, const struct type *type, bool is_key)
{
    if (type->form == TYPE_NAMED && is_key)
        return ((const struct holder *)table_get(holders, type->name))->class_name;
    const char *found = NULL;
    for (size_t i = 0; !found && i < type->part_count; i++)
        found = class_in_key(holders, type->parts[i], is_key || (type->form == TYPE_MAP && i == 0));
    return found;
}

static void check_key_type(const struct table *holders, const struct type *type,
                           struct location location, struct report *report)
{
    const char *const found = type ? class_in_key(holders, type, false) : NULL;
    if (found)
        report_error(report, location, "a map's key cannot hold a class, and this one holds %s",
                     found)
            ->help = "key it by an int, string, enum or struct, and put the class in the value";
}

void check_key_types(const struct schema *schema, struct report *report)
{
    const struct table holders = find_holders(report->pool, schema);
    for (size_t i = 0; i < schema->definition_count; i++) {
        const struct definition *const definition = schema->definitions[i];
        for (size_t j = 0; j < definition->field_count; j++)
            check_key_type(&holders, definition->fields[j].type,
                           definition->fields[j].type_location, report);
    }
    for (size_t i = 0; i < schema->root_count; i++)
        check_key_type(&holders, schema->roots[i]->type, schema->roots[i]->type_location, report);
}

/* Text that is the same for equal values of one type, however they were written. */
static void add_identity(struct text *out, const struct schema *schema, const struct value *value)
{
    if (!value) {
        text_add(out, "?"); /* a default that was refused */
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
        text_format(out, "%zu:", value->count);
        for (size_t i = 0; i < value->count; i++)
            add_identity(out, schema, value->items[i]);
    } else if (value->kind == SVL_TYPE_STRING) {
        text_add(out, value_spell(out->pool, value));
    } else if (value->kind == SVL_TYPE_FLOAT) {
        text_format(out, "%a,", value->real);
    } else {
        text_format(out, "%s%" PRId64 ",", value->name ? value->name : "", value->integer);
    }
}

/* Constants share their values, but the map means the same afterwards, so it is changed in place.
 */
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

void merge_repeated_keys(const struct schema *schema, const struct sizes *sizes)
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
