/* Mining is left to the autosave. A purchase is confirmed only once it is in the database. */
#include "mine.h"

#include <inttypes.h>
#include <savelore/fleet.h>
#include <stdio.h>
#include <string.h>

#include "save.h"

enum {
    ORE_PRICE = 5,
    PICK_PRICE = 10
};

static void show(struct client *client, const char *news)
{
    const save_miner *const miner = save_Miner_get(client->player);
    client_tell(client, "%s Ore %" PRId64 ", gold %" PRId64 ", picks %" PRId64 ".", news,
                miner->Ore, miner->Gold, miner->Picks);
}

/* The cause goes to the log, and not to the player. */
static void log_failure(const char *name, const svl_error *error)
{
    if (error)
        fprintf(stderr, "server: player \"%s\": %s\n", name, error->message);
}

/* Ends the client's wait. SVL_CONFLICT means that this server stalled and lost the player. */
static struct client *resume(void *user, const svl_event *event)
{
    struct client *const client = user;
    log_failure(event->name, event->error);
    client->is_waiting = false;
    client->is_evicted |= event->error && event->error->status == SVL_CONFLICT;
    return client;
}

/* A join that fails never becomes a fresh start, which would hide the player's progress. */
static void refuse(struct client *client, const svl_error *error)
{
    client_tell(client, error->status == SVL_BUSY ? "That miner is playing elsewhere. Name?"
                                                  : "That miner cannot be loaded now. Name?");
}

static void on_joined(void *user, const svl_event *event)
{
    struct client *const client = resume(user, event);
    client->player = event->owner;
    if (!event->error)
        show(client, save_Miner_has(client->player) ? "Welcome back." : "Welcome.");
    else
        refuse(client, event->error);
}

static void on_bought(void *user, const svl_event *event)
{
    show(resume(user, event), event->error ? "Bought, but not saved yet." : "Bought and saved.");
}

/* A player who could not be saved stays joined, so that an outage of the database loses nothing. */
static void on_left(void *user, const svl_event *event)
{
    struct client *const client = resume(user, event);
    client->player = event->owner;
    client->leave_in = 1;
    if (!event->error)
        client_tell(client, "Saved. Goodbye.");
}

/* A lease that could not be renewed is only at risk. The store tries again, and the player plays
 * on. One that is lost is another server's, so nothing that the player does here could be saved. */
void mine_on_event(void *user, const svl_event *event)
{
    struct clients *const clients = user;
    const svl_status status = event->error ? event->error->status : SVL_OK;
    const bool is_lease = event->kind == SVL_EVENT_LEASE;
    const bool is_lost = status == SVL_CONFLICT || (is_lease && status == SVL_BUSY);
    if (is_lease && status == SVL_IO && event->owner)
        fprintf(stderr, "server: player \"%s\": lease at risk, with %.0f s left: %s\n", event->name,
                svl_owner_lease_left(event->owner), event->error->message);
    else
        log_failure(event->name, event->error);
    for (size_t i = 0; i < MAX_CLIENTS && is_lost && event->owner; i++)
        clients->all[i].is_evicted |= clients->all[i].player == event->owner;
}

/* Takes the result of an _async call, whose callback comes only if it started. */
static void await(struct client *client, svl_status started, const svl_error *error)
{
    client->is_waiting = started == SVL_OK;
    if (started != SVL_OK && client->player)
        client_tell(client, "Not saved yet: %s.", svl_status_text(started));
    else if (started != SVL_OK)
        refuse(client, error);
}

static void play(struct client *client, const char *command)
{
    save_miner *const miner = save_Miner_edit(client->player);
    svl_error error;
    if (strcmp(command, "mine") == 0) {
        miner->Ore += miner->Picks;
        show(client, "You dig.");
    } else if (strcmp(command, "sell") == 0) {
        miner->Gold += miner->Ore * ORE_PRICE;
        miner->Ore = 0;
        show(client, "Sold.");
    } else if (strcmp(command, "buy") == 0 && miner->Gold < PICK_PRICE) {
        client_tell(client, "A pick costs %d gold.", PICK_PRICE);
    } else if (strcmp(command, "buy") == 0) {
        miner->Gold -= PICK_PRICE;
        miner->Picks++;
        await(client, svl_save_async(client->player, NULL, on_bought, client, &error), &error);
    } else if (strcmp(command, "quit") == 0) {
        client->is_done = true;
    } else {
        client_tell(client, "Say mine, sell, buy or quit.");
    }
}

void mine_serve(svl_store *store, struct client *client, double seconds)
{
    char line[LINE_SIZE];
    svl_error error;
    while (!client->is_waiting && !client->is_done && !client->is_evicted &&
           client_read_line(client, line)) {
        if (client->player)
            play(client, line);
        else
            await(client, svl_join_async(store, line, on_joined, client, &error), &error);
    }
    client->leave_in -= seconds;
    if (client->is_waiting)
        return;
    if (client->is_evicted && client->player) {
        client_tell(client, "Another server has taken this miner over.");
        svl_abandon(client->player);
        client_close(client);
    } else if (client->is_done && !client->player) {
        client_close(client);
    } else if (client->is_done && client->leave_in <= 0) {
        await(client, svl_leave_async(client->player, on_left, client, &error), &error);
    }
}
