/* Strings and ints, which nearly all keys are, have loops of their own. The rest walk the tables.
 */
#include "core/value/key.h"

#include "core/base/hash.h"
#include "core/record/unknown.h"
#include "core/value/equal.h"

typedef struct hasher {
    uint64_t (*hash_unknown)(const svl_unknown *unknown,
                             uint64_t hash); /* NULL if none can be met */
    uint32_t depth;
} hasher;

/* Keys that are equal hash alike. A key that is too deep equals none, so any hash will do: `depth`
 * stays at the limit from there on, which ends the walk of a key that points to itself. */
static uint64_t hash_value(hasher *state, const svl_type *type, const void *value, uint64_t hash)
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
    if (state->depth > SVL_MAX_DEPTH || ++state->depth > SVL_MAX_DEPTH)
        return hash;
    const svl_items list = svl_items_of(type, value);
    if (svl_is_container(type->kind))
        hash = svl_hash_word(hash, list.count);
    if (type->kind == SVL_TYPE_UNION) {
        const svl_unknown *const unknown = svl_unknown_of(type, value);
        hash = unknown && state->hash_unknown ? state->hash_unknown(unknown, hash)
                                              : svl_hash_word(hash, list.first);
    }
    for (size_t i = 0; i < list.count; i++) {
        for (uint32_t j = list.first; j < list.end; j++) {
            const void *const part = svl_member(list.items + i * type->item_size, &type->fields[j]);
            hash = hash_value(state, type->fields[j].type, part, hash);
        }
    }
    state->depth -= state->depth <= SVL_MAX_DEPTH;
    return hash;
}

uint64_t svl_value_hash(const svl_type *type, const void *value, uint64_t seed)
{
    hasher state = {svl_unknown_hash, 0};
    return hash_value(&state, type, value, svl_hash_word(0, seed));
}

/* Returns NULL for a map whose keys hold no unknown variant. */
static const svl_open_keys *open_keys_of(const svl_type *type)
{
    return type->flags & SVL_FLAG_OPEN_KEYS ? (const svl_open_keys *)(const void *)type->fields
                                            : NULL;
}

void svl_hash_keys(const svl_type *type, uint64_t seed, const unsigned char *key, size_t count,
                   uint32_t *hashes)
{
    const svl_type *const key_type = type->fields->type;
    const size_t stride = type->item_size;
    uint32_t *const end = hashes + count;
    if (key_type->kind == SVL_TYPE_STRING) {
        for (; hashes < end; key += stride) {
            const svl_string *const string = (const svl_string *)(const void *)key;
            *hashes++ = (uint32_t)svl_hash_bytes(seed, string->data, string->size);
        }
    } else if (key_type->kind == SVL_TYPE_INT) {
        for (; hashes < end; key += stride)
            *hashes++ = (uint32_t)svl_hash_word(seed, *(const uint64_t *)(const void *)key);
    } else {
        const svl_open_keys *const open = open_keys_of(type);
        for (; hashes < end; key += stride) {
            hasher state = {NULL, 0};
            *hashes++ = (uint32_t)(open ? open->hash(key_type, key, seed)
                                        : hash_value(&state, key_type, key, seed));
        }
    }
}

bool svl_same_key(const svl_type *type, const void *a, const void *b)
{
    const svl_type *const key_type = type->fields->type;
    const svl_open_keys *const open = open_keys_of(type);
    if (key_type->kind == SVL_TYPE_STRING)
        return svl_string_equal(*(const svl_string *)a, *(const svl_string *)b);
    if (key_type->kind == SVL_TYPE_INT)
        return *(const int64_t *)a == *(const int64_t *)b;
    return open ? open->equal(key_type, a, b) : svl_same_known(key_type, a, b);
}
