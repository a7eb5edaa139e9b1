/* An unreliable network between a test and its PostgreSQL server, on a Unix socket beside the
 * server's own. */
#ifndef TESTS_BACKENDS_RELAY_H
#define TESTS_BACKENDS_RELAY_H

enum mishap {
    LOSE_REQUEST,  /* the connection ends, and the server never gets the statement */
    LOSE_REPLY,    /* it ends once the server has answered */
    DELAY_REQUEST, /* it ends for the client, and the server gets the statement a little later */
    HOLD_REQUEST,  /* as DELAY_REQUEST, but not until the server has given up waiting */
    GO_SILENT      /* the server gets the statement, and the client hears nothing more */
};

/* Relays `connections` connections, and then accepts no more. The first meets with the mishap, at
 * the first packet with a statement that starts with `statement`. Returns the URL to connect to. */
const char *relay_start(enum mishap mishap, const char *statement, int connections);

/* Waits until the connections have all ended, and fails unless the mishap happened. */
void relay_finish(void);

#endif
