/* Reads both saves into trees, and walks them together: fields by name, a map's entries by key, and
 * an array's items by position, allowing for those that were added or removed. */
#include "saves/changes.h"

#include "core/base/hash.h"
#include "core/record/layout_print.h"
#include "core/stream/reader.h"
#include "json/print.h"

enum {
    LONGEST_SUMMARY = 100, /* of a value that has members */
    FURTHEST_MATCH = 256,  /* how far ahead an array's item is looked for */
};

/* A value in a save, with the values that it holds. */
struct saved_value {
    const svl_type *type;
    const char *field; /* its name in a class or struct, or else NULL */
    const svl_layout *layout;
    const uint8_t *bytes;
    uint32_t size;
    uint32_t count;              /* of `members` */
    struct saved_value *members; /* a map's are key, value, key, value */
    uint64_t hash;               /* the same for equal values, whatever their layouts */
};

struct save_comparison {
    struct text *out;
    struct text path;
    bool colour;
    size_t count; /* of lines in `out` */
};

static void read_value(struct pool *pool, svl_reader *reader, struct saved_value *value)
{
    const svl_field *const next = reader->nesting->next;
    *value = (struct saved_value){.type = next->type,
                                  .field = next->name,
                                  .layout = reader->cursor.layout,
                                  .bytes = reader->cursor.at};
    const bool is_composite = svl_is_composite(next->type->kind);
    if (is_composite) {
        expect_memory(svl_read_enter(reader, NULL) == SVL_OK);
        value->count = reader->nesting->total;
        value->members = pool_allocate(pool, value->count, sizeof *value->members);
    }
    for (uint32_t i = 0; i < value->count; i++) {
        struct saved_value *const member = &value->members[i];
        read_value(pool, reader, member);
        value->hash +=
            svl_hash_word(member->field ? svl_name_signature(member->field) : i + 1, member->hash);
    }
    expect_memory((is_composite ? svl_read_leave(reader) : svl_read_skip(reader)) == SVL_OK);
    value->size = (uint32_t)(reader->cursor.at - value->bytes);
    if (!is_composite && !value_identity(value->type, value->bytes, &value->hash))
        value->hash = svl_crc32c(0, value->bytes, value->size);
    value->hash = svl_hash_word(1, value->hash);
}

/* The value as compact JSON, cut at a character's edge if it has more than `longest` bytes. */
static const char *spell_value(struct pool *pool, const struct saved_value *value, size_t longest)
{
    svl_arena scratch = {0};
    svl_buffer json = {0};
    svl_reader reader;
    svl_reader_start(&reader, svl_cursor_new(value->bytes, value->size, value->layout, NULL),
                     value->type, &scratch);
    const svl_json_style style = {.options = {.compact = true, .bare = true}};
    expect_memory(svl_json_print(&reader, style, &json, NULL) != SVL_NO_MEMORY);
    size_t size = json.size < longest ? json.size : longest;
    while (size < json.size && !starts_character((char)json.data[size]))
        size--;
    const char *const text = pool_format(pool, "%.*s%s", (int)size, (const char *)json.data,
                                         size < json.size ? "..." : "");
    svl_buffer_free(&json);
    svl_arena_free(&scratch);
    return text;
}

static const char *summarise(struct pool *pool, const struct saved_value *value)
{
    return spell_value(pool, value,
                       svl_is_composite(value->type->kind) ? LONGEST_SUMMARY : SIZE_MAX);
}

static void add_line(struct save_comparison *comparison, char mark, const char *change)
{
    const char *const colour = mark == '+' ? "\033[32m" : mark == '-' ? "\033[31m" : "\033[33m";
    text_format(comparison->out, "%s%c %s%s: %s\n", comparison->colour ? colour : "", mark,
                comparison->path.size > 0 ? comparison->path.data : "(value)",
                comparison->colour ? "\033[0m" : "", change);
    comparison->count++;
}

static void compare_values(struct save_comparison *comparison, const struct saved_value *before,
                           const struct saved_value *after);

/* Compares two members, either of which may be NULL, with `step` added to the path meanwhile. */
PRINTF_LIKE(4, 5)
static void compare_at(struct save_comparison *comparison, const struct saved_value *before,
                       const struct saved_value *after, const char *step, ...)
{
    const size_t size = comparison->path.size;
    va_list arguments;
    va_start(arguments, step);
    text_vformat(&comparison->path, step, arguments);
    va_end(arguments);
    compare_values(comparison, before, after);
    comparison->path.size = size;
    comparison->path.data[size] = '\0';
}

/* Spells a map's key for matching. An enum is spelled as its hash, which is all that a rolled-back
 * build may have kept of it. */
static void add_identity(struct text *identity, const struct saved_value *key)
{
    uint64_t hash;
    if (svl_is_composite(key->type->kind))
        text_format(identity, "%u:", (unsigned)key->count);
    else if (key->type->kind == SVL_TYPE_ENUM && value_identity(key->type, key->bytes, &hash))
        text_format(identity, "#%x,", (unsigned)hash);
    else
        text_format(identity, "%s,", spell_value(identity->pool, key, SIZE_MAX));
    for (uint32_t i = 0; i < key->count; i++)
        add_identity(identity, &key->members[i]);
}

/* What a field or a map's key is matched by. */
static const char *identity_of_member(struct pool *pool, const struct saved_value *member)
{
    if (member->field)
        return member->field;
    struct text identity = text_new(pool);
    add_identity(&identity, member);
    return identity.data;
}

/* Compares two fields, or the map's values that follow two keys. Either may be NULL. */
static void compare_member(struct save_comparison *comparison, struct pool *pool,
                           const struct saved_value *before, const struct saved_value *after)
{
    const struct saved_value *const member = before ? before : after;
    if (member->field)
        compare_at(comparison, before, after, "%s%s", comparison->path.size > 0 ? "." : "",
                   member->field);
    else
        compare_at(comparison, before ? before + 1 : NULL, after ? after + 1 : NULL, "[%s]",
                   spell_value(pool, member, SIZE_MAX));
}

static void compare_by_name(struct save_comparison *comparison, const struct saved_value *before,
                            const struct saved_value *after)
{
    const bool is_map = before->type->kind == SVL_TYPE_MAP;
    const uint32_t step = is_map ? 2 : 1;
    struct pool pool = {0};
    struct table unmatched = {0};
    const struct saved_value *latest = NULL;
    bool is_reordered = false;
    for (uint32_t i = 0; i < after->count; i += step)
        table_set(&pool, &unmatched, identity_of_member(&pool, &after->members[i]),
                  &after->members[i]);
    for (uint32_t i = 0; i < before->count; i += step) {
        const char *const identity = identity_of_member(&pool, &before->members[i]);
        const struct saved_value *const match = table_get(&unmatched, identity);
        table_set(&pool, &unmatched, identity, NULL);
        compare_member(comparison, &pool, &before->members[i], match);
        is_reordered |= match && latest && match < latest;
        latest = match ? match : latest;
    }
    for (uint32_t i = 0; i < after->count; i += step)
        if (table_get(&unmatched, identity_of_member(&pool, &after->members[i])))
            compare_member(comparison, &pool, NULL, &after->members[i]);
    if (is_map && is_reordered)
        add_line(comparison, '~', "the entries are in another order");
    pool_free(&pool);
}

/* How many of the longer array's next items come before one that equals `wanted`. They are taken
 * as added or removed, so there can be at most `surplus` of them. */
static uint32_t count_extra(const struct saved_value *longer, const struct saved_value *wanted,
                            uint32_t surplus)
{
    for (uint32_t extra = 0; extra <= surplus && extra <= FURTHEST_MATCH; extra++)
        if (longer[extra].hash == wanted->hash)
            return extra;
    return 0;
}

/* Pairs each item of the shorter array with one of the longer, whose other items were added or
 * removed. A removed item is shown with its old index, and any other with its new one. */
static void compare_items(struct save_comparison *comparison, const struct saved_value *before,
                          const struct saved_value *after)
{
    const bool has_shrunk = before->count > after->count;
    const struct saved_value *const longer = has_shrunk ? before->members : after->members;
    const struct saved_value *const shorter = has_shrunk ? after->members : before->members;
    const uint32_t paired = has_shrunk ? after->count : before->count;
    uint32_t surplus = (has_shrunk ? before->count : after->count) - paired;
    uint32_t tail = paired; /* from this item on, the shorter array equals the longer one's end */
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

static bool scalars_equal(const struct saved_value *a, const struct saved_value *b)
{
    uint64_t first;
    uint64_t second;
    if (value_identity(a->type, a->bytes, &first) && value_identity(b->type, b->bytes, &second))
        return first == second;
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

static void add_replacement(struct save_comparison *comparison, const struct saved_value *before,
                            const struct saved_value *after)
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

static void compare_values(struct save_comparison *comparison, const struct saved_value *before,
                           const struct saved_value *after)
{
    if (before && !after)
        add_line(comparison, '-', summarise(comparison->out->pool, before));
    if (after && !before)
        add_line(comparison, '+', summarise(comparison->out->pool, after));
    if (!before || !after)
        return;
    const uint8_t kind = before->type->kind;
    if (!svl_type_matches(before->type, after->type) ||
        (!svl_is_composite(kind) && !scalars_equal(before, after)) ||
        (kind == SVL_TYPE_OPTION && before->count != after->count))
        add_replacement(comparison, before, after);
    else if (kind == SVL_TYPE_OPTION && before->count > 0)
        compare_values(comparison, before->members, after->members);
    else if (kind == SVL_TYPE_ARRAY || kind == SVL_TYPE_TUPLE)
        compare_items(comparison, before, after);
    else if (kind == SVL_TYPE_MAP || svl_is_object(kind))
        compare_by_name(comparison, before, after);
}

size_t changes_list(const struct save *before, const struct save *after, const char *prefix,
                    bool colour, struct text *out)
{
    struct pool *const pool = out->pool;
    struct save_comparison comparison = {.out = out, .path = text_new(pool), .colour = colour};
    struct saved_value old;
    struct saved_value new;
    text_add_printable(&comparison.path, prefix, strlen(prefix));
    if (before)
        read_value(pool, save_reader(pool, before), &old);
    if (after)
        read_value(pool, save_reader(pool, after), &new);
    compare_values(&comparison, before ? &old : NULL, after ? &new : NULL);
    return comparison.count;
}
