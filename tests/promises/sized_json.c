/* The JSON in tests/frozen/sized-and-unions still loads, and is still written the same. The records
 * beside it are checked on every platform, by tests/platforms/sized_and_unions.c. */
#include <savelore/json.h>

#include "sample.h"
#include "support/fixture.h"
#include "support/sandbox.h"

#define FROZEN "\"$SOURCE_ROOT/tests/frozen/sized-and-unions\""

static const char *read_frozen(const char *name)
{
    return run_expecting(0, "cat " FROZEN "/%s", name).out;
}

static void assert_loads_as_the_sample(const char *json, bool was_played)
{
    late_world world;
    assert_ok(
        svl_json_deserialize(&late_world_descriptor, &world, json, strlen(json), &arena, &error));
    expect_sample(&world, was_played);
}

static void assert_sample_is(const char *name, const svl_format *format)
{
    sandbox_enter();
    const char *const json = read_frozen(name);
    const late_world world = make_sample(&arena);
    assert_loads_as_the_sample(json, false);
    assert_ok(svl_format_serialize(format, &late_world_descriptor, &world, &bytes, &error));
    ck_assert_str_eq((const char *)bytes.data, json);
    sandbox_leave();
}

START_TEST(format_2_loads_and_is_written_the_same)
{
    assert_sample_is("late.json", svl_json_format_2());
}
END_TEST

START_TEST(format_1_loads_and_is_written_the_same)
{
    assert_sample_is("late-format-1.json", svl_json_format());
}
END_TEST

START_TEST(what_version_1_0_carried_loads_and_is_written_the_same)
{
    sandbox_enter();
    const char *const late = read_frozen("late.json");
    const char *const carried = read_frozen("carried.json");
    first_world world;
    assert_loads_as_the_sample(carried, true);
    assert_ok(
        svl_json_deserialize(&first_world_descriptor, &world, late, strlen(late), &arena, &error));
    play_first_release(&world);
    assert_ok(
        svl_format_serialize(svl_json_format(), &first_world_descriptor, &world, &bytes, &error));
    ck_assert_str_eq((const char *)bytes.data, carried);
    sandbox_leave();
}
END_TEST

START_TEST(the_commands_turn_each_form_into_the_other)
{
    sandbox_enter();
    run_expecting(0, "cp " FROZEN "/*.json " FROZEN "/*.save . && "
                     "savelore save show late.save | diff late.json -");
    run_expecting(0, "savelore save pack late.json -o packed && cmp late.save packed");
    run_expecting(0, "savelore save pack late-format-1.json -o packed && cmp late.save packed");
    run_expecting(0, "savelore save pack carried.json -o packed && cmp carried.save packed");
    sandbox_leave();
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("sized JSON", (const TTest *[]){
                                      format_2_loads_and_is_written_the_same,
                                      format_1_loads_and_is_written_the_same,
                                      what_version_1_0_carried_loads_and_is_written_the_same,
                                      the_commands_turn_each_form_into_the_other,
                                      NULL,
                                  });
}
