/* Evaluates formulas, and so works out the mirrored fields of an instance from its other fields.
 *
 * An instance has a private member for each legacy field. A mirrored one means something only
 * while the instance is being loaded, and in the copy that is being saved. In between, it keeps at
 * most the fields that a stand-in carries. */
#ifndef SVL_CORE_MIGRATE_MIRROR_H
#define SVL_CORE_MIGRATE_MIRROR_H

#include <savelore/internal/migrations.h>

#include "core/value/value.h"

/* Returns the path that comes after this one in a formula's list. */
static inline const uint32_t *svl_path_after(const uint32_t *path)
{
    while (*path != SVL_PATH_END)
        path++;
    return path + 1;
}

static inline uint32_t svl_mirror_count(const svl_type *type)
{
    return type->flags & SVL_FLAG_FORMULAS ? svl_formulas_of(type)->mirror_count : 0;
}

/* `index` is that of a mirrored field. */
static inline const svl_formula *svl_mirror_of(const svl_type *type, uint32_t index)
{
    const svl_formula *mirror = svl_formulas_of(type)->mirrors;
    while (mirror->paths[0] != index)
        mirror++;
    return mirror;
}

/* Calls a formula's `evaluate` for a field of `type`, and words its failure. */
svl_status svl_formula_evaluate(const svl_formula *formula, const svl_type *type, const void *value,
                                void *result, svl_arena *arena, svl_error *error);

/* Gives the field of a class that takes over from a struct's: the one of that name in the source.
 */
const svl_field *svl_moved_counterpart(const svl_type *old_struct, uint32_t index,
                                       const svl_type *new_class);

/* Converts a value back to the type of the `old` field that it took over from, in `result`, which
 * may then share memory with it. A value that has no older form gives the field's default, and sets
 * `*is_default`. */
svl_status svl_moved_back(const svl_field *old, const svl_type *type, const void *value,
                          void *result, bool *is_default, svl_arena *arena, svl_error *error);

/* Works out one mirrored field in `result`, from the members as they stand. */
svl_status svl_mirror_evaluate(const svl_formula *mirror, const svl_type *type, const void *value,
                               void *result, bool *is_default, svl_arena *arena, svl_error *error);

/* Works out all of an instance's own mirrored fields, in place. */
svl_status svl_mirrors_refresh(const svl_type *type, void *value, svl_arena *arena,
                               svl_error *error);

/* Empties the mirrored members of an instance and of those that it holds in place, once no
 * migration needs them, so that copies of it do not keep their memory. */
void svl_mirrors_empty(const svl_type *type, void *value);

#endif
