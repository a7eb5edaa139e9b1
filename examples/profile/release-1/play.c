/* The first release: a player takes up a calling and earns XP. */
#include <inttypes.h>
#include <stdio.h>

#include "../game.h"

static void show(const char *when, const save_profile *profile)
{
    const bool is_known = save_calling_is_known(profile->Calling);
    printf("%s %s, %" PRId64 " XP\n", when,
           is_known ? save_calling_name(profile->Calling) : "a calling from a later release",
           profile->XP);
}

svl_status play(save_profile *profile, svl_arena *arena)
{
    (void)arena;
    show("loaded:", profile);
    if (profile->Calling == save_calling_Villager)
        profile->Calling = save_calling_Smith;
    profile->XP += 250;
    show("saving:", profile);
    return SVL_OK;
}
