/* What the C++ that filler.c writes stands on: fillers of scalars and containers, and the checks
 * that the driver calls. */
#pragma once

#include <savelore/savelore.hpp>

extern "C" {
#include "driver.h"
}

struct scalar_filler {
    template <class T> void operator()(T &value, uint64_t key, int /*fuel*/) const
    {
        if constexpr (std::is_same_v<T, std::int64_t>) {
            value = draw_int(key);
        } else if constexpr (std::is_same_v<T, double>) {
            value = draw_float(key);
        } else if constexpr (std::is_same_v<T, float>) {
            const uint32_t bits = draw_float32(key);
            memcpy(&value, &bits, sizeof value);
        } else if constexpr (std::is_same_v<T, bool>) {
            value = draw_logic(key);
        } else if constexpr (std::is_same_v<T, char>) {
            value = static_cast<char>(draw_char(key));
        } else if constexpr (std::is_same_v<T, char32_t>) {
            value = draw_char32(key);
        } else if constexpr (std::is_integral_v<T>) {
            value = static_cast<T>(draw_bits(key, sizeof value));
        } else if constexpr (!std::is_same_v<T, std::tuple<>>) {
            char text[LONGEST_STRING];
            value.assign(text, text + draw_string(key, text));
        }
    }
};

constexpr scalar_filler fill_scalar;

inline void fill_digit(std::int64_t &value, uint64_t key, int /*fuel*/)
{
    value = draw_digit(key);
}

inline void fill_share(double &value, uint64_t key, int /*fuel*/)
{
    value = draw_share(key);
}

struct container {
    size_t most_items;
    int leads_back;

    size_t count(uint64_t key, int &fuel) const
    {
        return leads_back && fuel-- <= 0 ? 0 : draw_count(key, most_items);
    }
};

template <class Item> auto option_filler(container shape, Item fill_item)
{
    return [=](auto &option, uint64_t key, int fuel) {
        option.reset();
        if (shape.count(key, fuel) > 0)
            fill_item(option.emplace(), dice_mix(key, 0), fuel);
    };
}

template <class Item> auto array_filler(container shape, Item fill_item)
{
    return [=](auto &array, uint64_t key, int fuel) {
        array.clear();
        for (size_t i = 0, count = shape.count(key, fuel); i < count; i++) {
            typename std::decay_t<decltype(array)>::value_type item{};
            fill_item(item, dice_mix(key, i), fuel);
            array.push_back(item);
        }
    };
}

template <class Key, class Item> auto map_filler(container shape, Key fill_key, Item fill_item)
{
    return [=](auto &map, uint64_t key, int fuel) {
        map.clear();
        for (size_t i = 0, count = shape.count(key, fuel); i < count; i++) {
            typename std::decay_t<decltype(map)>::key_type entry_key{};
            fill_key(entry_key, draw_entry_key(key, i), fuel);
            fill_item(map[entry_key], dice_mix(key, i), fuel);
        }
    };
}

template <class... Parts> auto tuple_filler(container shape, Parts... fill_parts)
{
    return [=](auto &tuple, uint64_t key, int fuel) {
        [[maybe_unused]] size_t i = 0;
        shape.count(key, fuel);
        std::apply(
            [&](auto &...parts) { (fill_parts(parts, draw_member_key(key, i++), fuel), ...); },
            tuple);
    };
}

template <class Variant, class Payload>
void fill_variant(Variant &variant, Payload fill_payload, uint64_t key, int fuel)
{
    if constexpr (savelore::detail::has_payload<Variant>) {
        if constexpr (savelore::detail::is_a<savelore::box, decltype(variant.value)>)
            fill_payload(*variant.value, key, fuel);
        else
            fill_payload(variant.value, key, fuel);
    }
}

inline savelore::bytes bytes_of(const svl_buffer *record)
{
    return {record->data, record->data + record->size};
}

template <class T> void check_defaults()
{
    const svl_descriptor *const descriptor = savelore::detail::form<T>::descriptor;
    void *const value = svl_arena_allocate(&arena, descriptor->type->size);
    svl_buffer record{};
    EXPECT(svl_value_init(descriptor->type, value, &arena) == SVL_OK);
    EXPECT(svl_record_save(descriptor, value, descriptor->limit, &record, nullptr) == SVL_OK);
    EXPECT(*savelore::serialize(T{}) == bytes_of(&record));
    svl_buffer_free(&record);
}

template <auto Fill> struct checks;

template <class Root, void Fill(Root &, uint64_t, int)> struct checks<Fill> {
    static void fill(uint64_t key, int fuel, const svl_buffer *from_c)
    {
        Root root;
        Fill(root, key, fuel);
        EXPECT(*savelore::serialize(root) == bytes_of(from_c));
        EXPECT(*savelore::deserialize<Root>(bytes_of(from_c)) == root);
    }

    static void pass_through(const svl_buffer *loaded, const svl_buffer *from_c)
    {
        auto root = std::make_unique<Root>(*savelore::deserialize<Root>(bytes_of(loaded)));
        const Root copy = *root;
        root.reset();
        EXPECT(*savelore::serialize(copy) == bytes_of(from_c));
        EXPECT(*savelore::deserialize<Root>(bytes_of(from_c)) == copy);
    }
};
