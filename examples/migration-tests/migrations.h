/* The game's migrations, which the game and its test share. */
#ifndef MIGRATIONS_H
#define MIGRATIONS_H

#include "save.h"

extern const save_migrations migrations;

#endif
