/* The protocol's messages on a stream: a header that gives the length, a blank line, and JSON. */
#ifndef LSP_MESSAGES_H
#define LSP_MESSAGES_H

#include <jansson.h>
#include <stdio.h>

#include "support/pool.h"

enum {
    MAX_MESSAGE_BYTES = 128 << 20,
    INPUT_BUFFER_BYTES = 16384
};

/* A stream and the bytes that were read ahead from it. The C library's own buffer would not say
 * whether it holds any, so the stream should have none. Set only `stream` at first. */
struct message_input {
    FILE *stream;
    size_t at;
    size_t size;
    unsigned char buffer[INPUT_BUFFER_BYTES];
};

/* At the end of the input, both are NULL. */
struct message {
    json_t *json;      /* for the caller to release */
    const char *fault; /* why the message could not be read */
};

/* Passes over whatever comes before the next header, so that one bad length costs little. */
struct message message_read(struct pool *pool, struct message_input *input);

/* Whether more input has arrived already. */
bool message_is_waiting(const struct message_input *input);

/* Takes over the message's reference. A failure shows in the stream's error flag. */
void message_write(FILE *output, json_t *message);

#endif
