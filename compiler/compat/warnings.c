/* Warnings about what is legal now and regretted later. Each is given only until it is published.
 */
#include "compat/comparison.h"
#include "compat/routes.h"
#include "compat/show.h"
#include "model/sizes.h"
#include "model/spell.h"

static void check_root(const struct comparison *comparison, const struct pair *pair)
{
    struct pool *const pool = comparison->pool;
    const struct place place = {NULL, pair};
    const struct root *const root = pair->now->root;
    const struct definition *const held = type_definition(comparison->now->schema, root->type);
    if (!pair->old && !(held && held->kind == SVL_TYPE_CLASS)) {
        const char *const type = type_show(pool, root->type);
        struct finding *const finding =
            found(comparison, RULE_ROOT_CANNOT_GROW, place, "holds %s, which is not a class", type);
        finding->note = "once it is published, the root can never gain a field";
        finding->help =
            pool_format(pool, "let it hold a class with a field such as `Value:%s = %s`", type,
                        zero_show(pool, comparison->now->schema, root->type, NULL));
    }
    if (pair->old && root->record_bytes < pair->old->root->record_bytes &&
        comparison->old->has_config && comparison->now->has_config) {
        struct finding *const finding =
            found(comparison, RULE_LIMIT_LOWERED, place, "may take %zu bytes, down from %zu",
                  root->record_bytes, pair->old->root->record_bytes);
        finding->note = pool_format(pool, "%s may be larger, and could then not grow",
                                    saves_since(comparison, NULL));
        finding->help = "raise `limits.record_bytes` in " CONFIG_NAME;
    }
}

static bool is_closed_enum(const struct thing *thing)
{
    return thing && thing->definition->kind == SVL_TYPE_ENUM && !thing->definition->is_open;
}

static void check_enum(const struct comparison *comparison, const struct pair *pair)
{
    if (!is_closed_enum(pair->now) || is_closed_enum(pair->old))
        return;
    struct finding *const finding =
        found(comparison, RULE_ENUM_CANNOT_GROW, (struct place){NULL, pair}, "is a closed enum");
    finding->note = "once it is published, it can never gain a value";
    finding->help = "if it may need one, declare it with `enum<persistable><open>`";
}

/* One side's default sizes and limits. */
struct scale {
    const struct schema *schema;
    const struct sizes *sizes;
    struct table routes;
};

static size_t limit_of(const struct scale *scale, const struct definition *type)
{
    const struct route *const route = table_get(&scale->routes, type->name);
    return route ? route->root->record_bytes : scale->schema->record_bytes;
}

static size_t size_of(const struct scale *scale, const struct definition *type)
{
    return initial_size_of_type(scale->sizes,
                                &(struct type){.form = TYPE_NAMED, .name = type->name});
}

static bool is_near_limit(const struct scale *scale, const struct definition *type)
{
    return type && !type->is_builtin && type->kind != SVL_TYPE_ENUM && type->field_count > 0 &&
           size_of(scale, type) >= limit_of(scale, type) - limit_of(scale, type) / 4;
}

static void check_size(const struct comparison *comparison, const struct pair *pair,
                       const struct scale *old, const struct scale *now)
{
    const struct definition *const type = pair->now->definition;
    if (!is_near_limit(now, type) || (pair->old && is_near_limit(old, pair->old->definition)))
        return;
    const struct field *largest = type->fields;
    for (const struct field *field = largest; field < type->fields + type->field_count; field++)
        if (initial_size_of_field(now->sizes, type, field) >
            initial_size_of_field(now->sizes, type, largest))
            largest = field;
    if (is_near_limit(now, type_definition(now->schema, largest->type)))
        return; /* the warning is that type's */
    struct finding *const finding =
        found(comparison, RULE_DEFAULT_NEAR_LIMIT, (struct place){NULL, pair},
              "takes %zu bytes by default, and its record limit is %zu", size_of(now, type),
              limit_of(now, type));
    finding->location = largest->location;
    finding->note = pool_format(comparison->pool,
                                "%s takes %zu of them, and a record over its limit is not saved",
                                largest->name, initial_size_of_field(now->sizes, type, largest));
    finding->help = "raise `limits.record_bytes` in " CONFIG_NAME ", or start with less";
}

void find_traps(const struct comparison *comparison)
{
    struct pool *const pool = comparison->pool;
    const struct schema *const before = comparison->old->schema;
    const struct schema *const after = comparison->now->schema;
    const struct scale old = {before, sizes_new(pool, before), routes_find(pool, before)};
    const struct scale now = {after, sizes_new(pool, after), comparison->routes};
    for (size_t i = 0; i < comparison->types->count; i++) {
        const struct pair *const pair = &comparison->types->items[i];
        check_enum(comparison, pair);
        if (pair->now)
            check_size(comparison, pair, &old, &now);
    }
    for (size_t i = 0; i < comparison->roots->count; i++)
        if (comparison->roots->items[i].now)
            check_root(comparison, &comparison->roots->items[i]);
}
