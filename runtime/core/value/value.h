/* Values in their C form, seen through the tables. Generated structs are read and written with
 * memcpy here, since they are not of the types that the runtime knows. */
#ifndef SVL_CORE_VALUE_VALUE_H
#define SVL_CORE_VALUE_VALUE_H

#include <savelore/internal/generated.h>

/* How every generated array looks, and how every map starts. A capacity of 0 stands for `count`. */
typedef struct svl_array {
    unsigned char *items;
    size_t count;
    size_t capacity;
} svl_array;

static inline svl_array svl_array_load(const void *value)
{
    svl_array array;
    memcpy(&array, value, sizeof array);
    return array;
}

static inline void svl_array_store(void *value, svl_array array)
{
    memcpy(value, &array, sizeof array);
}

static inline void *svl_pointer_load(const void *place)
{
    void *pointer;
    memcpy(&pointer, place, sizeof pointer);
    return pointer;
}

static inline void svl_pointer_store(void *place, const void *pointer)
{
    memcpy(place, &pointer, sizeof pointer);
}

/* A field of a class, struct or tuple, or the key or value of a map's entry. Like strchr, it leaves
 * constness to its caller. */
static inline void *svl_member(const void *value, const svl_field *field)
{
    return (unsigned char *)value + field->offset;
}

static inline svl_unknown *svl_unknown_of(const svl_type *type, const void *value)
{
    if (type->kind != SVL_TYPE_CLASS)
        return NULL;
    return (svl_unknown *)svl_pointer_load((const unsigned char *)value + type->unknown_offset);
}

/* A closed enum is as wide as the compiler made it. */
uint32_t svl_enum_load(const svl_type *type, const void *value);
void svl_enum_store(const svl_type *type, void *value, uint32_t number);

/* What an option holds, or NULL. */
void *svl_option_item(const svl_type *type, const void *option);

/* Sets an option, and returns the uninitialised place for its item; NULL for lack of memory. */
void *svl_option_fill(const svl_type *type, void *option, svl_arena *arena);

/* The payload size of a scalar or an enum; 0 for the other kinds. */
static inline uint32_t svl_scalar_size(const svl_type *type)
{
    static const uint8_t sizes[SVL_TYPE_CLASS + 1] = {8, 8, 1, 1, 4, 0, 4};
    return sizes[type->kind];
}

/* Whether a value of this type, inside `depth` others, is past the limit. */
static inline bool svl_is_too_deep(const svl_type *type, uint32_t depth)
{
    return depth >= SVL_MAX_DEPTH && type->kind >= SVL_TYPE_OPTION;
}

/* A float's bits, the same for every NaN. */
static inline uint64_t svl_float_identity(uint64_t bits)
{
    return bits << 1 > 0xFFE0000000000000U ? UINT64_MAX : bits;
}

/* Adds the step to a field or a tuple's member to an error's path. */
svl_status svl_error_in_member(svl_error *error, svl_status status, const svl_type *type,
                               uint32_t index);

/* A value that is built aside, so that a failure leaves the output and the arena as they were. */
typedef struct svl_draft {
    svl_arena mark;
    void *value;
    union {
        unsigned char bytes[512];
        int64_t integer;
        double real;
        void *pointer;
    } local;
} svl_draft;

/* False for lack of memory. */
bool svl_draft_begin(svl_draft *draft, size_t size, svl_arena *arena);

/* Moves the draft to `value` if `status` is SVL_OK, else gives its memory back. Returns it. */
svl_status svl_draft_finish(svl_draft *draft, svl_status status, void *value, size_t size,
                            svl_arena *arena);

/* Makes a deep copy of `from` in uninitialised memory, or defaults if it is NULL. On failure, `to`
 * holds nothing of use. */
svl_status svl_value_build(const svl_type *type, void *to, const void *from, svl_arena *arena);

/* Makes room for `count` items in all, without storing the array. */
bool svl_array_reserve(svl_array *array, size_t count, size_t item_size, svl_arena *arena);

#endif
