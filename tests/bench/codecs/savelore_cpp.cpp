/* Savelore's C++ API, on values that own their memory as cereal's do. */
#include "bench.hpp"
#include "savelore.hpp"

/* The generated C++ type for each C one. */
bench::profile cpp_type_of(const bench_profile &);
bench::save cpp_type_of(const bench_save &);
bench::world cpp_type_of(const bench_world &);

struct savelore_cpp_codec {
    savelore::bytes bytes;

    template <typename Value> auto adopt(const Value &value)
    {
        savelore_codec c_codec;
        const std::string_view record = c_codec.save(value);
        auto own = *bench::deserialize<decltype(cpp_type_of(value))>(record);
        require(save(own) == record, "the same bytes from C and C++");
        return own;
    }

    std::string_view save(const auto &value)
    {
        bytes = *bench::serialize(value);
        return view_of(bytes.data(), bytes.size());
    }

    template <bool checks, typename Value> void load(const Value &own, std::string_view record)
    {
        const savelore::result<Value> value = bench::deserialize<Value>(record);
        keep(*value);
        require(!checks || *value == own, "the round trip in C++");
    }
};

void add_savelore_cpp(trials &all, const workloads &values)
{
    add_trials<savelore_cpp_codec>(all, "Savelore-C++", values);
}
