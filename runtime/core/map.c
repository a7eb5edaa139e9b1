/* Maps: entries in insertion order, and beside all but the smallest, a hash index of their numbers.
 *
 * The index remembers the entries that it was made for. If a game has set `items` or `count`
 * itself, a search goes through the entries, and the next addition makes a new index. */
#include "map.h"

#include "arena.h"
#include "hash.h"

enum {
    LARGEST_UNINDEXED = 8,
    HASHED_AT_ONCE = 64
};

/* Its slots follow it. Each holds an entry's number plus one, or 0, and at most half are taken. */
typedef struct map_index {
    const void *items;
    size_t count;
    size_t mask;
    uint64_t seed;
} map_index;

static uint32_t *index_slots(const map_index *index)
{
    return (uint32_t *)(index + 1);
}

static void *index_place(const void *map)
{
    return (unsigned char *)map + sizeof(svl_array);
}

static map_index *current_index(const void *map)
{
    const svl_array entries = svl_array_load(map);
    map_index *const index = (map_index *)svl_pointer_load(index_place(map));
    return index && index->items == entries.items && index->count == entries.count ? index : NULL;
}

/* Keys that are equal hash alike. A key that is too deep equals none, so any hash will do: `depth`
 * stays at the limit from there on, which ends the walk of a key that points to itself. */
static uint64_t hash_value(const svl_type *type, const void *value, uint64_t hash, uint32_t *depth)
{
    uint64_t word = 0;
    if (type->kind == SVL_TYPE_STRING) {
        const svl_string *const string = (const svl_string *)value;
        return svl_hash_bytes(hash, string->data, string->size);
    }
    if (type->kind < SVL_TYPE_OPTION) {
        if (type->size == sizeof word)
            memcpy(&word, value, sizeof word);
        else
            word = svl_enum_load(type, value);
        return svl_hash_word(hash, type->kind == SVL_TYPE_FLOAT ? svl_float_identity(word) : word);
    }
    if (*depth > SVL_MAX_DEPTH || ++*depth > SVL_MAX_DEPTH)
        return hash;
    svl_array list = {(unsigned char *)value, 1, 0};
    if (type->kind == SVL_TYPE_OPTION) {
        const void *const item = svl_option_item(type, value);
        hash = svl_hash_word(hash, item != NULL);
        hash = item ? hash_value(type->fields->type, item, hash, depth) : hash;
        list.count = 0;
    } else if (type->kind <= SVL_TYPE_MAP) {
        list = svl_array_load(value);
        hash = svl_hash_word(hash, list.count);
    }
    for (size_t i = 0; i < list.count; i++) {
        for (uint32_t j = 0; j < type->count; j++) {
            const void *const part = svl_member(list.items + i * type->item_size, &type->fields[j]);
            hash = hash_value(type->fields[j].type, part, hash, depth);
        }
    }
    *depth -= *depth <= SVL_MAX_DEPTH;
    return hash;
}

/* Where the search for each of `count` keys starts. A key starts its entry. */
static void find_homes(const svl_type *type, const map_index *index, const unsigned char *key,
                       size_t count, uint32_t *homes)
{
    const svl_type *const key_type = type->fields->type;
    const uint64_t seed = index->seed;
    const size_t mask = index->mask;
    for (size_t i = 0; i < count; i++, key += type->item_size) {
        const svl_string *const string = (const svl_string *)(const void *)key;
        uint32_t depth = 0;
        const uint64_t hash = key_type->kind == SVL_TYPE_STRING
                                  ? svl_hash_bytes(seed, string->data, string->size)
                                  : hash_value(key_type, key, seed, &depth);
        homes[i] = (uint32_t)(hash & mask);
    }
}

static size_t home_slot(const svl_type *type, const map_index *index, const void *key)
{
    uint32_t home;
    find_homes(type, index, (const unsigned char *)key, 1, &home);
    return home;
}

static inline bool same_key(const svl_type *key_type, const void *a, const void *b)
{
    const svl_string *const first = (const svl_string *)a;
    const svl_string *const second = (const svl_string *)b;
    if (key_type->kind == SVL_TYPE_STRING)
        return first->size == second->size && svl_string_equal(*first, *second);
    if (key_type->kind == SVL_TYPE_INT)
        return *(const int64_t *)a == *(const int64_t *)b;
    return svl_value_equal(key_type, a, b);
}

/* From `at` on, the slot that holds the key, or the empty one where it belongs. */
static inline uint32_t *probe_slots(const svl_type *type, const map_index *index, const void *key,
                                    size_t at)
{
    const svl_type *const key_type = type->fields->type;
    const unsigned char *const items = (const unsigned char *)index->items;
    uint32_t *const slots = index_slots(index);
    while (slots[at] && !same_key(key_type, items + (size_t)(slots[at] - 1) * type->item_size, key))
        at = (at + 1) & index->mask;
    return &slots[at];
}

static uint32_t *find_slot(const svl_type *type, const map_index *index, const void *key)
{
    return probe_slots(type, index, key, home_slot(type, index, key));
}

/* The number of the first of `count` entries that has the key, or `count`. */
static size_t scan_entries(const svl_type *type, const unsigned char *items, size_t count,
                           const void *key)
{
    size_t i = 0;
    while (i < count && !same_key(type->fields->type, items + i * type->item_size, key))
        i++;
    return i;
}

static size_t find_entry(const svl_type *type, const void *map, const void *key)
{
    const svl_array entries = svl_array_load(map);
    const map_index *const index = current_index(map);
    if (!index)
        return scan_entries(type, entries.items, entries.count, key);
    const uint32_t slot = *find_slot(type, index, key);
    return slot ? slot - 1 : entries.count;
}

static size_t slot_count(size_t count)
{
    size_t slots = 32;
    while (slots / 2 < count)
        slots *= 2;
    return slots;
}

static size_t index_size(size_t slots)
{
    return sizeof(map_index) + slots * sizeof(uint32_t);
}

/* Returns the first repeat, or the count. A collision is a branch that no processor predicts, so
 * each batch of keys first takes the homes that are free, with no branch, and only the rest probe.
 */
static size_t fill_index(const svl_type *type, map_index *index, size_t slots, svl_array entries)
{
    size_t repeat = entries.count;
    index->items = entries.items;
    index->count = entries.count;
    index->mask = slots - 1;
    index->seed = svl_hash_seed(index);
    memset(index_slots(index), 0, slots * sizeof(uint32_t));
    for (size_t first = 0; first < entries.count; first += HASHED_AT_ONCE) {
        const size_t left = entries.count - first;
        const size_t count = left < HASHED_AT_ONCE ? left : (size_t)HASHED_AT_ONCE;
        uint32_t homes[HASHED_AT_ONCE];
        uint8_t displaced[HASHED_AT_ONCE];
        size_t displaced_count = 0;
        find_homes(type, index, entries.items + first * type->item_size, count, homes);
        for (size_t i = 0; i < count; i++) {
            uint32_t *const slot = &index_slots(index)[homes[i]];
            const uint32_t is_free = *slot == 0;
            *slot |= (0 - is_free) & ((uint32_t)(first + i) + 1);
            displaced[displaced_count] = (uint8_t)i;
            displaced_count += !is_free;
        }
        for (size_t i = 0; i < displaced_count; i++) {
            const size_t number = first + displaced[i];
            uint32_t *const slot = probe_slots(
                type, index, entries.items + number * type->item_size, homes[displaced[i]]);
            if (*slot == 0)
                *slot = (uint32_t)number + 1;
            else if (number < repeat)
                repeat = number;
        }
    }
    return repeat;
}

size_t svl_map_scratch_size(size_t count)
{
    return count > LARGEST_UNINDEXED ? index_size(slot_count(count)) + 7 : 0;
}

size_t svl_map_first_repeat(const svl_type *type, const void *map, void *scratch)
{
    const svl_array entries = svl_array_load(map);
    if (entries.count > LARGEST_UNINDEXED) {
        void *const aligned = (unsigned char *)scratch + ((0 - (uintptr_t)scratch) & 7);
        return fill_index(type, (map_index *)aligned, slot_count(entries.count), entries);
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
        index = svl_arena_allocate(arena, index_size(slot_count(count)));
        if (!index)
            return false;
    }
    svl_pointer_store(index_place(map), index);
    *repeat = svl_map_first_repeat(type, map, index);
    return true;
}

bool svl_get_index(svl_decoder *decoder, const svl_type *type, void *map)
{
    size_t repeat;
    return svl_map_index(type, map, &repeat, decoder->arena) && repeat == svl_array_load(map).count;
}

void *svl_map_find(const svl_type *type, const void *map, const void *key)
{
    const svl_array entries = svl_array_load(map);
    const size_t number = find_entry(type, map, key);
    if (number == entries.count)
        return NULL;
    return svl_member(entries.items + number * type->item_size, &type->fields[1]);
}

/* Stores `entries`, which has one more than the map, and indexes the new one. */
static bool take_entries(const svl_type *type, void *map, svl_array entries, svl_arena *arena)
{
    map_index *index = current_index(map);
    if (index && entries.count <= (index->mask + 1) / 2) {
        index->items = entries.items;
        *find_slot(type, index, entries.items + index->count * type->item_size) =
            (uint32_t)entries.count;
        index->count = entries.count;
    } else if (entries.count > LARGEST_UNINDEXED) {
        const size_t slots = slot_count(entries.count);
        index = (map_index *)svl_arena_allocate(arena, index_size(slots));
        if (!index)
            return false;
        fill_index(type, index, slots, entries);
    }
    svl_pointer_store(index_place(map), index);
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
    void *const place = svl_map_find(type, map, key);
    if (!place)
        return append_entry(type, map, key, item, arena);
    return svl_value_copy(type->fields[1].type, place, item, arena);
}

/* Empties a slot, and moves back those that had probed past it. */
static void free_slot(const svl_type *type, map_index *index, size_t hole)
{
    const unsigned char *const items = (const unsigned char *)index->items;
    uint32_t *const slots = index_slots(index);
    for (size_t at = (hole + 1) & index->mask; slots[at]; at = (at + 1) & index->mask) {
        const void *const key = items + (size_t)(slots[at] - 1) * type->item_size;
        const size_t home = home_slot(type, index, key);
        if (((at - home) & index->mask) >= ((at - hole) & index->mask)) {
            slots[hole] = slots[at];
            hole = at;
        }
    }
    slots[hole] = 0;
}

bool svl_map_remove(const svl_type *type, void *map, const void *key)
{
    map_index *const index = current_index(map);
    const size_t number = find_entry(type, map, key);
    if (number == svl_array_load(map).count)
        return false;
    if (index) {
        uint32_t *const slots = index_slots(index);
        free_slot(type, index, (size_t)(find_slot(type, index, key) - slots));
        if (number < --index->count)
            for (size_t i = 0; i <= index->mask; i++)
                slots[i] -= slots[i] > number;
    }
    svl_pointer_store(index_place(map), index);
    svl_array_remove(type, map, number);
    return true;
}

void svl_map_clear(void *map)
{
    map_index *const index = current_index(map);
    if (index) {
        memset(index_slots(index), 0, (index->mask + 1) * sizeof(uint32_t));
        index->count = 0;
    }
    svl_pointer_store(index_place(map), index);
    svl_array_clear(map);
}
