/* The C++ store's roots, slots and options, and its migrations. */
#include "rig.hpp"

START_TEST(a_change_through_a_kept_reference_is_autosaved)
{
    rig game;
    old_store store = game.open();
    old_store::owner ada = *store.join("Ada");
    one::hero &hero = ada.edit(one::Hero);
    for (const std::int64_t kills : {1, 2}) {
        hero.Kills["rat"] += 1;
        assert_fine(store.tick(31));
        assert_fine(store.wait());
        ck_assert_int_eq(game.stored("Ada").Kills.at("rat"), kills);
    }
}
END_TEST

START_TEST(a_root_has_a_record_from_its_first_edit_until_it_is_cleared)
{
    rig game;
    old_store store = game.open();
    old_store::owner ada = *store.join("Ada");
    ck_assert(!ada.has(one::Scores) && ada.get(one::Hero).Gold == 7);
    std::vector<std::int64_t> &scores = ada.edit(one::Scores);
    assert_fine(ada.save());
    ck_assert(ada.has(one::Scores) && store.peek(one::Scores, "Ada")->empty());
    ck_assert_int_eq(store.peek(one::Hero, "Ada").status(), SVL_NOT_FOUND);

    scores = {1};
    ada.clear(one::Scores);
    assert_fine(ada.save());
    ck_assert(!ada.has(one::Scores) && scores.empty() && !store.peek(one::Scores, "Ada"));
    scores = {2};
    assert_fine(ada.save());
    ck_assert(ada.has(one::Scores) && store.peek(one::Scores, "Ada")->at(0) == 2);
}
END_TEST

START_TEST(a_load_replaces_the_values_in_place_but_not_the_session)
{
    rig game;
    old_store store = game.open();
    old_store::owner ada = *store.join("Ada");
    one::hero &hero = ada.edit(one::Hero);
    hero.XP = 1;
    assert_fine(ada.save_as("quick"));
    hero.XP = 2;
    assert_fine(ada.checkpoint("camp"));
    hero.XP = 3;
    ada.edit(one::Lobby) = "waiting";

    ck_assert(ada.load("missing").status() == SVL_NOT_FOUND && hero.XP == 3);
    ck_assert(ada.load("", "camp") && hero.XP == 2);
    ck_assert(ada.load("quick") && hero.XP == 1 && ada.get(one::Lobby) == "waiting");
    assert_fine(ada.save());
    hero.XP = 4;
    ck_assert(ada.reload() && hero.XP == 1);
    hero.XP = 5;
    assert_fine(ada.leave());
    ck_assert(game.stored("Ada").XP == 5 && !store.join("Ada")->has(one::Lobby));
}
END_TEST

START_TEST(the_global_roots_are_saved_on_closing_and_can_be_restored)
{
    old_store::options options;
    assert_fine(options.set("location", std::string("my ") + "saves"));
    assert_fails(options.set("autosave", "often"), SVL_INVALID, "often");
    for (const std::int64_t volume : {6, 7})
        old_store::open(options)->globals().edit(one::Settings).Volume = volume;
    ck_assert_int_eq(old_store::open(options)->globals().get(one::Settings).Volume, 7);

    write_file("my saves/%global.save", "oops");
    ck_assert_int_eq(old_store::open(options).status(), SVL_DAMAGED);
    assert_fine(savelore::slot_store::open(options)->restore_slot(""));
    ck_assert_int_eq(old_store::open(options)->globals().get(one::Settings).Volume, 6);
}
END_TEST

START_TEST(slots_are_listed_copied_and_deleted)
{
    rig game;
    old_store store = game.open();
    old_store::owner guest = *store.join_temporary();
    guest.edit(one::Hero).XP = 1;
    ck_assert(guest.set_group("caves") && guest.save_as("first"));
    guest.edit(one::Hero).XP = 2;
    ck_assert(guest.save_as("first") && store.copy_slot("first", "second"));
    ck_assert(store.list_slots()->size() == 2 && store.list_slots("town")->empty());
    ck_assert(store.list_slots("caves")->at(0).group == "caves");
    ck_assert(store.list_copies("first")->at(0).name == SVL_COPY_PREVIOUS);
    ck_assert(store.delete_copy("first", SVL_COPY_PREVIOUS) && store.list_copies("first")->empty());
    ck_assert(store.delete_slot("first") && store.find_slot("second"));
    assert_fails(store.find_slot("first"), SVL_NOT_FOUND, "first");

    assert_fine(guest.autosave_rotate("auto", 2));
    guest.autosave_hold(true);
    guest.autosave_now();
    ck_assert(store.tick(0) && store.wait() && !store.find_slot("auto1"));
    guest.autosave_hold(false);
    ck_assert(store.tick(0) && store.wait() && store.find_slot("auto1"));
}
END_TEST

START_TEST(a_key_is_claimed_once)
{
    rig game;
    old_store store = game.open();
    old_store::owner ada = *store.join("Ada");
    const std::string key = *savelore::make_key();
    assert_fine(ada.claim_key(key, "the door"));
    assert_fails(ada.claim_key(key, "its copy"), SVL_CONFLICT, "the door");
    ada.release_key(key);
    assert_fine(ada.claim_key(key, "its copy"));
}
END_TEST

START_TEST(a_name_with_a_nul_is_not_taken_for_a_shorter_one)
{
    const std::string name("Ada\0x", 5);
    rig game;
    old_store store = game.open();
    old_store::owner guest = *store.join_temporary();
    assert_fine(guest.save_as("Ada"));
    assert_fails(store.join(name), SVL_INVALID, "NUL");
    assert_fails(store.delete_slot(name), SVL_INVALID, "NUL");
    assert_fails(guest.load(name), SVL_INVALID, "NUL");
    assert_fails(guest.save_as_async(name, [](const savelore::result<> &) {}), SVL_INVALID, "NUL");
    game.options.space = name;
    assert_fails(old_store::open(game.options), SVL_INVALID, "NUL");
}
END_TEST

START_TEST(a_save_goes_through_a_rollback_and_an_update)
{
    rig game;
    game.open_later().join("Ada")->edit(two::Hero) = later_hero();
    {
        old_store store = game.open();
        old_store::owner ada = *store.join("Ada");
        ck_assert(ada.age() == SVL_AGE_NEWER && !ada.migrated());
        ada.edit(one::Hero).Gold += 1;
        ada.edit(one::Hero).Pets.emplace_back();
    }
    new_store::options options;
    options.migrations.pet = [](two::pet &pet, const savelore::migration &) { pet.Bond = 1; };
    new_store store = game.open_later(options);
    ck_assert_int_eq(store.peek(two::Hero, "Ada")->Pets[2].Bond, 1);
    const new_store::owner ada = *store.join("Ada");
    const two::hero &hero = ada.get(two::Hero);
    ck_assert(ada.migrated() && hero.Cents == 1300 && hero.Hand == later_hero().Hand);
    ck_assert(hero.Pets[0] == later_hero().Pets[0] && hero.Pets[2].Price == 500);
}
END_TEST

START_TEST(migrate_owner_moves_data_between_roots_or_changes_nothing)
{
    rig game;
    game.open().join("Ada")->edit(one::Scores) = {4, 5};
    bool fails = false;
    game.options.migrate_owner = [&](savelore::owner_ref<one::schema> &owner) {
        for (const std::int64_t score : owner.get(one::Scores))
            owner.edit(one::Hero).XP += score;
        owner.clear(one::Scores);
        if (fails)
            throw std::runtime_error("not today");
    };
    old_store store = game.open();
    old_store::owner ada = *store.join("Ada");
    ck_assert(ada.migrated() && ada.get(one::Hero).XP == 9 && !ada.has(one::Scores));

    fails = true;
    ada.edit(one::Hero).XP = 10;
    assert_fails(ada.reload(), SVL_FAILED, "not today");
    assert_fine(ada.leave());
    ck_assert(game.stored("Ada").XP == 10 && !store.peek(one::Scores, "Ada"));
    assert_fails(store.join("Ada"), SVL_FAILED, "not today");
}
END_TEST

START_TEST(before_dropping_can_stop_a_save_or_mend_it)
{
    rig game;
    game.open_later().join("Ada")->edit(two::Hero) = later_hero();
    std::vector<one::pet> pets;
    game.options.before_dropping = [&](savelore::owner_ref<one::schema> *owner,
                                       const savelore::error &report) -> savelore::result<> {
        if (pets.empty())
            return report;
        owner->edit(one::Hero).Pets = std::move(pets);
        return {};
    };
    old_store store = game.open();
    old_store::owner ada = *store.join("Ada");
    const std::vector<one::pet> loaded = std::exchange(ada.edit(one::Hero).Pets, {one::pet{}});
    assert_fails(ada.save(), SVL_NEWER, "would drop");
    pets = loaded;
    assert_fine(ada.save());
    ck_assert(game.stored("Ada").Pets == loaded);
}
END_TEST

START_TEST(a_trade_is_stored_whole_or_not_at_all)
{
    rig game;
    old_store store = game.open();
    old_store::owner ada = *store.join("Ada"), bo = *store.join("Bo");
    ada.edit(one::Hero).Gold = 1;
    bo.edit(one::Hero).Gold = 12;
    store.globals().edit(one::Settings).Volume = 6;
    game.fail_writes(true);
    ck_assert_int_eq(store.save_together({ada, bo, store.globals()}).status(), SVL_IO);
    game.fail_writes(false);
    ck_assert(store.list_slots()->empty() && bo.save());
    ck_assert(game.stored("Ada").Gold == 1 && game.stored("Bo").Gold == 12);
    ck_assert_int_eq(game.open().globals().get(one::Settings).Volume, 6);

    std::swap(ada.edit(one::Hero).Gold, bo.edit(one::Hero).Gold);
    svl_status heard = SVL_FAILED;
    assert_fine(store.save_together_async(
        {ada, bo}, [to = std::make_unique<svl_status *>(&heard)](const savelore::result<> &saved) {
            **to = saved.status();
        }));
    ck_assert(store.wait() && heard == SVL_OK && game.events.empty());
    ck_assert(game.stored("Ada").Gold == 12 && game.stored("Bo").Gold == 1);
}
END_TEST

START_TEST(a_trade_takes_only_owners_that_are_joined_in_its_store)
{
    rig game;
    old_store store = game.open(), other = game.open();
    old_store::owner ada = *store.join("Ada"), guest = *store.join_temporary();
    std::optional<old_store::owner> bo = *store.join("Bo");
    const std::vector<old_store::party> parties{ada, *bo};
    const auto never = [](const savelore::result<> &) { ck_abort(); };
    assert_fails(other.save_together(parties), SVL_INVALID, "another store");
    assert_fails(store.save_together({ada, guest}), SVL_INVALID, "temporary");
    assert_fails(store.save_together_async({}, never), SVL_INVALID, "from 1 to");
    bo.reset();
    assert_fails(store.save_together(parties), SVL_INVALID, "left");
    assert_fine(store.close());
    assert_fails(store.save_together_async(parties, never), SVL_INVALID, "closed");
}
END_TEST

START_TEST(a_sweep_changes_each_owner_that_is_not_in_play)
{
    rig game;
    old_store store = game.open();
    for (const char *name : {"Ada", "Bo", "Cy", "Di"})
        store.join(name)->edit(one::Hero).XP = 1;
    old_store::owner bo = *store.join("Bo");
    std::string reports;
    old_store::sweep_options sweep;
    sweep.visit = [](auto &owner, std::string_view name) {
        owner.edit(one::Hero).XP += name != "Di";
        assert_fails(owner.save(), SVL_INVALID, "sweep");
    };
    sweep.report = [&](const savelore::sweep_report &report) {
        ck_assert(report.in_play == (report.error != nullptr));
        reports.append(report.name).append(report.in_play ? "?" : report.changed ? "+" : "=");
    };
    svl_sweep_progress progress;
    for (const bool dry_run : {true, false}) {
        sweep.dry_run = dry_run;
        assert_fails(store.sweep(sweep, &progress), SVL_BUSY, "in play");
        ck_assert(std::exchange(reports, "") == "Ada+Bo?Cy+Di=");
        ck_assert(progress.done == 4 && progress.changed == 2 && progress.in_play == 1);
        ck_assert_int_eq(game.stored("Cy").XP, dry_run ? 1 : 2);
    }
    sweep.after = "Bo";
    ck_assert(store.sweep(sweep) && reports == "Cy+Di=" && game.stored("Cy").XP == 3);
    sweep.after.push_back('\0');
    assert_fails(store.sweep(sweep), SVL_INVALID, "NUL");
    ck_assert(bo.leave() && store.sweep() && store.close());
    assert_fails(store.sweep({}, &progress), SVL_INVALID, "closed");
    ck_assert_uint_eq(progress.done, 0);
}
END_TEST

START_TEST(a_failed_visit_saves_nothing_and_a_failed_report_stops_the_sweep)
{
    rig game;
    old_store store = game.open();
    for (const char *name : {"Ada", "Bo", "Cy"})
        store.join(name)->edit(one::Hero).XP = 1;
    old_store::sweep_options sweep;
    sweep.visit = [](auto &owner, std::string_view name) -> savelore::result<> {
        owner.edit(one::Hero).XP += 1;
        if (name == "Ada")
            throw std::runtime_error("not today");
        if (name == "Bo")
            return savelore::error{SVL_MISMATCH, "too poor"};
        return {};
    };
    assert_fails(store.sweep(sweep), SVL_FAILED, "'Ada': not today");
    ck_assert(game.stored("Ada").XP == 1 && game.stored("Bo").XP == 1 && game.stored("Cy").XP == 2);

    svl_sweep_progress progress;
    sweep.report = [](const savelore::sweep_report &report) -> savelore::result<> {
        return report.name == "Bo" ? *report.error : savelore::result<>();
    };
    assert_fails(store.sweep(sweep, &progress), SVL_MISMATCH, "too poor");
    ck_assert(progress.done == 2 && progress.failed == 2 && game.stored("Cy").XP == 2);
    sweep.report = [](const savelore::sweep_report &) { throw std::runtime_error("no log"); };
    assert_fails(store.sweep(sweep), SVL_FAILED, "no log");
}
END_TEST

START_TEST(the_store_has_figures_and_takes_history_days)
{
    rig game;
    game.options.history_days = -1;
    assert_fails(old_store::open(game.options), SVL_INVALID, "history_days");
    assert_fine(game.options.set("history_days", "7"));
    ck_assert(game.options.history_days == 7);
    old_store store = game.open();
    old_store::owner ada = *store.join("Ada");
    for (const std::int64_t xp : {1, 2, 3}) {
        ada.edit(one::Hero).XP = xp;
        assert_fine(ada.save());
    }
    const svl_stats stats = std::as_const(store).stats();
    ck_assert(stats.owners == 1 && stats.saves == 3 && ada.lease_left() > 0);
    ck_assert(store.close() && store.stats().saves == 0 && ada.lease_left() == 0);
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("store", {a_change_through_a_kept_reference_is_autosaved,
                              a_root_has_a_record_from_its_first_edit_until_it_is_cleared,
                              a_load_replaces_the_values_in_place_but_not_the_session,
                              the_global_roots_are_saved_on_closing_and_can_be_restored,
                              slots_are_listed_copied_and_deleted, a_key_is_claimed_once,
                              a_name_with_a_nul_is_not_taken_for_a_shorter_one,
                              a_save_goes_through_a_rollback_and_an_update,
                              migrate_owner_moves_data_between_roots_or_changes_nothing,
                              before_dropping_can_stop_a_save_or_mend_it,
                              a_trade_is_stored_whole_or_not_at_all,
                              a_trade_takes_only_owners_that_are_joined_in_its_store,
                              a_sweep_changes_each_owner_that_is_not_in_play,
                              a_failed_visit_saves_nothing_and_a_failed_report_stops_the_sweep,
                              the_store_has_figures_and_takes_history_days});
}
