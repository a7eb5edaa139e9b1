/* Updates and rollbacks between the three published releases in history/. */
#include <savelore/internal/tables.h>

#include "one.h"
#include "support/fixture.h"
#include "three.h"
#include "two.h"

static svl_age age_for(const svl_descriptor *descriptor)
{
    svl_age age;
    assert_ok(svl_record_age(descriptor, bytes.data, bytes.size, &age, &arena, &error));
    return age;
}

static svl_status to_cents(two_hero *hero, const svl_migration *migration)
{
    ck_assert(migration->from == 0 && migration->to == 1);
    hero->Glod *= 100;
    return SVL_OK;
}

START_TEST(stored_values_outlive_a_change_of_defaults)
{
    one_hero first;
    two_hero second;
    assert_ok(one_hero_init(&first, &arena));
    PASS(one_hero, &first, two_hero, &second);
    ck_assert(second.Version == 0 && second.Lives == 3 && second.Health == 1.0);
    ck_assert(second.Class == two_calling_Villager);
    ck_assert_int_eq(age_for(&two_hero_descriptor), SVL_AGE_OLDER);
    ck_assert_int_eq(age_for(&one_hero_descriptor), SVL_AGE_SAME);
    assert_ok(two_hero_migrate(&second, &(two_migrations){.hero = to_cents}, NULL, &arena, &error));
    ck_assert(second.Version == 1 && second.Lives == 3 && second.Glod == 500);
}
END_TEST

static svl_status never_called(one_hero *hero, const svl_migration *migration)
{
    (void)hero, (void)migration;
    return SVL_FAILED;
}

START_TEST(a_rollback_does_not_repeat_a_migration)
{
    const two_migrations hooks = {.hero = to_cents};
    one_hero first;
    two_hero second;
    assert_ok(one_hero_init(&first, &arena));
    for (int trip = 0; trip < 2; trip++) {
        PASS(one_hero, &first, two_hero, &second);
        assert_ok(two_hero_migrate(&second, &hooks, NULL, &arena, &error));
        ck_assert_int_eq(second.Glod, 500);
        PASS(two_hero, &second, one_hero, &first);
        ck_assert_int_eq(age_for(&one_hero_descriptor), SVL_AGE_NEWER);
        assert_ok(one_hero_migrate(&first, &(one_migrations){.hero = never_called}, NULL, &arena,
                                   &error));
        ck_assert_int_eq(first.Version, 1);
    }
    /* Release 2 can tell that release 1 wrote last, although the record has all its fields. */
    assert_ok(one_hero_serialize(&first, &bytes, &error));
    ck_assert_int_eq(age_for(&two_hero_descriptor), SVL_AGE_OLDER);
}
END_TEST

START_TEST(a_version_alone_tells_a_records_age)
{
    FORGE("pet\nclass pet @2 Version:int Bond:int Name:string Collar:?collar\nclass collar "
          "Metals:[metal]string\nenum metal Tin Silver\n",
          "");
    ck_assert_int_eq(age_for(&two_pet_descriptor), SVL_AGE_NEWER);
    FORGE("pet\nclass pet @-1 Version:int Bond:int Name:string Collar:?collar\nclass collar "
          "Metals:[metal]string\nenum metal Tin Silver\n",
          "");
    ck_assert_int_eq(age_for(&two_pet_descriptor), SVL_AGE_OLDER);
}
END_TEST

/* Three pets with bonds of 10, 11 and 12; the last has a collar. */
static three_hero hero_with_pets(void)
{
    three_hero hero;
    assert_ok(three_hero_init(&hero, &arena));
    assert_ok(three_array_of_companion_resize(&hero.Pets, 3, &arena));
    for (size_t i = 0; i < 3; i++)
        hero.Pets.items[i].Bond = 10 + (int64_t)i;
    assert_ok(three_option_of_collar_set(&hero.Pets.items[2].Collar, NULL, &arena));
    three_collar *const collar = hero.Pets.items[2].Collar;
    collar->Size = 9;
    assert_ok(three_map_of_metal_to_string_set(&collar->Metals, three_metal_Gold,
                                               svl_string_view("bell"), &arena));
    assert_ok(three_map_of_metal_to_string_set(&collar->Metals, three_metal_Silver,
                                               svl_string_view("tag"), &arena));
    return hero;
}

START_TEST(unknown_fields_stay_with_their_elements)
{
    const three_hero original = hero_with_pets();
    one_hero first;
    three_hero third;
    PASS(three_hero, &original, one_hero, &first);
    assert_ok(one_array_of_pet_remove(&first.Pets, 0));
    assert_ok(one_array_of_pet_insert(&first.Pets, 1, NULL, &arena));
    PASS(one_hero, &first, three_hero, &third);
    ck_assert_uint_eq(third.Pets.count, 3);
    ck_assert(three_companion_equal(&third.Pets.items[0], &original.Pets.items[1]));
    ck_assert(third.Pets.items[1].Bond == 1 && !third.Pets.items[1].Collar);
    ck_assert(three_companion_equal(&third.Pets.items[2], &original.Pets.items[2]));
}
END_TEST

START_TEST(a_save_does_not_grow_as_it_passes_between_releases)
{
    three_hero third = hero_with_pets();
    two_hero second;
    one_hero first;
    size_t sizes[4];
    for (size_t trip = 0; trip < 4; trip++) {
        PASS(three_hero, &third, two_hero, &second);
        PASS(two_hero, &second, one_hero, &first);
        PASS(one_hero, &first, three_hero, &third);
        sizes[trip] = bytes.size;
    }
    ck_assert(sizes[1] == sizes[0] && sizes[3] == sizes[0]);
    ck_assert(three_companion_equal(&third.Pets.items[2], &hero_with_pets().Pets.items[2]));
}
END_TEST

START_TEST(unknown_fields_outlive_the_arena_that_they_were_copied_from)
{
    const three_hero original = hero_with_pets();
    svl_arena other = {0};
    one_hero loaded;
    one_hero copy;
    three_hero third;
    assert_ok(three_hero_serialize(&original, &bytes, &error));
    assert_ok(one_hero_deserialize(&loaded, bytes.data, bytes.size, &other, &error));
    assert_ok(one_hero_copy(&copy, &loaded, &arena));
    svl_arena_free(&other);
    svl_buffer_free(&bytes);
    PASS(one_hero, &copy, three_hero, &third);
    ck_assert(three_companion_equal(&third.Pets.items[2], &original.Pets.items[2]));
}
END_TEST

START_TEST(renamed_things_keep_their_stored_names)
{
    one_Heroes first;
    three_Party third;
    assert_ok(one_Heroes_init(&first, &arena));
    first.Glod = 77;
    first.Class = one_calling_Rangr;
    assert_ok(one_array_of_pet_push(&first.Pets, NULL, &arena));
    PASS(one_Heroes, &first, three_Party, &third);
    ck_assert(third.Gold == 77 && third.Class == three_calling_Ranger && third.Pets.count == 1);
    ck_assert_str_eq(three_calling_name(third.Class), "Ranger");
    ck_assert_str_eq(three_schema.roots[0].name, one_schema.roots[0].name);

    third.Gold = 78;
    PASS(three_Party, &third, one_Heroes, &first);
    ck_assert(first.Glod == 78 && first.Class == one_calling_Rangr && first.Pets.count == 1);
}
END_TEST

START_TEST(an_old_build_reads_a_save_without_its_retired_fields)
{
    three_hero third;
    two_hero second;
    assert_ok(three_hero_init(&third, &arena));
    PASS(three_hero, &third, two_hero, &second);
    ck_assert_int_eq(second.HP, 100);
    FORGE("hero\nclass hero @1 Version:int Glod:int Lives:int Health:float Class:int Pets:int "
          "Stable:int -Brave -Camp -HP -Speed -Title\n",
          "");
    ck_assert_int_eq(age_for(&two_hero_descriptor), SVL_AGE_NEWER);
    second.HP = 40;
    PASS(two_hero, &second, three_hero, &third);
    ck_assert_int_eq(age_for(&three_hero_descriptor), SVL_AGE_OLDER);
    PASS(three_hero, &third, two_hero, &second);
    ck_assert_int_eq(second.HP, 40);
}
END_TEST

static svl_status read_retired(three_hero *hero, const svl_migration *migration)
{
    int64_t points = 0;
    double speed = 0;
    bool brave = false;
    svl_string title;
    three_camp camp;
    assert_ok(svl_retired_int(migration, "HP", &points));
    assert_ok(svl_retired_float(migration, "Speed", &speed));
    assert_ok(svl_retired_logic(migration, "Brave", &brave));
    assert_ok(svl_retired_string(migration, "Title", &title));
    assert_ok(svl_retired_read(migration, "Camp", &three_camp_descriptor, &camp));
    ck_assert(speed == 2.5 && brave && camp.Tents == 4);
    ck_assert_str_eq(title.data, "Sir");
    assert_status(svl_retired_float(migration, "HP", &speed), SVL_MISMATCH);
    ck_assert_str_eq(migration->error->message, "the retired field HP is int, not float");
    ck_assert(svl_retired_drop(migration, "Speed") && !svl_retired_drop(migration, "Speed"));
    assert_status(svl_retired_float(migration, "Speed", &speed), SVL_NOT_FOUND);
    hero->Health = (double)points / 100;
    return *(svl_status *)migration->user;
}

START_TEST(a_hook_reads_and_drops_retired_fields)
{
    const three_migrations hooks = {.hero = read_retired};
    one_hero first;
    three_hero third;
    assert_ok(one_hero_init(&first, &arena));
    first = (one_hero){.HP = 25, .Speed = 2.5, .Brave = true, .Title = {"Sir", 3}, .Camp = {4}};
    PASS(one_hero, &first, three_hero, &third);
    assert_status(three_hero_migrate(&third, &hooks, &(svl_status){SVL_FAILED}, &arena, &error),
                  SVL_FAILED);
    assert_ok(three_hero_migrate(&third, &hooks, &(svl_status){SVL_OK}, &arena, &error));
    ck_assert(third.Health == 0.25 && third.Version == 1);
    PASS(three_hero, &third, one_hero, &first);
    ck_assert(first.HP == 25 && first.Speed == 1.0 && first.Brave);
}
END_TEST

static svl_status migrate_pet(two_pet *pet, const svl_migration *migration)
{
    ck_assert_int_eq(migration->from, 0);
    pet->Bond = ++*(int *)migration->user;
    if (strcmp(pet->Name.data, "Broken") == 0)
        return svl_error_set(migration->error, SVL_FAILED, "no pet is called that");
    return strcmp(pet->Name.data, "Cheat") == 0 ? SVL_RESET : SVL_OK;
}

static svl_status migrate_hero(two_hero *hero, const svl_migration *migration)
{
    hero->Lives = ++*(int *)migration->user;
    return SVL_OK;
}

/* A hero of release 1, whose pets have no Version, as release 2 loads it. */
static two_hero old_hero(const char *second_pet)
{
    one_hero first;
    two_hero second;
    assert_ok(one_hero_init(&first, &arena));
    assert_ok(one_array_of_pet_resize(&first.Pets, 2, &arena));
    first.Pets.items[1].Name = svl_string_view(second_pet);
    PASS(one_hero, &first, two_hero, &second);
    ck_assert_int_eq(second.Pets.items[0].Version, 0);
    return second;
}

static const two_migrations both_hooks = {.hero = migrate_hero, .pet = migrate_pet};

START_TEST(hooks_run_once_each_and_inner_ones_first)
{
    two_hero hero = old_hero("Cheat");
    two_pet *const stabled = hero.Pets.items;
    int calls = 0;
    assert_ok(two_map_of_string_to_option_of_pet_set(&hero.Stable, svl_string_view("east"),
                                                     &stabled, &arena));
    assert_ok(two_hero_migrate(&hero, &both_hooks, &calls, &arena, &error));
    ck_assert(hero.Pets.items[0].Bond == 1 && hero.Pets.items[0].Version == 1);
    ck_assert_str_eq(hero.Pets.items[1].Name.data, "Biscuit");
    ck_assert(hero.Pets.items[1].Bond == 1 && hero.Pets.items[1].Version == 1);
    ck_assert(hero.Stable.items[0].value->Bond == 3 && hero.Lives == 4);

    const size_t taken = svl_arena_size(&arena);
    assert_ok(two_hero_migrate(&hero, &both_hooks, &calls, &arena, &error));
    ck_assert(calls == 4 && svl_arena_size(&arena) == taken);
}
END_TEST

START_TEST(a_failed_hook_leaves_the_whole_value_as_it_was)
{
    two_hero hero = old_hero("Broken");
    const two_hero before = old_hero("Broken");
    int calls = 10;
    assert_status(two_hero_migrate(&hero, &both_hooks, &calls, &arena, &error), SVL_FAILED);
    ck_assert_str_eq(error.path, "Pets[1]");
    ck_assert_str_eq(error.message, "migrating pet from version 0 to 1: no pet is called that");
    ck_assert(two_hero_equal(&hero, &before));
}
END_TEST

START_TEST(without_a_hook_the_stored_version_stays)
{
    two_hero hero = old_hero("Moss");
    int calls = 0;
    assert_ok(two_hero_migrate(&hero, NULL, NULL, &arena, &error));
    ck_assert_int_eq(hero.Version, 0);
    assert_ok(
        two_hero_migrate(&hero, &(two_migrations){.hero = migrate_hero}, &calls, &arena, &error));
    ck_assert(hero.Version == 1 && hero.Pets.items[0].Version == 0);
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("releases", (const TTest *[]){
                                    stored_values_outlive_a_change_of_defaults,
                                    a_rollback_does_not_repeat_a_migration,
                                    a_version_alone_tells_a_records_age,
                                    unknown_fields_stay_with_their_elements,
                                    a_save_does_not_grow_as_it_passes_between_releases,
                                    unknown_fields_outlive_the_arena_that_they_were_copied_from,
                                    renamed_things_keep_their_stored_names,
                                    an_old_build_reads_a_save_without_its_retired_fields,
                                    a_hook_reads_and_drops_retired_fields,
                                    hooks_run_once_each_and_inner_ones_first,
                                    a_failed_hook_leaves_the_whole_value_as_it_was,
                                    without_a_hook_the_stored_version_stays,
                                    NULL,
                                });
}
