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
