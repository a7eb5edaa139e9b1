/* A payload has no marks to look for, but its end is known. So the members after a damaged one
 * start at an offset from which they read exactly to that end. That offset is in turn the end of
 * the damaged member, and the search goes on inside it. */
#include "saves/resync.h"

#include "saves/values.h"

/* Each offset is tried, and a try may read far. This bounds the bytes that all of them read. */
#define MOST_BYTES_TRIED ((size_t)1 << 28)

struct search {
    struct pool *pool;
    struct resync_point *found;
    size_t tried;
};

/* Passes the type's members from `first` on. Returns the index of the first that cannot be read,
 * with the cursor at its start, or the number of members if all can be. */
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

/* Finds where the members from `first` on read exactly to the cursor's end, or returns NULL. The
 * first such offset is the likeliest, since any four zeros near the end read as an empty list. */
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
                       uint32_t depth, struct resync_point *best)
{
    const size_t size = (size_t)(damaged.end - damaged.at);
    if (size > MOST_BYTES_TRIED / sizeof(uint32_t))
        return;
    /* For each offset, this holds how many items read from there exactly to the end, or 0. */
    uint32_t *const runs = pool_allocate(search->pool, size + 1, sizeof *runs);
    size_t zeros = 0; /* how many zero bytes start at the offset */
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

/* Finds the points in a value that cannot be read. The cursor spans exactly that value. */
static void search_value(struct search *search, svl_cursor cursor, const svl_type *type,
                         uint32_t depth)
{
    uint32_t count;
    if (!value_is_composite(type) || svl_is_too_deep(type, depth) ||
        !svl_cursor_open(&cursor, &type, &count))
        return;
    struct resync_point point = {.members = cursor.at};
    uint32_t failed = type->count;
    for (uint32_t i = 0; i < count && failed == type->count; i++)
        failed = pass_members(search, &cursor, type, 0, depth);
    if (failed == type->count)
        return;
    if (svl_is_list(type->kind)) {
        find_items(search, cursor, type, depth, &point);
    } else {
        for (point.member = failed; !point.at;)
            point.at = find_tail(search, cursor, type, ++point.member, depth);
        cursor.end = point.at;
        if (point.member == failed + 1)
            search_value(search, cursor, type->fields[failed].type, depth + 1);
    }
    if (point.at)
        search->found[depth] = point;
}

const struct resync_point *resync_find(struct pool *pool, svl_cursor payload)
{
    struct search search = {pool, pool_allocate(pool, SVL_MAX_DEPTH, sizeof *search.found), 0};
    search_value(&search, payload, payload.layout->root, 0);
    return search.found;
}
