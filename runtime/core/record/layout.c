/* What the types of any layout have in common. */
#include "core/record/layout.h"

#include <string.h>

const svl_type *svl_scalar_type(uint32_t kind)
{
#define SCALAR(kind, flags, name, type)                               \
    {                                                                 \
        kind, flags, 0, name, NULL, sizeof(type), 0, 0, 0, NULL, NULL \
    }
    static const svl_type scalars[] = {
        SCALAR(SVL_TYPE_INT, SVL_FLAG_FLAT, "int", int64_t),
        SCALAR(SVL_TYPE_FLOAT, SVL_FLAG_FLAT, "float", double),
        SCALAR(SVL_TYPE_LOGIC, SVL_FLAG_FLAT, "logic", bool),
        SCALAR(SVL_TYPE_CHAR, SVL_FLAG_FLAT, "char", uint8_t),
        SCALAR(SVL_TYPE_CHAR32, SVL_FLAG_FLAT, "char32", uint32_t),
        SCALAR(SVL_TYPE_STRING, 0, "string", svl_string),
    };
#undef SCALAR
    return &scalars[kind];
}

uint32_t svl_enum_hash(const char *name)
{
    return svl_crc32c(0, name, strlen(name)) | SVL_ENUM_HASHED;
}

bool svl_type_matches(const svl_type *a, const svl_type *b)
{
    if (a->kind != b->kind)
        return false;
    if (a->kind < SVL_TYPE_ENUM)
        return true;
    if (a->name) {
        const size_t size = strcspn(a->name, "'");
        return strcspn(b->name, "'") == size && memcmp(a->name, b->name, size) == 0;
    }
    if (a->count != b->count)
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (!svl_type_matches(a->fields[i].type, b->fields[i].type))
            return false;
    return true;
}
