/* An owner of the store, a player or a save slot. Most members are the function of that name in
 * store.h, which gives its contract. */
#ifndef SAVELORE_CPP_OWNER_HPP
#define SAVELORE_CPP_OWNER_HPP

#pragma pack(push)
#pragma pack()

#include "entry.hpp"

namespace savelore
{

namespace detail
{

/* Starts a background call, whose `done` is called once with a result<> and the C event. */
template <class Done, class Function, class... Arguments>
result<> start_async(store_state *store, Done done, Function function,
                     const Arguments &...arguments)
{
    struct job {
        store_state *store;
        Done done;
    };
    svl_callback *const finish = [](void *user, const svl_event *event) noexcept {
        const std::unique_ptr<job> finished(static_cast<job *>(user));
        finished->store->notify(event,
                                [&](const result<> &outcome) { finished->done(outcome, event); });
    };
    std::unique_ptr<job> started(new job{store, std::move(done)});
    result<> outcome =
        call_store(function, arguments..., finish, static_cast<void *>(started.get()));
    if (outcome)
        (void)started.release(); /* NOLINT(bugprone-unused-return-value): `finish` frees it */
    return outcome;
}

/* Makes a `done` for start_async from one of the game's, which takes only the result. */
template <class Done> auto without_event(Done done)
{
    return [call = std::move(done)](const result<> &outcome, const svl_event * /*event*/) mutable {
        call(outcome);
    };
}

} // namespace detail

template <class Schema> class party;

/* An owner, without the duty to leave. Callbacks are given one, and so are the global roots. */
template <class Schema, bool IsGlobal = false> class owner_ref
{
  public:
    explicit owner_ref(std::shared_ptr<detail::typed_owner_state<Schema>> state) noexcept
        : state_(std::move(state))
    {
    }
    /* A copy would be a way around const. */
    owner_ref(const owner_ref &) = delete;
    owner_ref &operator=(const owner_ref &) = delete;
    ~owner_ref() = default;

    /* False once it has left, or its store is closed. The values can then still be read, but
     * nothing is saved, and calls fail with SVL_INVALID. */
    bool is_joined() const noexcept
    {
        return handle() != nullptr;
    }

    /* As svl_owner_lease_left in fleet.h, and 0 once it has left. */
    double lease_left() const noexcept
    {
        return handle() ? svl_owner_lease_left(handle()) : 0;
    }

    /* ---- Roots ----
     * A reference to a root's value lasts as long as the `owner`, and a change through a kept one
     * is saved. References into the value's containers end at clear, load and reload. */

    template <class Root> const typename Root::type &get(Root root) const
    {
        return value_of(root).value;
    }

    template <class Root> typename Root::type &edit(Root root)
    {
        if (handle() && !Root::is_session)
            svl_root_edit(handle(), Root::index);
        value_of(root).has_record = true;
        return value_of(root).value;
    }

    template <class Root> bool has(Root root) const
    {
        return value_of(root).has_record || !detail::equal(get(root), typename Root::type{});
    }

    template <class Root> void clear(Root root)
    {
        detail::root_value<Root> cleared;
        if (handle() && !Root::is_session)
            detail::expect_memory(svl_root_clear(handle(), Root::index) == SVL_OK);
        value_of(root) = std::move(cleared);
    }

    /* Once its changes are saved, no save looks at the root until the next `edit` or `clear`. */
    template <class Root> void edit_finish(Root root) noexcept
    {
        value_of(root);
        if (handle())
            svl_edit_finish(handle(), svl_root_get(handle(), Root::index), nullptr);
    }

    /* ---- Paged roots ----
     * A pointer to an entry ends at its remove or unload, and at load, reload and leaving. Call
     * `edit` again for a change in a later frame. */

    /* Fails with SVL_NOT_FOUND only if there is no such entry. */
    template <class Root>
    result<const detail::item_of<Root> *> get(Root root, const detail::key_of<Root> &key) const
    {
        return detail::reach_entry<Root, const detail::item_of<Root>>(svl_entry_get,
                                                                      paged_handle(root), key);
    }

    template <class Root>
    result<detail::item_of<Root> *> edit(Root root, const detail::key_of<Root> &key)
    {
        return detail::reach_entry<Root, detail::item_of<Root>>(svl_entry_edit, paged_handle(root),
                                                                key);
    }

    /* NULL unless the entry is in memory. It never waits. */
    template <class Root>
    const detail::item_of<Root> *find(Root root, const detail::key_of<Root> &key) const
    {
        return static_cast<const detail::item_of<Root> *>(
            detail::with_c_key<Root>(key, [owner = paged_handle(root)](const void *c_key) {
                return owner ? svl_entry_find(owner, Root::index, c_key) : nullptr;
            }));
    }

    template <class Root>
    result<> set(Root root, const detail::key_of<Root> &key, const detail::item_of<Root> &item)
    {
        detail::scoped_arena arena;
        auto *const c_item = detail::allocate<detail::c_item_of<Root>>(&arena);
        detail::writer(&arena).write(item, *c_item);
        return detail::call_entry<Root>(svl_entry_set, paged_handle(root), key, c_item);
    }

    template <class Root> result<> remove(Root root, const detail::key_of<Root> &key)
    {
        return detail::call_entry<Root>(svl_entry_remove, paged_handle(root), key);
    }

    /* If this succeeds, `done` is later called once, with a `const result<> &`. */
    template <class Root, class Done>
    result<> load_async(Root root, const detail::key_of<Root> &key, Done done)
    {
        paged_handle(root);
        return detail::with_c_key<Root>(key, [&](const void *c_key) {
            return start(svl_entry_load_async, std::move(done), Root::index, c_key);
        });
    }

    template <class Root> result<> unload(Root root, const detail::key_of<Root> &key)
    {
        return detail::call_entry<Root>(svl_entry_unload, paged_handle(root), key);
    }

    template <class Root> result<std::vector<detail::key_of<Root>>> keys(Root root) const
    {
        detail::scoped_arena arena;
        detail::c_key_of<Root> *found = nullptr;
        std::size_t count = 0;
        const result<> outcome = detail::call_store(svl_entry_keys, paged_handle(root), Root::index,
                                                    &found, &count, &arena);
        if (!outcome)
            return outcome.error();
        std::vector<detail::key_of<Root>> listed;
        listed.reserve(count);
        for (std::size_t i = 0; i < count; i++)
            listed.push_back(detail::from_c<detail::key_of<Root>>(found[i]));
        return listed;
    }

    /* ---- Saving and loading ---- */

    result<> save()
    {
        return detail::call_store(svl_save, handle());
    }
    result<> save_as(const std::string &slot)
    {
        return detail::call_store(svl_save_as, handle(), slot);
    }
    /* If one of these succeeds, `done` is later called once, with a `const result<> &`. */
    template <class Done> result<> save_async(Done done)
    {
        return start(svl_save_async, std::move(done), nullptr);
    }
    template <class Done> result<> save_as_async(const std::string &slot, Done done)
    {
        return start(svl_save_async, std::move(done), slot);
    }
    result<> checkpoint(const std::string &name)
    {
        return detail::call_store(svl_checkpoint, handle(), name);
    }
    /* An empty `slot` is the owner's own, and an empty `copy` is the current save. */
    result<> load(const std::string &slot, const std::string &copy = {})
    {
        if (detail::holds_nul(slot))
            return detail::nul_error();
        return detail::call_store(svl_load, handle(), detail::or_null(slot), copy);
    }
    result<> reload()
    {
        return detail::call_store(svl_reload, handle());
    }

    void abandon() noexcept
    {
        svl_abandon(handle());
    }

    /* ---- Autosave ---- */

    void autosave_hold(bool hold) noexcept
    {
        if (handle())
            svl_autosave_hold(handle(), hold);
    }
    void autosave_now() noexcept
    {
        if (handle())
            svl_autosave_now(handle());
    }
    result<> autosave_rotate(const std::string &prefix, unsigned count)
    {
        return detail::call_store(svl_autosave_rotate, handle(), prefix, count);
    }

    /* ---- The last load, the group, and the keys of world objects ---- */

    svl_age age() const noexcept
    {
        return handle() ? svl_owner_age(handle()) : SVL_AGE_SAME;
    }
    bool migrated() const noexcept
    {
        return handle() && svl_owner_migrated(handle());
    }
    std::string lenient_changes() const
    {
        return handle() ? svl_owner_lenient_changes(handle()) : "";
    }
    result<> set_group(const std::string &group)
    {
        return detail::call_store(svl_owner_set_group, handle(), group);
    }
    result<> claim_key(const std::string &key, const std::string &object)
    {
        return detail::call_store(svl_key_claim, handle(), key, object);
    }
    void release_key(const std::string &key) noexcept
    {
        if (handle() && !detail::holds_nul(key))
            svl_key_release(handle(), key.c_str());
    }

  protected:
    svl_owner *handle() const noexcept
    {
        return state_ ? state_->handle : nullptr;
    }
    template <class Function, class Done, class... Arguments>
    result<> start(Function function, Done done, const Arguments &...arguments)
    {
        return detail::start_async(handle() ? state_->store : nullptr,
                                   detail::without_event(std::move(done)), function, handle(),
                                   arguments...);
    }

    std::shared_ptr<detail::typed_owner_state<Schema>> state_;

  private:
    friend class party<Schema>;

    template <class Root> static void expect_own(Root /*root*/)
    {
        static_assert(std::is_same_v<typename Root::schema, Schema>,
                      "the root belongs to another schema");
        static_assert(Root::is_global == IsGlobal,
                      "a global root belongs to store.globals(), and any other to an owner");
    }
    template <class Root> detail::root_value<Root> &value_of(Root root) const
    {
        static_assert(!Root::is_paged, "a paged root is reached one entry at a time, by its key");
        expect_own(root);
        return state_->values.of(root);
    }
    template <class Root> svl_owner *paged_handle(Root root) const
    {
        static_assert(Root::is_paged, "only a root under `paged` in the config has entries");
        expect_own(root);
        return handle();
    }
};

/* A joined owner. Destroying it leaves, and so saves. If that save fails, the store keeps the
 * owner, tries again in its ticks and when it closes, and tells `on_event` of each failure. Call
 * `leave` to deal with one on the spot. After a move, it can only be assigned to or destroyed. */
template <class Schema> class owner : public owner_ref<Schema>
{
  public:
    using owner_ref<Schema>::owner_ref;
    owner(owner &&other) noexcept : owner_ref<Schema>(std::move(other.state_))
    {
    }
    owner &operator=(owner other) noexcept
    {
        this->state_.swap(other.state_);
        return *this;
    }
    ~owner()
    {
        if (!this->handle() || svl_leave(this->handle(), nullptr) == SVL_OK)
            return;
        this->autosave_hold(false);
        this->state_->is_dropped = this->state_->store->has_dropped = true;
        this->state_->store->retry_in = 0;
    }

    /* If either fails, the owner stays joined with all its changes. */
    result<> leave()
    {
        return detail::call_store(svl_leave, this->handle());
    }
    /* What the game edits after this call is saved only if it then fails. */
    template <class Done> result<> leave_async(Done done)
    {
        return this->start(svl_leave_async, std::move(done));
    }
};

} // namespace savelore

#pragma pack(pop)

#endif
