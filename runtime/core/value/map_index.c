/* A map's index is a hash table with linear probing. At most half its slots are taken, and unless
 * it is of the smallest size, at least an eighth.
 *
 * A slot is 0, or has an entry's number plus one in the bits of `mask` and its key's hash in the
 * other bits, so that a search seldom reads another key. */
#include "core/value/map_index.h"

#include "core/base/hash.h"
#include "core/value/key.h"

enum {
    FEWEST_SLOTS = 32,
    HASHED_AT_ONCE = 64,  /* the bits of a uint64_t */
    SLOTS_PER_SEARCH = 32 /* a pass over this many slots takes about as long as one search */
};

static uint32_t *index_slots(const svl_index *index)
{
    return (uint32_t *)(index + 1);
}

static uint32_t hash_key(const svl_type *type, const svl_index *index, const void *key)
{
    uint32_t hash;
    svl_hash_keys(type, index->seed, (const unsigned char *)key, 1, &hash);
    return hash;
}

static uint32_t slot_for(uint32_t mask, uint32_t hash, size_t number)
{
    return (hash & ~mask) | ((uint32_t)number + 1);
}

static const void *key_of_entry(const svl_type *type, const svl_index *index, size_t number)
{
    return index->items + number * type->item_size;
}

static const void *key_in_slot(const svl_type *type, const svl_index *index, uint32_t slot)
{
    return key_of_entry(type, index, (slot & index->mask) - 1);
}

/* Returns the slot that holds the key, or the empty one where it belongs. */
static uint32_t *find_slot(const svl_type *type, const svl_index *index, const void *key,
                           uint32_t hash)
{
    for (uint32_t at = hash;; at++) {
        uint32_t *const slot = &index_slots(index)[at & index->mask];
        if (*slot == 0 || ((*slot ^ hash) <= index->mask &&
                           svl_same_key(type, key_in_slot(type, index, *slot), key)))
            return slot;
    }
}

/* Adds an entry to the index. Returns false if the index already has its key. */
static bool take_slot(const svl_type *type, svl_index *index, size_t number, uint32_t hash)
{
    uint32_t *const slot = find_slot(type, index, key_of_entry(type, index, number), hash);
    if (*slot != 0)
        return false;
    *slot = slot_for(index->mask, hash, number);
    return true;
}

size_t svl_index_find(const svl_type *type, const svl_index *index, const void *key)
{
    const uint32_t slot = *find_slot(type, index, key, hash_key(type, index, key));
    return slot ? (slot & index->mask) - 1 : index->count;
}

static size_t slot_count(size_t count)
{
    size_t slots = FEWEST_SLOTS;
    while (slots / 2 < count)
        slots *= 2;
    return slots;
}

size_t svl_index_size(size_t count)
{
    return sizeof(svl_index) + slot_count(count) * sizeof(uint32_t);
}

/* Gives the index the right number of slots for `count` entries, and empties them. */
static void reset_slots(svl_index *index, size_t count)
{
    const size_t slots = slot_count(count);
    index->count = (uint32_t)count;
    index->mask = (uint32_t)(slots - 1);
    index->has_repeats = false;
    index->digest = 1;
    memset(index_slots(index), 0, slots * sizeof(uint32_t));
}

void svl_index_clear(svl_index *index)
{
    reset_slots(index, 0);
}

/* The digest is a polynomial in the hashes. Its factor is odd, so one changed hash always shows. */
static uint64_t add_to_digest(uint64_t digest, uint32_t hash)
{
    return digest * 0x9E3779B97F4A7C15U + hash;
}

bool svl_index_vouches(const svl_type *type, const svl_index *index)
{
    uint64_t digest = 1;
    for (size_t first = 0; index->digest != 0 && first < index->count; first += HASHED_AT_ONCE) {
        const size_t left = index->count - first;
        const size_t count = left < HASHED_AT_ONCE ? left : (size_t)HASHED_AT_ONCE;
        uint32_t hashes[HASHED_AT_ONCE];
        svl_hash_keys(type, index->seed, index->items + first * type->item_size, count, hashes);
        for (size_t i = 0; i < count; i++)
            digest = add_to_digest(digest, hashes[i]);
    }
    return digest == index->digest;
}

/* Returns the place of the lowest bit that is set. There has to be one. */
static size_t lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (size_t)__builtin_ctzll(bits);
#else
    size_t place = 0;
    while (!(bits >> place & 1))
        place++;
    return place;
#endif
}

/* A collision is a branch that no processor predicts. So in each batch, the keys whose first slot
 * is free take it with no branch, and only the rest probe. */
size_t svl_index_fill(const svl_type *type, svl_index *index, svl_array entries)
{
    size_t repeat = entries.count;
    index->items = entries.items;
    reset_slots(index, entries.count);
    const uint32_t mask = index->mask;
    uint64_t digest = index->digest;
    for (size_t first = 0; first < entries.count; first += HASHED_AT_ONCE) {
        const size_t left = entries.count - first;
        const size_t count = left < HASHED_AT_ONCE ? left : (size_t)HASHED_AT_ONCE;
        uint32_t hashes[HASHED_AT_ONCE];
        uint64_t displaced = 0; /* a bit for each key whose first slot was taken */
        svl_hash_keys(type, index->seed, entries.items + first * type->item_size, count, hashes);
        for (size_t i = 0; i < count; i++) {
            uint32_t *const home = &index_slots(index)[hashes[i] & mask];
            const uint32_t is_taken = *home != 0;
            *home |= (is_taken - 1) & slot_for(mask, hashes[i], first + i);
            displaced |= (uint64_t)is_taken << i;
            digest = add_to_digest(digest, hashes[i]);
        }
        for (; displaced != 0; displaced &= displaced - 1) {
            const size_t i = lowest_bit(displaced);
            if (!take_slot(type, index, first + i, hashes[i]) && first + i < repeat)
                repeat = first + i;
        }
    }
    index->has_repeats = repeat < entries.count;
    index->digest = index->has_repeats ? 0 : digest;
    return repeat;
}

size_t svl_index_create(const svl_type *type, svl_index *index, svl_array entries)
{
    index->seed = svl_hash_seed(index);
    index->capacity = (uint32_t)(slot_count(entries.count) / 2);
    return svl_index_fill(type, index, entries);
}

/* Whether some key may have had this hash when it was indexed, whatever the game made of it since.
 */
static bool has_slot_like(const svl_index *index, uint32_t hash)
{
    const uint32_t *const slots = index_slots(index);
    uint32_t at = hash;
    while (slots[at & index->mask] != 0 && (slots[at & index->mask] ^ hash) > index->mask)
        at++;
    return slots[at & index->mask] != 0;
}

bool svl_index_append(const svl_type *type, svl_index *index, svl_array entries)
{
    if (index->count > index->mask / 2)
        return false;
    const size_t number = index->count++;
    index->items = entries.items;
    const uint32_t hash = hash_key(type, index, key_of_entry(type, index, number));
    const bool is_new = index->digest != 0 && !has_slot_like(index, hash);
    take_slot(type, index, number, hash);
    index->digest = is_new ? add_to_digest(index->digest, hash) : 0;
    return true;
}

/* Returns an entry's slot, or NULL if the game has changed the entry's key. */
static uint32_t *slot_of_entry(const svl_type *type, const svl_index *index, size_t number)
{
    const uint32_t hash = hash_key(type, index, key_of_entry(type, index, number));
    const uint32_t wanted = slot_for(index->mask, hash, number);
    for (uint32_t at = hash;; at++) {
        uint32_t *const slot = &index_slots(index)[at & index->mask];
        if (*slot == wanted || *slot == 0)
            return *slot ? slot : NULL;
    }
}

/* Empties a slot, and moves back the later slots whose keys had probed past it. */
static void free_slot(const svl_type *type, svl_index *index, size_t hole)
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

/* Takes an entry out of the index, or returns false if the index has to be filled again. That gives
 * a slot to an entry that repeated the key, and shrinks an index that is mostly empty. A new fill
 * takes over a quarter of the slots, so half the entries have gone before the next one. */
static bool drop_entry(const svl_type *type, svl_index *index, size_t number)
{
    if (index->has_repeats || (index->mask >= FEWEST_SLOTS && index->count <= index->mask / 8 + 1))
        return false;
    const uint32_t *const slot = slot_of_entry(type, index, number);
    if (!slot)
        return false;
    free_slot(type, index, (size_t)(slot - index_slots(index)));
    index->count--;
    index->digest = 0;
    return true;
}

static bool renumber_entry(const svl_type *type, svl_index *index, size_t from, size_t to)
{
    uint32_t *const slot = slot_of_entry(type, index, from);
    if (slot)
        *slot = slot_for(index->mask, *slot, to);
    return slot != NULL;
}

/* Lowers the number of each entry after `number`. The inner loop has a fixed length and a signed
 * comparison, so that compilers turn it into vector instructions. */
static void renumber_slots(svl_index *index, size_t number)
{
    const uint32_t mask = index->mask;
    uint32_t *const end = index_slots(index) + mask + 1;
    for (uint32_t *slots = index_slots(index); slots < end; slots += FEWEST_SLOTS)
        for (size_t i = 0; i < FEWEST_SLOTS; i++)
            slots[i] -= (int32_t)(slots[i] & mask) > (int32_t)number;
}

bool svl_index_remove(const svl_type *type, svl_index *index, size_t number)
{
    if (!drop_entry(type, index, number))
        return false;
    if (index->count - number > index->mask / SLOTS_PER_SEARCH) {
        renumber_slots(index, number);
        return true;
    }
    while (number < index->count && renumber_entry(type, index, number + 1, number))
        number++;
    return number == index->count;
}

bool svl_index_swap_remove(const svl_type *type, svl_index *index, size_t number)
{
    return drop_entry(type, index, number) &&
           (number == index->count || renumber_entry(type, index, index->count, number));
}
