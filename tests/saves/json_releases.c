/* JSON saves between the releases and branches of tests/generated. The outline format of
 * examples/format makes the same journeys. */
#include <savelore/store.h>

#include "base.h"
#include "fishing.h"
#include "helpers.h"
#include "mining.h"
#include "one.h"
#include "outline.h"
#include "retyped.h"
#include "three.h"
#include "two.h"

/* Passes a value between builds as text, and leaves its binary record in `bytes`. */
static void pass_as(const svl_format *format, const svl_descriptor *from, const void *value,
                    const svl_descriptor *to, void *loaded)
{
    svl_buffer text = {0};
    svl_buffer record = {0};
    assert_ok(svl_format_serialize(format, from, value, &text, &error));
    ck_assert(format->recognizes(text.data, text.size));
    assert_ok(svl_format_deserialize(format, to, loaded, text.data, text.size, &arena, &error));
    assert_ok(svl_record_save(from, value, from->limit, &bytes, &error));
    assert_ok(format->to_record(NULL, text.data, text.size, &record, &error));
    ck_assert(record.size == bytes.size && memcmp(record.data, bytes.data, bytes.size) == 0);
    svl_buffer_free(&text);
    svl_buffer_free(&record);
}

static void roll_back_and_forward(const svl_format *format)
{
    one_hero old;
    two_hero hero;
    assert_ok(LOAD_JSON(two_hero, &hero,
                        "{\"Class\":\"Bard\",\"Pets\":[{\"Name\":\"Ash\",\"Bond\":7},{\"Name\":"
                        "\"Moss\",\"Bond\":9,\"Collar\":{\"Metals\":{\"Silver\":\"bell\"}}}]}"));
    pass_as(format, &two_hero_descriptor, &hero, &one_hero_descriptor, &old);
    assert_ok(one_array_of_pet_remove(&old.Pets, 0));
    assert_ok(one_array_of_pet_push(&old.Pets, NULL, &arena));
    pass_as(format, &one_hero_descriptor, &old, &two_hero_descriptor, &hero);

    const two_pet *const pets = hero.Pets.items;
    ck_assert(hero.Version == 1 && hero.Class == two_calling_Bard && hero.Pets.count == 2);
    ck_assert(strcmp(pets[0].Name.data, "Moss") == 0 && pets[0].Bond == 9);
    ck_assert(pets[0].Collar && pets[0].Collar->Metals.items[0].key == two_metal_Silver);
    ck_assert(pets[1].Bond == 1 && !pets[1].Collar && pets[1].Version == 0);
}

START_TEST(a_new_field_stays_on_the_right_elements_through_a_rollback)
{
    roll_back_and_forward(&outline_format);
    roll_back_and_forward(svl_json_format());
    assert_contains(BARE_VALUE(), "\"Pets\":[{\"Name\":\"Moss\",\"Version\":1,\"Bond\":9,");
    assert_contains(BARE_VALUE(), "{\"Name\":\"Biscuit\"}]");
    assert_lacks(DOCUMENT(), "$shape");
}
END_TEST

static void mix_branches(const svl_format *format)
{
    fishing_town fishing;
    retyped_town retyped;
    mining_town mining;
    base_town towns[3];
    assert_ok(LOAD_JSON(fishing_town, &fishing, "{\"Workers\":[{\"Fish\":11,\"Tool\":\"Net\"}]}"));
    assert_ok(LOAD_JSON(mining_town, &mining, "{\"Workers\":[{\"Ore\":2,\"Tool\":\"Drill\"}]}"));
    assert_ok(LOAD_JSON(retyped_town, &retyped, "{\"Workers\":[{\"Fish\":3}]}"));
    pass_as(format, &fishing_town_descriptor, &fishing, &base_town_descriptor, &towns[0]);
    pass_as(format, &mining_town_descriptor, &mining, &base_town_descriptor, &towns[1]);
    pass_as(format, &retyped_town_descriptor, &retyped, &base_town_descriptor, &towns[2]);
    for (size_t i = 1; i < 3; i++) {
        assert_ok(base_array_of_worker_push(&towns->Workers, towns[i].Workers.items, &arena));
        pass_as(format, &base_town_descriptor, towns, &base_town_descriptor, &towns[i]);
        ck_assert(base_town_equal(towns, &towns[i]));
    }
}

START_TEST(shapes_are_numbered_where_names_cannot_tell_them_apart)
{
    mix_branches(&outline_format);
    mix_branches(svl_json_format());
    assert_contains(BARE_VALUE(), "{\"$shape\":3,\"Name\":\"\",\"Fish\":3.0}");
    assert_packs_the_same(NULL, replaced(json_with((svl_json_options){.compact = true}),
                                         "\"$shape\":3,\"Name\":\"\",\"Fish\":3.0",
                                         "\"Fish\":3,\"Name\":\"\",\"$shape\":3"));

    FORGE("[]c\nclass c A:char B:char\ncarried\nclass c B:char A:char\n", "\2\0\0\0\0ab\1ba");
    ck_assert_str_eq(BARE_VALUE(),
                     "[{\"A\":\"a\",\"B\":\"b\"},{\"$shape\":1,\"B\":\"b\",\"A\":\"a\"}]");
    assert_packs_the_same(NULL, DOCUMENT());
}
END_TEST

static char *document_of_release_one(void)
{
    one_hero hero;
    assert_ok(LOAD_JSON(one_hero, &hero, "{\"Class\":\"Rangr\",\"Pets\":[{},{}],\"Lives\":2}"));
    assert_ok(one_hero_serialize(&hero, &bytes, &error));
    return json_with((svl_json_options){.compact = true});
}

START_TEST(stored_names_are_written_and_either_name_is_read)
{
    three_hero hero;
    assert_ok(LOAD_JSON(three_hero, &hero, "{\"Gold\":7,\"Class\":\"Ranger\"}"));
    assert_ok(three_hero_serialize(&hero, &bytes, &error));
    assert_contains(BARE_VALUE(), "\"Glod\":7,\"Lives\":5,\"Health\":1.0,\"Class\":\"Rangr\"");
    assert_packs_the_same(&three_hero_descriptor, "{\"Glod\":7,\"Class\":\"Rangr\"}");
    assert_status(LOAD_JSON(three_hero, &hero, "{\"Gold\":7,\"Glod\":8}"), SVL_MISMATCH);
    assert_contains(error.message, "repeated");

    const char *const old = replaced(document_of_release_one(), "\"Glod\":", "\"Gold\":");
    assert_packs_the_same(&three_hero_descriptor, old);
}
END_TEST

START_TEST(only_a_layout_without_version_means_version_zero)
{
    two_hero hero;
    assert_ok(LOAD_JSON(two_hero, &hero, "{\"Pets\":[{}]}"));
    ck_assert(hero.Version == 1 && hero.Pets.items[0].Version == 1);

    assert_ok(two_hero_serialize(&hero, &bytes, &error));
    const char *json = replaced(DOCUMENT(), "\"Version\": 1,", "");
    assert_packs_the_same(NULL, json);

    json = replaced(document_of_release_one(), "\"Version\":0,", "");
    assert_ok(LOAD_JSON(two_hero, &hero, json));
    ck_assert(hero.Version == 0 && hero.Pets.items[0].Version == 0);
}
END_TEST

START_TEST(a_field_deleted_from_an_old_save_takes_the_loading_builds_default)
{
    two_hero hero;
    const char *json = replaced(document_of_release_one(), "\"Lives\":2,", "");
    json = replaced(json, "{\"Name\":\"Biscuit\"},{\"Name\":\"Biscuit\"}", "{},{}");
    assert_ok(svl_json_to_record(NULL, json, strlen(json), &bytes, &error));
    assert_ok(LOAD(two_hero, &hero));
    ck_assert(hero.Lives == 5 && hero.Glod == 5 && hero.Class == two_calling_Rangr);
    ck_assert_str_eq(hero.Pets.items[1].Name.data, "Biscuit");
    assert_contains(DOCUMENT(), "\"class pet\"");
    assert_packs_the_same(NULL, DOCUMENT());

    /* A struct has one shape, so its default has to be at hand. */
    json = replaced(json, "{\"Tents\":1}", "{}");
    assert_status(svl_json_to_record(NULL, json, strlen(json), &bytes, &error), SVL_MISMATCH);
    ck_assert_str_eq(error.path, "Camp.Tents");
    assert_ok(LOAD_JSON(two_hero, &hero, json));
    ck_assert_int_eq(hero.Camp.Tents, 1);

    json = replaced(json, "\"HP\":", "\"Health\":");
    assert_status(LOAD_JSON(two_hero, &hero, json), SVL_MISMATCH);
    assert_contains(error.message, "had no field Health in the build that wrote");
}
END_TEST

START_TEST(a_store_saves_json_by_one_option)
{
    sandbox_enter();
    svl_store_options options = {.formats = {svl_json_format()}, .format = "json"};
    svl_store *store;
    svl_owner *owner;
    assert_ok(svl_store_open(&store, &one_schema, &options, &error));
    assert_ok(svl_join(store, "ada", &owner, &error));
    one_Heroes_edit(owner)->Lives = 8;
    assert_ok(svl_store_close(store, &error));
    ck_assert_str_eq(run("savelore store get saves ada Heroes -o - | jq .value.Lives").out, "8\n");

    options.format = NULL;
    assert_ok(svl_store_open(&store, &two_schema, &options, &error));
    assert_ok(svl_join(store, "ada", &owner, &error));
    ck_assert(two_Heroes_get(owner)->Lives == 8 && two_Heroes_get(owner)->Health == 1.0);
    assert_ok(svl_store_close(store, &error));
    sandbox_leave();
}
END_TEST

START_TEST(the_frozen_save_loads_and_is_written_the_same)
{
    sandbox_enter();
    const char *const json =
        run_expecting(0, "cat \"$SOURCE_ROOT/tests/frozen/json/rolled-back.json\"").out;
    two_hero hero;
    assert_ok(LOAD_JSON(two_hero, &hero, json));
    const two_pet *const pets = hero.Pets.items;
    ck_assert(hero.Version == 1 && hero.Glod == 9007199254740993 && hero.Class == two_calling_Bard);
    ck_assert(hero.Health == 0.1 && hero.Speed > 1e308 && hero.Brave && hero.Camp.Tents == 4);
    ck_assert(strcmp(hero.Title.data, "h\xC3") == 0 && strcmp(pets[0].Name.data, "Mössy") == 0);
    ck_assert(pets[0].Bond == 9 && pets[0].Collar->Metals.items[0].key == two_metal_Silver);
    ck_assert(pets[1].Version == 0 && hero.Stable.count == 1 && !hero.Stable.items[0].value);
    assert_ok(svl_json_to_record(NULL, json, strlen(json), &bytes, &error));
    ck_assert_str_eq(DOCUMENT(), json);
    sandbox_leave();
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("releases",
                    (const TTest *[]){
                        a_new_field_stays_on_the_right_elements_through_a_rollback,
                        shapes_are_numbered_where_names_cannot_tell_them_apart,
                        stored_names_are_written_and_either_name_is_read,
                        only_a_layout_without_version_means_version_zero,
                        a_field_deleted_from_an_old_save_takes_the_loading_builds_default,
                        a_store_saves_json_by_one_option,
                        the_frozen_save_loads_and_is_written_the_same,
                        NULL,
                    });
}
