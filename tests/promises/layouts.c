/* Prints the layout of each released struct and enum. programs.c builds this with the released
 * headers and with today's, and requires the same output.
 *
 * svl_event and svl_migration may gain members at the end, since only the library makes them. */
#include <savelore/json.h>
#include <savelore/memory.h>
#include <savelore/store.h>
#include <stdio.h>

#define SIZE(type) printf("%s: size %zu\n", #type, sizeof(type))
#define MEMBER(type, member)                                                        \
    printf("%s.%s: offset %zu, size %zu\n", #type, #member, offsetof(type, member), \
           sizeof(((type *)NULL)->member))

static void print_core(void)
{
    SIZE(svl_status);
    SIZE(svl_age);
    SIZE(svl_error);
    MEMBER(svl_error, status);
    MEMBER(svl_error, path);
    MEMBER(svl_error, message);
    SIZE(svl_allocator);
    MEMBER(svl_allocator, allocate);
    MEMBER(svl_allocator, release);
    MEMBER(svl_allocator, user);
    SIZE(svl_arena);
    MEMBER(svl_arena, allocator);
    SIZE(svl_buffer);
    MEMBER(svl_buffer, data);
    MEMBER(svl_buffer, size);
    MEMBER(svl_buffer, capacity);
    MEMBER(svl_buffer, allocator);
    SIZE(svl_string);
    MEMBER(svl_string, data);
    MEMBER(svl_string, size);
    MEMBER(svl_migration, from);
    MEMBER(svl_migration, to);
    MEMBER(svl_migration, user);
    MEMBER(svl_migration, arena);
    MEMBER(svl_migration, error);
}

static void print_formats(void)
{
    SIZE(svl_kind);
    SIZE(svl_next);
    MEMBER(svl_next, kind);
    MEMBER(svl_next, key_kind);
    MEMBER(svl_next, field);
    MEMBER(svl_next, type_name);
    SIZE(svl_format);
    MEMBER(svl_format, name);
    MEMBER(svl_format, recognizes);
    MEMBER(svl_format, from_record);
    MEMBER(svl_format, to_record);
    SIZE(svl_json_options);
    MEMBER(svl_json_options, compact);
    MEMBER(svl_json_options, bare);
}

static void print_backends(void)
{
    SIZE(svl_id);
    MEMBER(svl_id, bytes);
    SIZE(svl_address);
    MEMBER(svl_address, space);
    MEMBER(svl_address, owner);
    MEMBER(svl_address, copy);
    SIZE(svl_head);
    MEMBER(svl_head, id);
    MEMBER(svl_head, saved_at);
    MEMBER(svl_head, group);
    SIZE(svl_blob);
    MEMBER(svl_blob, root);
    MEMBER(svl_blob, data);
    MEMBER(svl_blob, size);
    SIZE(svl_saved);
    MEMBER(svl_saved, head);
    MEMBER(svl_saved, blobs);
    MEMBER(svl_saved, count);
    SIZE(svl_commit);
    MEMBER(svl_commit, expected);
    MEMBER(svl_commit, holder);
    MEMBER(svl_commit, whole);
    MEMBER(svl_commit, saved);
    SIZE(svl_backend);
    MEMBER(svl_backend, self);
    MEMBER(svl_backend, read);
    MEMBER(svl_backend, write);
    MEMBER(svl_backend, erase);
    MEMBER(svl_backend, list);
    MEMBER(svl_backend, lease);
    MEMBER(svl_backend, release);
    MEMBER(svl_backend, close);
    SIZE(svl_driver);
    MEMBER(svl_driver, schemes);
    MEMBER(svl_driver, open);
    SIZE(svl_memory_fault);
    MEMBER(svl_memory_fault, calls);
    MEMBER(svl_memory_fault, skip);
    MEMBER(svl_memory_fault, count);
    MEMBER(svl_memory_fault, status);
    MEMBER(svl_memory_fault, lose_reply);
    MEMBER(svl_memory_fault, block);
}

static void print_store(void)
{
    SIZE(svl_event_kind);
    SIZE(svl_autosave);
    SIZE(svl_mode);
    MEMBER(svl_event, kind);
    MEMBER(svl_event, owner);
    MEMBER(svl_event, name);
    MEMBER(svl_event, error);
    SIZE(svl_store_options);
    MEMBER(svl_store_options, location);
    MEMBER(svl_store_options, format);
    MEMBER(svl_store_options, space);
    MEMBER(svl_store_options, autosave);
    MEMBER(svl_store_options, autosave_seconds);
    MEMBER(svl_store_options, lease_seconds);
    MEMBER(svl_store_options, mode);
    MEMBER(svl_store_options, scratch);
    MEMBER(svl_store_options, refuse_newer);
    MEMBER(svl_store_options, no_threads);
    MEMBER(svl_store_options, backend);
    MEMBER(svl_store_options, drivers);
    MEMBER(svl_store_options, formats);
    MEMBER(svl_store_options, migrations);
    MEMBER(svl_store_options, migrate_owner);
    MEMBER(svl_store_options, on_event);
    MEMBER(svl_store_options, user);
    MEMBER(svl_store_options, allocator);
    SIZE(svl_slot);
    MEMBER(svl_slot, name);
    MEMBER(svl_slot, group);
    MEMBER(svl_slot, saved_at);
    MEMBER(svl_slot, damaged);
    SIZE(svl_slots);
    MEMBER(svl_slots, items);
    MEMBER(svl_slots, count);
}

int main(void)
{
    print_core();
    print_formats();
    print_backends();
    print_store();
    return 0;
}
