/* Values in their C form, seen through the tables. Generated structs are read and written with
 * memcpy here, since they are not of the types that the runtime knows. */
#ifndef SVL_CORE_VALUE_VALUE_H
#define SVL_CORE_VALUE_VALUE_H

#include "core/record/cursor.h"

static inline void *svl_pointer_load(const void *address)
{
    void *pointer;
    memcpy(&pointer, address, sizeof pointer);
    return pointer;
}

static inline void svl_pointer_store(void *address, const void *pointer)
{
    memcpy(address, &pointer, sizeof pointer);
}

/* The address of a member of a class, struct or tuple, or of the key or value of a map's entry.
 * Like strchr, it leaves constness to its caller. */
static inline void *svl_member(const void *value, const svl_field *field)
{
    return (unsigned char *)value + field->offset;
}

/* The index of a union's variant. For a variant that this build lacks, it is the type's count. */
uint32_t svl_tag_load(const svl_type *type, const void *value);
void svl_tag_store(const svl_type *type, void *value, uint32_t tag);

/* The address of the `unknown_` pointer in an instance of a class, or in an open union. */
static inline void *svl_unknown_link(const svl_type *type, const void *value)
{
    return (unsigned char *)value + type->unknown_offset;
}

static inline svl_unknown *svl_unknown_of(const svl_type *type, const void *value)
{
    const bool has_link =
        type->kind == SVL_TYPE_UNION
            ? type->flags & SVL_FLAG_OPEN && svl_tag_load(type, value) == type->count
            : type->kind == SVL_TYPE_CLASS;
    if (!has_link)
        return NULL;
    return (svl_unknown *)svl_pointer_load(svl_unknown_link(type, value));
}

static inline bool svl_is_version_field(const svl_type *type, uint32_t index)
{
    return type->version && type->version->field == index;
}

/* The Version of an instance whose class has one. */
static inline int64_t svl_version_of(const svl_type *type, const void *value)
{
    int64_t version;
    memcpy(&version, svl_member(value, &type->fields[type->version->field]), sizeof version);
    return version;
}

/* For a number of 1, 2 or 4 bytes, such as a closed enum, whose width the C compiler chooses. */
uint32_t svl_number_load(const svl_type *type, const void *value);
void svl_number_store(const svl_type *type, void *value, uint32_t number);

/* Returns what an option holds, or NULL. */
void *svl_option_item(const svl_type *type, const void *option);

/* Marks an option as full, and returns its uninitialised item; or NULL for lack of memory. */
void *svl_option_fill(const svl_type *type, void *option, svl_arena *arena);

/* Makes a union hold the variant, and returns its uninitialised payload; or NULL for lack of
 * memory. */
void *svl_variant_fill(const svl_type *type, void *value, const svl_field *variant,
                       svl_arena *arena);

/* A view of any composite value as items that are `item_size` apart. Each holds the type's fields
 * from `first` up to `end`, which is all of them except in a union. */
typedef struct svl_items {
    unsigned char *items;
    size_t count;
    uint32_t first;
    uint32_t end;
} svl_items;

/* An option has no item or one, and a tuple, struct or class is its own one item. A union has none
 * if its variant is unknown, or if a game left its tag or its pointer unset. */
svl_items svl_items_of(const svl_type *type, const void *value);

/* A value that is built aside, so that a failure leaves the output and the arena as they were. */
typedef struct svl_temporary {
    svl_arena mark;
    void *value;
    union {
        unsigned char bytes[512];
        int64_t integer;
        double real;
        void *pointer;
    } local;
} svl_temporary;

/* Returns false for lack of memory. */
bool svl_temporary_begin(svl_temporary *temporary, size_t size, svl_arena *arena);

/* Returns `status`. On SVL_OK it moves the temporary to `value`, and else rewinds the arena. */
svl_status svl_temporary_finish(svl_temporary *temporary, svl_status status, void *value,
                                size_t size, svl_arena *arena);

/* Makes room for `count` items in all. The caller stores the array back into its value. */
bool svl_array_reserve(svl_array *array, size_t count, size_t item_size, svl_arena *arena);

#endif
