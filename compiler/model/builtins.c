/* Which Verse module each file of schemas/ stands for. */
#include "model/builtins.h"

#include "builtin_texts.h"
#include "support/pool.h"

const struct builtin_module builtin_modules[] = {
    {"/UnrealEngine.com/Temporary/SpatialMath", "/UnrealEngine.com/", UNREAL_SPATIAL_MATH_TEXT},
    {"/Verse.org/SpatialMath", "/Verse.org/", VERSE_SPATIAL_MATH_TEXT},
    {"/Verse.org/Colors", "/Verse.org/", VERSE_COLORS_TEXT},
};

const size_t builtin_module_count = COUNT_OF(builtin_modules);
