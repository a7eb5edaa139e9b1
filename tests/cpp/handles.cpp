/* The lives of the store's handles: destructors, callbacks, and running out of memory. */
#include "rig.hpp"

/* The call of `new` that fails, counting from 1; or 0. */
static int failing_new;

void *operator new(std::size_t size)
{
    if (failing_new > 0 && --failing_new == 0)
        throw std::bad_alloc();
    return std::malloc(size);
}

void *operator new(std::size_t size, const std::nothrow_t &) noexcept
{
    return failing_new > 0 && --failing_new == 0 ? nullptr : std::malloc(size);
}

void operator delete(void *memory) noexcept
{
    std::free(memory);
}

void operator delete(void *memory, std::size_t) noexcept
{
    std::free(memory);
}

START_TEST(destroying_or_replacing_an_owner_saves_it)
{
    rig game;
    old_store store = game.open();
    {
        old_store::owner owner = *store.join("Ada");
        owner.edit(one::Hero).XP = 1;
        owner = *store.join("Bo");
        ck_assert_int_eq(game.stored("Ada").XP, 1);
        owner.edit(one::Hero).XP = 2;
    }
    ck_assert_int_eq(game.stored("Bo").XP, 2);

    old_store::owner ada = *store.join("Ada");
    ada.edit(one::Hero).XP = 3;
    ada.abandon();
    ck_assert(!ada.is_joined() && store.join("Ada")->get(one::Hero).XP == 1);
}
END_TEST

START_TEST(an_owner_may_outlive_its_store)
{
    rig game;
    std::optional<old_store> store = game.open();
    old_store::owner ada = *store->join("Ada");
    one::hero &hero = ada.edit(one::Hero);
    hero.XP = 1;
    *store = game.open();
    ck_assert(!ada.is_joined() && game.stored("Ada").XP == 1 && hero.XP == 1);
    assert_fails(ada.save(), SVL_INVALID, "left");
    assert_fails(ada.leave_async([](const savelore::result<> &) {}), SVL_INVALID, "left");
    ck_assert(store->close() && store->close());
    assert_fails(store->join("Ada"), SVL_INVALID, "closed");
    assert_fails(store->tick(1), SVL_INVALID, "closed");
}
END_TEST

START_TEST(a_failed_autosave_is_the_result_of_the_tick)
{
    rig game;
    game.options.no_threads = true;
    old_store store = game.open();
    old_store::owner ada = *store.join("Ada");
    ada.edit(one::Hero).Picture.resize(200000);
    assert_fails(store.tick(31), SVL_TOO_LARGE, "Picture");
    assert_fine(store.tick(0));

    /* With a thread, that is the tick which finds the write done. */
    game.options.no_threads = false;
    old_store threaded = game.open();
    old_store::owner bo = *threaded.join("Bo");
    bo.edit(one::Hero).XP = 1;
    game.fail_writes(true);
    savelore::result<> ticked = threaded.tick(31);
    while (game.events.size() < 2)
        ticked = threaded.tick(0);
    ck_assert_int_eq(ticked.status(), SVL_IO);
}
END_TEST

START_TEST(an_owner_that_cannot_leave_when_it_is_destroyed_leaves_later)
{
    rig game;
    game.options.no_threads = true;
    old_store store = game.open();
    game.fail_writes(true);
    store.join("Ada")->edit(one::Hero).XP = 1;
    ck_assert(store.tick(0).status() == SVL_IO && store.join("Ada").status() == SVL_BUSY);
    ck_assert(game.events == decltype(game.events)({{SVL_EVENT_LEAVE, SVL_IO}}));

    game.fail_writes(false);
    ck_assert(store.tick(4) && !store.join("Ada"));
    ck_assert(store.tick(1) && store.join("Ada")->get(one::Hero).XP == 1);

    game.fail_writes(true);
    store.join("Ada")->edit(one::Hero).XP = 2;
    game.fail_writes(false);
    ck_assert(store.close() && game.stored("Ada").XP == 2);
}
END_TEST

START_TEST(a_destroyed_owner_that_cannot_be_encoded_is_reported_and_can_be_mended)
{
    rig game;
    game.options.no_threads = true;
    game.options.on_event = [](const old_store::event &event) {
        if (event.error)
            event.owner->edit(one::Hero).Picture.resize(1);
    };
    old_store store = game.open();
    {
        old_store::owner ada = *store.join("Ada");
        ada.autosave_hold(true);
        ada.edit(one::Hero).Picture.resize(200000);
    }
    assert_fails(store.tick(0), SVL_TOO_LARGE, "Picture");
    ck_assert(store.tick(5) && store.join("Ada")->get(one::Hero).Picture.size() == 1);
}
END_TEST

START_TEST(a_destroyed_owner_in_conflict_is_kept_as_a_copy_and_let_go)
{
    rig game;
    game.options.no_threads = true;
    old_store store = game.open();
    {
        old_store::owner ada = *store.join("Ada");
        ada.edit(one::Hero).XP = 1;
        svl_memory_advance(&game.backend, 60);
        game.open().join("Ada")->edit(one::Hero).XP = 2;
    }
    ck_assert(store.tick(0).status() == SVL_CONFLICT);
    old_store::owner ada = *store.join("Ada");
    ck_assert_int_eq(ada.get(one::Hero).XP, 2);
    ck_assert(ada.load("", SVL_COPY_CONFLICT) && ada.get(one::Hero).XP == 1);
}
END_TEST

START_TEST(background_calls_take_lambdas_that_can_only_be_moved)
{
    rig game;
    old_store store = game.open();
    std::optional<old_store::owner> ada;
    std::vector<svl_status> outcomes;
    const auto note = [&](const savelore::result<> &outcome) {
        outcomes.push_back(outcome.status());
    };
    assert_fine(store.join_async(
        "Ada", [&, xp = std::make_unique<int>(6)](savelore::result<old_store::owner> joined) {
            ada = *std::move(joined);
            ada->edit(one::Hero).XP = *xp;
        }));
    assert_fails(store.join_async("Ada", [](auto) {}), SVL_BUSY, "Ada");
    ck_assert(store.wait() && ada->save_as_async("quick", note));
    ada->edit(one::Hero).XP = 7;
    assert_fine(ada->leave_async(note));
    ada.reset();
    assert_fine(store.wait());
    ck_assert(outcomes == std::vector<svl_status>({SVL_OK, SVL_OK}) && game.events.empty());
    ck_assert(game.stored("quick").XP == 6 && game.stored("Ada").XP == 7);

    assert_fine(store.join_async("Bo", [&](auto joined) { outcomes.push_back(joined.status()); }));
    ck_assert(store.close() && outcomes.back() == SVL_FAILED);
}
END_TEST

START_TEST(an_exception_from_a_callback_fails_the_call_that_ran_it)
{
    rig game;
    old_store store = game.open();
    assert_fine(store.join_async("Ada", [&](savelore::result<old_store::owner> ada) {
        ada->edit(one::Hero).XP = 1;
        assert_fails(store.tick(1), SVL_INVALID, "callback");
        assert_fails(store.close(), SVL_INVALID, "callback");
        throw std::runtime_error("no seat");
    }));
    assert_fails(store.wait(), SVL_FAILED, "no seat");
    ck_assert(store.wait() && store.join("Ada")->get(one::Hero).XP == 1);
}
END_TEST

START_TEST(a_callback_may_destroy_the_store)
{
    rig game;
    std::optional<old_store> store = game.open();
    old_store::owner ada = *store->join("Ada");
    assert_fine(ada.save_async([&](const savelore::result<> &) {
        ada.edit(one::Hero).XP = 1;
        store.reset();
    }));
    assert_fine(store->wait());
    ck_assert(!ada.is_joined() && game.stored("Ada").XP == 1);
}
END_TEST

/* Ada has given Bo her note, and the commit of that has failed, or is about to. */
struct failed_trade : rig {
    const std::string note = "a note that is too long to lie in the string itself";
    old_store store = open();
    std::optional<old_store::owner> ada = *store.join("Ada"), bo = *store.join("Bo");

    explicit failed_trade(bool is_in_background)
    {
        ada->edit(one::Hero).Notes = {note};
        bo->edit(one::Hero).XP = 1;
        assert_fine(store.save_together({*ada, *bo}));
        std::swap(ada->edit(one::Hero).Notes, bo->edit(one::Hero).Notes);
        fail_writes(true);
        ck_assert(is_in_background
                      ? store.save_together_async({*ada, *bo}, [](const auto &) {}).status() ==
                            SVL_OK
                      : store.save_together({*ada, *bo}).status() == SVL_IO);
    }

    bool is_held_by(const std::string &name) const
    {
        return stored(name).Notes == std::vector{note} &&
               stored(name == "Ada" ? "Bo" : "Ada").Notes.empty();
    }
};

START_TEST(a_destroyed_owner_is_still_saved_with_its_trade)
{
    for (const bool is_in_background : {false, true}) {
        for (const bool is_leaving : {false, true}) {
            failed_trade game(is_in_background);
            if (is_leaving)
                assert_fine(game.ada->leave_async([](const savelore::result<> &) {}));
            game.ada.reset();
            ck_assert_int_eq(game.bo->save().status(), SVL_IO);
            game.fail_writes(false);
            ck_assert(game.is_held_by("Ada") && game.bo->save() && game.is_held_by("Bo"));
            (void)game.store.wait();
            ck_assert(game.store.tick(5) && game.store.wait() && game.store.join("Ada"));
        }
        failed_trade game(is_in_background);
        game.ada.reset();
        game.bo.reset();
        game.fail_writes(false);
        ck_assert(game.store.close() && game.is_held_by("Bo"));
    }
}
END_TEST

START_TEST(abandoning_one_side_of_a_trade_stores_neither)
{
    for (const bool is_in_background : {false, true}) {
        failed_trade game(is_in_background);
        game.ada->abandon();
        game.ada.reset();
        (void)game.store.wait();
        game.fail_writes(false);
        game.bo.reset();
        ck_assert(game.store.tick(0).status() == SVL_CONFLICT ||
                  game.store.wait().status() == SVL_CONFLICT);
        ck_assert(game.is_held_by("Ada") && game.store.join("Bo"));
    }
}
END_TEST

START_TEST(a_sweep_delivers_events_and_its_callbacks_may_tick_or_destroy_the_store)
{
    rig game;
    std::optional<old_store> store = game.open();
    store->join("Ada")->edit(one::Hero).XP = 1;
    old_store::owner guest = *store->join_temporary();
    old_store::sweep_options sweep;
    sweep.visit = [&](auto &, auto) {
        assert_fails(store->sweep(), SVL_INVALID, "callback");
        assert_fails(store->close(), SVL_INVALID, "callback");
        return store->tick(31);
    };
    assert_fine(guest.save_as_async("quick", [&](const savelore::result<> &) {
        assert_fails(store->sweep(), SVL_INVALID, "callback");
        throw std::runtime_error("no toast");
    }));
    assert_fails(store->sweep(sweep), SVL_FAILED, "no toast");

    sweep.visit = [&](auto &owner, auto) {
        store.reset();
        owner.edit(one::Hero).XP = 2;
    };
    assert_fine(store->sweep(sweep));
    ck_assert(!guest.is_joined() && game.stored("Ada").XP == 2 && game.stored("quick").XP == 2);
}
END_TEST

/* A load that runs out of memory either fails and changes nothing, or has all that was stored. */
START_TEST(each_allocation_of_a_load_may_fail)
{
    rig game;
    game.options.no_threads = true;
    game.open_later().join("later")->edit(two::Hero) = later_hero();
    for (const bool has_hook : {false, true}) {
        if (has_hook)
            game.options.migrate_owner = [](auto &owner) { owner.edit(one::Scores) = {1}; };
        old_store store = game.open();
        int failures = 0;
        for (bool has_failed = true; has_failed; failures++) {
            old_store::owner guest = *store.join_temporary();
            guest.edit(one::Hero).XP = 1;
            failing_new = failures + 1;
            const svl_status status = guest.load("later").status();
            has_failed = std::exchange(failing_new, 0) == 0;
            ck_assert_int_eq(status, has_failed ? SVL_NO_MEMORY : SVL_OK);
            ck_assert(has_failed ? guest.get(one::Hero).XP == 1 && !guest.has(one::Scores)
                                 : pass<two::hero>(guest.get(one::Hero)) == later_hero());
            assert_fine(guest.save_as("quick"));
        }
        ck_assert_int_gt(failures, 10);
    }
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("handles",
                    {destroying_or_replacing_an_owner_saves_it, an_owner_may_outlive_its_store,
                     a_failed_autosave_is_the_result_of_the_tick,
                     an_owner_that_cannot_leave_when_it_is_destroyed_leaves_later,
                     a_destroyed_owner_that_cannot_be_encoded_is_reported_and_can_be_mended,
                     a_destroyed_owner_in_conflict_is_kept_as_a_copy_and_let_go,
                     background_calls_take_lambdas_that_can_only_be_moved,
                     an_exception_from_a_callback_fails_the_call_that_ran_it,
                     a_callback_may_destroy_the_store,
                     a_destroyed_owner_is_still_saved_with_its_trade,
                     abandoning_one_side_of_a_trade_stores_neither,
                     a_sweep_delivers_events_and_its_callbacks_may_tick_or_destroy_the_store,
                     each_allocation_of_a_load_may_fail});
}
