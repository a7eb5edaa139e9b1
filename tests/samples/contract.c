/* An upgrade and a rollback, with two releases of one schema in one program.
 *
 *   savelore generate profile/v1.verse --name one
 *   savelore generate profile/v2.verse --name two
 *   cc -I. contract.c one.c two.c $(pkg-config --cflags --libs savelore)
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "one.h"
#include "two.h"

static void expect(bool holds, const char *what, int line)
{
    if (!holds) {
        fprintf(stderr, "line %d: %s\n", line, what);
        exit(EXIT_FAILURE);
    }
}

#define EXPECT(condition) expect((condition), #condition, __LINE__)

/* An svl_migration also holds the arena and the error to fill. */
static svl_status upgrade_profile(two_player_profile *profile, const svl_migration *migration)
{
    ++*(int *)migration->user;
    if (migration->from < 1)
        profile->Rank = profile->XP / 100;
    return SVL_OK;
}

int main(void)
{
    svl_arena arena = {0};
    svl_buffer bytes = {0}; /* _serialize replaces what it holds and reuses its memory */
    svl_error error;
    int upgrades = 0;
    const two_migrations migrations = {.player_profile = upgrade_profile};

    /* The first release saves. */
    one_player_profile first;
    EXPECT(one_player_profile_init(&first, &arena) == SVL_OK);
    first.Class = one_calling_Smith;
    first.XP = 750;
    EXPECT(svl_string_set(&first.Pets.items[0].Name, "Ember", &arena) == SVL_OK);
    EXPECT(one_player_profile_fits(&first));
    EXPECT(one_player_profile_serialize(&first, &bytes, &error) == SVL_OK);

    /* The second loads it: stored values stay, and new fields take their defaults. */
    two_player_profile second;
    EXPECT(two_player_profile_deserialize(&second, bytes.data, bytes.size, &arena, &error) ==
           SVL_OK);
    EXPECT(second.Version == 0 && second.Lives == 3 && second.Class == two_calling_Smith);
    EXPECT(second.Home.Z == 1.5 && second.QuestHistory.count == 1);
    EXPECT(second.Pets.items[0].Bond == 1 && strcmp(second.Pets.items[0].Name.data, "Ember") == 0);
    EXPECT(two_player_profile_migrate(&second, &migrations, &upgrades, &arena, &error) == SVL_OK);
    EXPECT(second.Version == 1 && second.Rank == 7 && upgrades == 1);
    second.Class = two_calling_Bard;
    second.Pets.items[1].Bond = 9;
    EXPECT(two_player_profile_serialize(&second, &bytes, &error) == SVL_OK);

    /* The game is rolled back. The first release plays on, drops a pet and saves a copy. */
    one_player_profile copy;
    EXPECT(one_player_profile_deserialize(&first, bytes.data, bytes.size, &arena, &error) ==
           SVL_OK);
    EXPECT(one_player_profile_migrate(&first, NULL, NULL, &arena, &error) == SVL_OK &&
           first.Version == 1);
    EXPECT(!one_calling_is_known(first.Class));
    first.XP += 40;
    first.Pets.items[0] = first.Pets.items[1];
    first.Pets.count = 1;
    EXPECT(one_player_profile_copy(&copy, &first, &arena) == SVL_OK);
    EXPECT(one_player_profile_equal(&copy, &first));
    EXPECT(one_player_profile_serialize(&copy, &bytes, &error) == SVL_OK);

    /* Forward again: nothing was lost, and nothing is migrated twice. */
    EXPECT(two_player_profile_deserialize(&second, bytes.data, bytes.size, &arena, &error) ==
           SVL_OK);
    EXPECT(two_player_profile_migrate(&second, &migrations, &upgrades, &arena, &error) == SVL_OK);
    EXPECT(upgrades == 1);
    EXPECT(second.XP == 790 && second.Rank == 7 && second.Class == two_calling_Bard);
    EXPECT(second.Pets.count == 1 && second.Pets.items[0].Bond == 9);

    /* Damage is reported, and the value is left alone. */
    bytes.data[bytes.size / 2] ^= 1;
    EXPECT(two_player_profile_deserialize(&second, bytes.data, bytes.size, &arena, &error) !=
           SVL_OK);
    EXPECT(error.message[0] != '\0' && second.XP == 790);

    svl_buffer_free(&bytes);
    svl_arena_free(&arena);
    puts("upgrade and rollback kept everything");
    return EXIT_SUCCESS;
}
