/* Saving and loading. A call that fails tells the player why, in the journal. */
#ifndef DUNGEON_SAVES_H
#define DUNGEON_SAVES_H

#include "game.h"

/* These two run while there is no screen, and leave the telling to the caller. */
svl_status saves_open(struct game *game, svl_error *error);
svl_status saves_close(struct game *game, svl_error *error);

/* Call it several times a second. */
void saves_tick(struct game *game, double seconds);

save_settings *saves_edit_settings(struct game *game);
void saves_keep_settings(struct game *game);

/* A slot is named after its hero. */
svl_slots saves_list(struct game *game, svl_arena *arena);
svl_status saves_peek(struct game *game, const char *name, save_hero *hero, svl_arena *arena);
void saves_restore(struct game *game, const char *name);
void saves_delete(struct game *game, const char *name);

/* Loads the hero of that name, or starts one of `calling` if there is none. */
bool saves_enter(struct game *game, const char *name, save_calling calling);
bool saves_leave(struct game *game);

void saves_quicksave(struct game *game);
void saves_quickload(struct game *game);

#endif
