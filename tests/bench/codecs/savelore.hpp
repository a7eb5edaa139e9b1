/* Savelore as a codec: the public calls of ordinary generated code. */
#pragma once

#include "trial.hpp"

/* One type's generated names, for templates to choose among. */
template <typename Value> struct generated;

#define GENERATED(type)                                                         \
    template <> struct generated<type> {                                        \
        static constexpr auto serialize = type##_serialize;                     \
        static constexpr auto deserialize = type##_deserialize;                 \
        static constexpr auto equal = type##_equal;                             \
        static constexpr const svl_descriptor *descriptor = &type##_descriptor; \
    }

GENERATED(bench_profile);
GENERATED(bench_save);
GENERATED(bench_world);
GENERATED(events_journal);

struct savelore_codec {
    svl_buffer buffer{};
    svl_error error{};

    ~savelore_codec()
    {
        svl_buffer_free(&buffer);
    }

    template <typename Value> Value adopt(const Value &value)
    {
        return value;
    }

    template <typename Value> std::string_view save(const Value &value)
    {
        require(generated<Value>::serialize(&value, &buffer, &error) == SVL_OK, error.message);
        return view_of(buffer.data, buffer.size);
    }

    template <typename Value> Value read(std::string_view bytes, svl_arena *arena)
    {
        Value value;
        require(generated<Value>::deserialize(&value, bytes.data(), bytes.size(), arena, &error) ==
                    SVL_OK,
                error.message);
        return value;
    }

    template <bool checks, typename Value> void load(const Value &own, std::string_view bytes)
    {
        svl_arena arena{};
        const Value value = read<Value>(bytes, &arena);
        require(!checks || generated<Value>::equal(&value, &own), "Savelore's round trip");
        svl_arena_free(&arena);
    }
};

void drop_carried_from(const auto &list)
{
    for (auto &item : items_of(list))
        item.unknown_ = nullptr;
}

/* Requires that another build's record holds all of `own`. It may hold more fields, so each type
 * of value has a `drop_carried` that takes those out. */
template <typename Value> void require_whole(const Value &own, std::string_view bytes)
{
    svl_arena arena{};
    auto back = savelore_codec().read<Value>(bytes, &arena);
    drop_carried(back);
    require(generated<Value>::equal(&back, &own), "the trip through another build");
    svl_arena_free(&arena);
}

/* Another build loads this one's records. */
template <typename Other> struct other_build_codec : savelore_codec {
    static constexpr bool only_loads = true;

    template <bool checks, typename Value> void load(const Value &own, std::string_view bytes)
    {
        svl_arena arena{};
        const Other other = read<Other>(bytes, &arena);
        if (checks)
            require_whole(own, save(other));
        svl_arena_free(&arena);
    }
};

/* The previous build saves what it loaded from this one, with the fields that it only carries. */
template <typename Previous> struct carrying_codec : savelore_codec {
    static constexpr bool only_saves = true;
    svl_arena arena{};

    ~carrying_codec()
    {
        svl_arena_free(&arena);
    }

    Previous adopt(const auto &value)
    {
        const auto previous = read<Previous>(save(value), &arena);
        require_whole(value, save(previous));
        return previous;
    }
};

/* A trial is named after the record: to the next build, this one's is older. */
template <typename Previous, typename Next>
void add_releases(trials &all, const char *workload, const auto &values)
{
    add_trials<other_build_codec<Next>>(all, "older", workload, values);
    add_trials<other_build_codec<Previous>>(all, "newer", workload, values);
    add_trials<carrying_codec<Previous>>(all, "carried", workload, values);
}
