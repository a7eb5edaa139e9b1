/* Connections that carry lines of text. Nothing here saves. */
#ifndef SERVER_CLIENTS_H
#define SERVER_CLIENTS_H

#include <savelore/store.h>

enum {
    MAX_CLIENTS = 64,
    LINE_SIZE = 128
};

struct client {
    bool is_present;
    int socket;
    char input[LINE_SIZE];
    size_t input_size;
    bool is_done; /* no more lines will be taken */

    svl_owner *player; /* NULL until the join has ended */
    bool is_waiting;   /* for the store; further lines wait too */
    bool is_evicted;   /* another server has the player now */
    double leave_in;   /* seconds until a leave that failed is tried again */
};

struct clients {
    int listener;
    struct client all[MAX_CLIENTS];
};

/* On 127.0.0.1. `port` is updated to the one that was taken. On failure, sets errno. */
bool clients_listen(struct clients *clients, uint16_t *port);

/* Waits at most `milliseconds` for new clients and for input. */
void clients_poll(struct clients *clients, int milliseconds, const char *greeting);

/* Takes the next whole line, without its ending. */
bool client_read_line(struct client *client, char line[LINE_SIZE]);
void client_tell(struct client *client, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void client_close(struct client *client);

#endif
