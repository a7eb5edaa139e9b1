/* What the codecs give the harness to time. A codec is a class with three members:
 *
 *     adopt(value)      its own form of one of the workloads' values
 *     save(own)         the bytes, in a buffer that it reuses
 *     load(own, bytes)  makes a new value of own's type from the bytes and frees it; with
 *                       `load<true>`, it also requires that the two are equal
 *
 * One that has a member `only_loads` or `only_saves` is timed on that alone. */
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "events.h"
#include "workloads.h"

struct trial {
    std::string workload;
    std::string codec;
    std::string action;
    size_t records;
    size_t bytes;              /* of a record, on average */
    std::function<void()> run; /* does it once to each record */
};

using trials = std::vector<trial>;

/* Several records of each size, or the branch predictor would learn the one. */
struct workloads {
    std::vector<bench_profile> small;
    std::vector<bench_save> medium;
    std::vector<bench_world> large;
    std::vector<events_journal> unions;
};

/* U, with 4,200 events. */
events_journal make_journal(uint64_t seed, svl_arena *arena);

/* For the peers that write to a buffer of fixed size. */
constexpr size_t largest_record = 32 << 20;

/* A load may read this far past the end of its record, as simdjson does. */
constexpr size_t record_padding = 64;

[[noreturn]] void fail(const char *what);

inline void require(bool holds, const char *what)
{
    if (!holds)
        fail(what);
}

/* Keeps the compiler from dropping the work that made a value. */
template <typename Value> void keep(const Value &value)
{
    asm volatile("" : : "r"(&value) : "memory");
}

/* The items of a generated array or map. */
auto items_of(const auto &list)
{
    return std::span(list.items, list.count);
}

inline std::string_view view_of(const void *data, size_t size)
{
    return {static_cast<const char *>(data), size};
}

/* Checks each value's round trip, and adds the trials of saving and of loading them. */
template <typename Codec, typename Value>
void add_trials(trials &all, const char *name, const std::string &workload,
                const std::vector<Value> &values)
{
    struct state {
        Codec codec;
        std::vector<decltype(codec.adopt(values[0]))> owns;
        std::vector<std::string> records;
    };
    const auto shared = std::make_shared<state>();
    size_t bytes = 0;
    for (const Value &value : values) {
        const auto &own = shared->owns.emplace_back(shared->codec.adopt(value));
        auto &record = shared->records.emplace_back(shared->codec.save(own));
        record.reserve(record.size() + record_padding);
        shared->codec.template load<true>(own, record);
        bytes += record.size();
    }
    const auto save = [shared] {
        for (const auto &own : shared->owns)
            keep(shared->codec.save(own));
    };
    const auto load = [shared] {
        for (size_t i = 0; i < shared->records.size(); i++)
            shared->codec.template load<false>(shared->owns[i], shared->records[i]);
    };
    if constexpr (!requires { Codec::only_loads; })
        all.push_back({workload, name, "save", values.size(), bytes / values.size(), save});
    if constexpr (!requires { Codec::only_saves; })
        all.push_back({workload, name, "load", values.size(), bytes / values.size(), load});
}

template <typename Codec> void add_trials(trials &all, const char *name, const workloads &values)
{
    add_trials<Codec>(all, name, "S", values.small);
    add_trials<Codec>(all, name, "M", values.medium);
    add_trials<Codec>(all, name, "L", values.large);
}

void add_savelore(trials &all, const workloads &values);
void add_savelore_cpp(trials &all, const workloads &values);
void add_unions(trials &all, const workloads &values);
void add_migrations(trials &all, const workloads &values);
void add_floor(trials &all, const workloads &values);
void add_json(trials &all, const workloads &values);
void add_protobuf(trials &all, const workloads &values);
void add_flatbuffers(trials &all, const workloads &values);
void add_capnproto(trials &all, const workloads &values);
void add_cereal(trials &all, const workloads &values);
void add_cereal_with_malloc(trials &all, const workloads &values);

/* Savelore on larger values and on colliding keys. It prints the memory that each takes. */
void add_growth(trials &all);

/* Savelore on a world of tiles. It prints the memory that the numbers of each take in C. */
void add_tiles(trials &all);
