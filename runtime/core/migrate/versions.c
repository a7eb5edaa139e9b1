/* Finds the instances in a value that are at another version than this build's, or that carry
 * another build's fields. */
#include "core/base/error.h"
#include "core/record/unknown.h"
#include "core/value/value.h"

/* Looks at one instance of a class, or one union. Any status but SVL_OK ends the search. */
typedef svl_status instance_test(const svl_type *type, const void *value, void *state);

/* Tests each instance that the game can see, in the types that have all of `flags`. */
static svl_status search_instances(const svl_type *type, const void *value, unsigned flags,
                                   instance_test *test, void *state, uint32_t depth,
                                   svl_error *error)
{
    if (!svl_is_composite(type->kind) || type->flags & SVL_FLAG_FLAT ||
        (type->flags & flags) != flags || svl_is_too_deep(type, depth))
        return SVL_OK;
    if (type->kind == SVL_TYPE_ARRAY && type->fields->type->flags & SVL_FLAG_FLAT)
        return SVL_OK;
    svl_status status = svl_stored_kind(type) == SVL_TYPE_CLASS ? test(type, value, state) : SVL_OK;
    const svl_items list = svl_items_of(type, value);
    for (size_t i = 0; status == SVL_OK && i < list.count; i++) {
        for (uint32_t j = list.first; j < list.end; j++) {
            const svl_field *const field = &type->fields[j];
            if (field->flags & SVL_FIELD_LEGACY)
                continue;
            status =
                search_instances(field->type, svl_member(list.items + i * type->item_size, field),
                                 flags, test, state, depth + 1, error);
            if (status != SVL_OK)
                return svl_error_in_part(error, status, type, i, j);
        }
    }
    return status;
}

static svl_status test_behind(const svl_type *type, const void *value, void *error)
{
    if (!type->version || svl_version_of(type, value) >= type->version->current)
        return SVL_OK;
    return svl_error_set((svl_error *)error, SVL_MISMATCH,
                         "this %s is at version %lld, and no hook or step has migrated it to %lld",
                         type->name, (long long)svl_version_of(type, value),
                         (long long)type->version->current);
}

bool svl_version_is_behind(const svl_descriptor *descriptor, const void *value, svl_error *first)
{
    return search_instances(descriptor->type, value, SVL_FLAG_MIGRATES, test_behind, first, 0,
                            first) != SVL_OK;
}

/* A class that has no Version in this build is at 0, and may have gained one in a later build. */
static svl_status test_ahead(const svl_type *type, const void *value, void *error)
{
    if (type->kind == SVL_TYPE_UNION)
        return SVL_OK;
    const int64_t current = type->version ? type->version->current : 0;
    int64_t stored = type->version ? svl_version_of(type, value) : 0;
    for (const svl_unknown *kept = svl_unknown_of(type, value); kept; kept = kept->next) {
        const svl_field *const field = svl_unknown_field(kept);
        if (field->type->kind == SVL_TYPE_INT && strcmp(field->name, "Version") == 0)
            svl_copy_words(&stored, kept + 1, 1);
    }
    if (stored <= current)
        return SVL_OK;
    return svl_error_set(
        (svl_error *)error, SVL_NEWER,
        "a newer build has migrated this %s to version %lld, and this build has %lld", type->name,
        (long long)stored, (long long)current);
}

bool svl_version_is_ahead(const svl_descriptor *descriptor, const void *value, svl_error *first)
{
    return search_instances(descriptor->type, value, 0, test_ahead, first, 0, first) != SVL_OK;
}

static bool has_retired(const svl_type *type, const char *name)
{
    const size_t size = strlen(name);
    for (const char *at = type->retired; at && *at; at += 2 + strcspn(at + 2, " "))
        if (strncmp(at + 2, name, size) == 0 && (at[2 + size] == ' ' || at[2 + size] == '\0'))
            return true;
    return false;
}

static svl_status count_carried(const svl_type *type, const void *value, void *count)
{
    for (const svl_unknown *kept = svl_unknown_of(type, value); kept; kept = kept->next)
        *(size_t *)count += !has_retired(type, svl_unknown_field(kept)->name);
    *(size_t *)count += type->version && svl_version_of(type, value) > type->version->current;
    return SVL_OK;
}

size_t svl_value_carried(const svl_type *type, const void *value)
{
    size_t count = 0;
    search_instances(type, value, 0, count_carried, &count, 0, NULL);
    return count;
}
