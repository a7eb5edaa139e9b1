/* The game, and each player's way through the store: join, play, leave. */
#ifndef SERVER_MINE_H
#define SERVER_MINE_H

#include "clients.h"

/* Does what is due for one client. It never waits for the database. */
void mine_serve(svl_store *store, struct client *client, double seconds);

/* The store's `on_event`. `user` is the `struct clients`. */
void mine_on_event(void *user, const svl_event *event);

#endif
