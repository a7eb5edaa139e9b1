/* Stores on one memory backend, which fails on request. */
#pragma once

#include <savelore/memory.h>

#include <savelore/store.hpp>

#include "game.hpp"

using old_store = savelore::store<one::schema>;
using new_store = savelore::store<two::schema>;

struct rig {
    svl_backend backend{};
    old_store::options options;
    std::vector<std::pair<svl_event_kind, svl_status>> events;

    rig()
    {
        ck_assert(svl_memory_open(&backend, nullptr, nullptr) == SVL_OK);
        options.backend = &backend;
        options.on_event = [this](const old_store::event &event) {
            events.emplace_back(event.kind, event.error ? event.error->status : SVL_OK);
        };
    }
    rig(const rig &) = delete;
    ~rig()
    {
        backend.close(backend.self);
    }

    old_store open() const
    {
        return *old_store::open(options);
    }

    new_store open_later(new_store::options later = {}) const
    {
        later.backend = &backend;
        return *new_store::open(later);
    }

    one::hero stored(const std::string &slot) const
    {
        return *open().peek(one::Hero, slot);
    }

    void fail_writes(bool fails) const
    {
        svl_memory_fault fault{};
        fault.calls = SVL_MEMORY_CALL_WRITE;
        svl_memory_fail(&backend, fails ? &fault : nullptr);
    }
};
