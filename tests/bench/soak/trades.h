/* Trades among the players of one server. */
#ifndef SOAK_TRADES_H
#define SOAK_TRADES_H

#include "seats.h"

/* Trades with one or two other seats, and saves that. Returns false if no other seat can trade. */
bool trade(struct seat *seat, bool blocks);

#endif
