/* Walks both saves together: fields by name, a map's entries by key, and an array's items by
 * position, allowing for those that were added or removed. A value is split into its members only
 * while it is being compared, so a large world takes the memory of one chunk. */
#include "saves/changes.h"

#include "core/base/hash.h"
#include "core/record/layout_print.h"
#include "core/stream/reader.h"
#include "saves/values.h"
#include "json/print.h"

enum {
    LONGEST_SUMMARY = 100, /* of a value that has members */
    MOST_BYTES_SHOWN = 32, /* of a `bytes` value; a longer one is given by its size */
    FURTHEST_MATCH = 256,  /* how far ahead an array's item is looked for */
};

/* A value in a save. */
struct saved_value {
    const svl_type *type;
    const char *field; /* its name in a class or struct, or else NULL */
    const svl_layout *layout;
    const uint8_t *bytes;
    uint32_t size;
    uint32_t count;              /* of `members`, which split_value fills in */
    struct saved_value *members; /* a map's are key, value, key, value */
    uint64_t hash;               /* of an item, if its array has changed in length */
};

struct save_comparison {
    struct text *out;
    struct text path;
    bool colour;
    size_t count; /* of lines in `out` */
};

static svl_cursor cursor_of(const struct saved_value *value)
{
    return svl_cursor_new(value->bytes, value->size, value->layout, NULL);
}

static struct saved_value read_value(svl_cursor *cursor, const svl_type *type, const char *field)
{
    const uint8_t *const start = cursor->at;
    value_pass(cursor, type);
    return (struct saved_value){.type = type,
                                .field = field,
                                .layout = cursor->layout,
                                .bytes = start,
                                .size = (uint32_t)(cursor->at - start)};
}

/* Returns a composite value with its members. */
static struct saved_value split_value(struct pool *pool, struct saved_value value)
{
    svl_cursor cursor = cursor_of(&value);
    const svl_type *shape = value.type;
    svl_cursor_open(&cursor, &shape, &value.count);
    value.count *= shape->count;
    value.members = pool_allocate(pool, value.count, sizeof *value.members);
    for (uint32_t i = 0; i < value.count; i++) {
        const svl_field *const field = &shape->fields[i % shape->count];
        value.members[i] = read_value(&cursor, field->type, field->name);
    }
    return value;
}

/* Passes a value, and returns a hash that is the same for equal ones, whatever their layouts. */
static uint64_t hash_value(svl_cursor *cursor, const svl_type *type)
{
    const uint8_t *const start = cursor->at;
    uint64_t hash = 0;
    uint32_t count = 0;
    if (value_is_composite(type)) {
        svl_cursor_open(cursor, &type, &count);
    } else {
        value_pass(cursor, type);
        if (!value_identity(type, start, &hash))
            hash = svl_crc32c(0, start, (size_t)(cursor->at - start));
    }
    for (uint32_t i = 0; i < count * type->count; i++) {
        const svl_field *const field = &type->fields[i % type->count];
        hash += svl_hash_word(field->name ? svl_name_signature(field->name) : i + 1,
                              hash_value(cursor, field->type));
    }
    return svl_hash_word(1, hash);
}

static void hash_members(const struct saved_value *value)
{
    for (uint32_t i = 0; i < value->count; i++) {
        svl_cursor cursor = cursor_of(&value->members[i]);
        value->members[i].hash = hash_value(&cursor, value->members[i].type);
    }
}

/* Whether the values are known to be equal without a look at any members. Two saves with one layout
 * share its tables, so there this also holds for composite values. */
static bool are_plainly_equal(const struct saved_value *a, const struct saved_value *b)
{
    uint64_t first;
    uint64_t second;
    if (a->type != b->type && (value_is_composite(a->type) || !svl_type_matches(a->type, b->type)))
        return false;
    if (value_identity(a->type, a->bytes, &first) && value_identity(b->type, b->bytes, &second))
        return first == second;
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

/* The value as compact JSON, cut at a character's edge if it has more than `longest` bytes. */
static const char *spell_value(struct pool *pool, const struct saved_value *value, size_t longest)
{
    svl_arena scratch = {0};
    svl_buffer json = {0};
    svl_reader reader;
    svl_reader_start(&reader, cursor_of(value), value->type, &scratch);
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

/* The data of a `bytes` value, which follow their 4-byte size. */
static svl_string data_of(const struct saved_value *value)
{
    return (svl_string){.data = (char *)value->bytes + 4, .size = value->size - 4};
}

static bool is_long_bytes(const struct saved_value *value)
{
    return svl_value_kind(value->type) == SVL_TYPE_BYTES && data_of(value).size > MOST_BYTES_SHOWN;
}

static const char *summarise(struct pool *pool, const struct saved_value *value)
{
    if (is_long_bytes(value))
        return pool_format(pool, "%zu bytes", (size_t)data_of(value).size);
    return spell_value(pool, value, value_is_composite(value->type) ? LONGEST_SUMMARY : SIZE_MAX);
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
    if (before && after && are_plainly_equal(before, after))
        return;
    const size_t size = comparison->path.size;
    va_list arguments;
    va_start(arguments, step);
    text_vformat(&comparison->path, step, arguments);
    va_end(arguments);
    compare_values(comparison, before, after);
    comparison->path.size = size;
    comparison->path.data[size] = '\0';
}

/* What a field or a map's key is matched by. */
static const char *identity_of_member(struct pool *pool, const struct saved_value *member)
{
    if (member->field)
        return member->field;
    struct text identity = text_new(pool);
    svl_cursor cursor = cursor_of(member);
    value_add_identity(&identity, &cursor, member->type);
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
                   spell_value(pool, member, is_long_bytes(member) ? MOST_BYTES_SHOWN : SIZE_MAX));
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
    if (surplus > 0) {
        hash_members(before);
        hash_members(after);
    }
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

static size_t first_difference(svl_string a, svl_string b)
{
    size_t at = 0;
    while (at < a.size && at < b.size && a.data[at] == b.data[at])
        at++;
    return at;
}

static void add_replacement(struct save_comparison *comparison, const struct saved_value *before,
                            const struct saved_value *after)
{
    struct pool *const pool = comparison->out->pool;
    char old[128];
    char new[128];
    const char *note = "";
    if (!svl_type_matches(before->type, after->type))
        note = pool_format(pool, " (%s -> %s)", svl_type_spell(before->type, old, sizeof old),
                           svl_type_spell(after->type, new, sizeof new));
    else if (is_long_bytes(before) && is_long_bytes(after))
        note = pool_format(pool, " (the first change is at byte %zu)",
                           first_difference(data_of(before), data_of(after)));
    add_line(
        comparison, '~',
        pool_format(pool, "%s -> %s%s", summarise(pool, before), summarise(pool, after), note));
}

/* Whether the type has just one line, and that among the writer's own. */
static bool has_one_own_line(const svl_type *type)
{
    return svl_line_of(type)->shape_count == 1 && !(type->flags & SVL_FLAG_CARRIED);
}

/* A union that has had both variants lists both in one of the layouts, unless it is only carried.
 * Otherwise this is a class whose one field was replaced. */
static bool is_other_variant(const struct saved_value *before, const struct saved_value *after)
{
    return value_may_be_union(before->type) && value_may_be_union(after->type) &&
           !(has_one_own_line(before->type) && has_one_own_line(after->type)) &&
           strcmp(before->members->field, after->members->field) != 0;
}

/* Compares two composite values whose types match. */
static void compare_members(struct save_comparison *comparison, const struct saved_value *before,
                            const struct saved_value *after)
{
    const uint8_t kind = before->type->kind;
    struct pool scratch = {0};
    const struct saved_value old = split_value(&scratch, *before);
    const struct saved_value new = split_value(&scratch, *after);
    if ((kind == SVL_TYPE_OPTION && old.count != new.count) || is_other_variant(&old, &new))
        add_replacement(comparison, before, after);
    else if (kind == SVL_TYPE_OPTION && old.count > 0)
        compare_values(comparison, old.members, new.members);
    else if (kind == SVL_TYPE_ARRAY || kind == SVL_TYPE_TUPLE)
        compare_items(comparison, &old, &new);
    else if (kind == SVL_TYPE_MAP || svl_is_object(kind))
        compare_by_name(comparison, &old, &new);
    pool_free(&scratch);
}

static void compare_values(struct save_comparison *comparison, const struct saved_value *before,
                           const struct saved_value *after)
{
    if (before && !after)
        add_line(comparison, '-', summarise(comparison->out->pool, before));
    if (after && !before)
        add_line(comparison, '+', summarise(comparison->out->pool, after));
    if (!before || !after || are_plainly_equal(before, after))
        return;
    if (value_is_composite(before->type) && svl_type_matches(before->type, after->type))
        compare_members(comparison, before, after);
    else
        add_replacement(comparison, before, after);
}

static struct saved_value read_whole(struct pool *pool, const struct save *save)
{
    svl_cursor cursor = save_reader(pool, save)->cursor;
    return read_value(&cursor, cursor.layout->root, NULL);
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
        old = read_whole(pool, before);
    if (after)
        new = read_whole(pool, after);
    compare_values(&comparison, before ? &old : NULL, after ? &new : NULL);
    return comparison.count;
}
