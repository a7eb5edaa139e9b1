/* The structs that stand for the sized types in a layout. Stored records have these names. */
#include "core/record/sized.h"

#include <string.h>

#define SIZED_FIELD(name, kind)                            \
    {                                                      \
        name, NULL, &svl_scalar_types[kind], 0, 0, 0, NULL \
    }

static const svl_field one_byte[] = {SIZED_FIELD("Bits", SVL_TYPE_CHAR)};
static const svl_field two_bytes[] = {SIZED_FIELD("Low", SVL_TYPE_CHAR),
                                      SIZED_FIELD("High", SVL_TYPE_CHAR)};
static const svl_field four_bytes[] = {SIZED_FIELD("Bits", SVL_TYPE_CHAR32)};
static const svl_field eight_bytes[] = {SIZED_FIELD("Bits", SVL_TYPE_INT)};
static const svl_field any_bytes[] = {SIZED_FIELD("Data", SVL_TYPE_STRING)};

#define SIZED_STRUCT(name, fields)                                                               \
    {                                                                                            \
        SVL_TYPE_STRUCT, 0, sizeof(fields) / sizeof *(fields), SVL_SIZED_PREFIX name, fields, 0, \
            0, 0, 0, NULL, NULL                                                                  \
    }

/* These are in the order of svl_type_kind, from SVL_TYPE_INT8 on. */
static const svl_type sized_structs[] = {
    SIZED_STRUCT("int8", one_byte),      SIZED_STRUCT("int16", two_bytes),
    SIZED_STRUCT("int32", four_bytes),   SIZED_STRUCT("uint8", one_byte),
    SIZED_STRUCT("uint16", two_bytes),   SIZED_STRUCT("uint32", four_bytes),
    SIZED_STRUCT("uint64", eight_bytes), SIZED_STRUCT("float32", four_bytes),
    SIZED_STRUCT("bytes", any_bytes),
};

const svl_type *svl_sized_struct(svl_type_kind kind)
{
    return &sized_structs[kind - SVL_TYPE_INT8];
}

svl_type_kind svl_sized_named(const char *name)
{
    if (name[0] != '/')
        return SVL_TYPE_STRUCT;
    const size_t size = strcspn(name, "'");
    for (size_t i = 0; i < sizeof sized_structs / sizeof *sized_structs; i++)
        if (strncmp(sized_structs[i].name, name, size) == 0 && sized_structs[i].name[size] == '\0')
            return (svl_type_kind)(SVL_TYPE_INT8 + i);
    return SVL_TYPE_STRUCT;
}
