/* The name table uses open addressing, and is at most half full. */
#include "core/base/name_table.h"

#include "core/base/arena.h"
#include "core/base/hash.h"

enum {
    FEWEST_NAME_SLOTS = 32
};

struct svl_name {
    const char *key;
    const void *value;
};

/* Most tables are of the smallest size, in which even names that all collide cost little. */
static size_t hash_name(const svl_name_table *names, const char *name)
{
    if (names->capacity == FEWEST_NAME_SLOTS)
        return (unsigned char)name[0];
    return (size_t)svl_hash_bytes(svl_hash_seed(names->slots), name, strlen(name));
}

static struct svl_name *name_slot(const svl_name_table *names, const char *key)
{
    for (size_t at = hash_name(names, key);; at++) {
        struct svl_name *const slot = &names->slots[at & (names->capacity - 1)];
        if (!slot->key || (slot->key[0] == key[0] && strcmp(slot->key, key) == 0))
            return slot;
    }
}

void *svl_name_table_get(const svl_name_table *names, const char *key)
{
    return names->count > 0 ? (void *)name_slot(names, key)->value : NULL;
}

bool svl_name_table_set(svl_name_table *names, const char *key, const void *value, svl_arena *arena)
{
    if (names->count * 2 >= names->capacity) {
        svl_name_table larger = {
            NULL, names->capacity > 0 ? names->capacity * 2 : (size_t)FEWEST_NAME_SLOTS,
            names->count};
        larger.slots =
            (struct svl_name *)svl_arena_zeros(arena, larger.capacity, sizeof *larger.slots);
        if (!larger.slots)
            return false;
        for (size_t i = 0; i < names->capacity; i++)
            if (names->slots[i].key)
                *name_slot(&larger, names->slots[i].key) = names->slots[i];
        *names = larger;
    }
    struct svl_name *const slot = name_slot(names, key);
    names->count += !slot->key;
    *slot = (struct svl_name){key, value};
    return true;
}

void svl_name_table_clear(svl_name_table *names)
{
    if (names->capacity == FEWEST_NAME_SLOTS)
        memset(names->slots, 0, names->capacity * sizeof *names->slots);
    else
        names->capacity = 0;
    names->count = 0;
}

const char *svl_name_table_next(const svl_name_table *names, size_t *position)
{
    const char *key = NULL;
    while (!key && *position < names->capacity)
        key = names->slots[(*position)++].key;
    return key;
}
