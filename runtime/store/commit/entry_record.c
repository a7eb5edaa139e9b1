/* Makes and frees the records of entries, and keeps them in lists. */
#include "store/commit/entry_record.h"

svl_entry_record *svl_entry_record_create(svl_allocator allocator, size_t root, const char *name)
{
    svl_entry_record *const record =
        (svl_entry_record *)svl_object_create(&allocator, sizeof *record);
    if (!record)
        return NULL;
    record->root = root;
    record->bytes = svl_stored_record_empty(allocator);
    record->link.name = svl_arena_text(&record->link.arena, name);
    if (record->link.name)
        return record;
    svl_object_free(record);
    return NULL;
}

void svl_entry_record_free(svl_entry_record *record)
{
    if (record)
        svl_stored_record_free(&record->bytes);
    svl_object_free(record);
}

void svl_entry_messages_add(svl_entry_messages *messages, svl_entry_record *message)
{
    svl_entry_messages one = {&message->link, &message->link};
    message->link.next = NULL;
    svl_entry_messages_move(messages, &one);
}

void svl_entry_messages_move(svl_entry_messages *to, svl_entry_messages *from)
{
    if (!from->first)
        return;
    *(to->first ? &to->last->next : &to->first) = from->first;
    to->last = from->last;
    from->first = NULL;
}

void svl_entry_messages_free(svl_entry_messages *messages)
{
    while (messages->first) {
        svl_link *const link = messages->first;
        messages->first = link->next;
        svl_entry_record_free((svl_entry_record *)link);
    }
}
