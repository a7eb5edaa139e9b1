/* Walks a type beside its default value, and writes values that differ from it. If the record is
 * over the limit, it tries again with fewer items and less nesting. */
#include "saves/sample.h"

#include <stdlib.h>

#include "core/base/hash.h"
#include "core/stream/field_index.h"
#include "core/value/value.h"

/* How much a sample holds. */
struct sample_size {
    size_t items;   /* in each array and map; with 0, strings are empty too */
    size_t nesting; /* of arrays, maps and options that are not empty */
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
    const void *initial; /* the default to differ from, in its C form; or NULL */
    const char *name;    /* of the nearest field, which a string starts with */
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

/* How many different keys of this type can be made. */
static size_t key_choices(const svl_type *type)
{
    if (type->kind == SVL_TYPE_ENUM)
        return type->count;
    return type->kind == SVL_TYPE_LOGIC ? 2 : svl_is_scalar(type->kind) ? SIZE_MAX : 1;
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

/* Numbers are small and positive, so that a migration's arithmetic does not overflow. */
static svl_status write_scalar(const struct sampler *sampler, struct request request)
{
    svl_writer *const writer = sampler->writer;
    const svl_type *const type = request.type;
    union {
        int64_t integer;
        double real;
        bool logic;
        uint8_t byte;
        uint32_t code;
        svl_string string;
    } initial = {.string = {0}};
    if (request.initial)
        memcpy(&initial, request.initial, type->size);
    switch (svl_kind_of(type)) {
    case SVL_TYPE_INT:
        return svl_write_int(writer, (int64_t)pick(request, 2, 998, (uint64_t)initial.integer));
    case SVL_TYPE_FLOAT: {
        double real = (double)pick(request, 1, 999, 0) + 0.25;
        real += request.initial && real == initial.real ? 0.5 : 0;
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
    case SVL_TYPE_STRING: {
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
        struct request request = whole;
        request.type = field->type;
        request.initial = whole.initial ? svl_member(whole.initial, field) : NULL;
        request.name = field->name ? field->name : whole.name;
        request.seed = svl_hash_word(whole.seed, field->name ? svl_name_signature(field->name) : i);
        if (field->name && !note_status(sampler, svl_write_field(sampler->writer, field->name)))
            return;
        if (svl_is_version_field(type, i))
            note_status(sampler, svl_write_int(sampler->writer, type->version->current));
        else
            write_value(sampler, request);
    }
}

/* Writes what an option, an array or a map holds. */
static void write_items(struct sampler *sampler, struct request whole)
{
    const svl_type *const type = whole.type;
    const svl_type *const item = type->fields[type->count - 1].type;
    const size_t most = type->kind == SVL_TYPE_OPTION ? 1
                        : type->kind == SVL_TYPE_MAP  ? key_choices(type->fields->type)
                                                      : SIZE_MAX;
    const size_t count = sampler->size.items < most ? sampler->size.items : most;
    if (whole.nesting >= sampler->size.nesting)
        return;
    const void *initial = type->kind == SVL_TYPE_OPTION && whole.initial
                              ? svl_option_item(type, whole.initial)
                              : NULL;
    if (!initial && svl_has_members(item->kind)) {
        void *const fresh = pool_allocate(sampler->pool, 1, item->size);
        initial = svl_value_init(item, fresh, &sampler->pool->arena) == SVL_OK ? fresh : NULL;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t nesting = whole.nesting + 1;
        if (type->kind == SVL_TYPE_MAP)
            write_value(sampler, (struct request){type->fields->type, NULL, whole.name, whole.seed,
                                                  i, nesting});
        write_value(sampler, (struct request){item, initial, whole.name,
                                              svl_hash_word(whole.seed, i), 0, nesting});
    }
}

static void write_value(struct sampler *sampler, struct request request)
{
    if (sampler->status != SVL_OK)
        return;
    if (!svl_is_composite(request.type->kind)) {
        note_status(sampler, write_scalar(sampler, request));
    } else if (note_status(sampler, svl_write_enter(sampler->writer))) {
        (svl_is_container(request.type->kind) ? write_items : write_fields)(sampler, request);
        if (sampler->status == SVL_OK)
            note_status(sampler, svl_write_leave(sampler->writer));
    }
}

svl_status sample_make(struct pool *pool, const svl_descriptor *descriptor, uint64_t seed,
                       svl_buffer *record, svl_error *error)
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
        write_value(&sampler,
                    (struct request){type, initial, "Text", svl_hash_word(1, seed), 0, 0});
        if (sampler.status == SVL_OK)
            return svl_writer_finish(sampler.writer);
        if (sampler.status != SVL_TOO_LARGE && sampler.status != SVL_TOO_DEEP)
            return sampler.status;
    }
    return svl_error_set(error, SVL_TOO_LARGE,
                         "no value fits in the limit of %u bytes (limits.record_bytes)",
                         (unsigned)descriptor->limit);
}
