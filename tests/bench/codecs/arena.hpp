/* The peers' arena: a bump pointer over one reused block, which is as cheap as an arena gets. */
#pragma once

#include <cstddef>
#include <new>

#include "trial.hpp"

namespace arena
{

alignas(16) inline char block[512 << 20];
inline char *next = block;

/* The memory is aligned to 8, and is not cleared. */
inline void *take(size_t size)
{
    require(size <= static_cast<size_t>(std::end(block) - next), "room in the arena");
    char *const memory = next;
    next += (size + 7) & ~size_t{7};
    return memory;
}

/* Frees all that was taken during its life. What is taken outside any scope stays for good. */
struct scope {
    char *const start = next;

    ~scope()
    {
        next = start;
    }
};

/* Makes an object whose destructor never runs. */
template <typename Value> Value &make(auto... arguments)
{
    return *new (take(sizeof(Value))) Value(arguments...);
}

template <typename Item> struct allocator {
    using value_type = Item;

    allocator() = default;

    template <typename Other> allocator(const allocator<Other> &)
    {
    }

    static Item *allocate(size_t count)
    {
        return static_cast<Item *>(take(count * sizeof(Item)));
    }

    static void deallocate(Item *, size_t)
    {
    }

    /* Leaves numbers uninitialized, so that a vector does not clear what a load then fills. */
    template <typename Value> static void construct(Value *place)
    {
        new (place) Value;
    }

    bool operator==(const allocator &) const = default;
};

} // namespace arena
