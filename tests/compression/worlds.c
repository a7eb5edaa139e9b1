/* Worlds and their records. */
#include "worlds.h"

#include <stdio.h>

#include "support/dice.h"

static void *allocate_in_arena(void *user, size_t size)
{
    return svl_arena_allocate(user, size);
}

static svl_buffer new_buffer(void)
{
    return (svl_buffer){.allocator = {allocate_in_arena, NULL, &arena}};
}

game_world make_world(size_t names)
{
    game_world world = {.Turn = 7};
    world.Names.items = svl_arena_allocate(&arena, names * sizeof *world.Names.items);
    for (; world.Names.count < names; world.Names.count++) {
        char name[20];
        snprintf(name, sizeof name, "settler %08x", (unsigned)dice_mix(1, world.Names.count));
        if (svl_string_set(&world.Names.items[world.Names.count], name, &arena) != SVL_OK)
            ck_abort_msg("out of memory");
    }
    return world;
}

svl_buffer plain_record(const game_world *world)
{
    svl_buffer record = new_buffer();
    assert_ok(game_world_serialize(world, &record, &error));
    return record;
}

svl_buffer compressed_record(const game_world *world)
{
    svl_buffer record = new_buffer();
    assert_ok(
        svl_format_serialize(svl_zstd_format(), &game_world_descriptor, world, &record, &error));
    ck_assert(is_compressed(record.data));
    return record;
}

svl_buffer copy_of(const void *data, size_t size)
{
    svl_buffer copy = new_buffer();
    assert_ok(svl_buffer_append(&copy, data, size));
    return copy;
}

bool is_compressed(const void *data)
{
    return memcmp(data, "\x89SVL\1\0\1\0", 8) == 0;
}

svl_buffer forge_envelope(size_t plain_size, const void *data, size_t size)
{
    svl_buffer record = copy_of("\x89SVL\1\0\1\0", 8);
    add_number(&record, plain_size, 4);
    add_number(&record, size, 4);
    add_repeated(&record, data, size, 1);
    add_number(&record, 0, 4);
    mend_checksum(record.data, record.size);
    return record;
}

svl_buffer forge_with_window(svl_buffer plain, unsigned window_log)
{
    /* The magic number, and a descriptor which says that a window and a 4-byte size follow. */
    svl_buffer frame = copy_of("\x28\xB5\x2F\xFD\x80", 5);
    add_number(&frame, (window_log - 10) << 3, 1);
    add_number(&frame, plain.size, 4);
    add_number(&frame, plain.size << 3 | 1, 3);
    add_repeated(&frame, plain.data, plain.size, 1);
    return forge_envelope(plain.size, frame.data, frame.size);
}
