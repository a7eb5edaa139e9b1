/* Savelore's own layout, other releases' and JSON, and memcpy of its records. */
#include "savelore.hpp"

#include <savelore/json.h>

#include <cstring>

#include "next.h"
#include "previous.h"

GENERATED(next_save);
GENERATED(next_world);
GENERATED(previous_save);
GENERATED(previous_world);

static void drop_carried(bench_save &save)
{
    save.Player.unknown_ = nullptr;
    drop_carried_from(save.Items);
    drop_carried_from(save.Props);
}

static void drop_carried(bench_world &world)
{
    drop_carried_from(world.Entities);
}

struct json_codec : savelore_codec {
    std::string_view save(const bench_save &value)
    {
        require(svl_json_serialize(&bench_save_descriptor, &value, &buffer, &error) == SVL_OK,
                error.message);
        return view_of(buffer.data, buffer.size);
    }

    template <bool checks> void load(const bench_save &own, std::string_view text)
    {
        svl_arena arena{};
        bench_save value;
        require(svl_json_deserialize(&bench_save_descriptor, &value, text.data(), text.size(),
                                     &arena, &error) == SVL_OK,
                error.message);
        require(!checks || bench_save_equal(&value, &own), "the round trip through JSON");
        svl_arena_free(&arena);
    }
};

struct memcpy_codec {
    std::string buffer = std::string(largest_record, '\0');

    template <typename Value> std::string adopt(const Value &value)
    {
        return std::string(savelore_codec().save(value));
    }

    /* The copy is aligned as its source is. On some processors, memcpy is otherwise far slower. */
    std::string_view save(std::string_view own)
    {
        const auto offset =
            reinterpret_cast<uintptr_t>(own.data()) - reinterpret_cast<uintptr_t>(buffer.data());
        return view_of(std::memcpy(&buffer[offset % 64], own.data(), own.size()), own.size());
    }

    template <bool checks> void load(const std::string &own, std::string_view bytes)
    {
        const std::string_view copy = save(bytes);
        keep(copy);
        require(!checks || copy == own, "memcpy's round trip");
    }
};

void add_savelore(trials &all, const workloads &values)
{
    add_trials<savelore_codec>(all, "Savelore", values);
    add_trials<memcpy_codec>(all, "memcpy", values);
    add_releases<previous_save, next_save>(all, "M", values.medium);
    add_releases<previous_world, next_world>(all, "L", values.large);
    add_trials<json_codec>(all, "Savelore-JSON", "M", values.medium);
}
