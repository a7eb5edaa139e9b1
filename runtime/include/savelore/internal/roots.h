/* Not for games: what the generated accessors of roots call. They are static inline, so a game
 * that never uses one links nothing of the store. `index` is from svl_root_index. */
#ifndef SAVELORE_INTERNAL_ROOTS_H
#define SAVELORE_INTERNAL_ROOTS_H

#include "../savelore.h"

#ifdef __cplusplus
extern "C" {
#endif

struct svl_event;
struct svl_owner;
struct svl_store;

/* The accessors of a global root pass this as the owner. */
/* NOLINTNEXTLINE(readability-redundant-declaration): they do not include store.h */
SVL_API struct svl_owner *svl_store_globals(struct svl_store *store);

/* Checks that the owner has the root `index` of `schema`, and returns the index to pass on. If the
 * owner lacks it, that index names a spare value that is never saved, and the game is told. */
SVL_API size_t svl_root_index(const struct svl_owner *owner, const svl_schema *schema,
                              size_t index);

SVL_API bool svl_root_has(const struct svl_owner *owner, size_t index);
SVL_API const void *svl_root_get(const struct svl_owner *owner, size_t index);
SVL_API void *svl_root_edit(struct svl_owner *owner, size_t index);
SVL_API svl_arena *svl_root_arena(struct svl_owner *owner, size_t index);
SVL_API svl_status svl_root_set(struct svl_owner *owner, size_t index, const void *value,
                                svl_error *error);
SVL_API svl_status svl_root_clear(struct svl_owner *owner, size_t index);
SVL_API svl_status svl_root_compact(struct svl_owner *owner, size_t index);

/* These read a stored root that is not global. `index` counts in the schema's roots, and
 * svl_root_peek_checked checks that the store has that root. Code that Savelore 1.0 generated calls
 * svl_root_peek. */
SVL_API svl_status svl_root_peek_checked(struct svl_store *store, const char *slot,
                                         const svl_schema *schema, size_t index, void *value,
                                         svl_arena *arena, svl_error *error);
SVL_API svl_status svl_root_peek(struct svl_store *store, const char *slot, size_t index,
                                 void *value, svl_arena *arena, svl_error *error);

/* These are for a paged root. `key` points to a key of its map. Where `item` or `keys` is not
 * const, it is the address of the caller's pointer, which is written only on success. */
SVL_API svl_status svl_entry_get(struct svl_owner *owner, size_t index, const void *key, void *item,
                                 svl_error *error);
SVL_API svl_status svl_entry_edit(struct svl_owner *owner, size_t index, const void *key,
                                  void *item, svl_error *error);
SVL_API const void *svl_entry_find(const struct svl_owner *owner, size_t index, const void *key);
SVL_API svl_arena *svl_entry_arena(struct svl_owner *owner, size_t index, const void *key);
SVL_API svl_status svl_entry_set(struct svl_owner *owner, size_t index, const void *key,
                                 const void *item, svl_error *error);
SVL_API svl_status svl_entry_remove(struct svl_owner *owner, size_t index, const void *key,
                                    svl_error *error);
SVL_API svl_status svl_entry_load_async(struct svl_owner *owner, size_t index, const void *key,
                                        void (*done)(void *user, const struct svl_event *event),
                                        void *user, svl_error *error);
SVL_API svl_status svl_entry_unload(struct svl_owner *owner, size_t index, const void *key,
                                    svl_error *error);
SVL_API svl_status svl_entry_keys(struct svl_owner *owner, size_t index, void *keys, size_t *count,
                                  svl_arena *arena, svl_error *error);

#ifdef __cplusplus
}
#endif

#endif
