/* The names of owners, copies and groups, and the ids of commits and leases. */
#ifndef SVL_STORE_BASE_NAMES_H
#define SVL_STORE_BASE_NAMES_H

#include <savelore/store.h>
#include <string.h>

typedef char svl_name_text[SVL_MAX_NAME_BYTES + 1];

/* Refuses a name that is NULL, too long or not UTF-8. The message calls it the name of `what`. */
svl_status svl_name_check(const char *name, const char *what, svl_error *error);

/* Cuts the name short if it is too long for svl_name_check. */
void svl_name_copy(svl_name_text to, const char *name);

static inline bool svl_id_equal(const svl_id *a, const svl_id *b)
{
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

static inline svl_id svl_no_id(void)
{
    return (svl_id){{0}};
}

static inline bool svl_id_is_none(const svl_id *id)
{
    const svl_id none = svl_no_id();
    return svl_id_equal(id, &none);
}

/* Orders addresses by namespace, and then by owner. */
static inline int svl_address_compare_owners(const svl_address *a, const svl_address *b)
{
    const int order = strcmp(a->space, b->space);
    return order != 0 ? order : strcmp(a->owner, b->owner);
}

/* Writes two hexadecimal digits, with no NUL after them. */
static inline void svl_byte_spell(char *digits, unsigned char byte)
{
    digits[0] = "0123456789abcdef"[byte >> 4];
    digits[1] = "0123456789abcdef"[byte & 15];
}

void svl_id_spell(char text[SVL_KEY_SIZE], const svl_id *id);

/* Spells "KIND-ID", the name of one of several copies of a kind such as SVL_COPY_CONFLICT. */
void svl_copy_spell(svl_name_text copy, const char *kind, const svl_id *id);

/* Continues the 64-bit FNV-1a hash that stands for a name which is too long to store. */
#define SVL_NAME_HASH_START UINT64_C(0xCBF29CE484222325)
static inline uint64_t svl_name_hash(uint64_t hash, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (unsigned char)text[i]) * 0x100000001B3U;
    return hash;
}

static inline bool svl_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static inline bool svl_copy_is_damaged(const char *copy)
{
    return svl_starts_with(copy, SVL_COPY_DAMAGED);
}

#endif
