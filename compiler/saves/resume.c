/* A payload has no marks to look for, but its end is known. So the members after a damaged one
 * start at an offset from which they read exactly to that end. That offset is in turn the end of
 * the damaged member, and the search goes on inside it. */
#include "saves/resume.h"

/* Each offset is tried, and a try may read far. This bounds the bytes that all of them read. */
#define MOST_BYTES_TRIED ((size_t)1 << 28)

struct search {
    struct pool *pool;
    struct resumption *found;
    size_t tried;
};

/* Passes the type's members from `first` on. Returns the one that fails, with the cursor at its
 * start; or their count. */
static uint32_t pass_members(struct search *search, svl_cursor *cursor, const svl_type *type,
                             uint32_t first, uint32_t depth)
{
    for (uint32_t i = first; i < type->count; i++) {
        svl_cursor ahead = *cursor;
        const svl_status status =
            svl_cursor_skip(&ahead, type->fields[i].type, depth + 1, &(svl_skipping){0});
        search->tried += 1 + (size_t)(ahead.at - cursor->at);
        if (status != SVL_OK)
            return i;
        *cursor = ahead;
    }
    return type->count;
}

/* The earliest offset is the likeliest, since any four zeros near the end pass for an empty list.
 */
static const uint8_t *find_tail(struct search *search, svl_cursor damaged, const svl_type *type,
                                uint32_t first, uint32_t depth)
{
    if (first == type->count)
        return damaged.end;
    while (damaged.at < damaged.end && search->tried < MOST_BYTES_TRIED) {
        damaged.at++;
        svl_cursor tail = damaged;
        if (pass_members(search, &tail, type, first, depth) == type->count && tail.at == tail.end)
            return damaged.at;
    }
    return NULL;
}

/* Finds the longest run of items that starts after the cursor and reads exactly to the end. */
static void find_items(struct search *search, svl_cursor damaged, const svl_type *type,
                       uint32_t depth, struct resumption *best)
{
    const size_t size = (size_t)(damaged.end - damaged.at);
    if (size > MOST_BYTES_TRIED / sizeof(uint32_t))
        return;
    uint32_t *const runs = pool_allocate(search->pool, size + 1, sizeof *runs);
    size_t zeros = 0; /* from the offset on */
    for (size_t offset = size; offset-- > 1 && search->tried < MOST_BYTES_TRIED;) {
        svl_cursor item = damaged;
        item.at += offset;
        zeros = *item.at == 0 ? zeros + 1 : 0;
        if (pass_members(search, &item, type, 0, depth) < type->count)
            continue;
        const size_t next = (size_t)(item.at - damaged.at);
        if (next < size && runs[next] == 0)
            continue;
        runs[offset] = runs[next] + 1;
        /* Items of nothing but zeros at the start of a run are more likely the damage itself. */
        if (runs[offset] > best->count && next - offset > zeros) {
            best->at = damaged.at + offset;
            best->count = runs[offset];
        }
    }
}

/* The cursor is around one value, which cannot be read. */
static void search_value(struct search *search, svl_cursor cursor, const svl_type *type,
                         uint32_t depth)
{
    uint32_t count;
    if (type->kind < SVL_TYPE_OPTION || svl_is_too_deep(type, depth) ||
        !svl_cursor_open(&cursor, &type, &count))
        return;
    struct resumption place = {.value = cursor.at};
    uint32_t failed = type->count;
    for (uint32_t i = 0; i < count && failed == type->count; i++)
        failed = pass_members(search, &cursor, type, 0, depth);
    if (failed == type->count)
        return;
    if (type->kind == SVL_TYPE_ARRAY || type->kind == SVL_TYPE_MAP) {
        find_items(search, cursor, type, depth, &place);
    } else {
        for (place.member = failed; !place.at;)
            place.at = find_tail(search, cursor, type, ++place.member, depth);
        cursor.end = place.at;
        if (place.member == failed + 1)
            search_value(search, cursor, type->fields[failed].type, depth + 1);
    }
    if (place.at)
        search->found[depth] = place;
}

const struct resumption *resumptions_find(struct pool *pool, svl_cursor payload)
{
    struct search search = {pool, pool_allocate(pool, SVL_MAX_DEPTH, sizeof *search.found), 0};
    search_value(&search, payload, payload.layout->root, 0);
    return search.found;
}
