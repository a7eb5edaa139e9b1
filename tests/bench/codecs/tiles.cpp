/* Savelore on a world of tiles in sized types, against copying its record and checking that. */
#include <savelore/internal/tables.h>

#include <cstdio>

#include "next_tiled.h"
#include "savelore.hpp"
#include "tiled.h"

GENERATED(tiled_world);
GENERATED(next_tiled_world);

static void drop_carried(tiled_world &world)
{
    drop_carried_from(world.Chunks);
}

namespace
{

/* The least that saving or loading could do. */
struct checked_copy_codec {
    std::string buffer;

    static std::string adopt(const tiled_world &world)
    {
        return std::string(savelore_codec().save(world));
    }

    std::string_view save(std::string_view bytes)
    {
        buffer.assign(bytes);
        keep(svl_crc32c(0, buffer.data(), buffer.size()));
        return buffer;
    }

    template <bool checks> void load(const std::string &own, std::string_view bytes)
    {
        const std::string_view copy = save(bytes);
        require(!checks || copy == own, "the checked copy");
    }
};

/* Gives one array of each chunk `count` items of assorted bytes. Returns their size in memory. */
template <typename Array>
size_t fill(const tiled_world &world, Array tiled_chunk::*member, size_t count, svl_arena *arena)
{
    const size_t size = count * sizeof *Array().items;
    for (size_t i = 0; i < world.Chunks.count; i++) {
        auto *const bytes = static_cast<uint8_t *>(svl_arena_allocate(arena, size));
        require(bytes != nullptr, "making tiles");
        for (size_t at = 0; at < size; at++)
            bytes[at] = static_cast<uint8_t>((i + at * at) % 61);
        Array &array = world.Chunks.items[i].*member;
        array.items = reinterpret_cast<decltype(array.items)>(bytes);
        array.count = count;
    }
    return size * world.Chunks.count;
}

/* Each of `arrays` is a member of a chunk, and how many items it gets. */
template <typename... Arrays> void add_world(trials &all, const char *workload, Arrays... arrays)
{
    static svl_arena arena;
    std::vector<tiled_world> worlds(1);
    require(tiled_array_of_chunk_resize(&worlds[0].Chunks, 1024, &arena) == SVL_OK, "making tiles");
    const size_t size = (fill(worlds[0], arrays.first, arrays.second, &arena) + ...);
    std::printf("%s\tSavelore\tnative\t%zu\n", workload, size);
    add_trials<savelore_codec>(all, "Savelore", workload, worlds);
    add_trials<other_build_codec<next_tiled_world>>(all, "older", workload, worlds);
    add_trials<checked_copy_codec>(all, "checked-copy", workload, worlds);
}

} // namespace

void add_tiles(trials &all)
{
    const std::pair tiles(&tiled_chunk::Tiles, size_t{4096});
    const std::pair cells(&tiled_chunk::Cells, size_t{1024});
    const std::pair positions(&tiled_chunk::Positions, size_t{256});
    add_world(all, "tiles", tiles);
    add_world(all, "cells", cells);
    add_world(all, "positions", positions);
    add_world(all, "padded", std::pair(&tiled_chunk::PaddedCells, cells.second));
    add_world(all, "sized", tiles, cells, positions);
    add_world(all, "wide", std::pair(&tiled_chunk::WideTiles, tiles.second),
              std::pair(&tiled_chunk::WideCells, cells.second),
              std::pair(&tiled_chunk::WidePositions, positions.second));
}
