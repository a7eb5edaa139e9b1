/* The entries of paged roots on the game's side: those that are in memory, as values. */
#ifndef SVL_STORE_SESSION_ENTRY_H
#define SVL_STORE_SESSION_ENTRY_H

#include "store/session/state.h"

typedef struct svl_entry {
    svl_link link; /* has the stored name; its arena holds `pair`, and all that the key points to */
    size_t root;
    /* The value is a map of the root's type, whose only item is `pair`: the key and then the
     * entry's value. There is no record if the entry is known not to exist. */
    svl_root_state state;
    unsigned char *pair;
    void *bound;      /* the value in the binding's form, if the store has a binding */
    uint64_t loading; /* not 0 while it stands in for an entry that is loading in the background */
    /* These two tell what has happened to it since it was last encoded. */
    bool is_migrated;
    bool is_replaced;

    /* The entries that the next save encodes are a list. Both are NULL in any other entry. */
    struct svl_entry *next_edited;
    struct svl_entry **edited_from; /* the pointer that leads to this one */
} svl_entry;

/* What an owner has of all its paged roots. A load into the owner replaces it. */
typedef struct svl_paged {
    svl_arena arena;
    const svl_binding *binding;
    svl_entries *stored; /* the backend's side, which the committer owns once the load succeeds */
    svl_table table;
    svl_entry *edited;
    svl_entry *last_missing;   /* stays in the table, since an _edit often follows such a _get */
    svl_entry_messages outbox; /* goes with the next job or call that uses `stored` */
    bool is_locked;            /* `before_dropping` is running for one of the entries */
} svl_paged;

/* Returns NULL for lack of memory. Both functions that free accept NULL. */
svl_paged *svl_paged_create(const svl_store *store, svl_entries *stored);
void svl_paged_free(svl_paged *paged);

/* Makes an entry that has a key but no record, and is in no table. */
svl_entry *svl_entry_create(const svl_store *store, size_t root, const char *name, const void *key);
void svl_entry_free(const svl_binding *binding, svl_entry *entry);

/* The value that the game is given: the C one, or the binding's. */
void *svl_entry_item(const svl_store *store, const svl_entry *entry);

/* The first half of a load, which reads and decodes where the backend may be used. */
svl_status svl_entry_fetch(const svl_store *store, svl_entries *stored, svl_entry *entry,
                           svl_error *error);

/* Reads the key of an entry that the game does not hold from its record, into `arena`. */
svl_status svl_entry_fetch_key(const svl_store *store, svl_entries *stored, size_t root,
                               const char *name, void *key, svl_arena *arena, svl_error *error);

/* The second half, which runs the game's hooks, and adds the entry to the table. If it fails, the
 * entry is freed. */
svl_status svl_entry_admit(svl_owner *owner, svl_entry *entry, svl_error *error);

/* Gives the entry a copy of `item`, or with NULL its defaults, unless that is past the limit. */
svl_status svl_entry_assign(const svl_store *store, svl_entry *entry, const void *item,
                            svl_error *error);

/* Has the next save encode the entry. */
void svl_entry_mark(svl_owner *owner, svl_entry *entry);

/* Does what svl_root_state_allow_dropping does. The game cannot use any entry meanwhile. */
svl_status svl_entry_allow_dropping(svl_owner *owner, svl_entry *entry, size_t carried,
                                    svl_error *error);

/* Puts the entry's removal in the outbox. */
svl_status svl_entry_send_removal(svl_owner *owner, size_t root, const char *name,
                                  svl_error *error);

/* Takes the entry out of the table and frees it. Nothing of it is saved. */
void svl_entry_discard(svl_paged *paged, svl_entry *entry);

/* Does that after putting any changes in the outbox. If it fails, the entry stays. */
svl_status svl_entry_close(svl_owner *owner, svl_entry *entry, svl_error *error);

/* Puts each edited entry in the outbox. `is_thorough` adds those that were ever edited, in case the
 * game has changed one through a pointer that it kept. */
svl_status svl_paged_encode(svl_owner *owner, bool is_thorough, svl_error *error);

/* If a paged root was loaded from one record, as before it was paged, moves each of its entries to
 * the outbox, and sets `*is_migrated`. */
svl_status svl_paged_split(svl_owner *owner, size_t root, bool *is_migrated, svl_error *error);

#endif
