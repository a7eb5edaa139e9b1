/* Saves that compatible changes take far past the base memory budget still load, and save again. */
#include <savelore/store.h>

#include "grown.h"
#include "helpers.h"
#include "latest.h"
#include "lean.h"
#include "outline.h"

enum {
    TILES = 1024 * 1024,
    DOTS = 3600, /* each takes 34 KB once it has grown, and 500 bytes in a record */
};

enum holder {
    IN_ARRAY,
    IN_MAP,
    IN_OPTIONS,
    IN_TUPLES,
    IN_CLASSES,
    HOLDER_COUNT
};

static lean_world with_dots(enum holder holder)
{
    lean_world world;
    assert_ok(lean_world_init(&world, &arena));
    assert_ok(lean_array_of_dot_resize(&world.Dots, holder == IN_ARRAY ? DOTS : 0, &arena));
    assert_ok(lean_array_of_tuple2_of_logic_dot_resize(&world.Paired,
                                                       holder == IN_TUPLES ? DOTS : 0, &arena));
    for (int i = 0; i < DOTS; i++) {
        if (holder == IN_MAP) {
            assert_ok(lean_map_of_int_to_dot_set(&world.Numbered, i, NULL, &arena));
        } else if (holder == IN_OPTIONS) {
            assert_ok(lean_array_of_option_of_dot_push(&world.Perhaps, NULL, &arena));
            assert_ok(lean_option_of_dot_set(&world.Perhaps.items[i], NULL, &arena));
        } else if (holder == IN_CLASSES) {
            assert_ok(lean_array_of_region_push(&world.Regions, NULL, &arena));
            assert_ok(lean_array_of_dot_push(&world.Regions.items[i].Dots, NULL, &arena));
        }
    }
    return world;
}

/* Loads the record in `bytes` and replaces it, as a store does whatever its size. */
static void load_and_save(const svl_descriptor *descriptor)
{
    svl_arena own = {0};
    void *const value = svl_arena_allocate(&own, descriptor->type->size);
    assert_ok(svl_record_load(descriptor, value, bytes.data, bytes.size, &own, &error));
    assert_ok(svl_record_check(descriptor, value, SIZE_MAX, &error));
    assert_ok(svl_record_save(descriptor, value, SIZE_MAX, &bytes, &error));
    svl_arena_free(&own);
}

START_TEST(tiny_instances_pass_through_every_release_and_back)
{
    for (enum holder holder = 0; holder < HOLDER_COUNT; holder++) {
        const lean_world first = with_dots(holder);
        lean_world back;
        assert_ok(lean_world_serialize(&first, &bytes, &error));
        const size_t lean_size = bytes.size;
        load_and_save(&grown_world_descriptor);
        load_and_save(&grown_world_descriptor);
        load_and_save(&latest_world_descriptor);
        load_and_save(&grown_world_descriptor);
        load_and_save(&lean_world_descriptor);
        load_and_save(&latest_world_descriptor);
        ck_assert_uint_gt(bytes.size, lean_size + (size_t)DOTS * 400);
        assert_ok(LOAD(lean_world, &back));
        ck_assert_uint_eq(lean_world_size(&back), lean_world_size(&first));
    }
}
END_TEST

START_TEST(every_format_loads_after_the_update)
{
    const lean_world first = with_dots(IN_ARRAY);
    const svl_format *const formats[] = {svl_json_format(), &outline_format};
    grown_world world;
    for (size_t i = 0; i < 2; i++) {
        assert_ok(svl_format_serialize(formats[i], &lean_world_descriptor, &first, &bytes, &error));
        assert_ok(svl_format_deserialize(formats[i], &grown_world_descriptor, &world, bytes.data,
                                         bytes.size, &arena, &error));
        ck_assert_uint_eq(world.Dots.items[DOTS - 1].Slots.count, 128);
    }
    assert_ok(lean_world_serialize(&first, &bytes, &error));
    const char *const bare = BARE_VALUE();
    assert_ok(LOAD_JSON(grown_world, &world, bare));
    ck_assert_uint_eq(world.Dots.items[DOTS - 1].Text.size, 64);
}
END_TEST

static svl_status count_cellar(latest_world *world, const svl_migration *migration)
{
    latest_region cellar;
    const svl_status status =
        svl_retired_read(migration, "Cellar", &latest_region_descriptor, &cellar);
    if (status == SVL_OK)
        world->Dots = cellar.Dots;
    return status;
}

START_TEST(a_retired_field_grows_when_a_hook_reads_it)
{
    const latest_migrations hooks = {.world = count_cellar};
    lean_world first;
    latest_world world;
    assert_ok(lean_world_init(&first, &arena));
    assert_ok(lean_array_of_dot_resize(&first.Cellar.Dots, (size_t)2 * DOTS, &arena));
    PASS(lean_world, &first, latest_world, &world);
    assert_ok(latest_world_migrate(&world, &hooks, NULL, &arena, &error));
    ck_assert_uint_eq(world.Dots.items[2 * DOTS - 1].Specks.count, 3);
}
END_TEST

static svl_owner *join(svl_store **store, const svl_schema *schema)
{
    const svl_store_options options = {.location = "saves"};
    svl_owner *owner;
    assert_ok(svl_store_open(store, schema, &options, &error));
    assert_ok(svl_join(*store, "ada", &owner, &error));
    return owner;
}

#define GROWTH "\"$SOURCE_ROOT/tests/saves/growth\""

START_TEST(a_million_tiles_join_and_save_after_each_update)
{
    svl_store *store;
    sandbox_enter();
    svl_owner *owner = join(&store, &lean_schema);
    lean_world *const first = lean_Worlds_edit(owner);
    assert_ok(lean_array_of_tile_resize(&first->Tiles, TILES, lean_Worlds_arena(owner)));
    assert_ok(svl_store_close(store, &error));
    run_expecting(0, "savelore save verify saves/ada.save --schema " GROWTH "/grown/game.verse");
    assert_contains(run_expecting(0, "cp " GROWTH "/grown/* " GROWTH "/lean/*.yaml . && "
                                     "savelore save pack saves/ada.save -o packed")
                        .err,
                    "over the limit of 2200000");

    grown_Worlds_edit(join(&store, &grown_schema))->Tiles.items[TILES - 1].Kind = '#';
    assert_ok(svl_store_close(store, &error));
    ck_assert_uint_eq(latest_Worlds_edit(join(&store, &latest_schema))->Tiles.count, TILES);
    assert_ok(svl_store_close(store, &error));
    ck_assert_uint_eq(lean_Worlds_edit(join(&store, &lean_schema))->Tiles.items[TILES - 1].Kind,
                      '#');
    assert_ok(svl_store_close(store, &error));
    sandbox_leave();
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("growth", (const TTest *[]){
                                  tiny_instances_pass_through_every_release_and_back,
                                  every_format_loads_after_the_update,
                                  a_retired_field_grows_when_a_hook_reads_it,
                                  a_million_tiles_join_and_save_after_each_update,
                                  NULL,
                              });
}
