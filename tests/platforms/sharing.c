/* The file backend where systems differ most: locks, a file that another program has open, long
 * paths and the user's save folder. */
#include <savelore/files.h>
#include <savelore/store.h>
#include <string.h>

#include "expect.h"
#include "one.h"

#ifdef _WIN32
#define OPEN_FILE_BLOCKS true
#else
#define OPEN_FILE_BLOCKS false
#endif

static svl_store *open_store(const char *location)
{
    const svl_store_options options = {.location = location};
    svl_store *store = NULL;
    EXPECT(svl_store_open(&store, &one_schema, &options, NULL) == SVL_OK);
    return store;
}

static void share_a_folder(void)
{
    svl_store *const first = open_store("shared");
    svl_store *const second = open_store("shared");
    svl_owner *owner = NULL;
    svl_owner *rival = NULL;
    EXPECT(svl_join(first, "hero", &owner, NULL) == SVL_OK);
    EXPECT(svl_join(second, "hero", &rival, NULL) == SVL_BUSY);
    one_World_edit(owner)->Turn = 1;
    EXPECT(svl_save(owner, NULL) == SVL_OK);
    EXPECT(svl_slot_delete(second, "hero", NULL, NULL) == SVL_BUSY);

    FILE *const scanner = fopen("shared/hero.save", "rb");
    EXPECT(scanner != NULL);
    one_World_edit(owner)->Turn = 2;
    EXPECT(svl_save(owner, NULL) == (OPEN_FILE_BLOCKS ? SVL_BUSY : SVL_OK));
    fclose(scanner);
    EXPECT(svl_store_close(first, NULL) == SVL_OK);

    EXPECT(svl_join(second, "hero", &rival, NULL) == SVL_OK && one_World_get(rival)->Turn == 2);
    svl_abandon(rival);
    EXPECT(svl_slot_delete(second, "hero", NULL, NULL) == SVL_OK);
    EXPECT(svl_store_close(second, NULL) == SVL_OK);
}

/* With the name as a folder, an owner and a copy, the path is far past 260 characters. */
static void use_a_long_path(void)
{
    char name[201] = "";
    memset(name, 'x', sizeof name - 1);
    svl_store *const store = open_store(name);
    svl_owner *owner = NULL;
    EXPECT(svl_join(store, name, &owner, NULL) == SVL_OK);
    one_World_edit(owner)->Turn = 1;
    EXPECT(svl_checkpoint(owner, name, NULL) == SVL_OK);
    one_World_edit(owner)->Turn = 2;
    EXPECT(svl_load(owner, NULL, name, NULL) == SVL_OK && one_World_get(owner)->Turn == 1);
    EXPECT(svl_store_close(store, NULL) == SVL_OK);
}

int main(void)
{
    share_a_folder();
    use_a_long_path();
    svl_arena arena = {0};
    const char *folder = NULL;
    EXPECT(svl_files_user_folder("Dungeon", &folder, &arena, NULL) == SVL_OK);
    EXPECT(strstr(folder, OPEN_FILE_BLOCKS ? "\\Roaming\\Dungeon" : "/Dungeon") != NULL);
    svl_arena_free(&arena);
    return EXIT_SUCCESS;
}
