/* A map that keeps the order of insertion, as Verse's does. */
#ifndef SAVELORE_CPP_MAP_HPP
#define SAVELORE_CPP_MAP_HPP

#pragma pack(push)
#pragma pack()

#include <list>

#include "form.hpp"

namespace savelore
{

/* It is used as std::unordered_map is. Finding, adding and erasing take constant time, and a
 * reference or an iterator lasts until its own entry is erased. Keys are equal as saves have them:
 * all NaNs are one key, and 0.0 and -0.0 are two. */
template <class Key, class Value> class map
{
  public:
    using key_type = Key;
    using mapped_type = Value;
    using value_type = std::pair<const Key, Value>;
    using size_type = std::size_t;
    using iterator = typename std::list<value_type>::iterator;
    using const_iterator = typename std::list<value_type>::const_iterator;

    map() = default;
    /* A repeated key keeps its first place and its last value, as in a schema. */
    map(std::initializer_list<value_type> entries)
    {
        for (const value_type &entry : entries)
            insert_or_assign(entry.first, entry.second);
    }
    map(const map &other)
    {
        reserve(other.size());
        insert(other.begin(), other.end());
    }
    map(map &&other) noexcept
    {
        swap(other);
    }
    ~map() = default;

    /* `other` may be part of the value that it replaces. */
    map &operator=(map other) noexcept
    {
        swap(other);
        return *this;
    }
    void swap(map &other) noexcept
    {
        entries_.swap(other.entries_);
        index_.swap(other.index_);
        std::swap(seed_, other.seed_);
    }

    iterator begin() noexcept
    {
        return entries_.begin();
    }
    iterator end() noexcept
    {
        return entries_.end();
    }
    const_iterator begin() const noexcept
    {
        return entries_.begin();
    }
    const_iterator end() const noexcept
    {
        return entries_.end();
    }
    size_type size() const noexcept
    {
        return entries_.size();
    }
    [[nodiscard]] bool empty() const noexcept
    {
        return entries_.empty();
    }

    iterator find(const Key &key)
    {
        if (empty())
            return end();
        const slot &found = index_[find_slot(key, hash_of(key))];
        return found.hash != 0 ? found.entry : end();
    }
    const_iterator find(const Key &key) const
    {
        return const_cast<map *>(this)->find(key);
    }
    bool contains(const Key &key) const
    {
        return find(key) != end();
    }
    size_type count(const Key &key) const
    {
        return contains(key) ? 1 : 0;
    }
    Value &at(const Key &key)
    {
        const iterator found = find(key);
        if (found == end())
            detail::raise(std::out_of_range("savelore::map::at"));
        return found->second;
    }
    const Value &at(const Key &key) const
    {
        return const_cast<map *>(this)->at(key);
    }

    /* These add at the end, unless the key is there. A new value has the schema's defaults. */
    Value &operator[](const Key &key)
    {
        const iterator found = find(key);
        return (found != end() ? found : try_emplace(key).first)->second;
    }
    template <class... Arguments>
    std::pair<iterator, bool> try_emplace(Key key, Arguments &&...arguments)
    {
        reserve(size() + 1);
        const std::uint64_t hash = hash_of(key);
        slot &found = index_[find_slot(key, hash)];
        if (found.hash != 0)
            return {found.entry, false};
        entries_.emplace_back(std::piecewise_construct, std::forward_as_tuple(std::move(key)),
                              std::forward_as_tuple(std::forward<Arguments>(arguments)...));
        found = {hash, std::prev(end())};
        return {found.entry, true};
    }
    std::pair<iterator, bool> emplace(Key key, Value value)
    {
        return try_emplace(std::move(key), std::move(value));
    }
    std::pair<iterator, bool> insert(const value_type &entry)
    {
        return try_emplace(entry.first, entry.second);
    }
    template <class Iterator> void insert(Iterator first, Iterator last)
    {
        for (; first != last; ++first)
            insert(*first);
    }
    std::pair<iterator, bool> insert_or_assign(Key key, Value value)
    {
        const iterator found = find(key);
        if (found == end())
            return try_emplace(std::move(key), std::move(value));
        found->second = std::move(value);
        return {found, false};
    }

    iterator erase(const_iterator entry)
    {
        free_slot(find_slot(entry->first, hash_of(entry->first)));
        const iterator next = entries_.erase(entry);
        if (index_.size() >= fewest_to_shrink && size() < index_.size() / 8)
            shrink_index();
        return next;
    }
    size_type erase(const Key &key)
    {
        const iterator found = find(key);
        return found == end() ? 0 : (erase(found), 1);
    }
    void clear() noexcept
    {
        index_.clear();
        entries_.clear();
    }
    void reserve(size_type count)
    {
        if (count <= index_.size() / 2)
            return;
        std::vector<slot> old(slots_for(count));
        old.swap(index_);
        for (const slot &moved : old)
            if (moved.hash != 0)
                place_slot(moved, index_.size());
    }
    size_type bucket_count() const noexcept
    {
        return index_.size();
    }

    friend bool operator==(const map &a, const map &b)
    {
        return detail::equal(a, b);
    }
    friend bool operator!=(const map &a, const map &b)
    {
        return !detail::equal(a, b);
    }

  private:
    /* The index is a table with linear probing, of which at most half is taken. std::unordered_map
     * would allocate once more for each entry, which slows a whole load by a quarter. */
    struct slot {
        std::uint64_t hash; /* 0 if the slot is free */
        iterator entry;
    };

    static constexpr std::size_t fewest_to_shrink = 64;

    static std::size_t slots_for(size_type count) noexcept
    {
        std::size_t slot_count = 4;
        while (slot_count / 2 < count)
            slot_count *= 2;
        return slot_count;
    }

    std::uint64_t hash_of(const Key &key) const
    {
        std::uint64_t state = seed_;
        detail::hash(state, key);
        return state | std::uint64_t{1} << 63;
    }

    /* Returns the slot that holds the key, or the free one where it belongs. */
    std::size_t find_slot(const Key &key, std::uint64_t hash) const
    {
        std::size_t at = wrap(hash);
        while (index_[at].hash != 0 &&
               (index_[at].hash != hash || !detail::equal(index_[at].entry->first, key)))
            at = wrap(at + 1);
        return at;
    }

    /* Moves back the later slots whose keys had probed past this one. */
    void free_slot(std::size_t hole) noexcept
    {
        for (std::size_t at = wrap(hole + 1); index_[at].hash != 0; at = wrap(at + 1))
            if (wrap(at - index_[at].hash) >= wrap(at - hole))
                index_[std::exchange(hole, at)] = index_[at];
        index_[hole] = {};
    }

    /* Adds a key that is not there to the table that the first `slot_count` slots make. */
    void place_slot(const slot &moved, std::size_t slot_count) noexcept
    {
        auto at = static_cast<std::size_t>(moved.hash & (slot_count - 1));
        while (index_[at].hash != 0)
            at = (at + 1) & (slot_count - 1);
        index_[at] = moved;
    }

    /* Under an eighth of the slots are taken. They wait at the end of the index while a smaller
     * table is made at its start, so nothing is allocated. */
    void shrink_index()
    {
        const std::size_t slot_count = slots_for(size());
        std::size_t waiting = index_.size();
        for (std::size_t at = waiting; at-- > 0;)
            if (index_[at].hash != 0)
                index_[--waiting] = std::exchange(index_[at], {});
        for (; waiting < index_.size(); waiting++)
            place_slot(index_[waiting], slot_count);
        index_.resize(slot_count);
    }

    std::size_t wrap(std::uint64_t number) const noexcept
    {
        return static_cast<std::size_t>(number & (index_.size() - 1));
    }

    std::list<value_type> entries_;
    std::vector<slot> index_;
    /* An address, so that a save cannot be made of keys that are known to collide. */
    std::uint64_t seed_ = reinterpret_cast<std::uintptr_t>(this);
};

/* Erases the entries for which the predicate is true, keeps the order of the rest, and returns how
 * many it erased. */
template <class Key, class Value, class Predicate>
std::size_t erase_if(map<Key, Value> &entries, Predicate predicate)
{
    const std::size_t before = entries.size();
    for (auto entry = entries.begin(); entry != entries.end();)
        entry = predicate(*entry) ? entries.erase(entry) : std::next(entry);
    return before - entries.size();
}

} // namespace savelore

#pragma pack(pop)

#endif
