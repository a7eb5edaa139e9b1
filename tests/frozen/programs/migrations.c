/* A save goes through an update, with hooks that read retired fields, and then a rollback. */
#include <savelore/format.h>

#include "old.h"
#include "save.h"
#include "show.h"

static svl_arena arena;
static svl_buffer bytes;

static void show_retired_fields(const svl_migration *migration)
{
    double pace = 0;
    bool brave = false;
    save_cell camp = {0, false};
    svl_reader *scores;
    size_t count;
    int64_t score;
    MUST(svl_retired_float(migration, "Pace", &pace));
    MUST(svl_retired_logic(migration, "Brave", &brave));
    MUST(svl_retired_read(migration, "Camp", &save_cell_descriptor, &camp));
    MUST(svl_retired_open(migration, "Scores", &scores));
    MUST(svl_read_enter(scores, &count));
    MUST(svl_read_int(scores, &score));
    printf("pace %g, brave %d, camp %d, %zu scores from %d\n", pace, brave, (int)camp.X, count,
           (int)score);
    SHOW(svl_retired_int(migration, "Pace", &score));
    SHOW(svl_retired_int(migration, "Never", &score));
    SHOW(svl_retired_drop(migration, "Scores"));
    SHOW(svl_retired_drop(migration, "Scores"));
}

static svl_status migrate_hero(save_hero *hero, const svl_migration *migration)
{
    int64_t points;
    svl_string motto;
    printf("%s: hero from %d to %d\n", (const char *)migration->user, (int)migration->from,
           (int)migration->to);
    show_retired_fields(migration);
    MUST(svl_retired_int(migration, "HP", &points));
    MUST(svl_retired_string(migration, "Motto", &motto));
    hero->Health = (double)points / 100;
    return svl_string_set_bytes(&hero->Title, motto.data, motto.size, migration->arena);
}

static svl_status reset_pet(save_pet *pet, const svl_migration *migration)
{
    printf("pet %s from %d\n", pet->Name.data, (int)migration->from);
    return SVL_RESET;
}

static svl_status refuse_pet(save_pet *pet, const svl_migration *migration)
{
    return svl_error_set(migration->error, SVL_FAILED, "%s ran away", pet->Name.data);
}

static svl_age age_for(const svl_descriptor *descriptor)
{
    svl_age age;
    MUST(svl_record_age(descriptor, bytes.data, bytes.size, &age, &arena, &error));
    return age;
}

static void play_first_release(void)
{
    old_hero hero;
    MUST(old_hero_init(&hero, &arena));
    hero.Glod = 70;
    hero.HP = 25;
    hero.Brave = true;
    hero.Camp.X = 9;
    MUST(svl_string_set(&hero.Motto, "Onward", &arena));
    MUST(old_array_of_int_push(&hero.Scores, 31, &arena));
    MUST(old_array_of_pet_push(&hero.Pets, NULL, &arena));
    MUST(svl_string_set(&hero.Pets.items[0].Name, "Ember", &arena));
    MUST(old_hero_serialize(&hero, &bytes, &error));
}

static void update(void)
{
    const save_migrations failing = {.pet = refuse_pet};
    const save_migrations migrations = {.hero = migrate_hero, .pet = reset_pet};
    char user[] = "the update";
    save_hero hero;
    SHOW(age_for(&save_hero_descriptor));
    MUST(save_hero_deserialize(&hero, bytes.data, bytes.size, &arena, &error));
    SHOW(hero.Gold);
    SHOW_TEXT(hero.Title.data);

    SHOW(save_hero_migrate(&hero, &failing, NULL, &arena, &error));
    SHOW_TEXT(error.path);
    SHOW(hero.Version);

    MUST(save_hero_migrate(&hero, &migrations, user, &arena, &error));
    SHOW(hero.Version);
    SHOW_FLOAT(hero.Health);
    SHOW_TEXT(hero.Title.data);
    SHOW_TEXT(hero.Pets.items[0].Name.data);
    hero.Mood = save_mood_Sleepy;
    MUST(save_hero_serialize(&hero, &bytes, &error));
}

static void roll_back(void)
{
    old_hero hero;
    SHOW(age_for(&old_hero_descriptor));
    MUST(old_hero_deserialize(&hero, bytes.data, bytes.size, &arena, &error));
    SHOW(hero.Version);
    SHOW(hero.HP);
    SHOW(hero.Scores.count);
    SHOW(old_mood_is_known(hero.Mood));
    hero.Glod++;
    MUST(old_hero_serialize(&hero, &bytes, &error));
    show_hex(&bytes);
}

static void update_again(void)
{
    const save_migrations failing = {.pet = refuse_pet};
    save_hero hero;
    MUST(save_hero_deserialize(&hero, bytes.data, bytes.size, &arena, &error));
    MUST(save_hero_migrate(&hero, &failing, NULL, &arena, &error));
    SHOW(hero.Gold);
    SHOW_TEXT(hero.Title.data);
    SHOW_TEXT(save_mood_name(hero.Mood));
}

int main(void)
{
    play_first_release();
    update();
    roll_back();
    update_again();
    svl_buffer_free(&bytes);
    svl_arena_free(&arena);
    return 0;
}
