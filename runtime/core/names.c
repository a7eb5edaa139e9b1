/* Open addressing, at most half full. */
#include "names.h"

#include "arena.h"
#include "hash.h"

struct svl_name {
    const char *key;
    const void *value;
};

static struct svl_name *name_slot(const svl_names *names, const char *key)
{
    size_t at = (size_t)svl_hash_bytes(svl_hash_seed(names->slots), key, strlen(key));
    for (;; at++) {
        struct svl_name *const slot = &names->slots[at & (names->capacity - 1)];
        if (!slot->key || strcmp(slot->key, key) == 0)
            return slot;
    }
}

void *svl_names_get(const svl_names *names, const char *key)
{
    return names->count > 0 ? (void *)name_slot(names, key)->value : NULL;
}

bool svl_names_set(svl_names *names, const char *key, const void *value, svl_arena *arena)
{
    if (names->count * 2 >= names->capacity) {
        svl_names larger = {NULL, names->capacity > 0 ? names->capacity * 2 : 8, names->count};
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

const char *svl_names_next(const svl_names *names, size_t *position)
{
    const char *key = NULL;
    while (!key && *position < names->capacity)
        key = names->slots[(*position)++].key;
    return key;
}
