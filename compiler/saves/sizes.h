/* Where a save's bytes go. */
#ifndef SAVES_SIZES_H
#define SAVES_SIZES_H

#include "saves/save.h"

/* Adds a chart of a sound save: its size against its limit, then each field, the largest first. */
void sizes_chart(const struct save *save, struct text *out);

#endif
