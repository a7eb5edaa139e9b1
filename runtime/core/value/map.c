/* A map is an array of entries in insertion order. All but the smallest also have a hash index.
 *
 * The index remembers the entries that it was made for. If a game has set `items` or `count`
 * itself, a search goes through the entries, and the next addition makes a new index. */
#include "core/value/map.h"

#include "core/base/arena.h"
#include "core/base/hash.h"
#include "core/record/unknown.h"
#include "core/value/builder.h"

enum {
    LARGEST_UNINDEXED = 8,
    HASHED_AT_ONCE = 64
};

/* The slots follow this struct in memory, and at most half are taken. A slot is 0, or has an
 * entry's number plus one in the bits of `mask` and its key's hash in the other bits, so that a
 * search seldom reads another key. */
typedef struct map_index {
    const void *items;
    size_t count;
    uint32_t mask;
    uint64_t seed;
} map_index;

static uint32_t *index_slots(const map_index *index)
{
    return (uint32_t *)(index + 1);
}

/* The address of the map's pointer to its index. */
static void *index_link(const void *map)
{
    return (unsigned char *)map + sizeof(svl_array);
}

static map_index *current_index(const void *map)
{
    const svl_array entries = svl_array_load(map);
    map_index *const index = (map_index *)svl_pointer_load(index_link(map));
    return index && index->items == entries.items && index->count == entries.count ? index : NULL;
}

/* Keys that are equal hash alike. A key that is too deep equals none, so any hash will do: `depth`
 * stays at the limit from there on, which ends the walk of a key that points to itself. */
static uint64_t hash_value(const svl_type *type, const void *value, uint64_t hash, uint32_t *depth)
{
    uint64_t word = 0;
    if (svl_is_string(type->kind)) {
        const svl_string *const string = (const svl_string *)value;
        return svl_hash_bytes(hash, string->data, string->size);
    }
    if (!svl_is_composite(type->kind)) {
        if (type->size == sizeof word)
            memcpy(&word, value, sizeof word);
        else
            word = svl_number_load(type, value);
        if (type->kind == SVL_TYPE_FLOAT32)
            word = svl_float32_identity((uint32_t)word);
        return svl_hash_word(hash, type->kind == SVL_TYPE_FLOAT ? svl_float_identity(word) : word);
    }
    if (*depth > SVL_MAX_DEPTH || ++*depth > SVL_MAX_DEPTH)
        return hash;
    const svl_items list = svl_items_of(type, value);
    if (svl_is_container(type->kind))
        hash = svl_hash_word(hash, list.count);
    if (type->kind == SVL_TYPE_UNION) {
        const svl_unknown *const unknown = svl_unknown_of(type, value);
        hash = unknown ? svl_unknown_hash(unknown, hash) : svl_hash_word(hash, list.first);
    }
    for (size_t i = 0; i < list.count; i++) {
        for (uint32_t j = list.first; j < list.end; j++) {
            const void *const part = svl_member(list.items + i * type->item_size, &type->fields[j]);
            hash = hash_value(type->fields[j].type, part, hash, depth);
        }
    }
    *depth -= *depth <= SVL_MAX_DEPTH;
    return hash;
}

uint64_t svl_value_hash(const svl_type *type, const void *value, uint64_t seed)
{
    uint32_t depth = 0;
    return hash_value(type, value, svl_hash_word(0, seed), &depth);
}

/* Hashes the keys of `count` entries, from `key` on. A key is at the start of its entry. */
static void hash_keys(const svl_type *type, uint64_t seed, const unsigned char *key, size_t count,
                      uint32_t *hashes)
{
    const svl_type *const key_type = type->fields->type;
    const size_t stride = type->item_size;
    if (svl_is_string(key_type->kind)) {
        for (size_t i = 0; i < count; i++, key += stride) {
            const svl_string *const string = (const svl_string *)(const void *)key;
            hashes[i] = (uint32_t)svl_hash_bytes(seed, string->data, string->size);
        }
        return;
    }
    for (size_t i = 0; i < count; i++, key += stride) {
        uint32_t depth = 0;
        hashes[i] = (uint32_t)hash_value(key_type, key, seed, &depth);
    }
}

static uint32_t hash_key(const svl_type *type, const map_index *index, const void *key)
{
    uint32_t hash;
    hash_keys(type, index->seed, (const unsigned char *)key, 1, &hash);
    return hash;
}

static bool same_key(const svl_type *key_type, const void *a, const void *b)
{
    if (key_type->kind == SVL_TYPE_STRING)
        return svl_string_equal(*(const svl_string *)a, *(const svl_string *)b);
    if (key_type->kind == SVL_TYPE_INT)
        return *(const int64_t *)a == *(const int64_t *)b;
    return svl_value_equal(key_type, a, b);
}

static uint32_t slot_for(uint32_t mask, uint32_t hash, size_t number)
{
    return (hash & ~mask) | ((uint32_t)number + 1);
}

static const void *key_in_slot(const svl_type *type, const map_index *index, uint32_t slot)
{
    return (const unsigned char *)index->items +
           (size_t)((slot & index->mask) - 1) * type->item_size;
}

/* Returns the slot that holds the key, or the empty one where it belongs. */
static uint32_t *find_slot(const svl_type *type, const map_index *index, const void *key,
                           uint32_t hash)
{
    for (uint32_t at = hash;; at++) {
        uint32_t *const slot = &index_slots(index)[at & index->mask];
        if (*slot == 0 || ((*slot ^ hash) <= index->mask &&
                           same_key(type->fields->type, key_in_slot(type, index, *slot), key)))
            return slot;
    }
}

/* Adds an entry to the index. Returns false if the index already has its key. */
static bool take_slot(const svl_type *type, map_index *index, size_t number, uint32_t hash)
{
    const void *const key = (const unsigned char *)index->items + number * type->item_size;
    uint32_t *const slot = find_slot(type, index, key, hash);
    if (*slot != 0)
        return false;
    *slot = slot_for(index->mask, hash, number);
    return true;
}

/* Returns the number of the first of `count` entries that has the key, or else `count`. */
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
    const uint32_t slot = *find_slot(type, index, key, hash_key(type, index, key));
    return slot ? (slot & index->mask) - 1 : entries.count;
}

static size_t slot_count(size_t count)
{
    size_t slots = 32;
    while (slots / 2 < count)
        slots *= 2;
    return slots;
}

static size_t index_size(size_t count)
{
    return sizeof(map_index) + slot_count(count) * sizeof(uint32_t);
}

/* Indexes all the entries, and returns the number of the first that repeats a key, or their count.
 * A collision is a branch that no processor predicts. So in each batch, the keys whose first slot
 * is free take it with no branch, and only the rest probe. */
static size_t fill_index(const svl_type *type, map_index *index, svl_array entries)
{
    const size_t slots = slot_count(entries.count);
    size_t repeat = entries.count;
    index->items = entries.items;
    index->count = entries.count;
    const uint32_t mask = index->mask = (uint32_t)(slots - 1);
    index->seed = svl_hash_seed(index);
    memset(index_slots(index), 0, slots * sizeof(uint32_t));
    for (size_t first = 0; first < entries.count; first += HASHED_AT_ONCE) {
        const size_t left = entries.count - first;
        const size_t count = left < HASHED_AT_ONCE ? left : (size_t)HASHED_AT_ONCE;
        uint32_t hashes[HASHED_AT_ONCE];
        uint8_t displaced[HASHED_AT_ONCE];
        size_t displaced_count = 0;
        hash_keys(type, index->seed, entries.items + first * type->item_size, count, hashes);
        for (size_t i = 0; i < count; i++) {
            uint32_t *const home = &index_slots(index)[hashes[i] & mask];
            const uint32_t is_free = *home == 0;
            *home |= (0 - is_free) & slot_for(mask, hashes[i], first + i);
            displaced[displaced_count] = (uint8_t)i;
            displaced_count += !is_free;
        }
        for (size_t i = 0; i < displaced_count; i++) {
            const size_t number = first + displaced[i];
            if (!take_slot(type, index, number, hashes[displaced[i]]) && number < repeat)
                repeat = number;
        }
    }
    return repeat;
}

size_t svl_map_scratch_size(size_t count)
{
    return count > LARGEST_UNINDEXED ? index_size(count) + 7 : 0;
}

size_t svl_map_first_repeat(const svl_type *type, const void *map, void *scratch)
{
    const svl_array entries = svl_array_load(map);
    if (entries.count > LARGEST_UNINDEXED) {
        void *const aligned = (unsigned char *)scratch + ((0 - (uintptr_t)scratch) & 7);
        return fill_index(type, (map_index *)aligned, entries);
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
        index = svl_arena_allocate(arena, index_size(count));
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
    map_index *index = current_index(map);
    if (index && entries.count <= (index->mask + 1) / 2) {
        index->items = entries.items;
        take_slot(type, index, index->count,
                  hash_key(type, index, entries.items + index->count * type->item_size));
        index->count = entries.count;
    } else if (entries.count > LARGEST_UNINDEXED) {
        index = (map_index *)svl_arena_allocate(arena, index_size(entries.count));
        if (!index)
            return false;
        fill_index(type, index, entries);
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

/* Empties a slot, and moves back the later slots whose keys had probed past it. */
static void free_slot(const svl_type *type, map_index *index, size_t hole)
{
    uint32_t *const slots = index_slots(index);
    for (size_t at = (hole + 1) & index->mask; slots[at]; at = (at + 1) & index->mask) {
        const size_t home = hash_key(type, index, key_in_slot(type, index, slots[at]));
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
        free_slot(type, index,
                  (size_t)(find_slot(type, index, key, hash_key(type, index, key)) - slots));
        if (number < --index->count)
            for (size_t i = 0; i <= index->mask; i++)
                slots[i] -= (slots[i] & index->mask) > number;
    }
    svl_pointer_store(index_link(map), index);
    svl_array_remove(type, map, number);
    return true;
}

void svl_map_clear(void *map)
{
    map_index *const index = current_index(map);
    if (index) {
        memset(index_slots(index), 0, ((size_t)index->mask + 1) * sizeof(uint32_t));
        index->count = 0;
    }
    svl_pointer_store(index_link(map), index);
    svl_array_clear(map);
}
