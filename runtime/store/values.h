/* An owner's roots as native values. */
#ifndef SVL_STORE_VALUES_H
#define SVL_STORE_VALUES_H

#include "image.h"

typedef struct svl_place {
    void *value; /* never moves; NULL for a root that is not this owner's */
    svl_arena arena;
    size_t compact_size; /* of the arena, when it last held nothing but the value */
    size_t limit;
    bool has_record;
    bool is_watched; /* the game may have changed it, or may yet through a pointer that it kept */
} svl_place;

/* A place for each of the schema's roots, with no value in it yet; or NULL. svl_places_free ends
 * the values, and takes NULL. */
svl_place *svl_places_create(const svl_vault *vault, bool is_global, svl_arena *arena);
void svl_places_free(svl_place *places, const svl_vault *vault);

/* Gives new places the image's values, or their defaults, and adds to `age`. */
svl_status svl_places_fill(svl_place *places, const svl_image *image, const svl_vault *vault,
                           int *age, svl_error *error);

/* Exchanges two values of a type, with their arenas and marks. */
void svl_place_swap(svl_place *a, svl_place *b, const svl_type *type);

#endif
