/* A game's saves through an update and a rollback, at the location that the argument names. It
 * prints the same for a folder, SQLite and PostgreSQL. */
#include <savelore/postgres.h>
#include <savelore/sqlite.h>
#include <savelore/store.h>
#include <string.h>

#include "old.h"
#include "save.h"
#include "show.h"

static svl_arena arena;
static svl_store_options common;

static svl_store *open_store(const svl_schema *schema, const svl_store_options *options)
{
    svl_store *store;
    MUST(svl_store_open(&store, schema, options, &error));
    return store;
}

static svl_owner *join(svl_store *store, const char *name)
{
    svl_owner *owner;
    MUST(svl_join(store, name, &owner, &error));
    return owner;
}

static int64_t gold_in(svl_store *store, const char *slot, const char *copy)
{
    svl_owner *const visitor = join(store, NULL);
    MUST(svl_load(visitor, slot, copy, &error));
    const int64_t gold = save_Heroes_get(visitor)->Gold;
    svl_abandon(visitor);
    return gold;
}

static bool exists(svl_store *store, const char *slot)
{
    bool found;
    MUST(svl_slot_exists(store, slot, &found, &error));
    return found;
}

/* Leaves out the store's own copies, since a later version may keep more of them. */
static void show_slots(svl_slots slots)
{
    for (size_t i = 0; i < slots.count; i++) {
        const svl_slot *const slot = &slots.items[i];
        if (slot->name[0] != '@')
            printf("%s: group \"%s\", dated %d, damaged %d\n", slot->name, slot->group,
                   slot->saved_at > 0, slot->damaged);
    }
}

static void play_first_release(void)
{
    svl_store *const store = open_store(&old_schema, &common);
    svl_owner *const hero = join(store, "Ada");
    SHOW(old_Heroes_has(hero));
    old_Heroes_edit(hero)->Glod = 10;
    old_Heroes_edit(hero)->HP = 50;
    MUST(old_map_of_string_to_int_set(old_Settings_edit(store), svl_string_view("Volume"), 7,
                                      old_Settings_arena(store)));
    MUST(svl_save(svl_store_globals(store), &error));
    MUST(svl_leave(hero, &error));
    MUST(svl_store_close(store, &error));
}

static svl_status migrate_hero(save_hero *hero, const svl_migration *migration)
{
    int64_t points = 0;
    const svl_status status = svl_retired_int(migration, "HP", &points);
    hero->Health = (double)points / 100;
    return status;
}

static svl_status migrate_owner(void *user, svl_owner *owner, svl_error *why)
{
    return save_Steps_has(owner) ? SVL_OK : save_Steps_set(owner, (const save_Steps *)user, why);
}

static void use_roots(svl_store *store, svl_owner *hero)
{
    SHOW(svl_owner_migrated(hero));
    SHOW(svl_owner_age(hero));
    SHOW_FLOAT(save_Heroes_get(hero)->Health);
    SHOW(*save_Steps_get(hero));
    MUST(svl_string_set(&save_Heroes_edit(hero)->Title, "Knight", save_Heroes_arena(hero)));
    MUST(save_Heroes_compact(hero));
    *save_Combo_edit(hero) = 3;
    SHOW(save_Combo_has(hero));
    MUST(save_Combo_clear(hero));
    SHOW(*save_Combo_get(hero));

    save_Settings kept;
    MUST(save_Settings_copy(&kept, save_Settings_get(store), &arena));
    MUST(save_Settings_clear(store));
    SHOW(save_Settings_has(store));
    MUST(save_Settings_set(store, &kept, &error));
    MUST(save_Settings_compact(store));
    SHOW(*save_map_of_string_to_int_find(save_Settings_get(store), svl_string_view("Volume")));
}

static void save_and_load(svl_store *store, svl_owner *hero)
{
    save_hero *const value = save_Heroes_edit(hero);
    MUST(svl_owner_set_group(hero, "Crypt", &error));
    value->Gold = 20;
    MUST(svl_checkpoint(hero, "Boss", &error));
    SHOW(gold_in(store, "Ada", SVL_COPY_MIGRATION));
    value->Gold = 30;
    MUST(svl_save(hero, &error));
    SHOW(gold_in(store, "Ada", SVL_COPY_PREVIOUS));
    value->Gold = 40;
    MUST(svl_save_as(hero, "quick", &error));

    MUST(svl_load(hero, NULL, "Boss", &error));
    SHOW(value->Gold);
    MUST(svl_load(hero, "quick", NULL, &error));
    SHOW(value->Gold);
    SHOW(svl_load(hero, "nobody", NULL, &error));
    MUST(svl_reload(hero, &error));
    SHOW(value->Gold);
}

static void use_keys(svl_owner *hero)
{
    char key[SVL_KEY_SIZE], other[SVL_KEY_SIZE];
    MUST(svl_key_make(key, &error));
    MUST(svl_key_make(other, &error));
    SHOW(strspn(key, "0123456789abcdef"));
    SHOW(strcmp(key, other) != 0);
    MUST(svl_key_claim(hero, key, "a door", &error));
    SHOW(svl_key_claim(hero, key, "its copy", &error));
    svl_key_release(hero, key);
    SHOW(svl_key_claim(hero, key, "its copy", &error));
}

static void meet_another_store(void)
{
    svl_store *const other = open_store(&save_schema, &common);
    svl_owner *hero;
    SHOW(svl_join(other, "Ada", &hero, &error));
    SHOW(svl_slot_delete(other, "Ada", NULL, &error));
    MUST(svl_store_close(other, &error));
}

static void manage_slots(svl_store *store)
{
    svl_slots slots;
    save_Heroes peeked;
    MUST(svl_slot_list(store, NULL, &slots, &arena, &error));
    show_slots(slots);
    MUST(svl_slot_list(store, "Swamp", &slots, &arena, &error));
    SHOW(slots.count);
    MUST(save_Heroes_peek(store, "quick", &peeked, &arena, &error));
    SHOW_TEXT(peeked.Title.data);

    MUST(svl_slot_copy(store, "Ada", "twin", &error));
    MUST(svl_slot_list_copies(store, "twin", &slots, &arena, &error));
    show_slots(slots);
    MUST(svl_slot_restore(store, "twin", "Boss", &error));
    SHOW(gold_in(store, "twin", NULL));
    SHOW(gold_in(store, "twin", SVL_COPY_REPLACED));
    MUST(svl_slot_delete(store, "twin", "Boss", &error));
    SHOW(svl_slot_delete(store, "twin", "Boss", &error));
    SHOW(exists(store, "twin"));
    MUST(svl_slot_delete(store, "twin", NULL, &error));
    SHOW(exists(store, "twin"));
}

static void play_update(void)
{
    const save_migrations migrations = {.hero = migrate_hero};
    save_Steps steps = 99;
    svl_store_options options = common;
    options.migrations = &migrations;
    options.migrate_owner = migrate_owner;
    options.user = &steps;
    svl_store *const store = open_store(&save_schema, &options);
    svl_owner *const hero = join(store, "Ada");
    use_roots(store, hero);
    save_and_load(store, hero);
    use_keys(hero);
    meet_another_store();
    MUST(svl_leave(hero, &error));
    manage_slots(store);
    MUST(svl_store_close(store, &error));
}

static void roll_back(void)
{
    svl_store_options options = common;
    svl_owner *hero;
    options.refuse_newer = true;
    svl_store *store = open_store(&old_schema, &options);
    SHOW(svl_join(store, "Ada", &hero, &error));
    MUST(svl_store_close(store, &error));

    store = open_store(&old_schema, &common);
    hero = join(store, "Ada");
    SHOW(svl_owner_age(hero));
    SHOW(old_Heroes_edit(hero)->Glod++);
    MUST(svl_store_close(store, &error));

    store = open_store(&save_schema, &common);
    hero = join(store, "Ada");
    SHOW(save_Heroes_get(hero)->Gold);
    SHOW_TEXT(save_Heroes_get(hero)->Title.data);
    SHOW(*save_Steps_get(hero));
    MUST(svl_store_close(store, &error));
}

/* Prints the gold that a session starts with, and spends it all. */
static void spend_gold(const char *label, svl_mode mode, const char *space, const char *scratch)
{
    svl_store_options options = common;
    options.mode = mode;
    options.space = space;
    options.scratch = scratch;
    svl_store *const store = open_store(&save_schema, &options);
    save_hero *const hero = save_Heroes_edit(join(store, "Ada"));
    printf("%s: %d gold\n", label, (int)hero->Gold);
    hero->Gold = 0;
    MUST(svl_store_close(store, &error));
}

int main(int count, char **arguments)
{
    common.location = arguments[count - 1];
    common.drivers[0] = svl_sqlite_driver();
    common.drivers[3] = svl_postgres_driver();
    play_first_release();
    play_update();
    roll_back();
    spend_gold("off", SVL_MODE_OFF, NULL, NULL);
    spend_gold("new user", SVL_MODE_NEW_USER, NULL, NULL);
    spend_gold("import", SVL_MODE_IMPORT, NULL, "trial");
    spend_gold("import again", SVL_MODE_IMPORT, NULL, "trial");
    spend_gold("another namespace", SVL_MODE_LIVE, "Debug", NULL);
    spend_gold("live", SVL_MODE_LIVE, NULL, NULL);
    spend_gold("live again", SVL_MODE_LIVE, NULL, NULL);
    svl_arena_free(&arena);
    return 0;
}
