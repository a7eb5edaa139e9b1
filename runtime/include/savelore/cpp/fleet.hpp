/* What the store's trades and sweeps take. fleet.h gives their contracts. */
#ifndef SAVELORE_CPP_FLEET_HPP
#define SAVELORE_CPP_FLEET_HPP

#pragma pack(push)
#pragma pack()

#include <string_view>

#include "owner.hpp"

namespace savelore
{

template <class Schema> class store;

/* ---- Trades ---- */

/* A side of a trade. An owner converts to one, and so do the global roots. It does not keep the
 * owner joined: once that has left, a trade with it fails with SVL_INVALID. */
template <class Schema> class party
{
  public:
    template <bool IsGlobal> party(owner_ref<Schema, IsGlobal> &side) noexcept : state_(side.state_)
    {
    }

  private:
    friend class store<Schema>;

    static result<std::vector<svl_owner *>> handles(const std::vector<party> &parties,
                                                    const detail::store_state &joined_in)
    {
        if (!joined_in.handle)
            return error{SVL_INVALID, "the store is closed"};
        std::vector<svl_owner *> found;
        found.reserve(parties.size());
        for (const party &each : parties) {
            if (!each.state_ || !each.state_->handle)
                return error{SVL_INVALID, "an owner in the trade has left"};
            if (each.state_->store != &joined_in)
                return error{SVL_INVALID, "an owner in the trade is joined in another store"};
            found.push_back(each.state_->handle);
        }
        return found;
    }

    std::shared_ptr<const detail::owner_state> state_;
};

/* ---- Sweeps ---- */

/* What became of one owner. It is valid until the callback returns. */
struct sweep_report {
    std::string_view name;
    bool changed;
    bool in_play;
    const savelore::error *error; /* NULL unless it is in play or has failed */
    svl_sweep_progress progress;
};

/* Each callback returns a result<>, or nothing if it cannot fail. They may tick the store. */
template <class Schema> struct sweep_options {
    /* Is lent an owner, with its name, until it returns. If it fails, nothing of that owner is
     * saved. That is the only way to discard a change here, since `abandon` does nothing. */
    detail::callback<owner_ref<Schema> &, std::string_view> visit{};
    /* If it fails, the sweep stops as in C, and returns that failure. */
    detail::callback<const sweep_report &> report{};
    std::string after{}; /* to resume a sweep: the last name that it reported */
    bool dry_run = false;
};

namespace detail
{

/* One call of svl_sweep. `State` is the store's typed_store_state. */
template <class Schema, class State> class sweeper
{
  public:
    sweeper(std::shared_ptr<State> state, const sweep_options<Schema> &options) noexcept
        : state_(std::move(state)), options_(options)
    {
    }

    result<> run(svl_sweep_progress *progress)
    {
        if (progress)
            *progress = {};
        if (holds_nul(options_.after))
            return nul_error();
        svl_sweep_options c{};
        c.visit = options_.visit ? visit : nullptr;
        c.report = options_.report ? report : nullptr;
        c.user = this;
        c.after = or_null(options_.after);
        c.dry_run = options_.dry_run;

        /* The sweep's failure is kept from `deliver`, which would take it for an event's. */
        svl_error swept{};
        result<> delivered = base().deliver([&](svl_store *handle, svl_error * /*error*/) {
            const bool was_sweeping = std::exchange(base().is_sweeping, true);
            swept.status = svl_sweep(handle, &c, progress, &swept);
            base().is_sweeping = was_sweeping;
            return SVL_OK;
        });
        if (stopped_.status != SVL_OK)
            return error_of(stopped_);
        if (swept.status != SVL_OK)
            return error_of(swept);
        return delivered;
    }

  private:
    store_state &base() const noexcept
    {
        return *state_;
    }

    /* These callbacks run between deliveries, so they may start one, which resets `thrown`. */
    template <class Work> svl_status call_game(svl_error *failure, Work work) noexcept
    {
        const svl_error thrown = base().thrown;
        base().is_delivering = false;
        const svl_status status = guard(failure, work);
        base().is_delivering = true;
        base().thrown = thrown;
        return status;
    }

    static svl_status visit(void *user, svl_owner *c, const char *name, svl_error *failure) noexcept
    {
        sweeper &self = *static_cast<sweeper *>(user);
        return self.call_game(failure, [&] {
            owner_ref<Schema> reference(self.state_->state_of(c));
            return self.options_.visit(reference, name);
        });
    }

    static bool report(void *user, const svl_sweep_report *c) noexcept
    {
        sweeper &self = *static_cast<sweeper *>(user);
        svl_error *const first = self.stopped_.status == SVL_OK ? &self.stopped_ : nullptr;
        const svl_status status = self.call_game(first, [&] {
            const error failure = c->error ? error_of(*c->error) : error{};
            return self.options_.report(
                {c->name, c->changed, c->in_play, c->error ? &failure : nullptr, c->progress});
        });
        return status == SVL_OK;
    }

    const std::shared_ptr<State> state_; /* since a callback may destroy the store's handle */
    const sweep_options<Schema> &options_;
    svl_error stopped_{}; /* the first failure of `report` */
};

} // namespace detail
} // namespace savelore

#pragma pack(pop)

#endif
