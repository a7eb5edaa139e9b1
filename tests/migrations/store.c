/* What the store does about field migrations, and about versions that are behind or ahead. */
#define SVL_API_LEVEL 2

#include <savelore/memory.h>
#include <savelore/store.h>

#include "game.h"

static svl_backend memory;
static svl_store_options options;
static svl_store *store;
static svl_owner *owner;
static svl_error heard;
static int reports;
static svl_status answer;

static void hear(void *user, const svl_event *event)
{
    (void)user;
    if (event->kind == SVL_EVENT_BEHIND) {
        heard = *event->error;
        reports++;
    }
}

static svl_status before_dropping(void *user, svl_owner *saving, svl_error *report)
{
    (void)user;
    ck_assert_ptr_eq(saving, owner);
    heard = *report;
    reports++;
    return answer;
}

static svl_status start(const svl_schema *schema)
{
    assert_ok(svl_store_close(store, &error));
    assert_ok(svl_store_open(&store, schema, &options, &error));
    return svl_join(store, "Ada", &owner, &error);
}

/* Leaves the first release running, with a hero that has no loot. */
static void begin(void)
{
    one_hero hero = first_hero();
    hero.Loot.count = 0;
    assert_ok(svl_memory_open(&memory, NULL, &error));
    options = (svl_store_options){.backend = &memory, .on_event = hear};
    assert_ok(start(&one_schema));
    assert_ok(one_Hero_set(owner, &hero, &error));
}

static void end(void)
{
    assert_ok(svl_store_close(store, &error));
    memory.close(memory.self);
}

static size_t count_migration_copies(void)
{
    svl_slots copies;
    size_t count = 0;
    assert_ok(svl_slot_list_copies(store, "Ada", &copies, &arena, &error));
    for (size_t i = 0; i < copies.count; i++)
        count += strncmp(copies.items[i].name, SVL_COPY_MIGRATION, strlen(SVL_COPY_MIGRATION)) == 0;
    return count;
}

START_TEST(a_field_migration_that_runs_counts_as_a_migration)
{
    two_hero peeked;
    begin();
    assert_ok(start(&two_schema));
    ck_assert(svl_owner_migrated(owner));
    assert_ok(two_Hero_peek(store, "Ada", &peeked, &arena, &error));
    ck_assert_int_eq(peeked.Cents, 500);
    assert_ok(start(&two_schema));
    ck_assert(!svl_owner_migrated(owner));
    ck_assert_uint_eq(count_migration_copies(), 1);

    assert_ok(start(&one_schema));
    one_Hero_edit(owner)->XP++;
    assert_ok(start(&two_schema));
    ck_assert(!svl_owner_migrated(owner));
    assert_ok(start(&one_schema));
    one_Hero_edit(owner)->Gold++;
    assert_ok(start(&two_schema));
    ck_assert(svl_owner_migrated(owner) && two_Hero_get(owner)->Cents == 600);
    assert_ok(svl_reload(owner, &error));
    assert_ok(svl_save(owner, &error));
    ck_assert_uint_eq(count_migration_copies(), 2);
    ck_assert_int_eq(reports, 0);
    end();
}
END_TEST

START_TEST(an_instance_that_no_hook_migrated_is_reported)
{
    begin();
    assert_ok(one_array_of_item_resize(&one_Hero_edit(owner)->Loot, 1, one_Hero_arena(owner)));
    assert_ok(start(&two_schema));
    assert_ok(svl_store_wait(store));
    ck_assert_int_eq(reports, 1);
    ck_assert_int_eq(heard.status, SVL_MISMATCH);
    ck_assert_str_eq(heard.path, "Hero.Bag.Items[0]");
    end();
}
END_TEST

START_TEST(refuse_ahead_lets_new_fields_through)
{
    begin();
    assert_ok(svl_store_options_set(&options, "refuse_ahead", "true", &error));
    assert_ok(start(&two_schema));
    assert_ok(start(&one_schema));
    ck_assert_int_eq(svl_owner_age(owner), SVL_AGE_NEWER);
    assert_ok(start(&three_schema));
    assert_status(start(&one_schema), SVL_NEWER);
    ck_assert_str_eq(error.path, "Hero.Pet");
    assert_status((svl_store_options_set)(&options, "refuse_ahead", "true", &error), SVL_INVALID);
    assert_contains(error.message, "SVL_API_LEVEL");
    end();
}
END_TEST

START_TEST(the_game_hears_before_a_save_drops_carried_fields)
{
    begin();
    options.before_dropping = before_dropping;
    assert_ok(start(&three_schema));
    assert_ok(start(&one_schema));
    one_hero *const hero = one_Hero_edit(owner);
    hero->Gold++;
    assert_ok(svl_save(owner, &error));
    ck_assert_int_eq(reports, 0);

    assert_ok(one_pet_init(&hero->Pet, one_Hero_arena(owner)));
    answer = SVL_FAILED;
    assert_status(svl_save(owner, &error), SVL_FAILED);
    ck_assert_str_eq(error.path, "Hero");
    assert_contains(error.message, "would drop 2 of the 16 ");
    answer = SVL_OK;
    assert_ok(svl_save(owner, &error));
    assert_ok(svl_save(owner, &error));
    ck_assert_int_eq(reports, 2);
    end();
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("store", (const TTest *[]){
                                 a_field_migration_that_runs_counts_as_a_migration,
                                 an_instance_that_no_hook_migrated_is_reported,
                                 refuse_ahead_lets_new_fields_through,
                                 the_game_hears_before_a_save_drops_carried_fields,
                                 NULL,
                             });
}
