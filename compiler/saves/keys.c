/* Sorts copies of the keys, in which equal keys have been given equal bytes. */
#include "saves/keys.h"

#include <stdlib.h>

#include "core/record/cursor.h"

struct key {
    const uint8_t *bytes;
    size_t size;
    bool has_blank_value;
    size_t entry;
};

/* Rewrites the value at the cursor, with the same bits for every NaN and a hash for every enum. */
static void normalize(svl_cursor *cursor, const svl_type *type)
{
    uint8_t *const start = (uint8_t *)cursor->at;
    uint32_t count = 0;
    if (type->kind >= SVL_TYPE_OPTION) {
        svl_cursor_open(cursor, &type, &count);
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t j = 0; j < type->count; j++)
                normalize(cursor, type->fields[j].type);
        return;
    }
    svl_cursor_skip(cursor, type, 0, &(svl_skipping){0});
    if (type->kind == SVL_TYPE_ENUM && svl_get_u32(start) < type->count) {
        svl_put_u32(start, type->fields[svl_get_u32(start)].offset);
    } else if (type->kind == SVL_TYPE_FLOAT) {
        uint64_t bits;
        svl_copy_words(&bits, start, 1);
        bits = svl_float_identity(bits);
        svl_copy_words(start, &bits, 1);
    }
}

static bool is_blank(const uint8_t *bytes, size_t size)
{
    while (size > 0 && bytes[size - 1] == 0)
        size--;
    return size == 0;
}

static int compare_bytes(const struct key *a, const struct key *b)
{
    return a->size != b->size ? (a->size < b->size ? -1 : 1) : memcmp(a->bytes, b->bytes, a->size);
}

/* The entry to keep sorts first. That is the earliest, except that one whose value is all zeros
 * probably comes from a zeroed block, and must not hide the real entry of key 0. */
static int compare_keys(const void *first, const void *second)
{
    const struct key *const a = first;
    const struct key *const b = second;
    const int order = compare_bytes(a, b);
    if (order != 0)
        return order;
    if (a->has_blank_value != b->has_blank_value)
        return a->has_blank_value ? 1 : -1;
    return (a->entry > b->entry) - (a->entry < b->entry);
}

size_t keys_drop_repeats(struct pool *pool, svl_buffer *payload, const struct entry *entries,
                         size_t count, const svl_type *key_type, const svl_layout *layout)
{
    if (count < 2)
        return count;
    struct key *const keys = pool_allocate(pool, count, sizeof *keys);
    bool *const is_repeat = pool_allocate(pool, count, sizeof *is_repeat);
    for (size_t i = 0; i < count; i++) {
        const struct entry entry = entries[i];
        const size_t size = entry.value - entry.start;
        svl_cursor cursor =
            svl_cursor_new(pool_copy(pool, payload->data + entry.start, size), size, layout, NULL);
        normalize(&cursor, key_type);
        keys[i] = (struct key){cursor.start, size,
                               is_blank(payload->data + entry.value, entry.end - entry.value), i};
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < count; i++)
        is_repeat[keys[i].entry] = compare_bytes(&keys[i - 1], &keys[i]) == 0;

    size_t kept = 0;
    payload->size = entries[0].start;
    for (size_t i = 0; i < count; i++) {
        const size_t size = entries[i].end - entries[i].start;
        if (is_repeat[i])
            continue;
        memmove(payload->data + payload->size, payload->data + entries[i].start, size);
        payload->size += size;
        kept++;
    }
    return kept;
}
