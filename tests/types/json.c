/* Unions and sized types as JSON. */
#include <string.h>

#include "early.h"
#include "late.h"
#include "saves/helpers.h"
#include "support/sandbox.h"

static const char *packed(const char *json)
{
    assert_ok(svl_json_to_record(&early_hero_descriptor, json, strlen(json), &bytes, &error));
    return BARE_VALUE();
}

START_TEST(each_type_has_its_form_and_packs_to_the_same_bytes)
{
    static const char value[] =
        "{\"Version\":1,\"Hand\":{\"Sword\":{\"Damage\":-32768}},"
        "\"Bag\":[{\"Empty\":[]},{\"Coins\":5}],\"Visits\":[[{\"Town\":\"Rye\"},1]],"
        "\"Count\":{\"Succ\":{\"Small\":255}},\"Tiles\":[0,65535],"
        "\"Grid\":[{\"Heat\":0.1,\"Id\":7,\"Light\":0,\"Slope\":-1}],"
        "\"Gaps\":[{\"Kind\":1,\"Id\":4294967295}],\"Heat\":\"NaN:7ff4000020000000\","
        "\"Seed\":\"9223372036854775808\",\"Tiny\":127,\"Picture\":\"+/8A\","
        "\"Warmth\":[[\"-Inf\",-2147483648],[1e-45,0]],\"Owners\":[[9223372036854775807,1]]}";
    ck_assert_str_eq(packed(value), value);
    assert_contains(DOCUMENT(), "\"format\": 2,");
    assert_contains(DOCUMENT(), "{\"Heat\": 0.1, \"Id\": 7, \"Light\": 0, \"Slope\": -1}");
    assert_packs_the_same(NULL, DOCUMENT());
    assert_packs_the_same(&early_hero_descriptor, DOCUMENT());
    assert_packs_the_same(&late_hero_descriptor, DOCUMENT());
}
END_TEST

START_TEST(what_other_programs_write_is_read)
{
    assert_contains(packed("{\"Tiles\": [5.0, 1e3]}"), "\"Tiles\":[5,1000]");
    assert_contains(packed("{\"Seed\": \"12\", \"Heat\": 16777217}"), "16777216.0,\"Seed\":12,");
    assert_contains(packed("{\"Owners\": {\"18446744073709551615\": 1, \"2\": 3}}"),
                    "[[\"18446744073709551615\",1],[2,3]]");
    assert_contains(packed("{\"Picture\": \"-_8\\r\\nAYQ\"}"), "\"Picture\":\"+/8AYQ==\"");
    assert_contains(packed("{\"Hand\": {\"Empty\": null}}"), "\"Hand\":{\"Empty\":[]}");
    assert_contains(packed("{}"),
                    "\"Seed\":\"18446744073709551615\",\"Tiny\":-128,\"Picture\":\"AP8=\"");
}
END_TEST

static const struct {
    const char *json;
    const char *path;
    const char *message;
} refusals[] = {
    {"{\"Tiles\": [1, 65536]}", "Tiles[1]", "65536 is out of the range of uint16, 0 to 65535"},
    {"{\"Grid\": [{\"Light\": -1}]}", "Grid[0].Light", "-1 is out of the range of uint8, 0 to 255"},
    {"{\"Tiny\": 1e30}", "Tiny", "a number in the range of its type, not 1e30"},
    {"{\"Tiny\": 1.5}", "Tiny", "expected an int, not 1.5"},
    {"{\"Tiny\": \"1\"}", "Tiny", "expected an int"},
    {"{\"Seed\": -1}", "Seed", "-1 is out of the range of uint64, 0 to 18446744073709551615"},
    {"{\"Seed\": \"-1\"}", "Seed", "a string of digits"},
    {"{\"Seed\": \"18446744073709551616\"}", "Seed", "0 to 18446744073709551615"},
    {"{\"Seed\": 18446744073709551615}", "Seed", "a string of digits"},
    {"{\"Heat\": 1e39}", "Heat", "out of the range of float32"},
    {"{\"Owners\": {\"-1\": 1}}", "Owners[0].key", "out of the range of uint64"},
    {"{\"Picture\": \"A\"}", "Picture", "base64"},
    {"{\"Picture\": \"AA=\"}", "Picture", "base64"},
    {"{\"Picture\": \"AA==AA\"}", "Picture", "base64"},
    {"{\"Picture\": \"a b!\"}", "Picture", "base64"},
    {"{\"Picture\": [1]}", "Picture", "base64"},
    {"{\"Hand\": {}}", "Hand", "expected one variant of the union item, not 0"},
    {"{\"Bag\": [{\"Coins\": 1, \"Empty\": []}]}", "Bag[0]",
     "one variant of the union item, not 2"},
    {"{\"Visits\": [[{}, 1]]}", "Visits[0].key", "one variant of the union place, not 0"},
    {"{\"Hand\": {\"Coin\": 1}}", "Hand.Coin", "no variant \"Coin\"; did you mean \"Coins\"?"},
    {"{\"Hand\": \"Empty\"}", "Hand", "expected an object"},
};

START_TEST(a_value_that_its_type_cannot_hold_is_refused_with_its_path)
{
    early_hero hero;
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
        assert_status(LOAD_JSON(early_hero, &hero, refusals[i].json), SVL_MISMATCH);
        ck_assert_str_eq(error.path, refusals[i].path);
        assert_contains(error.message, refusals[i].message);
    }
}
END_TEST

START_TEST(a_format_past_the_second_is_newer)
{
    packed("{}");
    const char *const json = replaced(DOCUMENT(), "\"format\": 2", "\"format\": 3");
    assert_status(svl_json_to_record(NULL, json, strlen(json), &bytes, &error), SVL_NEWER);
}
END_TEST

START_TEST(a_layout_alone_tells_a_union)
{
    packed("{}");
    const char *const json = replaced(DOCUMENT(), "\"Coins\": 5", "");
    assert_status(svl_json_to_record(NULL, json, strlen(json), &bytes, &error), SVL_MISMATCH);
    ck_assert_str_eq(error.path, "Hand");
}
END_TEST

START_TEST(bytes_of_every_length_and_value_come_back)
{
    static uint8_t data[2000];
    early_hero hero;
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = (uint8_t)(i * 7 + i / 256);
    assert_ok(early_hero_init(&hero, &arena));
    for (size_t size = 0; size < sizeof data;
         size += size % 768 < 4 || size % 768 > 763 ? 1 : 760) {
        hero.Picture = (svl_string){(char *)data, size};
        assert_ok(early_hero_serialize(&hero, &bytes, &error));
        assert_packs_the_same(NULL, DOCUMENT());
    }
}
END_TEST

START_TEST(the_first_format_keeps_sized_types_as_structs)
{
    svl_buffer json = {0};
    packed("{\"Tiles\": [258]}");
    assert_ok(svl_json_format()->from_record(bytes.data, bytes.size, &json, &error));
    assert_contains((const char *)json.data, "\"format\": 1,");
    assert_contains((const char *)json.data, "{\"Low\": \"\\u0002\", \"High\": \"\\u0001\"}");
    assert_packs_the_same(NULL, (const char *)json.data);
    svl_buffer_free(&json);

    early_place place;
    assert_ok(early_place_init(&place, &arena));
    assert_ok(early_place_serialize(&place, &bytes, &error));
    assert_contains(DOCUMENT(), "\"format\": 1,");
}
END_TEST

START_TEST(an_unknown_variant_passes_through_json)
{
    late_hero newer;
    late_hero again;
    early_hero older;
    assert_ok(
        LOAD_JSON(late_hero, &newer, "{\"Bag\": [{\"Gem\": {\"Carats\": 0.3}}, {\"Coins\": 1}]}"));
    assert_ok(late_hero_serialize(&newer, &bytes, &error));
    const char *json = DOCUMENT();
    assert_ok(LOAD_JSON(early_hero, &older, json));
    assert_ok(early_hero_serialize(&older, &bytes, &error));
    assert_contains(BARE_VALUE(), "[{\"Gem\":{\"Cut\":\"Fine\",\"Carats\":0.3}},{\"Coins\":1}]");
    json = DOCUMENT();
    assert_ok(LOAD_JSON(late_hero, &again, json));
    ck_assert(late_hero_equal(&again, &newer));
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("json", (const TTest *[]){
                                each_type_has_its_form_and_packs_to_the_same_bytes,
                                what_other_programs_write_is_read,
                                a_value_that_its_type_cannot_hold_is_refused_with_its_path,
                                a_format_past_the_second_is_newer,
                                a_layout_alone_tells_a_union,
                                bytes_of_every_length_and_value_come_back,
                                the_first_format_keeps_sized_types_as_structs,
                                an_unknown_variant_passes_through_json,
                                NULL,
                            });
}
