/* The way back from new fields to legacy ones, which every save takes. */
#include "core/migrate/mirror.h"

#include "core/codec/save.h"
#include "core/migrate/forward.h"
#include "core/value/builder.h"
#include "core/value/number.h"

svl_status svl_constant_build(const svl_type *type, const char *bytes, uint32_t size, void *value,
                              svl_arena *arena)
{
    const svl_field field = {NULL, NULL, type, 0, SVL_FIELD_DEFAULT, size, bytes};
    svl_builder builder = {arena, UINT64_MAX, NULL};
    return svl_build_default(&builder, &field, value, 0);
}

static const char *source_name(const svl_field *field)
{
    return field->alias ? field->alias : field->name;
}

svl_status svl_formula_evaluate(const svl_formula *formula, const svl_type *type, const void *value,
                                void *result, svl_arena *arena, svl_error *error)
{
    svl_error cause;
    cause.path[0] = cause.message[0] = '\0';
    svl_status status = formula->evaluate(value, result, arena, &cause);
    if (status == SVL_OK)
        return SVL_OK;
    status = status == SVL_RESET ? SVL_FAILED : status;
    svl_error_set(error, status, "working out %s.%s: %s", type->name,
                  source_name(&type->fields[formula->paths[0]]),
                  cause.message[0] ? cause.message : svl_status_text(status));
    return cause.path[0] ? svl_error_in_field(error, status, cause.path) : status;
}

/* ---- @moved ---- */

/* The search starts at the same index, since the two mostly list their fields in one order. */
const svl_field *svl_moved_counterpart(const svl_type *old_struct, uint32_t index,
                                       const svl_type *new_class)
{
    const char *const name = source_name(&old_struct->fields[index]);
    while (strcmp(source_name(&new_class->fields[index]), name) != 0)
        index = (index + 1) % new_class->count;
    return &new_class->fields[index];
}

/* Replaces `*value` with a copy whose mirrored fields are worked out, if its class has any. */
static svl_status with_mirrors(const svl_type *type, const void **value, svl_instance_room *room,
                               svl_arena *arena, svl_error *error)
{
    if (svl_mirror_count(type) == 0)
        return SVL_OK;
    void *const copy = type->size <= sizeof *room ? room : svl_arena_allocate(arena, type->size);
    if (!copy)
        return svl_error_no_memory(error);
    *value = memcpy(copy, *value, type->size);
    return svl_mirrors_refresh(type, copy, arena, error);
}

static svl_status class_to_struct(const svl_type *old, const svl_type *type, const void *value,
                                  void *result, svl_arena *arena, svl_error *error)
{
    svl_instance_room room;
    svl_status status = with_mirrors(type, &value, &room, arena, error);
    memset(result, 0, old->size);
    for (uint32_t i = 0; status == SVL_OK && i < old->count; i++) {
        const svl_field *const field = svl_moved_counterpart(old, i, type);
        bool is_default;
        status = svl_moved_back(&old->fields[i], field->type, svl_member(value, field),
                                svl_member(result, &old->fields[i]), &is_default, arena, error);
    }
    return status;
}

/* Returns the first item of an option, array or string, or NULL. */
static const void *first_item(const svl_type *type, const void *value)
{
    if (type->kind == SVL_TYPE_OPTION)
        return svl_option_item(type, value);
    if (type->kind == SVL_TYPE_STRING)
        return ((const svl_string *)value)->size > 0 ? ((const svl_string *)value)->data : NULL;
    return svl_array_load(value).count > 0 ? svl_array_load(value).items : NULL;
}

/* Takes off the options and arrays that a @moved put around the old type. Returns NULL if one is
 * empty. Each type has one table, so two types are the same if their addresses are. */
static const void *unwrap(const svl_type *old, const svl_type **type, const void *value)
{
    while (value && *type != old &&
           (svl_is_container((*type)->kind) || (*type)->kind == SVL_TYPE_STRING)) {
        value = first_item(*type, value);
        *type = (*type)->kind == SVL_TYPE_STRING ? old : (*type)->fields->type;
    }
    return value;
}

svl_status svl_moved_back(const svl_field *old, const svl_type *type, const void *value,
                          void *result, bool *is_default, svl_arena *arena, svl_error *error)
{
    value = unwrap(old->type, &type, value);
    const bool narrows = value && type != old->type && svl_is_number(type->kind);
    *is_default =
        !value || (narrows && svl_number_convert(svl_kind_of(type), value, svl_kind_of(old->type),
                                                 result) == SVL_NO_NUMBER);
    if (!value || *is_default) {
        svl_builder builder = {arena, UINT64_MAX, error};
        const svl_status status = svl_build_default(&builder, old, result, 0);
        return status == SVL_OK ? svl_forward_default(old->type, result, arena, error) : status;
    }
    if (type != old->type && type->kind == SVL_TYPE_CLASS)
        return class_to_struct(old->type, type, value, result, arena, error);
    if (!narrows)
        memcpy(result, value, type->size);
    return SVL_OK;
}

/* Returns the member that a field has moved to. `*type` goes from the instance's to its own. */
static const void *moved_to(const svl_formula *mirror, const svl_type **type, const void *value)
{
    for (const uint32_t *step = svl_path_after(mirror->paths); *step != SVL_PATH_END; step++) {
        value = svl_member(value, &(*type)->fields[*step]);
        *type = (*type)->fields[*step].type;
    }
    return value;
}

/* ---- Stand-ins ---- */

/* A stand-in is the default instance that is saved for an empty option or array. On a branch that
 * lacks the move it is a real instance, with progress in fields that this build only carries. */
static bool is_stand_in(const svl_formula *mirror, const svl_type *type, const void *value)
{
    const svl_type *const old = type->fields[mirror->paths[0]].type;
    if (mirror->evaluate || old->kind != SVL_TYPE_CLASS)
        return false;
    value = moved_to(mirror, &type, value);
    return !unwrap(old, &type, value);
}

/* Copies the links to carried fields, of an instance and of those that it holds in place. */
static void copy_carried(const svl_type *type, void *to, const void *from)
{
    svl_pointer_store(svl_unknown_link(type, to), svl_unknown_of(type, from));
    for (const svl_field *field = type->fields; field < type->fields + type->count; field++)
        if (field->type->kind == SVL_TYPE_CLASS)
            copy_carried(field->type, svl_member(to, field), svl_member(from, field));
}

static void empty_all_but_carried(const svl_type *type, void *value)
{
    for (const svl_field *field = type->fields; field < type->fields + type->count; field++) {
        if (field->type->kind == SVL_TYPE_CLASS)
            empty_all_but_carried(field->type, svl_member(value, field));
        else
            memset(svl_member(value, field), 0, field->type->size);
    }
}

/* ---- Mirrored fields ---- */

svl_status svl_mirror_evaluate(const svl_formula *mirror, const svl_type *type, const void *value,
                               void *result, bool *is_default, svl_arena *arena, svl_error *error)
{
    const svl_field *const old = &type->fields[mirror->paths[0]];
    *is_default = false;
    if (mirror->evaluate) {
        /* Saving explains a bad value by measuring it, which would not see this one. */
        const svl_descriptor whole = {old->type, SVL_MAX_RECORD_BYTES, NULL, 0, 0, NULL, NULL};
        const svl_status status = svl_formula_evaluate(mirror, type, value, result, arena, error);
        return status != SVL_OK || svl_is_scalar(old->type->kind)
                   ? status
                   : svl_record_check(&whole, result, whole.limit, error);
    }
    const void *former = NULL;
    if (is_stand_in(mirror, type, value)) {
        void *const copy = svl_arena_allocate(arena, old->type->size);
        if (!copy)
            return svl_error_no_memory(error);
        former = memcpy(copy, svl_member(value, old), old->type->size);
    }
    value = moved_to(mirror, &type, value);
    const svl_status status = svl_moved_back(old, type, value, result, is_default, arena, error);
    if (status == SVL_OK && former)
        copy_carried(old->type, result, former);
    return status;
}

/* Refreshes each nested instance in which the path reads a mirrored field. `*last` is the member
 * that ends the instance that was refreshed last, which tells it from any that it holds. */
static svl_status refresh_along(const uint32_t *path, const svl_type *type, void *value,
                                const void **last, svl_arena *arena, svl_error *error)
{
    if (path[1] == SVL_PATH_END)
        return SVL_OK;
    const svl_type *const inner = type->fields[path[0]].type;
    void *const member = svl_member(value, &type->fields[path[0]]);
    svl_status status = SVL_OK;
    if (inner->fields[path[1]].flags & SVL_FIELD_MIRRORED &&
        *last != svl_unknown_link(inner, member)) {
        *last = svl_unknown_link(inner, member);
        status = svl_mirrors_refresh(inner, member, arena, error);
    }
    if (status == SVL_OK)
        status = refresh_along(path + 1, inner, member, last, arena, error);
    return status == SVL_OK ? SVL_OK : svl_error_in_member(error, status, type, path[0]);
}

svl_status svl_mirrors_refresh(const svl_type *type, void *value, svl_arena *arena,
                               svl_error *error)
{
    const void *last = NULL;
    for (uint32_t i = 0; i < svl_mirror_count(type); i++) {
        const svl_formula *const mirror = &svl_formulas_of(type)->mirrors[i];
        svl_status status = SVL_OK;
        for (const uint32_t *path = svl_path_after(mirror->paths);
             status == SVL_OK && *path != SVL_PATH_END; path = svl_path_after(path))
            status = refresh_along(path, type, value, &last, arena, error);
        if (status != SVL_OK)
            return status;
        bool is_default;
        status = svl_mirror_evaluate(mirror, type, value,
                                     svl_member(value, &type->fields[mirror->paths[0]]),
                                     &is_default, arena, error);
        if (status != SVL_OK)
            return svl_error_in_member(error, status, type, mirror->paths[0]);
    }
    return SVL_OK;
}

/* It goes backwards, so that no field is emptied before one that has moved to it. */
void svl_mirrors_empty(const svl_type *type, void *value)
{
    if (type->kind != SVL_TYPE_CLASS || !(type->flags & SVL_FLAG_FORMULAS))
        return;
    for (uint32_t i = svl_mirror_count(type); i-- > 0;) {
        const svl_formula *const mirror = &svl_formulas_of(type)->mirrors[i];
        const svl_field *const field = &type->fields[mirror->paths[0]];
        if (is_stand_in(mirror, type, value))
            empty_all_but_carried(field->type, svl_member(value, field));
        else
            memset(svl_member(value, field), 0, field->type->size);
    }
    for (const svl_field *field = type->fields; field < type->fields + type->count; field++)
        if (!(field->flags & SVL_FIELD_MIRRORED))
            svl_mirrors_empty(field->type, svl_member(value, field));
}

/* ---- Saving ---- */

/* Generated code keeps no path, so this works out every mirror again until it meets the failure. */
static svl_status locate_failure(const svl_type *type, const void *value, uint32_t depth,
                                 svl_arena *arena, svl_error *error)
{
    if (!(type->flags & SVL_FLAG_FORMULAS) || svl_is_too_deep(type, depth))
        return SVL_OK;
    svl_instance_room room;
    svl_status status = with_mirrors(type, &value, &room, arena, error);
    const svl_items list = svl_items_of(type, value);
    for (size_t i = 0; status == SVL_OK && i < list.count; i++) {
        for (uint32_t j = list.first; j < list.end; j++) {
            const svl_field *const field = &type->fields[j];
            status =
                locate_failure(field->type, svl_member(list.items + i * type->item_size, field),
                               depth + 1, arena, error);
            if (status != SVL_OK)
                return svl_error_in_part(error, status, type, i, j);
        }
    }
    return status;
}

const void *svl_put_legacy(svl_encoder *encoder, const svl_type *type, const void *value,
                           svl_instance_room *room)
{
    svl_saver *const state = (svl_saver *)encoder;
    /* Legacy fields do not count against the limit, so only measuring can now tell it is passed. */
    state->stop = SVL_MAX_RECORD_BYTES;
    state->status = with_mirrors(type, &value, room, &state->scratch, state->error);
    if (state->status == SVL_OK)
        return value;
    svl_error located;
    if (state->error && locate_failure(state->descriptor->type, state->value, 0, &state->scratch,
                                       &located) == state->status)
        *state->error = located;
    return NULL;
}
