/* An instance that moves as a whole must not overwrite fields that have moved into its new place.
 */
#include "boxed.h"
#include "gathered.h"
#include "loose.h"
#include "support/fixture.h"

START_TEST(a_field_outlasts_an_instance_that_arrives_after_it)
{
    const loose_hero old = {.Wins = 30, .Stats = {.Luck = 7}};
    gathered_hero hero;
    PASS(loose_hero, &old, gathered_hero, &hero);
    ck_assert(hero.Box.Totals.Wins == 30 && hero.Box.Totals.Luck == 7);
}
END_TEST

START_TEST(a_field_from_inside_the_box_outlasts_an_older_builds_edit)
{
    boxed_hero middle;
    loose_hero old;
    gathered_hero hero;
    assert_ok(boxed_hero_init(&middle, &arena));
    middle.Box.Rank = 96;
    PASS(boxed_hero, &middle, loose_hero, &old);
    old.Stats.Luck = 7;
    PASS(loose_hero, &old, gathered_hero, &hero);
    ck_assert(hero.Box.Totals.Rank == 96 && hero.Box.Totals.Luck == 7);
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("gathering", (const TTest *[]){
                                     a_field_outlasts_an_instance_that_arrives_after_it,
                                     a_field_from_inside_the_box_outlasts_an_older_builds_edit,
                                     NULL,
                                 });
}
