/* Reads and writes the frames around messages. */
#include "lsp/messages.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "os/process.h"
#include "support/json.h"

#define LENGTH_FIELD "content-length:"

enum {
    MAX_LINE_BYTES = 256
};

bool message_is_waiting(const struct message_input *input)
{
    return input->at < input->size || svl_stream_waiting_bytes(input->stream) > 0;
}

/* Takes all that has arrived in one call, and never waits for more than one byte. */
static int read_byte(struct message_input *input)
{
    if (input->at == input->size) {
        const size_t waiting = svl_stream_waiting_bytes(input->stream);
        const size_t wanted = waiting < sizeof input->buffer ? waiting : sizeof input->buffer;
        input->at = 0;
        input->size = fread(input->buffer, 1, wanted > 0 ? wanted : 1, input->stream);
    }
    return input->at < input->size ? input->buffer[input->at++] : EOF;
}

static bool read_body(struct message_input *input, char *body, size_t size)
{
    const size_t held = input->size - input->at < size ? input->size - input->at : size;
    memcpy(body, input->buffer + input->at, held);
    input->at += held;
    return fread(body + held, 1, size - held, input->stream) == size - held;
}

/* Reads a line in lower case, without its spaces. Of a long line it keeps the end, since a header
 * may follow the rest of a body whose length was wrong. */
static bool read_line(struct message_input *input, char line[MAX_LINE_BYTES])
{
    size_t size = 0;
    for (int byte; (byte = read_byte(input)) != '\n';) {
        if (byte == EOF)
            return false;
        if (size == MAX_LINE_BYTES - 1) {
            size /= 2;
            memmove(line, line + MAX_LINE_BYTES - 1 - size, size);
        }
        if (byte > ' ')
            line[size++] = (char)tolower(byte);
    }
    line[size] = '\0';
    return true;
}

/* Reads up to the blank line after the next length. Returns false at the end of the input. */
static bool read_header(struct message_input *input, unsigned long long *length)
{
    bool has_length = false;
    for (char line[MAX_LINE_BYTES]; read_line(input, line);) {
        const char *const field = strstr(line, LENGTH_FIELD);
        if (field) {
            const char *const digits = field + strlen(LENGTH_FIELD);
            has_length = *digits && !digits[strspn(digits, "0123456789")];
            *length = strtoull(digits, NULL, 10);
        } else if (!*line && has_length) {
            return true;
        }
    }
    return false;
}

struct message message_read(struct pool *pool, struct message_input *input)
{
    unsigned long long length = 0;
    if (!read_header(input, &length))
        return (struct message){0};
    /* The body is left for read_header to pass over, in case the length is wrong. */
    if (length > MAX_MESSAGE_BYTES)
        return (struct message){
            .fault = pool_format(pool, "the message is larger than the limit of %d MiB",
                                 MAX_MESSAGE_BYTES >> 20)};
    char *const body = heap_block_resize(pool_add_heap_block(pool), (size_t)length + 1);
    if (!read_body(input, body, (size_t)length))
        return (struct message){0};
    json_error_t error;
    json_t *const json = json_loadb(body, (size_t)length, JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
    return (struct message){json, json
                                      ? NULL
                                      : pool_format(pool, "the message is not JSON, at byte %d: %s",
                                                    error.position, error.text)};
}

void message_write(FILE *output, json_t *message)
{
    json_put(message, "jsonrpc", json_string("2.0"));
    char *const body = json_dumps(message, JSON_COMPACT);
    if (!body)
        exit_out_of_memory();
    fprintf(output, "Content-Length: %zu\r\n\r\n", strlen(body));
    fputs(body, output);
    fflush(output);
    free(body);
    json_decref(message);
}
