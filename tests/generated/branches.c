/* Saves from builds that were never published, each a schema in branches/. */
#include "base.h"
#include "fishing.h"
#include "merged.h"
#include "mining.h"
#include "retyped.h"
#include "support/fixture.h"

static fishing_town go_fishing(void)
{
    fishing_town town;
    assert_ok(fishing_town_init(&town, &arena));
    town.Workers.items[0].Fish = 11;
    town.Workers.items[0].Tool = fishing_tool_Net;
    town.Workers.items[0].Lake.Depth = 40;
    return town;
}

static mining_town go_mining(void)
{
    mining_town town;
    assert_ok(mining_town_init(&town, &arena));
    town.Workers.items[0].Ore = 22;
    town.Workers.items[0].Tool = mining_tool_Drill;
    town.Workers.items[0].Shaft.Name = svl_string_view("North");
    return town;
}

START_TEST(a_merge_reads_neither_branch_as_the_other)
{
    const fishing_town fishing = go_fishing();
    const mining_town mining = go_mining();
    merged_town town;
    PASS(fishing_town, &fishing, merged_town, &town);
    ck_assert(town.Workers.items[0].Fish == 11 && town.Workers.items[0].Ore == -1);
    PASS(mining_town, &mining, merged_town, &town);
    ck_assert(town.Workers.items[0].Fish == -1 && town.Workers.items[0].Ore == 22);

    svl_age age;
    assert_ok(
        svl_record_age(&fishing_town_descriptor, bytes.data, bytes.size, &age, &arena, &error));
    ck_assert_int_eq(age, SVL_AGE_DIVERGED);
}
END_TEST

/* A fisher, a miner and a newcomer, put together by a build that knows neither trade. */
static base_town mix_workers(fishing_town fishing, mining_town mining)
{
    base_town town;
    base_town other;
    PASS(fishing_town, &fishing, base_town, &town);
    PASS(mining_town, &mining, base_town, &other);
    assert_ok(base_array_of_worker_push(&town.Workers, other.Workers.items, &arena));
    assert_ok(base_array_of_worker_push(&town.Workers, NULL, &arena));
    return town;
}

START_TEST(instances_of_both_branches_stand_in_one_array)
{
    base_town mixed = mix_workers(go_fishing(), go_mining());
    merged_town town;
    PASS(base_town, &mixed, merged_town, &town);
    const merged_worker *const workers = town.Workers.items;
    ck_assert(workers[0].Fish == 11 && workers[0].Ore == -1);
    ck_assert(workers[1].Fish == -1 && workers[1].Ore == 22);
    ck_assert(workers[2].Fish == -1 && workers[2].Ore == -1);
}
END_TEST

START_TEST(types_of_one_name_from_two_branches_both_survive)
{
    const base_town mixed = mix_workers(go_fishing(), go_mining());
    base_town again;
    fishing_town fishing;
    mining_town mining;
    PASS(base_town, &mixed, base_town, &again);
    ck_assert(base_town_equal(&mixed, &again));
    const size_t size = bytes.size;
    PASS(base_town, &again, fishing_town, &fishing);
    ck_assert_uint_eq(bytes.size, size);
    ck_assert(fishing.Workers.items[0].Tool == fishing_tool_Net);
    ck_assert(fishing.Workers.items[0].Lake.Depth == 40);
    ck_assert(!fishing_tool_is_known(fishing.Workers.items[1].Tool));

    PASS(fishing_town, &fishing, mining_town, &mining);
    ck_assert(mining.Workers.items[1].Tool == mining_tool_Drill);
    ck_assert(mining.Workers.items[2].Tool == mining_tool_Rod);
    ck_assert_str_eq(mining.Workers.items[1].Shaft.Name.data, "North");
    PASS(mining_town, &mining, fishing_town, &fishing);
    ck_assert(fishing.Workers.items[0].Tool == fishing_tool_Net);
    ck_assert(fishing.Workers.items[0].Lake.Depth == 40);
}
END_TEST

START_TEST(unknown_fields_count_for_equality)
{
    const base_town original = mix_workers(go_fishing(), go_mining());
    for (int change = 0; change <= 3; change++) {
        const fishing_town fishing = go_fishing();
        const mining_town mining = go_mining();
        fishing.Workers.items[0].Lake.Depth += change == 1;
        mining.Workers.items[0].Tool -= change == 2;
        mining.Workers.items[0].Shaft.Name.size -= change == 3;
        const base_town changed = mix_workers(fishing, mining);
        ck_assert(base_town_equal(&changed, &original) == (change == 0));
    }
    ck_assert(!base_worker_equal(&original.Workers.items[0], &original.Workers.items[1]));
    ck_assert(!base_worker_equal(&original.Workers.items[0], &original.Workers.items[2]));
}
END_TEST

START_TEST(a_retyped_field_is_an_error_that_names_it)
{
    const fishing_town fishing = go_fishing();
    retyped_town town;
    assert_ok(fishing_town_serialize(&fishing, &bytes, &error));
    assert_status(LOAD(retyped_town, &town), SVL_MISMATCH);
    ck_assert_str_eq(error.path, "Workers[0].Fish");
    ck_assert_str_eq(error.message, "worker.Fish is int in the record, but float in this build");
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("branches", (const TTest *[]){
                                    a_merge_reads_neither_branch_as_the_other,
                                    instances_of_both_branches_stand_in_one_array,
                                    types_of_one_name_from_two_branches_both_survive,
                                    unknown_fields_count_for_equality,
                                    a_retyped_field_is_an_error_that_names_it,
                                    NULL,
                                });
}
