/* The hash index of a map's keys. In each function, `type` is the map's. */
#ifndef SVL_CORE_VALUE_MAP_INDEX_H
#define SVL_CORE_VALUE_MAP_INDEX_H

#include "core/value/value.h"

/* The slots follow this struct in memory. The index uses the first `mask + 1` of them, and keeps
 * the rest for when the map grows again. */
typedef struct svl_index {
    uint64_t seed;
    uint64_t digest; /* of the keys in their order, while they are known to be distinct; or 0 */
    const unsigned char *items; /* with `count`, the entries that the index was made for */
    uint32_t count;
    uint32_t mask;
    uint32_t capacity; /* the most entries that its memory can index */
    bool has_repeats;  /* of entries with equal keys, only the first has a slot */
} svl_index;

/* The bytes that an index of `count` entries takes. */
size_t svl_index_size(size_t count);

/* Both index all the entries, and return the number of the first that repeats a key, or else their
 * count. The first takes svl_index_size bytes of new memory. The second takes an index that has the
 * capacity, and costs no more if that once held more. */
size_t svl_index_create(const svl_type *type, svl_index *index, svl_array entries);
size_t svl_index_fill(const svl_type *type, svl_index *index, svl_array entries);

void svl_index_clear(svl_index *index);

/* Whether the keys are still the distinct ones that the index was given, and in that order. This
 * hashes them, but is about twice as quick as indexing them. After a removal, it says no. */
bool svl_index_vouches(const svl_type *type, const svl_index *index);

/* Returns the number of the first entry that has the key, or else the count of entries. */
size_t svl_index_find(const svl_type *type, const svl_index *index, const void *key);

/* Each of these makes one change to the index. It returns false if the caller must call
 * svl_index_fill instead, once the entries have changed, as when the index needs another size.
 *
 * The first takes the entries with a new key at their end. The others come before any entry moves:
 * either all the later ones will move down, or the last will take the removed one's place. */
bool svl_index_append(const svl_type *type, svl_index *index, svl_array entries);
bool svl_index_remove(const svl_type *type, svl_index *index, size_t number);
bool svl_index_swap_remove(const svl_type *type, svl_index *index, size_t number);

#endif
