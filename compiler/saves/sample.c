/* Walks a type beside its default value, and writes something else. If that is over the limit, it
 * tries again with fewer items and less nesting. */
#include "saves/sample.h"

#include <stdlib.h>

#include "core/base/hash.h"
#include "core/stream/field_index.h"
#include "core/value/value.h"

/* How much a sample holds. */
struct richness {
    size_t items;   /* in each array and map; with 0, strings are empty too */
    size_t nesting; /* of arrays, maps and options that are not empty */
};

struct sampler {
    struct pool *pool;
    svl_writer *writer;
    const svl_buffer *record;
    size_t limit;
    struct richness richness;
    svl_status status;
};

/* A value to make. */
struct wish {
    const svl_type *type;
    const void *usual; /* the default to differ from, in its C form; or NULL */
    const char *name;  /* of the nearest field */
    uint64_t seed;
    size_t entry; /* for a map's key, its place, which it must not share with another */
    size_t nesting;
};

static void write_wish(struct sampler *sampler, struct wish wish);

static bool step(struct sampler *sampler, svl_status status)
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
    return type->kind == SVL_TYPE_LOGIC ? 2 : type->kind < SVL_TYPE_ENUM ? SIZE_MAX : 1;
}

/* One of `count` numbers from `first` on, and not `usual` if there is another. */
static uint64_t pick(struct wish wish, uint64_t first, uint64_t count, uint64_t usual)
{
    const uint64_t number = (wish.seed % count + wish.entry) % count;
    return first + (wish.usual && first + number == usual ? (number + 1) % count : number);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* By name, since a lock need not list an enum's values in the order of the source. */
static const char *pick_name(struct pool *pool, struct wish wish)
{
    const uint32_t count = wish.type->count;
    const char **const names = pool_allocate(pool, count + 1, sizeof *names);
    uint32_t usual = 0;
    if (count == 0)
        return "";
    for (uint32_t i = 0; i < count; i++)
        names[i] = wish.type->fields[i].name;
    qsort(names, count, sizeof *names, compare_names);
    while (wish.usual &&
           names[usual] != wish.type->fields[svl_enum_load(wish.type, wish.usual)].name)
        usual++;
    return names[pick(wish, 0, count, usual)];
}

/* Numbers are small and positive, so that a migration's arithmetic does not overflow. */
static svl_status write_scalar(const struct sampler *sampler, struct wish wish)
{
    svl_writer *const writer = sampler->writer;
    const svl_type *const type = wish.type;
    union {
        int64_t integer;
        double real;
        bool logic;
        uint8_t byte;
        uint32_t code;
        svl_string string;
    } usual = {.string = {0}};
    if (wish.usual)
        memcpy(&usual, wish.usual, type->size);
    switch (type->kind) {
    case SVL_TYPE_INT:
        return svl_write_int(writer, (int64_t)pick(wish, 2, 998, (uint64_t)usual.integer));
    case SVL_TYPE_FLOAT: {
        double real = (double)pick(wish, 1, 999, 0) + 0.25;
        real += wish.usual && real == usual.real ? 0.5 : 0;
        return svl_write_float(writer, &real);
    }
    case SVL_TYPE_LOGIC:
        return svl_write_logic(writer, pick(wish, 0, 2, usual.logic));
    case SVL_TYPE_CHAR:
        return svl_write_char(writer, (uint32_t)pick(wish, 'a', 26, usual.byte));
    case SVL_TYPE_CHAR32:
        return svl_write_char(writer, (uint32_t)pick(wish, 0x3B1, 17, usual.code));
    case SVL_TYPE_ENUM:
        return svl_write_enum(writer, pick_name(sampler->pool, wish));
    default: {
        const char *const text =
            pool_format(sampler->pool, "%.20s %u", wish.name, (unsigned)pick(wish, 1, 999, 0));
        const bool is_usual = usual.string.data && strcmp(text, usual.string.data) == 0;
        return svl_write_string(writer, text,
                                sampler->richness.items > 0 ? strlen(text) - is_usual : 0);
    }
    }
}

static void write_fields(struct sampler *sampler, struct wish whole)
{
    const svl_type *const type = whole.type;
    for (uint32_t i = 0; i < type->count && sampler->status == SVL_OK; i++) {
        const svl_field *const field = &type->fields[i];
        struct wish wish = whole;
        wish.type = field->type;
        wish.usual = whole.usual ? svl_member(whole.usual, field) : NULL;
        wish.name = field->name ? field->name : whole.name;
        wish.seed = svl_hash_word(whole.seed, field->name ? svl_name_signature(field->name) : i);
        if (field->name && !step(sampler, svl_write_field(sampler->writer, field->name)))
            return;
        if (type->version && type->version->field == i)
            step(sampler, svl_write_int(sampler->writer, type->version->current));
        else
            write_wish(sampler, wish);
    }
}

/* For an option, an array or a map. */
static void write_items(struct sampler *sampler, struct wish whole)
{
    const svl_type *const type = whole.type;
    const svl_type *const item = type->fields[type->count - 1].type;
    const size_t most = type->kind == SVL_TYPE_OPTION ? 1
                        : type->kind == SVL_TYPE_MAP  ? key_choices(type->fields->type)
                                                      : SIZE_MAX;
    const size_t count = sampler->richness.items < most ? sampler->richness.items : most;
    if (whole.nesting >= sampler->richness.nesting)
        return;
    const void *usual =
        type->kind == SVL_TYPE_OPTION && whole.usual ? svl_option_item(type, whole.usual) : NULL;
    if (!usual && item->kind >= SVL_TYPE_TUPLE) {
        void *const fresh = pool_allocate(sampler->pool, 1, item->size);
        usual = svl_value_init(item, fresh, &sampler->pool->arena) == SVL_OK ? fresh : NULL;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t nesting = whole.nesting + 1;
        if (type->kind == SVL_TYPE_MAP)
            write_wish(sampler,
                       (struct wish){type->fields->type, NULL, whole.name, whole.seed, i, nesting});
        write_wish(sampler, (struct wish){item, usual, whole.name, svl_hash_word(whole.seed, i), 0,
                                          nesting});
    }
}

static void write_wish(struct sampler *sampler, struct wish wish)
{
    if (sampler->status != SVL_OK)
        return;
    if (wish.type->kind < SVL_TYPE_OPTION) {
        step(sampler, write_scalar(sampler, wish));
    } else if (step(sampler, svl_write_enter(sampler->writer))) {
        (wish.type->kind < SVL_TYPE_TUPLE ? write_items : write_fields)(sampler, wish);
        if (sampler->status == SVL_OK)
            step(sampler, svl_write_leave(sampler->writer));
    }
}

svl_status sample_make(struct pool *pool, const svl_descriptor *descriptor, uint64_t seed,
                       svl_buffer *record, svl_error *error)
{
    enum {
        LARGEST_SAMPLE = 1 << 20 /* unless even the least is larger */
    };
    static const struct richness tries[] = {{3, 4}, {2, 4}, {1, 4}, {1, 2}, {1, 1}, {1, 0}, {0, 0}};
    const svl_type *const type = descriptor->type;
    void *const usual = pool_allocate(pool, 1, type->size);
    expect_memory(svl_value_init(type, usual, &pool->arena));
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        struct sampler sampler = {
            .pool = pool, .record = record, .limit = descriptor->limit, .richness = tries[i]};
        if (tries[i].nesting > 0 && sampler.limit > LARGEST_SAMPLE)
            sampler.limit = LARGEST_SAMPLE;
        step(&sampler,
             svl_writer_open(&sampler.writer, descriptor, NULL, record, &pool->arena, error));
        write_wish(&sampler, (struct wish){type, usual, "Text", svl_hash_word(1, seed), 0, 0});
        if (sampler.status == SVL_OK)
            return svl_writer_finish(sampler.writer);
        if (sampler.status != SVL_TOO_LARGE && sampler.status != SVL_TOO_DEEP)
            return sampler.status;
    }
    return svl_error_set(error, SVL_TOO_LARGE,
                         "no value fits in the limit of %u bytes (limits.record_bytes)",
                         (unsigned)descriptor->limit);
}
