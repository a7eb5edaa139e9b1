/* The bytes of one entry of a paged root, on their way between the game and the backend. */
#ifndef SVL_STORE_COMMIT_ENTRY_RECORD_H
#define SVL_STORE_COMMIT_ENTRY_RECORD_H

#include "store/base/objects.h"
#include "store/commit/stored_record.h"

/* An item in the table of entries.h, or a message from the game's side about one. */
typedef struct svl_entry_record {
    svl_link link; /* has the entry's name */
    size_t root;   /* its index in the schema, or the count of roots if this build lacks it */
    /* If this is included but empty, the entry is removed. A message that does not include it says
     * only whether the entry is held. */
    svl_stored_record bytes;
    bool is_held;     /* the game has the entry in memory */
    bool is_migrated; /* the new bytes come from a migration */
    bool is_replaced; /* they are written even if they are as before, to mend what is stored */
    bool is_lost;     /* the entry exists, but its bytes are gone */
} svl_entry_record;

/* Messages in the order of sending, joined by `link.next`. `{0}` is an empty list. */
typedef struct svl_entry_messages {
    svl_link *first;
    svl_link *last;
} svl_entry_messages;

/* Returns an empty record, or NULL for lack of memory. svl_entry_record_free accepts NULL. */
svl_entry_record *svl_entry_record_create(svl_allocator allocator, size_t root, const char *name);
void svl_entry_record_free(svl_entry_record *record);

void svl_entry_messages_add(svl_entry_messages *messages, svl_entry_record *message);
void svl_entry_messages_move(svl_entry_messages *to, svl_entry_messages *from);
void svl_entry_messages_free(svl_entry_messages *messages);

#endif
