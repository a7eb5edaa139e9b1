/* Warns of what cannot grow later, and of what comes near a limit. Only what is new draws a
 * warning, so each stops once the change is published. */
#include "compat/warnings.h"

#include "compat/advice.h"
#include "compat/routes.h"
#include "compat/show.h"
#include "model/paging.h"
#include "model/sizes.h"
#include "model/spell.h"

/* Whether paging would let the root grow. A map that is published in a class can never be paged,
 * so that choice is offered in time. */
static bool can_advise_paging(const struct comparison *comparison, const struct root *root)
{
    const struct schema *const schema = comparison->now->schema;
    struct report ignored = {.pool = comparison->pool};
    return !comparison->now->is_verse && root_check_paging(schema, root, nowhere, &ignored) &&
           type_kind(schema, root->type->parts[1]) == SVL_TYPE_CLASS;
}

/* A paged root has to hold a map, so there it is the entries that need a class. */
static void check_new_root(const struct comparison *comparison, const struct pair *pair)
{
    struct pool *const pool = comparison->pool;
    const bool is_paged = pair->now->root->is_paged;
    const struct type *const held = is_paged ? pair->now->type->parts[1] : pair->now->type;
    if (type_kind(comparison->now->schema, held) == SVL_TYPE_CLASS ||
        !can_advise_type(comparison, held))
        return;
    const char *const type = type_show(pool, held);
    struct diagnostic *const finding =
        add_finding(comparison, RULE_ROOT_CANNOT_GROW, pair, "holds %s%s, which is not a class",
                    type, is_paged ? " in each entry" : "");
    finding->note = pool_format(pool, "once it is published, %s can never gain a field",
                                is_paged ? "an entry" : "the root");
    finding->help = pool_format(pool, "let %s hold a class with a field such as `Value:%s = %s`",
                                is_paged ? "each entry" : "it", type,
                                zero_show(pool, comparison->now->schema, held, NULL));
    if (can_advise_paging(comparison, pair->now->root))
        finding->help = pool_format(
            pool, "%s\nor, if the map may grow large, list the root under `paged:` in " CONFIG_NAME,
            finding->help);
}

static void check_root(const struct comparison *comparison, const struct pair *pair)
{
    const struct root *const root = pair->now->root;
    if (!pair->old) {
        check_new_root(comparison, pair);
    } else if (root->record_bytes < pair->old->root->record_bytes && comparison->old->has_config &&
               comparison->now->has_config) {
        struct diagnostic *const finding = add_finding(
            comparison, RULE_LIMIT_LOWERED, pair, "may take %zu bytes%s, down from %zu",
            root->record_bytes, root->is_paged ? " an entry" : "", pair->old->root->record_bytes);
        finding->note =
            pool_format(comparison->pool, "%s%s may be larger, and could then not grow",
                        root->is_paged ? "an entry in " : "", saves_since(comparison, NULL));
        finding->help = "raise `limits.record_bytes` in " CONFIG_NAME;
    }
}

static bool is_closed(const struct declared *declaration, svl_type_kind kind)
{
    return declaration && declaration->definition->kind == kind &&
           !declaration->definition->is_open;
}

/* `kind` is that of an enum or a union, and `member` is the word for what it lists. */
static void check_closed(const struct comparison *comparison, const struct pair *pair,
                         svl_type_kind kind, enum rule_id rule, const char *member)
{
    if (!is_closed(pair->now, kind) || is_closed(pair->old, kind))
        return;
    struct pool *const pool = comparison->pool;
    const char *const word = svl_kinds[kind].spelling;
    struct diagnostic *const finding = add_finding(comparison, rule, pair, "is a closed %s", word);
    finding->note = pool_format(pool, "once it is published, it can never gain a %s", member);
    finding->help =
        pool_format(pool, "if it may need one, declare it with `%s<persistable><open>`", word);
}

/* One of the two schemas, with what it takes to find a type's default size and record limit. */
struct sized_schema {
    const struct schema *schema;
    const struct sizes *sizes;
    struct table routes;
};

static size_t limit_of(const struct sized_schema *sized, const struct definition *type)
{
    const struct route *const route = table_get(&sized->routes, type->name);
    return route && route->root ? route->root->record_bytes : sized->schema->record_bytes;
}

static size_t size_of(const struct sized_schema *sized, const struct definition *type)
{
    return initial_size_of_type(sized->sizes,
                                &(struct type){.form = TYPE_NAMED, .name = type->name});
}

static bool is_near_limit(const struct sized_schema *sized, const struct definition *type)
{
    return type && !type->is_builtin && type->kind != SVL_TYPE_ENUM && type->field_count > 0 &&
           size_of(sized, type) >= limit_of(sized, type) - limit_of(sized, type) / 4;
}

static void check_default_size(const struct comparison *comparison, const struct pair *pair,
                               const struct sized_schema *old, const struct sized_schema *now)
{
    const struct definition *const type = pair->now->definition;
    if (!is_near_limit(now, type) || (pair->old && is_near_limit(old, pair->old->definition)))
        return;
    /* A union starts as its first variant. */
    const size_t count = type->kind == SVL_TYPE_UNION ? 1 : type->field_count;
    const struct field *largest = type->fields;
    for (const struct field *field = largest; field < type->fields + count; field++)
        if (initial_size_of_field(now->sizes, type, field) >
            initial_size_of_field(now->sizes, type, largest))
            largest = field;
    if (is_near_limit(now, type_definition(now->schema, largest->type)))
        return; /* the field's own type gets the warning */
    struct diagnostic *const finding =
        add_finding(comparison, RULE_DEFAULT_NEAR_LIMIT, pair,
                    "takes %zu bytes by default, and its record limit is %zu", size_of(now, type),
                    limit_of(now, type));
    finding->location = largest->location;
    finding->note = pool_format(comparison->pool,
                                "%s takes %zu of them, and a record over its limit is not saved",
                                largest->name, initial_size_of_field(now->sizes, type, largest));
    finding->help = "raise `limits.record_bytes` in " CONFIG_NAME ", or start with less";
}

/* How deep and how often the instances of a type can lie in a record. */
struct placement {
    const struct definition *type;
    size_t depth;     /* the most levels around an instance */
    bool is_repeated; /* an array or map holds it, however indirectly */
    size_t holders;   /* how many fields and roots name it, and have not been visited yet */
};

struct survey {
    struct table placements;  /* by the type's name */
    struct placement **ready; /* the queue of types whose holders have all been visited */
    size_t ready_count;
};

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static size_t typed_field_count(const struct definition *definition)
{
    return definition->kind == SVL_TYPE_ENUM ? 0 : definition->field_count;
}

static void count_mentions(struct survey *survey, const struct type *type)
{
    if (type->form == TYPE_NAMED)
        ((struct placement *)table_get(&survey->placements, type->name))->holders++;
    for (size_t i = 0; i < type->part_count; i++)
        count_mentions(survey, type->parts[i]);
}

static void place_mentions(struct survey *survey, const struct type *type, size_t depth,
                           bool is_repeated)
{
    for (size_t i = 0; i < type->part_count; i++)
        place_mentions(survey, type->parts[i], depth + 1,
                       is_repeated || type->form == TYPE_ARRAY || type->form == TYPE_MAP);
    if (type->form != TYPE_NAMED)
        return;
    struct placement *const placement = table_get(&survey->placements, type->name);
    placement->depth = larger(placement->depth, depth);
    placement->is_repeated |= is_repeated;
    if (--placement->holders == 0)
        survey->ready[survey->ready_count++] = placement;
}

/* A record of a paged root holds a map with only one entry. */
static void place_root(struct survey *survey, const struct root *root)
{
    if (!root->is_paged)
        place_mentions(survey, root->type, 0, false);
    for (size_t i = 0; root->is_paged && i < root->type->part_count; i++)
        place_mentions(survey, root->type->parts[i], 1, false);
}

/* Visits each type after all the types that hold it. A type that still has holders at the end is
 * recursive, or lies in a type that is. */
static struct table find_placements(struct pool *pool, const struct schema *schema)
{
    const size_t count = schema->definition_count;
    struct placement *const placements = pool_allocate(pool, count, sizeof *placements);
    struct survey survey = {.ready = pool_allocate(pool, count, sizeof *survey.ready)};
    for (size_t i = 0; i < count; i++) {
        placements[i].type = schema->definitions[i];
        table_set(pool, &survey.placements, placements[i].type->name, &placements[i]);
    }
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < typed_field_count(placements[i].type); j++)
            count_mentions(&survey, placements[i].type->fields[j].type);
    for (size_t i = 0; i < schema->root_count; i++)
        count_mentions(&survey, schema->roots[i]->type);
    for (size_t i = 0; i < count; i++)
        if (placements[i].holders == 0)
            survey.ready[survey.ready_count++] = &placements[i];
    for (size_t i = 0; i < schema->root_count; i++)
        place_root(&survey, schema->roots[i]);
    for (size_t i = 0; i < survey.ready_count; i++) {
        const struct placement *const holder = survey.ready[i];
        for (size_t j = 0; j < typed_field_count(holder->type); j++)
            place_mentions(&survey, holder->type->fields[j].type, holder->depth + 1,
                           holder->is_repeated);
    }
    for (size_t i = 0; i < count; i++)
        if (placements[i].holders > 0)
            placements[i] = (struct placement){placements[i].type, SVL_MAX_DEPTH, true, 0};
    return survey.placements;
}

struct extent {
    size_t bytes;
    size_t depth;
};

/* Counts the bytes and levels of the smallest value of a type. A union may hold itself, so its
 * payload counts only as the one byte that any takes. */
static struct extent least_extent(const struct schema *schema, const struct type *type)
{
    const struct definition *const named = type_definition(schema, type);
    const svl_type_kind kind = type_kind(schema, type);
    if (!svl_has_members(kind))
        return (struct extent){svl_kinds[kind].width + (size_t)(kind == SVL_TYPE_UNION),
                               svl_adds_depth(kind)};
    const size_t count = named ? named->field_count : type->part_count;
    struct extent whole = {count == 0 ? 1 : svl_kinds[kind].width, 1};
    for (size_t i = 0; i < count; i++) {
        const struct extent part =
            least_extent(schema, named ? named->fields[i].type : type->parts[i]);
        whole = (struct extent){whole.bytes + part.bytes, larger(whole.depth, part.depth + 1)};
    }
    return whole;
}

/* Counts the levels of a value. NULL stands for the type's initial value. */
static size_t value_depth(struct pool *pool, const struct schema *schema, const struct type *type,
                          const struct value *value)
{
    const struct definition *const named = type_definition(schema, type);
    const svl_type_kind kind = type_kind(schema, type);
    if (!svl_is_composite(kind))
        return svl_adds_depth(kind);
    if (kind == SVL_TYPE_UNION && value && value->count > 0)
        return 1 + value_depth(pool, schema, definition_find_field(named, value->name)->type,
                               value->items[0]);
    if (kind == SVL_TYPE_UNION)
        return 1 + value_depth(pool, schema, named->fields[0].type, NULL);
    size_t depth = 0;
    if (!named) {
        const size_t count = type->form == TYPE_TUPLE ? type->part_count : value ? value->count : 0;
        for (size_t i = 0; i < count; i++)
            depth = larger(depth, value_depth(pool, schema, type->parts[i % type->part_count],
                                              value ? value->items[i] : NULL));
        return depth + 1;
    }
    const struct value **const given =
        value && value->count > 0 ? pool_allocate(pool, named->field_count, sizeof *given) : NULL;
    for (size_t i = 0; given && i < value->count; i++)
        given[definition_find_field(named, value->field_names[i]) - named->fields] =
            value->items[i];
    for (size_t i = 0; i < named->field_count; i++)
        depth = larger(depth, value_depth(pool, schema, named->fields[i].type,
                                          given && given[i] ? given[i] : named->fields[i].initial));
    return depth + 1;
}

static void check_depth(const struct comparison *comparison, const struct pair *pair, size_t around,
                        struct extent least)
{
    const struct field *const field = pair->now->field;
    const size_t depth =
        value_depth(comparison->pool, comparison->now->schema, field->type, field->initial);
    if (depth < least.depth || around + 1 + depth <= SVL_MAX_DEPTH)
        return;
    struct diagnostic *const finding =
        add_finding(comparison, RULE_GROWTH_PAST_LIMIT, pair,
                    "could take the deepest saves past the limit of %d levels", SVL_MAX_DEPTH);
    finding->note = pool_format(comparison->pool,
                                "a save with a %s inside %zu levels or more would no longer load",
                                pair->owner->now->name, SVL_MAX_DEPTH - depth);
    finding->help = "if saves nest that deeply, give the field a default with fewer levels";
}

/* A new field is filled into every stored instance of its class. The memory budget grows with it,
 * but a record's size and depth have fixed limits, so the worst save of the old schema is checked
 * against those. */
static void check_growth(const struct comparison *comparison, const struct pair *type,
                         const struct placement *placement, const struct sized_schema *old,
                         const struct sized_schema *now)
{
    const struct extent least =
        least_extent(old->schema, &(struct type){.form = TYPE_NAMED, .name = type->old->name});
    const struct pair *largest = NULL;
    size_t most = 0;
    size_t added = 0;
    for (size_t i = 0; i < type->members->count; i++) {
        const struct pair *const member = &type->members->items[i];
        if (member->old || !member->now->field->initial)
            continue;
        const size_t size =
            initial_size_of_field(now->sizes, type->now->definition, member->now->field);
        largest = size > most ? member : largest;
        most = larger(most, size);
        added += size;
        check_depth(comparison, member, placement->depth, least);
    }
    const size_t instances = limit_of(old, type->old->definition) / least.bytes;
    const size_t fitting = SVL_MAX_RECORD_BYTES / (least.bytes + added);
    if (!largest || !placement->is_repeated || instances <= fitting)
        return;
    struct diagnostic *const finding =
        add_finding(comparison, RULE_GROWTH_PAST_LIMIT, largest,
                    "could take the largest saves past the limit of 1 GiB");
    finding->note = pool_format(comparison->pool,
                                "each %s gains %zu bytes. A save may hold %zu of them, and with "
                                "more than %zu it could not be saved again",
                                type->now->name, added, instances, fitting);
    finding->help = "if saves hold that many, give the field a smaller default";
}

static bool is_grown_class(const struct pair *type)
{
    if (!type->old || !type->now || type->old->definition->kind != SVL_TYPE_CLASS ||
        type->now->definition->kind != SVL_TYPE_CLASS)
        return false;
    return type->members->count > 0 && !type->members->items[type->members->count - 1].old;
}

void find_warnings(const struct comparison *comparison)
{
    struct pool *const pool = comparison->pool;
    const struct pairs *const types = comparison->types;
    const struct schema *const before = comparison->old->schema;
    const struct schema *const after = comparison->now->schema;
    const struct sized_schema old = {before, sizes_new(pool, before), routes_find(pool, before)};
    const struct sized_schema now = {after, sizes_new(pool, after), comparison->routes};
    for (size_t i = 0; i < types->count; i++) {
        check_closed(comparison, &types->items[i], SVL_TYPE_ENUM, RULE_ENUM_CANNOT_GROW, "value");
        if (!comparison->now->is_verse)
            check_closed(comparison, &types->items[i], SVL_TYPE_UNION, RULE_UNION_CANNOT_GROW,
                         "variant");
        if (types->items[i].now)
            check_default_size(comparison, &types->items[i], &old, &now);
    }
    for (size_t i = 0; i < comparison->roots->count; i++)
        if (comparison->roots->items[i].now)
            check_root(comparison, &comparison->roots->items[i]);
    struct table placements = {0}; /* filled for the first class that has grown */
    for (const struct pair *type = types->items; type < types->items + types->count; type++) {
        if (!is_grown_class(type) || comparison->now->is_verse)
            continue;
        if (!table_get(&placements, type->old->name))
            placements = find_placements(pool, before);
        check_growth(comparison, type, table_get(&placements, type->old->name), &old, &now);
    }
}
