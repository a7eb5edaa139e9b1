/* Hashes and compares the keys of maps. In each function, `type` is the map's. */
#ifndef SVL_CORE_VALUE_KEY_H
#define SVL_CORE_VALUE_KEY_H

#include "core/value/value.h"

/* Hashes the keys of `count` entries, from `key` on. A key is at the start of its entry. */
void svl_hash_keys(const svl_type *type, uint64_t seed, const unsigned char *key, size_t count,
                   uint32_t *hashes);

bool svl_same_key(const svl_type *type, const void *a, const void *b);

#endif
