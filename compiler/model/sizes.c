/* Walks every initial value, and remembers the size of each field's. The walk goes no deeper than a
 * value may, so a longer chain of types needs no more stack. A type or default that holds itself
 * shows as a field that is met again while it is being walked. */
#include "model/sizes.h"

#include "model/names.h"
#include "model/spell.h"
#include "support/bounds.h"

struct extent {
    size_t bytes; /* FAILED after an error; whatever holds the value then fails silently */
    size_t depth;
    size_t legacy_bytes; /* the share of `bytes` that is in legacy fields */
};

#define FAILED SIZE_MAX

struct field_walk {
    enum {
        UNSEEN,
        ENTERED,
        MEASURED,
    } state;
    size_t depth, indirections; /* the walk's counts when it entered the field */
    struct extent extent;
};

struct type_walk {
    const struct definition *definition;
    struct field_walk *fields;
    struct extent initial; /* its `bytes` are 0 until it is measured */
};

struct sizes {
    const struct schema *schema;
    struct table types; /* of struct type_walk */
};

/* The field, type or root that an error is about. */
struct subject {
    const char *type_name; /* NULL for a root or a whole type */
    const char *name;
    struct location location;
};

/* A union that has no value, and so starts as its first variant. */
struct unset_union {
    const struct definition *definition;
    size_t depth;
};

struct walk {
    const struct sizes *sizes;
    struct report *report;
    struct subject outermost, innermost;
    size_t depth;             /* the levels around what is being walked */
    size_t indirections;      /* the options, arrays, maps and chosen variants among them */
    struct unset_union unset; /* the innermost among them, if its depth is not 0 */
    size_t total;             /* the bytes of all fields so far */
    bool reported_depth;
};

static const struct extent failed = {FAILED, 0, 0};

static const char *subject_name(const struct walk *walk, struct subject subject)
{
    return qualified_name(walk->report->pool, subject.type_name, subject.name);
}

/* Every type of a long chain is too deep for the same reason, so only the first is reported. */
static struct extent fail_depth(struct walk *walk)
{
    if (!walk->reported_depth)
        report_error(walk->report, walk->outermost.location,
                     "the initial value of %s is more than %d levels deep",
                     subject_name(walk, walk->outermost), MAX_VALUE_DEPTH)
            ->help = "hold one of the inner types in an option that starts as `false`";
    walk->reported_depth = true;
    return failed;
}

/* The size of a value apart from its contents. An empty struct or tuple still takes a byte. */
static struct extent own_extent(svl_type_kind kind, size_t count)
{
    const size_t width = svl_kinds[kind].width;
    return (struct extent){width == 0 && count == 0 ? 1 : width, svl_adds_depth(kind), 0};
}

static struct extent add_part(struct walk *walk, struct extent whole, struct extent part)
{
    if (whole.bytes == FAILED || part.bytes == FAILED)
        return failed;
    whole.bytes += part.bytes;
    whole.legacy_bytes += part.legacy_bytes;
    whole.depth = part.depth >= whole.depth ? part.depth + 1 : whole.depth;
    if (whole.bytes <= MAX_INITIAL_BYTES)
        return whole;
    report_error(walk->report, walk->innermost.location,
                 "the initial value of %s takes more than %d MiB",
                 subject_name(walk, walk->innermost), MAX_INITIAL_BYTES >> 20)
        ->help = LARGE_DEFAULT_HELP;
    return failed;
}

static struct extent measure(struct walk *walk, const struct type *type, const struct value *value);

static struct extent fail_cycle(struct walk *walk, const struct definition *definition,
                                const struct field *field, bool is_direct)
{
    struct pool *const pool = walk->report->pool;
    if (is_direct)
        report_error(walk->report, field->type_location, "%s holds itself, through %s",
                     definition->name, field->name)
            ->help = pool_format(pool, "let it end in an option or array, as in `%s:?%s = false`",
                                 field->name, type_show(pool, field->type));
    else
        report_error(walk->report, field->location, "the default of %s.%s never ends",
                     definition->name, field->name)
            ->help = pool_format(pool, "it makes another %s with the same default; start it empty",
                                 definition->name);
    return failed;
}

static struct extent fail_first_variant(struct walk *walk, const struct definition *definition)
{
    const struct field *const first = &definition->fields[0];
    struct diagnostic *const error = report_error(
        walk->report, first->location, "the initial value of %s never ends", definition->name);
    error->note = pool_format(walk->report->pool,
                              "a union starts as its first variant, and %s holds another %s",
                              first->name, definition->name);
    error->help = "put a variant that ends first, such as `Empty:void`";
    return failed;
}

static struct extent count_field(struct walk *walk, struct extent extent)
{
    if (extent.bytes == FAILED || (walk->total += extent.bytes) <= MAX_TOTAL_INITIAL_BYTES)
        return extent;
    report_error(walk->report, walk->innermost.location,
                 "with %s, the initial values of all fields take more than %d MiB",
                 subject_name(walk, walk->innermost), MAX_TOTAL_INITIAL_BYTES >> 20)
        ->help = LARGE_DEFAULT_HELP;
    return failed;
}

static struct extent measure_field(struct walk *walk, const struct type_walk *type, size_t index)
{
    const struct field *const field = &type->definition->fields[index];
    struct field_walk *const seen = &type->fields[index];
    if (seen->state == ENTERED && walk->unset.depth > seen->depth)
        return fail_first_variant(walk, walk->unset.definition);
    if (seen->state == ENTERED)
        return fail_cycle(walk, type->definition, field, seen->indirections == walk->indirections);
    if (seen->state == UNSEEN) {
        const struct subject around = walk->innermost;
        walk->innermost = (struct subject){type->definition->name, field->name, field->location};
        *seen = (struct field_walk){ENTERED, walk->depth, walk->indirections, failed};
        if (field->type && walk->total <= MAX_TOTAL_INITIAL_BYTES)
            seen->extent = count_field(walk, measure(walk, field->type, field->initial));
        if (field->is_legacy && seen->extent.bytes != FAILED)
            seen->extent.legacy_bytes = seen->extent.bytes;
        seen->state = MEASURED;
        walk->innermost = around;
    }
    return seen->extent;
}

static struct extent measure_fields(struct walk *walk, const struct type_walk *type,
                                    const struct value *value)
{
    const struct definition *const definition = type->definition;
    const size_t count = definition->field_count;
    struct extent whole = own_extent(definition->kind, count);
    bool *const is_set = value ? pool_allocate(walk->report->pool, count, sizeof *is_set) : NULL;
    for (size_t i = 0; value && i < value->count && whole.bytes != FAILED; i++) {
        const struct field *const field = definition_find_field(definition, value->field_names[i]);
        is_set[field - definition->fields] = true;
        whole = add_part(walk, whole, measure(walk, field->type, value->items[i]));
    }
    for (size_t i = 0; i < count && whole.bytes != FAILED; i++)
        if (!value || !is_set[i])
            whole = add_part(walk, whole, measure_field(walk, type, i));
    return whole;
}

/* An object that sets no field is the type's initial value, which is measured only once. */
static struct extent measure_object(struct walk *walk, struct type_walk *type,
                                    const struct value *value)
{
    if (value && value->count > 0)
        return measure_fields(walk, type, value);
    if (type->initial.bytes == 0)
        type->initial = measure_fields(walk, type, NULL);
    return type->initial;
}

static struct extent measure_union(struct walk *walk, const struct type_walk *type,
                                   const struct value *value)
{
    const struct definition *const definition = type->definition;
    struct extent payload = failed; /* A union with no variants has an error of its own. */
    if (value && !value->engine_text) {
        walk->indirections++;
        payload =
            measure(walk, definition_find_field(definition, value->name)->type, value->items[0]);
        walk->indirections--;
    } else if (definition->field_count > 0) {
        const struct unset_union around = walk->unset;
        walk->unset = (struct unset_union){definition, walk->depth};
        payload = measure_field(walk, type, 0);
        walk->unset = around;
    }
    return add_part(walk, own_extent(SVL_TYPE_UNION, 1), payload);
}

static struct extent measure_parts(struct walk *walk, const struct type *type,
                                   const struct value *value)
{
    const bool is_tuple = type->form == TYPE_TUPLE;
    const size_t count = is_tuple ? type->part_count : value ? value->count : 0;
    struct extent whole = own_extent(type_kind(walk->sizes->schema, type), count);
    walk->indirections += !is_tuple;
    for (size_t i = 0; i < count && whole.bytes != FAILED; i++)
        whole = add_part(
            walk, whole,
            measure(walk, type->parts[i % type->part_count], value ? value->items[i] : NULL));
    walk->indirections -= !is_tuple;
    return whole;
}

static struct extent measure_enum(struct walk *walk, const struct definition *definition)
{
    if (definition->field_count > 0)
        return own_extent(SVL_TYPE_ENUM, 0);
    report_error(walk->report, walk->innermost.location, "%s cannot start as any value of %s",
                 subject_name(walk, walk->innermost), definition->name)
        ->help = "give the enum a value, or hold it in an option";
    return failed;
}

/* If `value` is NULL, this measures the type's initial value. */
static struct extent measure(struct walk *walk, const struct type *type, const struct value *value)
{
    if (type->form == TYPE_SCALAR)
        return (struct extent){svl_kinds[type->scalar].width + (value ? value->count : 0),
                               svl_adds_depth(type->scalar), 0};
    struct type_walk *const named =
        type->form == TYPE_NAMED ? table_get(&walk->sizes->types, type->name) : NULL;
    if (named && named->definition->kind == SVL_TYPE_ENUM)
        return measure_enum(walk, named->definition);
    if (walk->depth == MAX_VALUE_DEPTH)
        return fail_depth(walk);
    walk->depth++;
    const struct extent extent = !named ? measure_parts(walk, type, value)
                                 : named->definition->kind == SVL_TYPE_UNION
                                     ? measure_union(walk, named, value)
                                     : measure_object(walk, named, value);
    walk->depth--;
    return walk->depth + extent.depth > MAX_VALUE_DEPTH ? fail_depth(walk) : extent;
}

static bool measure_whole(struct walk *walk, const struct type *type, const char *name,
                          struct location location)
{
    walk->outermost = walk->innermost = (struct subject){NULL, name, location};
    return measure(walk, type, NULL).bytes != FAILED;
}

static void measure_definition(struct walk *walk, const struct definition *definition)
{
    const struct type type = {.form = TYPE_NAMED, .name = definition->name};
    if (definition->kind == SVL_TYPE_ENUM)
        return;
    measure_whole(walk, &type, definition->name, definition->location);
    /* That walk stops at a union's first variant, and at the first field that fails. */
    const struct type_walk *const seen = table_get(&walk->sizes->types, definition->name);
    walk->depth = 1;
    for (size_t i = 0; i < definition->field_count; i++)
        if (measure_field(walk, seen, i).depth == MAX_VALUE_DEPTH)
            fail_depth(walk);
    walk->depth = 0;
}

const struct sizes *sizes_check(const struct schema *schema, struct report *report)
{
    struct pool *const pool = report->pool;
    struct sizes *const sizes = NEW(pool, struct sizes);
    sizes->schema = schema;
    for (size_t i = 0; i < schema->definition_count; i++) {
        struct type_walk *const type = NEW(pool, struct type_walk);
        type->definition = schema->definitions[i];
        type->fields = pool_allocate(pool, type->definition->field_count, sizeof *type->fields);
        table_set(pool, &sizes->types, type->definition->name, type);
    }
    struct walk walk = {.sizes = sizes, .report = report};
    for (size_t i = 0; i < schema->definition_count; i++)
        measure_definition(&walk, schema->definitions[i]);
    for (size_t i = 0; i < schema->root_count; i++) {
        const struct root *const root = schema->roots[i];
        measure_whole(&walk, root->type, root->name, root->location);
    }
    return sizes;
}

const struct sizes *sizes_new(struct pool *pool, const struct schema *schema)
{
    struct report unused = {.pool = pool};
    return sizes_check(schema, &unused);
}

size_t initial_size_of_type(const struct sizes *sizes, const struct type *type)
{
    struct pool scratch = {0};
    struct report unused = {.pool = &scratch};
    struct walk walk = {
        .sizes = sizes, .report = &unused, .outermost.name = "", .innermost.name = ""};
    const struct extent extent = measure(&walk, type, NULL);
    pool_free(&scratch);
    return extent.bytes - extent.legacy_bytes;
}

size_t initial_size_of_field(const struct sizes *sizes, const struct definition *definition,
                             const struct field *field)
{
    const struct type_walk *const type = table_get(&sizes->types, definition->name);
    const struct extent extent = type->fields[field - definition->fields].extent;
    return extent.bytes - extent.legacy_bytes;
}
