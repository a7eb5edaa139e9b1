/* Times the codecs, and prints a line for each figure: workload, codec, quantity and value.
 *
 *     measure codecs|growth|tiles [SECONDS [PATTERN]]
 *
 * PATTERN is a regular expression that picks trials, such as "M Savelore load", for a profiler. */
#include <malloc.h>
#include <sched.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <numeric>
#include <random>
#include <regex>

#include "trial.hpp"

void fail(const char *what)
{
    std::fprintf(stderr, "the benchmark failed: %s\n", what);
    std::exit(EXIT_FAILURE);
}

static double thread_seconds()
{
    timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

/* Seconds a record. The first pass is not timed: it takes the caches and the heap over from the
 * trial before, and tells how many passes fill a millisecond. */
static double take_sample(const trial &one)
{
    const double cold = thread_seconds();
    one.run();
    const double start = thread_seconds();
    const size_t passes = 1 + static_cast<size_t>(1e-3 / (start - cold));
    for (size_t i = 0; i < passes; i++)
        one.run();
    return (thread_seconds() - start) / static_cast<double>(passes * one.records);
}

static void time_trials(const trials &all, double seconds)
{
    std::vector<std::vector<double>> samples(all.size());
    std::vector<size_t> order(all.size());
    std::iota(order.begin(), order.end(), 0);
    std::mt19937 random(std::random_device{}());
    const double end = thread_seconds() + seconds;
    do {
        std::shuffle(order.begin(), order.end(), random);
        for (const size_t i : order)
            samples[i].push_back(take_sample(all[i]));
    } while (thread_seconds() < end);
    for (size_t i = 0; i < all.size(); i++) {
        const trial &one = all[i];
        std::sort(samples[i].begin(), samples[i].end());
        std::printf("%s\t%s\t%s\t%.4g\n", one.workload.c_str(), one.codec.c_str(),
                    one.action.c_str(), samples[i][samples[i].size() / 2]);
        if (one.action == "load")
            std::printf("%s\t%s\tbytes\t%zu\n", one.workload.c_str(), one.codec.c_str(), one.bytes);
    }
}

/* One core, and a heap that keeps its pages, so that no codec is timed on the kernel's faults. */
static void settle()
{
    cpu_set_t core;
    CPU_ZERO(&core);
    CPU_SET(sched_getcpu(), &core);
    require(sched_setaffinity(0, sizeof core, &core) == 0, "staying on one core");
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
}

static void add_codecs(trials &all)
{
    static svl_arena arena;
    workloads values;
    for (uint64_t seed = 1; seed <= 256; seed++)
        values.small.push_back(make_profile(seed, &arena));
    for (uint64_t seed = 1; seed <= 8; seed++)
        values.medium.push_back(make_save(seed, 1, &arena));
    values.large.push_back(make_world(1, 1, &arena));
    for (uint64_t seed = 1; seed <= 8; seed++)
        values.unions.push_back(make_journal(seed, &arena));
    for (const auto add :
         {add_savelore, add_savelore_cpp, add_unions, add_migrations, add_floor, add_json,
          add_protobuf, add_flatbuffers, add_capnproto, add_cereal, add_cereal_with_malloc})
        add(all, values);
}

static void measure(int count, char **arguments)
{
    const std::string part = count > 1 ? arguments[1] : "";
    require(part == "codecs" || part == "growth" || part == "tiles",
            "say `codecs`, `growth` or `tiles`");
    const double seconds = count > 2 ? std::stod(arguments[2]) : 10;
    const std::regex pattern(count > 3 ? arguments[3] : "");
    trials all;
    settle();
    (part == "codecs" ? add_codecs : part == "growth" ? add_growth : add_tiles)(all);
    std::erase_if(all, [&](const trial &one) {
        return !std::regex_search(one.workload + " " + one.codec + " " + one.action, pattern);
    });

    /* The trials of L run apart, since a round of them takes as long as fifty of the others. */
    const auto is_large = [](const trial &one) { return one.bytes > 2000000; };
    const auto small = std::stable_partition(all.begin(), all.end(), is_large);
    if (small != all.begin())
        time_trials(trials(all.begin(), small), seconds * 2 / 3);
    if (small != all.end())
        time_trials(trials(small, all.end()), seconds / 3);
}

int main(int count, char **arguments)
{
    try {
        measure(count, arguments);
    } catch (const std::exception &error) {
        fail(error.what());
    }
    return EXIT_SUCCESS;
}
