/* Walks a type beside its default value, and writes values that differ from it. If the record is
 * over the limit, it tries again with fewer items and less nesting. */
#include "saves/sample.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "core/base/hash.h"
#include "core/stream/field_index.h"
#include "core/value/number.h"
#include "core/value/value.h"
#include "model/ranges.h"

/* How much a sample holds. */
struct sample_size {
    size_t items;   /* in each array and map; with 0, strings are empty too */
    size_t nesting; /* of arrays, maps and options that are not empty, and boxed variants */
};

struct sampler {
    struct pool *pool;
    svl_writer *writer;
    const svl_buffer *record;
    size_t limit;
    struct sample_size size;
    svl_status status;
};

/* A value to make. */
struct request {
    const svl_type *type;
    const struct type *declared; /* the same type in the schema, which has its bounds */
    const void *initial;         /* the default to differ from, in its C form; or NULL */
    const char *name;            /* of the nearest field, which a string starts with */
    uint64_t seed;
    size_t key_index; /* for a map's key, its entry's index, which keeps the keys apart */
    size_t nesting;
};

static void write_value(struct sampler *sampler, struct request request);

/* Keeps the first failure, such as passing the limit. Returns whether there has been none. */
static bool note_status(struct sampler *sampler, svl_status status)
{
    if (sampler->status == SVL_OK)
        sampler->status =
            status == SVL_OK && sampler->record->size > sampler->limit ? SVL_TOO_LARGE : status;
    return sampler->status == SVL_OK;
}

/* The request for a field, variant or part of a value, with no default yet. */
static struct request request_part(struct request whole, uint32_t index)
{
    const struct definition *const definition =
        ((const struct lowered_type *)whole.type)->definition;
    const svl_field *const field = &whole.type->fields[index];
    return (struct request){
        .type = field->type,
        .declared = definition ? definition->fields[index].type : whole.declared->parts[index],
        .name = field->name ? field->name : whole.name,
        .seed = whole.seed,
        .nesting =
            whole.nesting + (svl_is_container(whole.type->kind) || field->flags & SVL_FIELD_BOXED)};
}

/* The whole numbers to pick from. */
struct integers {
    int64_t first;
    uint64_t count;
};

/* Numbers are small and positive, so that a migration's arithmetic does not overflow. A type that
 * has too few of those gets the nearest that it allows. */
static struct integers integer_choices(const struct type *declared)
{
    const struct int_range range = type_int_range(declared);
    const uint64_t span = (uint64_t)range.most - (uint64_t)range.least;
    const int64_t third_last = range.most - (int64_t)(span < 2 ? span : 2);
    const int64_t small = range.least > 2 ? range.least : 2;
    const int64_t first = small < third_last ? small : third_last;
    const uint64_t further = (uint64_t)range.most - (uint64_t)first;
    return (struct integers){first, further < 998 ? further + 1 : 998};
}

/* Floats are picked between 0 and this, and moved if their type does not allow all of those. */
#define FLOAT_SPAN 1000.0

/* The floats to pick from. An end that the type leaves open gets a place near the other end. */
static struct float_range float_choices(const struct type *declared)
{
    const struct float_range range = type_float_range(declared);
    if (range.least <= 1 && range.most >= FLOAT_SPAN)
        return (struct float_range){0, FLOAT_SPAN};
    const double below = fmax(range.most - fmax(FLOAT_SPAN, fabs(range.most)), -DBL_MAX);
    const double above = fmin(range.least + fmax(FLOAT_SPAN, fabs(range.least)), DBL_MAX);
    return (struct float_range){range.least > -DBL_MAX ? range.least : fmin(below, range.most),
                                range.most < DBL_MAX ? range.most : fmax(above, range.least)};
}

/* Whether the range is wide enough that different picks stay different in it. */
static bool has_many_floats(struct float_range range)
{
    const double precision = fmax(fmax(fabs(range.least), fabs(range.most)) * DBL_EPSILON, DBL_MIN);
    return range.most - range.least > 4 * FLOAT_SPAN * precision;
}

/* A union's variant, with its place in the order of choice. */
struct candidate {
    uint64_t rank;
    uint32_t index;
};

struct candidates {
    struct candidate items[SVL_MAX_SHAPES];
    size_t count;
};

static int compare_candidates(const void *a, const void *b)
{
    const struct candidate *const first = a;
    const struct candidate *const second = b;
    return first->rank != second->rank
               ? (first->rank < second->rank ? -1 : 1)
               : (first->index > second->index) - (first->index < second->index);
}

/* Ranks variants by a hash of their names, so that a choice outlasts a change of their order, and
 * most additions. With no nesting left, a variant must not lead back to its union. If all do, the
 * first is sure to end, since a union starts as that. The last try takes the smallest. */
static void find_candidates(const struct sampler *sampler, struct request request,
                            struct candidates *found)
{
    found->count = 0;
    for (uint32_t i = 0; i < request.type->count; i++) {
        const svl_field *const variant = &request.type->fields[i];
        if (variant->flags & SVL_FIELD_BOXED && request.nesting >= sampler->size.nesting)
            continue;
        found->items[found->count++] = (struct candidate){
            sampler->size.items > 0
                ? svl_hash_word(1, svl_hash_word(request.seed, svl_name_signature(variant->name)))
                : ((const struct lowered_type *)variant->type)->least_payload,
            i};
    }
    if (found->count == 0)
        found->items[found->count++] = (struct candidate){0};
    qsort(found->items, found->count, sizeof *found->items, compare_candidates);
}

/* How many different keys can be made. */
static size_t key_choices(const struct sampler *sampler, struct request key)
{
    const svl_type_kind kind = svl_kind_of(key.type);
    if (kind == SVL_TYPE_UNION) {
        struct candidates candidates;
        find_candidates(sampler, key, &candidates);
        return candidates.count;
    }
    if (svl_is_integer(kind))
        return (size_t)integer_choices(key.declared).count;
    if (svl_is_real(kind))
        return has_many_floats(float_choices(key.declared)) ? SIZE_MAX : 1;
    if (kind == SVL_TYPE_ENUM)
        return key.type->count;
    return kind == SVL_TYPE_LOGIC ? 2 : svl_is_scalar(kind) ? SIZE_MAX : 1;
}

/* Picks one of the `count` numbers from `first` on. It avoids `initial`, the default, if it can. */
static uint64_t pick(struct request request, uint64_t first, uint64_t count, uint64_t initial)
{
    const uint64_t number = (request.seed % count + request.key_index) % count;
    return first + (request.initial && first + number == initial ? (number + 1) % count : number);
}

/* Picks from an enum's sorted names, since a lock need not list them in the source's order. */
static const char *pick_name(struct pool *pool, struct request request)
{
    const uint32_t count = request.type->count;
    const char **const names = pool_allocate(pool, count + 1, sizeof *names);
    uint32_t initial = 0;
    if (count == 0)
        return "";
    for (uint32_t i = 0; i < count; i++)
        names[i] = request.type->fields[i].name;
    qsort(names, count, sizeof *names, compare_strings);
    while (request.initial &&
           names[initial] !=
               request.type->fields[svl_number_load(request.type, request.initial)].name)
        initial++;
    return names[pick(request, 0, count, initial)];
}

static int64_t pick_integer(struct request request)
{
    const struct integers choices = integer_choices(request.declared);
    int64_t initial = 0;
    if (request.initial)
        svl_number_convert(svl_kind_of(request.type), request.initial, SVL_TYPE_INT, &initial);
    return choices.first +
           (int64_t)pick(request, 0, choices.count, (uint64_t)initial - (uint64_t)choices.first);
}

/* Moves a float from between 0 and FLOAT_SPAN into the range. */
static double place_float(struct float_range range, double real)
{
    const double step = range.most / FLOAT_SPAN - range.least / FLOAT_SPAN;
    return fmin(fmax(range.least + step * real, range.least), range.most);
}

static double pick_float(struct request request)
{
    const struct float_range choices = float_choices(request.declared);
    const double unplaced = (double)pick(request, 1, 999, 0) + 0.25;
    const double real = place_float(choices, unplaced);
    double initial = NAN;
    if (request.initial)
        svl_number_convert(svl_kind_of(request.type), request.initial, SVL_TYPE_FLOAT, &initial);
    return real == initial ? place_float(choices, unplaced + 0.5) : real;
}

static svl_status write_scalar(const struct sampler *sampler, struct request request)
{
    svl_writer *const writer = sampler->writer;
    const svl_type *const type = request.type;
    union {
        bool logic;
        uint8_t byte;
        uint32_t code;
        svl_string string;
    } initial = {.string = {0}};
    if (request.initial)
        memcpy(&initial, request.initial, type->size);
    switch (svl_kind_of(type)) {
    case SVL_TYPE_INT:
    case SVL_TYPE_INT8:
    case SVL_TYPE_INT16:
    case SVL_TYPE_INT32:
    case SVL_TYPE_UINT8:
    case SVL_TYPE_UINT16:
    case SVL_TYPE_UINT32:
    case SVL_TYPE_UINT64:
        return svl_write_int(writer, pick_integer(request));
    case SVL_TYPE_FLOAT:
    case SVL_TYPE_FLOAT32: {
        const double real = pick_float(request);
        return svl_write_float(writer, &real);
    }
    case SVL_TYPE_LOGIC:
        return svl_write_logic(writer, pick(request, 0, 2, initial.logic));
    case SVL_TYPE_CHAR:
        return svl_write_char(writer, (uint32_t)pick(request, 'a', 26, initial.byte));
    case SVL_TYPE_CHAR32:
        return svl_write_char(writer, (uint32_t)pick(request, 0x3B1, 17, initial.code));
    case SVL_TYPE_ENUM:
        return svl_write_enum(writer, pick_name(sampler->pool, request));
    case SVL_TYPE_STRING:
    case SVL_TYPE_BYTES: {
        const char *const text = pool_format(sampler->pool, "%.20s %u", request.name,
                                             (unsigned)pick(request, 1, 999, 0));
        const bool is_initial = initial.string.data && strcmp(text, initial.string.data) == 0;
        return svl_write_string(writer, text,
                                sampler->size.items > 0 ? strlen(text) - is_initial : 0);
    }
    case SVL_TYPE_OPTION:
    case SVL_TYPE_ARRAY:
    case SVL_TYPE_MAP:
    case SVL_TYPE_TUPLE:
    case SVL_TYPE_STRUCT:
    case SVL_TYPE_CLASS:
    case SVL_TYPE_UNION:
        break;
    }
    return SVL_INVALID;
}

static void write_fields(struct sampler *sampler, struct request whole)
{
    const svl_type *const type = whole.type;
    for (uint32_t i = 0; i < type->count && sampler->status == SVL_OK; i++) {
        const svl_field *const field = &type->fields[i];
        /* The game works out what a migration fills, so that the two fields agree. */
        if (field->flags & SVL_FIELD_TARGET && field->flags & SVL_FIELD_DEFAULT)
            continue;
        struct request request = request_part(whole, i);
        request.initial = whole.initial ? svl_member(whole.initial, field) : NULL;
        request.seed = svl_hash_word(whole.seed, field->name ? svl_name_signature(field->name) : i);
        if (field->name && !note_status(sampler, svl_write_field(sampler->writer, field->name)))
            return;
        if (svl_is_version_field(type, i))
            note_status(sampler, svl_write_int(sampler->writer, type->version->current));
        else
            write_value(sampler, request);
    }
}

/* The default of an item or payload: the one that the default of `whole` holds, if that is an
 * option or a union, or else its type's own if it has members. */
static const void *initial_part(struct pool *pool, struct request whole, uint32_t index)
{
    const svl_field *const field = &whole.type->fields[index];
    if (whole.initial && !svl_is_list(whole.type->kind)) {
        const svl_items held = svl_items_of(whole.type, whole.initial);
        if (held.count > 0 && held.first == index)
            return svl_member(held.items, field);
    }
    if (!svl_has_members(field->type->kind))
        return NULL;
    void *const fresh = pool_allocate(pool, 1, field->type->size);
    return svl_value_init(field->type, fresh, &pool->arena) == SVL_OK ? fresh : NULL;
}

/* Any variant may be chosen, so it is the payload that differs from the default. */
static void write_variant(struct sampler *sampler, struct request whole)
{
    struct candidates candidates;
    find_candidates(sampler, whole, &candidates);
    const uint32_t index = candidates.items[whole.key_index].index;
    struct request payload = request_part(whole, index);
    payload.initial = initial_part(sampler->pool, whole, index);
    payload.seed = svl_hash_word(whole.seed, svl_name_signature(payload.name));
    if (note_status(sampler, svl_write_field(sampler->writer, payload.name)))
        write_value(sampler, payload);
}

/* Writes what an option, an array or a map holds. */
static void write_items(struct sampler *sampler, struct request whole)
{
    const svl_type *const type = whole.type;
    if (whole.nesting >= sampler->size.nesting)
        return;
    struct request key = request_part(whole, 0);
    struct request item = request_part(whole, type->count - 1);
    const size_t most = type->kind == SVL_TYPE_OPTION ? 1
                        : type->kind == SVL_TYPE_MAP  ? key_choices(sampler, key)
                                                      : SIZE_MAX;
    item.initial = initial_part(sampler->pool, whole, type->count - 1);
    for (size_t i = 0; i < sampler->size.items && i < most; i++) {
        key.key_index = i;
        item.seed = svl_hash_word(whole.seed, i);
        if (type->kind == SVL_TYPE_MAP)
            write_value(sampler, key);
        write_value(sampler, item);
    }
}

static void write_value(struct sampler *sampler, struct request request)
{
    if (sampler->status != SVL_OK)
        return;
    if (!svl_is_composite(request.type->kind)) {
        note_status(sampler, write_scalar(sampler, request));
    } else if (note_status(sampler, svl_write_enter(sampler->writer))) {
        if (request.type->kind == SVL_TYPE_UNION)
            write_variant(sampler, request);
        else
            (svl_is_container(request.type->kind) ? write_items : write_fields)(sampler, request);
        if (sampler->status == SVL_OK)
            note_status(sampler, svl_write_leave(sampler->writer));
    }
}

svl_status sample_make(struct pool *pool, const svl_descriptor *descriptor,
                       const struct type *declared, uint64_t seed, svl_buffer *record,
                       svl_error *error)
{
    enum {
        LARGEST_SAMPLE = 1 << 20 /* unless one with only empty containers is larger */
    };
    static const struct sample_size tries[] = {{3, 4}, {2, 4}, {1, 4}, {1, 2},
                                               {1, 1}, {1, 0}, {0, 0}};
    const svl_type *const type = descriptor->type;
    void *const initial = pool_allocate(pool, 1, type->size);
    expect_memory(svl_value_init(type, initial, &pool->arena) == SVL_OK);
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        struct sampler sampler = {
            .pool = pool, .record = record, .limit = descriptor->limit, .size = tries[i]};
        if (tries[i].nesting > 0 && sampler.limit > LARGEST_SAMPLE)
            sampler.limit = LARGEST_SAMPLE;
        note_status(&sampler, svl_writer_open(&sampler.writer, descriptor, NULL, record,
                                              &pool->arena, error));
        write_value(&sampler, (struct request){type, declared, initial, "Text",
                                               svl_hash_word(1, seed), 0, 0});
        if (sampler.status == SVL_OK)
            return svl_writer_finish(sampler.writer);
        if (sampler.status != SVL_TOO_LARGE && sampler.status != SVL_TOO_DEEP)
            return sampler.status;
    }
    return svl_error_set(error, SVL_TOO_LARGE,
                         "no value fits in the limit of %u bytes (limits.record_bytes)",
                         (unsigned)descriptor->limit);
}
