/* Savelore's own layout, other releases' and JSON, and memcpy of its records as the floor. */
#include "savelore.hpp"

#include <savelore/json.h>

#include "native.hpp"
#include "next.h"
#include "previous.h"

GENERATED(next_save);
GENERATED(next_world);
GENERATED(previous_save);
GENERATED(previous_world);

/* Another build loads this one's records. What it then saves must still hold the whole value. */
template <typename Other> struct other_build_codec : savelore_codec {
    static constexpr bool only_loads = true;

    template <bool checks, typename Value> void load(const Value &own, std::string_view bytes)
    {
        svl_arena arena{};
        const Other other = read<Other>(bytes, &arena);
        if (checks) {
            const Value value = read<Value>(save(other), &arena);
            require(native::from(value) == native::from(own), "the trip through another build");
        }
        svl_arena_free(&arena);
    }
};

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
    std::string buffer;

    template <typename Value> std::string adopt(const Value &value)
    {
        return std::string(savelore_codec().save(value));
    }

    std::string_view save(const std::string &own)
    {
        return buffer.assign(own);
    }

    template <bool checks> void load(const std::string &own, std::string_view bytes)
    {
        keep(buffer.assign(bytes));
        require(!checks || buffer == own, "memcpy's round trip");
    }
};

void add_savelore(trials &all, const workloads &values)
{
    add_trials<savelore_codec>(all, "Savelore", values);
    add_trials<memcpy_codec>(all, "memcpy", values);
    add_trials<other_build_codec<next_save>>(all, "older", "M", values.medium);
    add_trials<other_build_codec<next_world>>(all, "older", "L", values.large);
    add_trials<other_build_codec<previous_save>>(all, "newer", "M", values.medium);
    add_trials<other_build_codec<previous_world>>(all, "newer", "L", values.large);
    add_trials<json_codec>(all, "Savelore-JSON", "M", values.medium);
}
