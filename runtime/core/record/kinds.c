/* One row for each kind of type, in the order of svl_type_kind. */
#include "core/record/kinds.h"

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
};

const size_t svl_kind_count = sizeof svl_kinds / sizeof *svl_kinds;
