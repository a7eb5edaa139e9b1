/* A map that keeps the order of insertion, as Verse's does. */
#ifndef SAVELORE_CPP_MAP_HPP
#define SAVELORE_CPP_MAP_HPP

#include <list>
#include <unordered_map>

#include "form.hpp"
#include "result.hpp"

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
        for (const value_type &entry : other)
            insert(entry);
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
        const auto found = index_.find(&key);
        return found == index_.end() ? end() : found->second;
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
    Value &operator[](Key key)
    {
        return try_emplace(std::move(key)).first->second;
    }
    template <class... Arguments>
    std::pair<iterator, bool> try_emplace(Key key, Arguments &&...arguments)
    {
        if (const iterator found = find(key); found != end())
            return {found, false};
        /* The entry joins the list last, so that a failed allocation changes nothing. */
        std::list<value_type> added;
        added.emplace_back(std::piecewise_construct, std::forward_as_tuple(std::move(key)),
                           std::forward_as_tuple(std::forward<Arguments>(arguments)...));
        const iterator entry = added.begin();
        index_.emplace(&entry->first, entry);
        entries_.splice(end(), added);
        return {entry, true};
    }
    std::pair<iterator, bool> emplace(Key key, Value value)
    {
        return try_emplace(std::move(key), std::move(value));
    }
    std::pair<iterator, bool> insert(const value_type &entry)
    {
        return try_emplace(entry.first, entry.second);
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
        index_.erase(&entry->first);
        return entries_.erase(entry);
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
        if (count > size())
            index_.reserve(count);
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
    /* The seed is an address, so that a save cannot be made of keys that are known to collide. */
    struct key_hash {
        key_hash() noexcept : seed(reinterpret_cast<std::uintptr_t>(this))
        {
        }
        std::size_t operator()(const Key *key) const
        {
            std::uint64_t state = seed;
            detail::hash(state, *key);
            return static_cast<std::size_t>(state);
        }
        std::uint64_t seed;
    };
    struct key_equal {
        bool operator()(const Key *a, const Key *b) const
        {
            return detail::equal(*a, *b);
        }
    };

    std::list<value_type> entries_;
    std::unordered_map<const Key *, iterator, key_hash, key_equal> index_;
};

} // namespace savelore

#endif
