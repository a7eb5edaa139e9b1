/* A map is an array of entries in insertion order. All but the smallest also have a hash index.
 *
 * The index remembers the entries that it was made for. If a game has set `items` or `count`
 * itself, a search goes through the entries until the map has an index again. The next change
 * fills the old index if it can, and otherwise the next addition makes a new one. */
#include "core/value/map.h"

#include "core/base/arena.h"
#include "core/value/builder.h"
#include "core/value/key.h"
#include "core/value/map_index.h"

enum {
    LARGEST_UNINDEXED = 8
};

/* The address of the map's pointer to its index. */
static void *index_link(const void *map)
{
    return (unsigned char *)map + sizeof(svl_array);
}

/* Returns the map's index if that can be filled with `count` entries, or else NULL. An index that
 * was made for other items may still serve the map that this one was assigned from. */
static svl_index *reusable_index(const void *map, size_t count)
{
    svl_index *const index = (svl_index *)svl_pointer_load(index_link(map));
    return index && index->items == svl_array_load(map).items && count <= index->capacity ? index
                                                                                          : NULL;
}

static svl_index *current_index(const void *map)
{
    const svl_array entries = svl_array_load(map);
    svl_index *const index = (svl_index *)svl_pointer_load(index_link(map));
    return index && index->items == entries.items && index->count == entries.count ? index : NULL;
}

/* Returns the number of the first of `count` entries that has the key, or else `count`. */
static size_t scan_entries(const svl_type *type, const unsigned char *items, size_t count,
                           const void *key)
{
    size_t i = 0;
    while (i < count && !svl_same_key(type, items + i * type->item_size, key))
        i++;
    return i;
}

static size_t find_entry(const svl_type *type, const void *map, const void *key)
{
    const svl_array entries = svl_array_load(map);
    const svl_index *const index = current_index(map);
    return index ? svl_index_find(type, index, key)
                 : scan_entries(type, entries.items, entries.count, key);
}

bool svl_map_is_vouched_for(const svl_type *type, const void *map)
{
    const svl_index *const index = current_index(map);
    return index && svl_index_vouches(type, index);
}

size_t svl_map_scratch_size(size_t count)
{
    return count > LARGEST_UNINDEXED ? svl_index_size(count) + 7 : 0;
}

size_t svl_map_first_repeat(const svl_type *type, const void *map, void *scratch)
{
    const svl_array entries = svl_array_load(map);
    if (entries.count > LARGEST_UNINDEXED) {
        void *const aligned = (unsigned char *)scratch + ((0 - (uintptr_t)scratch) & 7);
        return svl_index_create(type, (svl_index *)aligned, entries);
    }
    for (size_t i = 1; i < entries.count; i++)
        if (scan_entries(type, entries.items, i, entries.items + i * type->item_size) < i)
            return i;
    return entries.count;
}

bool svl_map_index(const svl_type *type, void *map, size_t *repeat, svl_arena *arena)
{
    const size_t count = svl_array_load(map).count;
    void *index = NULL;
    if (count > LARGEST_UNINDEXED) {
        index = svl_arena_allocate(arena, svl_index_size(count));
        if (!index)
            return false;
    }
    svl_pointer_store(index_link(map), index);
    *repeat = svl_map_first_repeat(type, map, index);
    return true;
}

void *svl_map_find(const svl_type *type, const void *map, const void *key)
{
    const svl_array entries = svl_array_load(map);
    const size_t number = find_entry(type, map, key);
    if (number == entries.count)
        return NULL;
    return svl_member(entries.items + number * type->item_size, &type->fields[1]);
}

/* Stores `entries`, which are the map's with one added at the end, and indexes that one. */
static bool take_entries(const svl_type *type, void *map, svl_array entries, svl_arena *arena)
{
    svl_index *index = reusable_index(map, entries.count);
    if (index) {
        if (!current_index(map) || !svl_index_append(type, index, entries))
            svl_index_fill(type, index, entries);
    } else if (entries.count > LARGEST_UNINDEXED) {
        index = (svl_index *)svl_arena_allocate(arena, svl_index_size(entries.count));
        if (!index)
            return false;
        svl_index_create(type, index, entries);
    }
    svl_pointer_store(index_link(map), index);
    svl_array_store(map, entries);
    return true;
}

static svl_status append_entry(const svl_type *type, void *map, const void *key, const void *item,
                               svl_arena *arena)
{
    svl_array entries = svl_array_load(map);
    const svl_arena mark = *arena;
    svl_status status = SVL_NO_MEMORY;
    if (entries.count >= SVL_MAX_RECORD_BYTES)
        return SVL_TOO_LARGE;
    if (svl_array_reserve(&entries, entries.count + 1, type->item_size, arena)) {
        unsigned char *const entry = entries.items + entries.count++ * type->item_size;
        const svl_field *const value = &type->fields[1];
        status = svl_value_build(type->fields->type, entry, key, arena);
        if (status == SVL_OK)
            status = svl_value_build(value->type, svl_member(entry, value), item, arena);
    }
    if (status == SVL_OK && !take_entries(type, map, entries, arena))
        status = SVL_NO_MEMORY;
    if (status != SVL_OK)
        svl_arena_rewind(arena, &mark);
    return status;
}

svl_status svl_map_add(const svl_type *type, void *map, const void *key, void *found,
                       svl_arena *arena)
{
    const size_t number = find_entry(type, map, key);
    if (number == svl_array_load(map).count) {
        const svl_status status = append_entry(type, map, key, NULL, arena);
        if (status != SVL_OK)
            return status;
    }
    if (found)
        svl_pointer_store(found, svl_member(svl_array_load(map).items + number * type->item_size,
                                            &type->fields[1]));
    return SVL_OK;
}

svl_status svl_map_set(const svl_type *type, void *map, const void *key, const void *item,
                       svl_arena *arena)
{
    void *const found = svl_map_find(type, map, key);
    if (!found)
        return append_entry(type, map, key, item, arena);
    return svl_value_copy(type->fields[1].type, found, item, arena);
}

/* Lowers the map's count, and keeps its room. */
static void keep_entries(void *map, size_t count)
{
    svl_array entries = svl_array_load(map);
    if (entries.capacity < entries.count)
        entries.capacity = entries.count;
    entries.count = count;
    svl_array_store(map, entries);
}

/* Fills the index again after a removal. A map that has no index to fill goes without. */
static void refill_index(const svl_type *type, void *map)
{
    const svl_array entries = svl_array_load(map);
    svl_index *const index = reusable_index(map, entries.count);
    if (index)
        svl_index_fill(type, index, entries);
    svl_pointer_store(index_link(map), index);
}

bool svl_map_remove(const svl_type *type, void *map, const void *key)
{
    svl_index *const index = current_index(map);
    const size_t number = find_entry(type, map, key);
    if (number == svl_array_load(map).count)
        return false;
    const bool is_indexed = index && svl_index_remove(type, index, number);
    svl_array_remove(type, map, number);
    if (!is_indexed)
        refill_index(type, map);
    return true;
}

bool svl_map_swap_remove(const svl_type *type, void *map, const void *key)
{
    const svl_array entries = svl_array_load(map);
    const size_t size = type->item_size;
    svl_index *const index = current_index(map);
    const size_t number = find_entry(type, map, key);
    if (number == entries.count)
        return false;
    const bool is_indexed = index && svl_index_swap_remove(type, index, number);
    memmove(entries.items + number * size, entries.items + (entries.count - 1) * size, size);
    keep_entries(map, entries.count - 1);
    if (!is_indexed)
        refill_index(type, map);
    return true;
}

size_t svl_map_remove_if(const svl_type *type, void *map, svl_predicate_caller call,
                         svl_any_function predicate, void *user)
{
    const svl_array entries = svl_array_load(map);
    const size_t size = type->item_size;
    size_t kept = 0;
    for (size_t i = 0; i < entries.count; i++) {
        if (call(predicate, user, entries.items + i * size))
            continue;
        if (kept < i)
            memcpy(entries.items + kept * size, entries.items + i * size, size);
        kept++;
    }
    if (kept < entries.count) {
        keep_entries(map, kept);
        refill_index(type, map);
    }
    return entries.count - kept;
}

void svl_map_clear(void *map)
{
    svl_index *const index = reusable_index(map, 0);
    if (index)
        svl_index_clear(index);
    svl_pointer_store(index_link(map), index);
    keep_entries(map, 0);
}
