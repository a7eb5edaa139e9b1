/* The keys under which world objects keep their state. */
#include "store/session/state.h"

#include "os/random.h"

/* A world may have very many claims, so each is one small allocation. It holds this struct, then
 * the key, and then the object's description. */
typedef struct keys_claim {
    svl_link link;
    svl_buffer memory;
} keys_claim;

svl_status svl_key_make(char key[SVL_KEY_SIZE], svl_error *error)
{
    svl_id id;
    const svl_status status = svl_id_make(&id, error);
    if (status == SVL_OK)
        svl_id_spell(key, &id);
    return status;
}

svl_status svl_key_claim(svl_owner *owner, const char *key, const char *object, svl_error *error)
{
    if (!key || key[0] == '\0' || !object)
        return svl_error_set(error, SVL_INVALID, "%.400s has no key",
                             object ? object : "an object");
    const keys_claim *const taken = (const keys_claim *)svl_table_find(&owner->claims, key);
    if (taken)
        return svl_error_set(error, SVL_CONFLICT, "%.150s and %.150s both claim the key '%.150s'",
                             taken->link.name + strlen(key) + 1, object, key);
    keys_claim blank;
    memset(&blank, 0, sizeof blank);
    svl_buffer memory = svl_buffer_with(owner->link.arena.allocator);
    if (svl_buffer_append(&memory, &blank, sizeof blank) == SVL_OK &&
        svl_buffer_append(&memory, key, strlen(key) + 1) == SVL_OK &&
        svl_buffer_append(&memory, object, strlen(object) + 1) == SVL_OK) {
        keys_claim *const claim = (keys_claim *)(void *)memory.data;
        claim->link.name = (const char *)(claim + 1);
        claim->memory = memory;
        if (svl_table_add(&owner->claims, &claim->link))
            return SVL_OK;
    }
    svl_buffer_free(&memory);
    return svl_error_no_memory(error);
}

void svl_key_release(svl_owner *owner, const char *key)
{
    keys_claim *const claim = key ? (keys_claim *)svl_table_find(&owner->claims, key) : NULL;
    if (!claim)
        return;
    svl_buffer memory = claim->memory;
    svl_table_remove(&owner->claims, &claim->link);
    svl_buffer_free(&memory);
}
