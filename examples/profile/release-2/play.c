/* The second release adds ranks, pets and bards. */
#include <inttypes.h>
#include <stdio.h>

#include "../game.h"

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
