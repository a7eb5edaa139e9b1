/* The second release adds ranks, pets and bards. */
#include <inttypes.h>
#include <stdio.h>

#include "../game.h"

/* Runs once for a save whose Version is behind. New fields already have their defaults. */
static svl_status upgrade_profile(save_profile *profile, const svl_migration *migration)
{
    printf("migrating from version %" PRId64 "\n", migration->from);
    if (migration->from < 2)
        profile->Rank = profile->XP / 100;
    return SVL_OK;
}

const save_migrations migrations = {.profile = upgrade_profile};

static void show(const char *when, const save_profile *profile)
{
    printf("%s %s, %" PRId64 " XP, rank %" PRId64 ", followed by %s\n", when,
           save_calling_name(profile->Calling), profile->XP, profile->Rank, profile->Pet.data);
}

svl_status play(save_profile *profile, svl_arena *arena)
{
    show("loaded:", profile);
    profile->Calling = save_calling_Bard;
    profile->Rank += 1;
    const svl_status status = svl_string_set(&profile->Pet, "Ember", arena);
    show("saving:", profile);
    return status;
}
