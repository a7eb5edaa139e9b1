/* What each release of the game defines. */
#ifndef PROFILE_GAME_H
#define PROFILE_GAME_H

#include "save.h" /* written by `savelore generate`, from the release's profile.verse */

/* One sitting. What it adds to the profile goes in `arena`. */
svl_status play(save_profile *profile, svl_arena *arena);

#endif
