/* How Savelore's time and memory grow with the value, and with a map whose keys collide. */
#include <algorithm>
#include <cstdio>

#include "core/base/hash.h"
#include "savelore.hpp"

namespace
{

struct usage {
    size_t allocations = 0;
    size_t bytes = 0;
    size_t peak = 0;

    svl_allocator allocator()
    {
        const auto allocate = [](void *user, size_t size) {
            usage &used = *static_cast<usage *>(user);
            used.allocations++;
            used.peak = std::max(used.peak, used.bytes += size);
            return std::malloc(size);
        };
        const auto release = [](void *user, void *memory, size_t size) {
            static_cast<usage *>(user)->bytes -= size;
            std::free(memory);
        };
        return {allocate, release, this};
    }
};

template <typename Value>
void add_size(trials &all, const std::string &workload, const std::vector<Value> &values)
{
    usage saving, loading;
    savelore_codec codec;
    codec.buffer.allocator = saving.allocator();
    codec.save(values[0]);
    saving.allocations = 0;
    const std::string_view record = codec.save(values[0]);

    svl_arena arena{};
    arena.allocator = loading.allocator();
    codec.read<Value>(record, &arena);
    svl_arena_free(&arena);
    std::printf("%s\tgrowth\tallocations\t%zu\n", workload.c_str(), saving.allocations);
    std::printf("%s\tgrowth\tpeak\t%zu\n", workload.c_str(), loading.peak);
    add_trials<savelore_codec>(all, "growth", workload, values);
}

/* All of these have one value under the common hash `31 * hash + byte`, as "Aa" and "BB" do. */
std::string key_with_equal_sum(size_t number)
{
    std::string key;
    for (int bit = 0; bit < 24; bit++)
        key += number >> bit & 1 ? "Aa" : "BB";
    return key;
}

/* With `collide`, keys also crowd a 64th of any large table under Savelore's own hash, given a
 * guess at its seed: the best that a save can do without knowing where its index will lie. */
bench_save make_keys(size_t count, bool collide, svl_arena *arena)
{
    const uint64_t guess = svl_hash_seed(arena->next_);
    bench_save save;
    require(bench_save_init(&save, arena) == SVL_OK, "making a map");
    for (size_t number = 0; save.Counters.count < count; number++) {
        std::string key = collide ? key_with_equal_sum(number) : std::to_string(number);
        key.resize(48, '.');
        if (!collide || (svl_hash_bytes(guess, key.data(), key.size()) & 0x7E00) == 0)
            require(bench_map_of_string_to_int_set(&save.Counters, svl_string_view(key.c_str()), 0,
                                                   arena) == SVL_OK,
                    "making a map");
    }
    return save;
}

} // namespace

void add_growth(trials &all)
{
    static svl_arena arena;
    for (const size_t scale : {1, 10}) {
        const std::string times = std::to_string(scale) + "x";
        std::vector<bench_save> saves;
        for (uint64_t seed = 1; seed <= 8; seed++)
            saves.push_back(make_save(seed, scale, &arena));
        add_size(all, times + "M", saves);
        add_size(all, times + "L", std::vector{make_world(1, scale, &arena)});
        add_size(all, times + "keys", std::vector{make_keys(10000 * scale, false, &arena)});
        add_size(all, times + "colliding", std::vector{make_keys(10000 * scale, true, &arena)});
    }
}
