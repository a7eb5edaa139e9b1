/* A new field is filled into every stored instance of its class. The memory budget grows with it,
 * but a record's size and depth have fixed limits, so the worst save of the old schema is checked
 * against those. */
#include <savelore/savelore.h>

#include "compat/comparison.h"
#include "compat/routes.h"
#include "model/sizes.h"

/* Where the instances of a type can lie in a record. */
struct site {
    const struct definition *type;
    size_t depth;     /* the most levels around one */
    bool is_repeated; /* in an array or map */
    size_t holders;   /* the mentions of it in types whose own sites are not settled */
};

struct survey {
    struct table sites; /* by the type's name */
    struct site **settled;
    size_t settled_count;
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
        ((struct site *)table_get(&survey->sites, type->name))->holders++;
    for (size_t i = 0; i < type->part_count; i++)
        count_mentions(survey, type->parts[i]);
}

static void settle_mentions(struct survey *survey, const struct type *type, size_t depth,
                            bool is_repeated)
{
    for (size_t i = 0; i < type->part_count; i++)
        settle_mentions(survey, type->parts[i], depth + 1,
                        is_repeated || type->form == TYPE_ARRAY || type->form == TYPE_MAP);
    if (type->form != TYPE_NAMED)
        return;
    struct site *const site = table_get(&survey->sites, type->name);
    site->depth = larger(site->depth, depth);
    site->is_repeated |= is_repeated;
    if (--site->holders == 0)
        survey->settled[survey->settled_count++] = site;
}

/* Settles each type after all that hold it. A type that still has holders at the end is recursive,
 * or lies in one that is. */
static struct table find_sites(struct pool *pool, const struct schema *schema)
{
    const size_t count = schema->definition_count;
    struct site *const sites = pool_allocate(pool, count, sizeof *sites);
    struct survey survey = {.settled = pool_allocate(pool, count, sizeof *survey.settled)};
    for (size_t i = 0; i < count; i++) {
        sites[i].type = schema->definitions[i];
        table_set(pool, &survey.sites, sites[i].type->name, &sites[i]);
    }
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < typed_field_count(sites[i].type); j++)
            count_mentions(&survey, sites[i].type->fields[j].type);
    for (size_t i = 0; i < schema->root_count; i++)
        count_mentions(&survey, schema->roots[i]->type);
    for (size_t i = 0; i < count; i++)
        if (sites[i].holders == 0)
            survey.settled[survey.settled_count++] = &sites[i];
    for (size_t i = 0; i < schema->root_count; i++)
        settle_mentions(&survey, schema->roots[i]->type, 0, false);
    for (size_t i = 0; i < survey.settled_count; i++) {
        const struct site *const holder = survey.settled[i];
        for (size_t j = 0; j < typed_field_count(holder->type); j++)
            settle_mentions(&survey, holder->type->fields[j].type, holder->depth + 1,
                            holder->is_repeated);
    }
    for (size_t i = 0; i < count; i++)
        if (sites[i].holders > 0)
            sites[i] = (struct site){sites[i].type, SVL_MAX_DEPTH, true, 0};
    return survey.sites;
}

struct extent {
    size_t bytes;
    size_t depth;
};

/* The smallest and shallowest value of a type. */
static struct extent least_extent(const struct schema *schema, const struct type *type)
{
    const struct definition *const named = type_definition(schema, type);
    const svl_type_kind kind = type_kind(schema, type);
    if (kind != SVL_TYPE_TUPLE && !svl_is_object(kind))
        return (struct extent){svl_kinds[kind].width, svl_is_container(kind)};
    const size_t count = named ? named->field_count : type->part_count;
    struct extent whole = {count == 0 || (named && named->kind == SVL_TYPE_CLASS), 1};
    for (size_t i = 0; i < count; i++) {
        const struct extent part =
            least_extent(schema, named ? named->fields[i].type : type->parts[i]);
        whole = (struct extent){whole.bytes + part.bytes, larger(whole.depth, part.depth + 1)};
    }
    return whole;
}

/* The levels of a value, which is what its type starts as if it is NULL. */
static size_t value_depth(struct pool *pool, const struct schema *schema, const struct type *type,
                          const struct value *value)
{
    const struct definition *const named = type_definition(schema, type);
    if (type->form == TYPE_SCALAR || (named && named->kind == SVL_TYPE_ENUM))
        return 0;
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

struct growth_check {
    const struct comparison *comparison;
    const struct sizes *sizes; /* of the new schema */
    struct table sites;        /* in the old one */
    struct table routes;       /* in the old one */
};

static void check_depth(const struct growth_check *check, struct place place, size_t around,
                        struct extent least)
{
    const struct comparison *const comparison = check->comparison;
    const struct field *const field = place.pair->now->field;
    const size_t depth =
        value_depth(comparison->pool, comparison->now->schema, field->type, field->initial);
    if (depth < least.depth || around + 1 + depth <= SVL_MAX_DEPTH)
        return;
    struct finding *const finding =
        found(comparison, RULE_GROWTH_PAST_LIMIT, place,
              "could take the deepest saves past the limit of %d levels", SVL_MAX_DEPTH);
    finding->note = pool_format(comparison->pool,
                                "a save with a %s inside %zu levels or more would no longer load",
                                place.owner->now->name, SVL_MAX_DEPTH - depth);
    finding->help = "if saves nest that deeply, give the field a default with fewer levels";
}

static void check_size(const struct growth_check *check, struct place largest, size_t added,
                       struct extent least)
{
    const struct comparison *const comparison = check->comparison;
    const struct route *const route = table_get(&check->routes, largest.owner->old->name);
    const size_t limit = route ? route->root->record_bytes : comparison->old->schema->record_bytes;
    const size_t fitting = SVL_MAX_RECORD_BYTES / (least.bytes + added);
    if (limit / least.bytes <= fitting)
        return;
    struct finding *const finding = found(comparison, RULE_GROWTH_PAST_LIMIT, largest,
                                          "could take the largest saves past the limit of 1 GiB");
    finding->note = pool_format(comparison->pool,
                                "each %s gains %zu bytes. A save may hold %zu of them, and with "
                                "more than %zu it could not be saved again",
                                largest.owner->now->name, added, limit / least.bytes, fitting);
    finding->help = "if saves hold that many, give the field a smaller default";
}

static void check_class(const struct growth_check *check, const struct pair *type)
{
    const struct site *const site = table_get(&check->sites, type->old->name);
    const struct extent least =
        least_extent(check->comparison->old->schema,
                     &(struct type){.form = TYPE_NAMED, .name = type->old->name});
    struct place largest = {type, NULL};
    size_t most = 0;
    size_t added = 0;
    for (size_t i = 0; i < type->members->count; i++) {
        const struct pair *const member = &type->members->items[i];
        if (member->old || !member->now->field->initial)
            continue;
        const size_t size =
            initial_size_of_field(check->sizes, type->now->definition, member->now->field);
        largest.pair = size > most ? member : largest.pair;
        most = larger(most, size);
        added += size;
        check_depth(check, (struct place){type, member}, site->depth, least);
    }
    if (largest.pair && site->is_repeated)
        check_size(check, largest, added, least);
}

static bool is_grown_class(const struct pair *type)
{
    if (!type->old || !type->now || type->old->definition->kind != SVL_TYPE_CLASS ||
        type->now->definition->kind != SVL_TYPE_CLASS)
        return false;
    return type->members->count > 0 && !type->members->items[type->members->count - 1].old;
}

void find_growth_past_limits(const struct comparison *comparison)
{
    struct pool *const pool = comparison->pool;
    struct growth_check check = {.comparison = comparison};
    for (size_t i = 0; i < comparison->types->count; i++) {
        if (!is_grown_class(&comparison->types->items[i]))
            continue;
        if (!check.sizes)
            check = (struct growth_check){comparison, sizes_new(pool, comparison->now->schema),
                                          find_sites(pool, comparison->old->schema),
                                          routes_find(pool, comparison->old->schema)};
        check_class(&check, &comparison->types->items[i]);
    }
}
