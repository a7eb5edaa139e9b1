/* Reads both saves into trees, and walks them together: fields by name, a map's entries by key, and
 * an array's items by position, allowing for those that were added or removed. */
#include "saves/changes.h"

#include <stdlib.h>

#include "core/base/hash.h"
#include "core/stream/reader.h"
#include "json/print.h"

enum {
    LONGEST_SUMMARY = 100, /* of a value that has members */
    FURTHEST_MATCH = 256,  /* how far ahead an array's item is looked for */
};

struct part {
    const svl_type *type;
    const char *field;
    const svl_layout *layout;
    const uint8_t *bytes;
    uint32_t size;
    uint32_t count;
    struct part *members; /* a map's are key, value, key, value */
    uint64_t hash;        /* the same for equal values, whatever their layouts */
};

struct comparison {
    struct text *out;
    struct text path;
    bool colour;
    size_t count;
};

/* An enum is its name's hash, and all NaNs are one. Other scalars are their bytes. */
static uint64_t scalar_identity(const struct part *part)
{
    uint64_t bits;
    if (part->type->kind == SVL_TYPE_ENUM) {
        const uint32_t number = svl_get_u32(part->bytes);
        return number < part->type->count ? part->type->fields[number].offset : number;
    }
    if (part->type->kind != SVL_TYPE_FLOAT)
        return svl_crc32c(0, part->bytes, part->size);
    svl_copy_words(&bits, part->bytes, 1);
    return svl_float_identity(bits);
}

static void read_part(struct pool *pool, svl_reader *reader, struct part *part)
{
    const svl_field *const next = reader->level->next;
    *part = (struct part){.type = next->type,
                          .field = next->name,
                          .layout = reader->cursor.layout,
                          .bytes = reader->cursor.at};
    const bool is_scalar = next->type->kind < SVL_TYPE_OPTION;
    if (!is_scalar) {
        expect_memory(svl_read_enter(reader, NULL));
        part->count = reader->level->total;
        part->members = pool_allocate(pool, part->count, sizeof *part->members);
    }
    for (uint32_t i = 0; i < part->count; i++) {
        const struct part *const member = &part->members[i];
        read_part(pool, reader, &part->members[i]);
        part->hash +=
            svl_hash_word(member->field ? svl_name_signature(member->field) : i + 1, member->hash);
    }
    expect_memory(is_scalar ? svl_read_skip(reader) : svl_read_leave(reader));
    part->size = (uint32_t)(reader->cursor.at - part->bytes);
    part->hash = svl_hash_word(1, is_scalar ? scalar_identity(part) : part->hash);
}

static const char *spell_part(struct pool *pool, const struct part *part, size_t longest)
{
    svl_arena scratch = {0};
    svl_buffer json = {0};
    svl_reader reader;
    svl_reader_start(&reader, svl_cursor_new(part->bytes, part->size, part->layout, NULL),
                     part->type, &scratch);
    const svl_json_options options = {.compact = true, .bare = true};
    if (svl_json_print(&reader, options, NULL, &json, NULL) == SVL_NO_MEMORY)
        exit_out_of_memory();
    size_t size = json.size < longest ? json.size : longest;
    while (size < json.size && (json.data[size] & 0xC0) == 0x80)
        size--;
    const char *const text = pool_format(pool, "%.*s%s", (int)size, (const char *)json.data,
                                         size < json.size ? "..." : "");
    svl_buffer_free(&json);
    svl_arena_free(&scratch);
    return text;
}

static const char *summarise(struct pool *pool, const struct part *part)
{
    return spell_part(pool, part, part->type->kind < SVL_TYPE_OPTION ? SIZE_MAX : LONGEST_SUMMARY);
}

static void add_line(struct comparison *comparison, char mark, const char *change)
{
    const char *const colour = mark == '+' ? "\033[32m" : mark == '-' ? "\033[31m" : "\033[33m";
    text_format(comparison->out, "%s%c %s%s: %s\n", comparison->colour ? colour : "", mark,
                comparison->path.size > 0 ? comparison->path.data : "(value)",
                comparison->colour ? "\033[0m" : "", change);
    comparison->count++;
}

static void compare_parts(struct comparison *comparison, const struct part *before,
                          const struct part *after);

/* Compares two members, either of which may be NULL, with the step to them on the path. */
PRINTF_LIKE(4, 5)
static void compare_at(struct comparison *comparison, const struct part *before,
                       const struct part *after, const char *step, ...)
{
    const size_t size = comparison->path.size;
    va_list arguments;
    va_start(arguments, step);
    text_vformat(&comparison->path, step, arguments);
    va_end(arguments);
    compare_parts(comparison, before, after);
    comparison->path.size = size;
    comparison->path.data[size] = '\0';
}

static void add_identity(struct text *identity, const struct part *key)
{
    if (key->type->kind == SVL_TYPE_ENUM)
        text_format(identity, "#%x,", (unsigned)scalar_identity(key));
    else if (key->type->kind < SVL_TYPE_OPTION)
        text_format(identity, "%s,", spell_part(identity->pool, key, SIZE_MAX));
    else
        text_format(identity, "%u:", (unsigned)key->count);
    for (uint32_t i = 0; i < key->count; i++)
        add_identity(identity, &key->members[i]);
}

/* A field's name, or an entry's key as JSON. */
static const char *name_of_member(struct pool *pool, const struct part *member)
{
    return member->field ? member->field : spell_part(pool, member, SIZE_MAX);
}

/* The same, but with each enum as its hash, which is all that a rolled-back build may have kept. */
static const char *identity_of_member(struct pool *pool, const struct part *member)
{
    if (member->field)
        return member->field;
    struct text identity = text_new(pool);
    add_identity(&identity, member);
    return identity.data;
}

static void compare_member(struct comparison *comparison, const struct part *before,
                           const struct part *after, const char *name)
{
    if ((before ? before : after)->field)
        compare_at(comparison, before, after, "%s%s", comparison->path.size > 0 ? "." : "", name);
    else
        compare_at(comparison, before ? before + 1 : NULL, after ? after + 1 : NULL, "[%s]", name);
}

static void compare_by_name(struct comparison *comparison, const struct part *before,
                            const struct part *after)
{
    const bool is_map = before->type->kind == SVL_TYPE_MAP;
    const uint32_t step = is_map ? 2 : 1;
    struct pool pool = {0};
    struct table unmatched = {0};
    const struct part *latest = NULL;
    bool is_reordered = false;
    for (uint32_t i = 0; i < after->count; i += step)
        table_set(&pool, &unmatched, identity_of_member(&pool, &after->members[i]),
                  &after->members[i]);
    for (uint32_t i = 0; i < before->count; i += step) {
        const char *const identity = identity_of_member(&pool, &before->members[i]);
        const struct part *const match = table_get(&unmatched, identity);
        table_set(&pool, &unmatched, identity, NULL);
        compare_member(comparison, &before->members[i], match,
                       name_of_member(&pool, &before->members[i]));
        is_reordered |= match && latest && match < latest;
        latest = match ? match : latest;
    }
    for (uint32_t i = 0; i < after->count; i += step)
        if (table_get(&unmatched, identity_of_member(&pool, &after->members[i])))
            compare_member(comparison, NULL, &after->members[i],
                           name_of_member(&pool, &after->members[i]));
    if (is_map && is_reordered)
        add_line(comparison, '~', "the entries are in another order");
    pool_free(&pool);
}

/* How many of the longer side's next items have no partner, out of its `surplus`. */
static uint32_t count_extra(const struct part *longer, const struct part *wanted, uint32_t surplus)
{
    for (uint32_t extra = 0; extra <= surplus && extra <= FURTHEST_MATCH; extra++)
        if (longer[extra].hash == wanted->hash)
            return extra;
    return 0;
}

/* A removed item has its old index, and any other its new one. */
static void compare_items(struct comparison *comparison, const struct part *before,
                          const struct part *after)
{
    const bool has_shrunk = before->count > after->count;
    const struct part *const longer = has_shrunk ? before->members : after->members;
    const struct part *const shorter = has_shrunk ? after->members : before->members;
    const uint32_t paired = has_shrunk ? after->count : before->count;
    uint32_t surplus = (has_shrunk ? before->count : after->count) - paired;
    uint32_t tail = paired; /* where the end that both share starts */
    while (tail > 0 && shorter[tail - 1].hash == longer[tail - 1 + surplus].hash)
        tail--;
    for (uint32_t i = 0, at = 0; i <= paired; i++, at++) {
        uint32_t extra = i >= tail ? surplus : count_extra(&longer[at], &shorter[i], surplus);
        if (i < paired && longer[at].hash == shorter[i].hash)
            extra = 0;
        for (; extra > 0; extra--, surplus--, at++)
            compare_at(comparison, has_shrunk ? &longer[at] : NULL, has_shrunk ? NULL : &longer[at],
                       "[%u]", (unsigned)at);
        if (i < paired)
            compare_at(comparison, has_shrunk ? &longer[at] : &shorter[i],
                       has_shrunk ? &shorter[i] : &longer[at], "[%u]",
                       (unsigned)(has_shrunk ? i : at));
    }
}

static bool scalars_equal(const struct part *a, const struct part *b)
{
    if (a->type->kind == SVL_TYPE_ENUM || a->type->kind == SVL_TYPE_FLOAT)
        return scalar_identity(a) == scalar_identity(b);
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

static void add_replacement(struct comparison *comparison, const struct part *before,
                            const struct part *after)
{
    struct pool *const pool = comparison->out->pool;
    char old[128];
    char new[128];
    const char *types = "";
    if (!svl_type_matches(before->type, after->type))
        types = pool_format(pool, " (%s -> %s)", svl_type_spell(before->type, old, sizeof old),
                            svl_type_spell(after->type, new, sizeof new));
    add_line(
        comparison, '~',
        pool_format(pool, "%s -> %s%s", summarise(pool, before), summarise(pool, after), types));
}

static void compare_parts(struct comparison *comparison, const struct part *before,
                          const struct part *after)
{
    if (before && !after)
        add_line(comparison, '-', summarise(comparison->out->pool, before));
    if (after && !before)
        add_line(comparison, '+', summarise(comparison->out->pool, after));
    if (!before || !after)
        return;
    const uint8_t kind = before->type->kind;
    if (!svl_type_matches(before->type, after->type) ||
        (kind < SVL_TYPE_OPTION && !scalars_equal(before, after)) ||
        (kind == SVL_TYPE_OPTION && before->count != after->count))
        add_replacement(comparison, before, after);
    else if (kind == SVL_TYPE_OPTION && before->count > 0)
        compare_parts(comparison, before->members, after->members);
    else if (kind == SVL_TYPE_ARRAY || kind == SVL_TYPE_TUPLE)
        compare_items(comparison, before, after);
    else if (kind > SVL_TYPE_OPTION)
        compare_by_name(comparison, before, after);
}

size_t changes_list(const struct save *before, const struct save *after, const char *prefix,
                    bool colour, struct text *out)
{
    struct pool *const pool = out->pool;
    struct comparison comparison = {.out = out, .path = text_new(pool), .colour = colour};
    struct part old;
    struct part new;
    text_add_printable(&comparison.path, prefix, strlen(prefix));
    if (before)
        read_part(pool, save_reader(pool, before), &old);
    if (after)
        read_part(pool, save_reader(pool, after), &new);
    compare_parts(&comparison, before ? &old : NULL, after ? &new : NULL);
    return comparison.count;
}
