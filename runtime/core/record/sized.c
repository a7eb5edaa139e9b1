/* How a layout declares the sized types. Stored records have these names. */
#include "core/record/sized.h"

#include <string.h>

/* These are in the order of svl_type_kind, from SVL_TYPE_INT8 on. */
static const char sized_names[][sizeof SVL_SIZED_PREFIX "float32"] = {
    SVL_SIZED_PREFIX "int8",   SVL_SIZED_PREFIX "int16",   SVL_SIZED_PREFIX "int32",
    SVL_SIZED_PREFIX "uint8",  SVL_SIZED_PREFIX "uint16",  SVL_SIZED_PREFIX "uint32",
    SVL_SIZED_PREFIX "uint64", SVL_SIZED_PREFIX "float32", SVL_SIZED_PREFIX "bytes",
};

const char *svl_sized_name(svl_type_kind kind)
{
    return sized_names[kind - SVL_TYPE_INT8];
}

const char *svl_sized_fields(svl_type_kind kind)
{
    const unsigned width = svl_kinds[kind].width;
    return svl_is_string(kind) ? " Data:string"
           : width == 1        ? " Bits:char"
           : width == 2        ? " Low:char High:char"
           : width == 4        ? " Bits:char32"
                               : " Bits:int";
}

svl_type_kind svl_sized_named(const char *name)
{
    if (name[0] != '/')
        return SVL_TYPE_STRUCT;
    const size_t size = strcspn(name, "'");
    for (size_t i = 0; i < sizeof sized_names / sizeof *sized_names; i++)
        if (strncmp(sized_names[i], name, size) == 0 && sized_names[i][size] == '\0')
            return (svl_type_kind)(SVL_TYPE_INT8 + i);
    return SVL_TYPE_STRUCT;
}
