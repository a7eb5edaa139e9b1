/* svl_edit_finish. A change through a kept pointer shows whether a save encodes the root. */
#include "world.h"

START_TEST(a_finished_root_is_saved_once_more_and_then_passed_over)
{
    begin(MEMORY);
    svl_owner *const hero = join("hero");
    paged_hero *const kept = paged_Hero_edit(hero);
    kept->Gold = 1;
    assert_ok(svl_edit_finish(hero, kept, &error));
    assert_ok(autosave(hero));
    kept->Gold = 2;
    assert_ok(autosave(hero));
    assert_world("hero", NULL, "1:");
    paged_Hero_edit(hero);
    assert_ok(autosave(hero));
    kept->Gold = 3;
    assert_ok(autosave(hero));
    assert_world("hero", NULL, "3:");
}
END_TEST

START_TEST(only_a_save_of_the_owner_that_succeeds_after_the_finish_counts)
{
    begin(MEMORY);
    svl_owner *const hero = join("hero");
    paged_hero *const kept = paged_Hero_edit(hero);
    assert_ok(svl_save_async(hero, NULL, NULL, NULL, &error));
    kept->Gold = 1;
    assert_ok(svl_edit_finish(hero, kept, &error));
    assert_ok(svl_store_wait(store));
    assert_ok(svl_save_as(hero, "quick", &error));
    traffic = (struct traffic){.fail_at = 1, .fail_for = 100};
    assert_status(autosave(hero), SVL_IO);
    traffic.fail_at = 0;
    assert_ok(autosave(hero));
    assert_world("hero", NULL, "1:");
}
END_TEST

START_TEST(a_load_is_saved_though_the_root_is_finished)
{
    begin(MEMORY);
    svl_owner *const hero = join("hero");
    paged_hero *const kept = paged_Hero_edit(hero);
    kept->Gold = 1;
    assert_ok(svl_save_as(hero, "quick", &error));
    kept->Gold = 2;
    assert_ok(svl_edit_finish(hero, kept, &error));
    assert_ok(svl_save_async(hero, NULL, NULL, NULL, &error));
    assert_ok(svl_load(hero, "quick", NULL, &error));
    assert_ok(svl_store_wait(store));
    assert_ok(autosave(hero));
    kept->Gold = 3;
    assert_ok(autosave(hero));
    assert_world("hero", NULL, "1:");
}
END_TEST

START_TEST(a_record_that_a_kept_pointer_made_outlasts_the_finish)
{
    begin(MEMORY);
    svl_owner *const hero = join("hero");
    paged_hero *const kept = paged_Hero_edit(hero);
    assert_ok(paged_Hero_clear(hero));
    kept->Gold = 1;
    assert_ok(svl_edit_finish(hero, kept, &error));
    assert_ok(autosave(hero));
    ck_assert(paged_Hero_has(hero));
    assert_world("hero", NULL, "1:");
}
END_TEST

START_TEST(any_other_pointer_is_refused)
{
    begin(MEMORY);
    svl_owner *const hero = join("hero");
    assert_status(svl_edit_finish(hero, paged_Hero_get(join("other")), &error), SVL_INVALID);
    assert_status(svl_edit_finish(hero, NULL, &error), SVL_INVALID);
}
END_TEST

TCase *finishing_case(void)
{
    TCase *const tests = play_case("finishing");
    tcase_add_test(tests, a_finished_root_is_saved_once_more_and_then_passed_over);
    tcase_add_test(tests, only_a_save_of_the_owner_that_succeeds_after_the_finish_counts);
    tcase_add_test(tests, a_load_is_saved_though_the_root_is_finished);
    tcase_add_test(tests, a_record_that_a_kept_pointer_made_outlasts_the_finish);
    tcase_add_test(tests, any_other_pointer_is_refused);
    return tests;
}
