/* One row for each kind of type, in the order of svl_type_kind, and a type table for each scalar.
 * tests/core/kind_table.c checks both against the enum and against real records. */
#include "core/record/kinds.h"

#include <string.h>

const svl_kind_row svl_kinds[] = {
    {"int", 8, SVL_CATEGORY_FIXED, SVL_KIND_INT},
    {"float", 8, SVL_CATEGORY_FIXED, SVL_KIND_FLOAT},
    {"logic", 1, SVL_CATEGORY_FIXED, SVL_KIND_LOGIC},
    {"char", 1, SVL_CATEGORY_FIXED, SVL_KIND_CHAR},
    {"char32", 4, SVL_CATEGORY_FIXED, SVL_KIND_CHAR32},
    {"string", 4, SVL_CATEGORY_STRING, SVL_KIND_STRING},
    {"enum", 4, SVL_CATEGORY_ENUM, SVL_KIND_ENUM},
    {"option", 1, SVL_CATEGORY_CONTAINER, SVL_KIND_OPTION},
    {"array", 4, SVL_CATEGORY_CONTAINER, SVL_KIND_ARRAY},
    {"map", 4, SVL_CATEGORY_CONTAINER, SVL_KIND_MAP},
    {"tuple", 0, SVL_CATEGORY_TUPLE, SVL_KIND_TUPLE},
    {"struct", 0, SVL_CATEGORY_OBJECT, SVL_KIND_STRUCT},
    {"class", 1, SVL_CATEGORY_OBJECT, SVL_KIND_CLASS},
    {"union", 1, SVL_CATEGORY_UNION, SVL_KIND_CLASS},
    {"int8", 1, SVL_CATEGORY_FIXED | SVL_SIZED, SVL_KIND_INT},
    {"int16", 2, SVL_CATEGORY_FIXED | SVL_SIZED, SVL_KIND_INT},
    {"int32", 4, SVL_CATEGORY_FIXED | SVL_SIZED, SVL_KIND_INT},
    {"uint8", 1, SVL_CATEGORY_FIXED | SVL_SIZED, SVL_KIND_INT},
    {"uint16", 2, SVL_CATEGORY_FIXED | SVL_SIZED, SVL_KIND_INT},
    {"uint32", 4, SVL_CATEGORY_FIXED | SVL_SIZED, SVL_KIND_INT},
    {"uint64", 8, SVL_CATEGORY_FIXED | SVL_SIZED, SVL_KIND_INT},
    {"float32", 4, SVL_CATEGORY_FIXED | SVL_SIZED, SVL_KIND_FLOAT},
    {"bytes", 4, SVL_CATEGORY_STRING | SVL_SIZED, SVL_KIND_STRING},
};

const size_t svl_kind_count = sizeof svl_kinds / sizeof *svl_kinds;

const svl_type svl_scalar_types[] = {
    {SVL_TYPE_INT, SVL_FLAG_FLAT, 0, "int", NULL, sizeof(int64_t), 0, 0, 0, NULL, NULL},
    {SVL_TYPE_FLOAT, SVL_FLAG_FLAT, 0, "float", NULL, sizeof(double), 0, 0, 0, NULL, NULL},
    {SVL_TYPE_LOGIC, SVL_FLAG_FLAT, 0, "logic", NULL, sizeof(bool), 0, 0, 0, NULL, NULL},
    {SVL_TYPE_CHAR, SVL_FLAG_FLAT, 0, "char", NULL, sizeof(uint8_t), 0, 0, 0, NULL, NULL},
    {SVL_TYPE_CHAR32, SVL_FLAG_FLAT, 0, "char32", NULL, sizeof(uint32_t), 0, 0, 0, NULL, NULL},
    {SVL_TYPE_STRING, 0, 0, "string", NULL, sizeof(svl_string), 0, 0, 0, NULL, NULL},
};

const svl_type *svl_scalar_type(uint32_t kind)
{
    for (size_t i = 0; i < sizeof svl_scalar_types / sizeof *svl_scalar_types; i++)
        if (svl_scalar_types[i].kind == kind)
            return &svl_scalar_types[i];
    return NULL;
}

const svl_type *svl_scalar_named(const char *spelling)
{
    for (size_t i = 0; i < sizeof svl_scalar_types / sizeof *svl_scalar_types; i++)
        if (svl_kinds[i].spelling[0] == spelling[0] && strcmp(svl_kinds[i].spelling, spelling) == 0)
            return &svl_scalar_types[i];
    return NULL;
}
