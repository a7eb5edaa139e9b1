/* An accessor that is given an owner of another schema, or the wrong kind of owner. It cannot fail,
 * so it gets a spare value that is never saved, and the game is told. */
#include "store/session/state.h"

struct svl_spare {
    svl_spare *next;
    const svl_root *root;
    svl_root_state place;
};

/* A game's DLLs may each have their own copy of the generated code, so equal tables count too. */
static bool misuse_is_same_root(const svl_root *a, const svl_root *b)
{
    const svl_descriptor *const one = a->descriptor;
    const svl_descriptor *const other = b->descriptor;
    return a == b ||
           (strcmp(a->name, b->name) == 0 && a->flags == b->flags &&
            one->type->size == other->type->size && one->type->count == other->type->count &&
            one->prefix_size == other->prefix_size &&
            (!one->prefix || memcmp(one->prefix, other->prefix, one->prefix_size) == 0));
}

static bool misuse_store_has(const svl_store *store, const svl_schema *schema, size_t index)
{
    const svl_schema *const own = &store->context.schema;
    return index < own->count && misuse_is_same_root(&own->roots[index], &schema->roots[index]);
}

svl_status svl_misuse_report(const svl_root *root, svl_error *error)
{
    return svl_error_set(error, SVL_INVALID,
                         "an accessor of the root %.200s was given a store or an owner that has no "
                         "such root, as one of another schema; no change through it is saved",
                         root->name);
}

static svl_spare *misuse_create_spare(svl_owner *owner, const svl_root *root)
{
    const svl_type *const type = root->descriptor->type;
    svl_arena *const arena = &owner->link.arena;
    svl_spare *const spare = (svl_spare *)svl_arena_zeros(arena, 1, sizeof *spare);
    void *const value = svl_arena_zeros(arena, 1, type->size);
    if (!spare || !value || svl_value_init(type, value, arena) != SVL_OK)
        return NULL;
    spare->root = root;
    spare->place.value = value;
    spare->place.arena.allocator = arena->allocator;
    return spare;
}

/* The spare values come after the roots, in the order in which they were needed. */
size_t svl_root_index(const svl_owner *owner, const svl_schema *schema, size_t index)
{
    if (misuse_store_has(owner->store, schema, index) && owner->places[index].value)
        return index;
    const svl_root *const root = &schema->roots[index];
    svl_owner *const misused = (svl_owner *)owner;
    size_t position = owner->store->context.schema.count;
    svl_spare **link = &misused->spares;
    for (; *link && (*link)->root != root; link = &(*link)->next)
        position++;
    if (*link)
        return position;
    *link = misuse_create_spare(misused, root);
    svl_job *const notice = &misused->misuse_notice;
    if (!notice->is_pending) {
        notice->outcome.status = svl_misuse_report(root, &notice->outcome.error);
        svl_job_start(notice, misused, NULL, NULL);
    }
    return position;
}

static svl_spare *misuse_find_spare(const svl_owner *owner, size_t index)
{
    svl_spare *spare = owner->spares;
    for (size_t i = owner->store->context.schema.count; spare && i < index; i++)
        spare = spare->next;
    return spare;
}

svl_root_state *svl_misuse_root_state(const svl_owner *owner, size_t index)
{
    svl_spare *const spare = misuse_find_spare(owner, index);
    return spare ? &spare->place : NULL;
}

svl_status svl_misuse_note_change(svl_owner *owner, size_t index, svl_error *error)
{
    const svl_spare *const spare = misuse_find_spare(owner, index);
    if (!spare)
        return svl_error_no_memory(error);
    owner->misused = spare->root;
    return svl_misuse_report(spare->root, error);
}

void svl_misuse_free(svl_owner *owner)
{
    for (svl_spare *spare = owner->spares; spare; spare = spare->next)
        svl_arena_free(&spare->place.arena);
}

svl_status svl_root_peek_checked(svl_store *store, const char *slot, const svl_schema *schema,
                                 size_t index, void *value, svl_arena *arena, svl_error *error)
{
    if (store->has_schema && !misuse_store_has(store, schema, index))
        return svl_misuse_report(&schema->roots[index], error);
    return svl_root_peek(store, slot, index, value, arena, error);
}
