/* The sockets. A client that will not take its answers is dropped, and never holds up the rest. */
#include "clients.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

bool clients_listen(struct clients *clients, uint16_t *port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons(*port),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    socklen_t size = sizeof address;
    const int yes = 1;
    clients->listener = socket(AF_INET, SOCK_STREAM, 0);
    if (clients->listener < 0 || fcntl(clients->listener, F_SETFL, O_NONBLOCK) != 0 ||
        setsockopt(clients->listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
        bind(clients->listener, (struct sockaddr *)&address, size) != 0 ||
        listen(clients->listener, SOMAXCONN) != 0 ||
        getsockname(clients->listener, (struct sockaddr *)&address, &size) != 0)
        return false;
    *port = ntohs(address.sin_port);
    return true;
}

static void admit(int listener, struct client *client, const char *greeting)
{
    const int connection = accept(listener, NULL, NULL);
    if (connection < 0)
        return;
    fcntl(connection, F_SETFL, O_NONBLOCK);
    *client = (struct client){.is_present = true, .socket = connection};
    client_tell(client, "%s", greeting);
}

static void receive(struct client *client)
{
    const ssize_t size =
        recv(client->socket, client->input + client->input_size, LINE_SIZE - client->input_size, 0);
    if (size > 0)
        client->input_size += (size_t)size;
    else
        client->is_done = true;
}

void clients_poll(struct clients *clients, int milliseconds, const char *greeting)
{
    struct pollfd polled[MAX_CLIENTS + 1];
    struct client *vacancy = NULL;
    for (size_t i = 0; i < MAX_CLIENTS; i++) {
        struct client *const client = &clients->all[i];
        const bool wants_input = client->is_present && !client->is_done && !client->is_waiting;
        polled[i] = (struct pollfd){.fd = wants_input ? client->socket : -1, .events = POLLIN};
        vacancy = client->is_present ? vacancy : client;
    }
    polled[MAX_CLIENTS] = (struct pollfd){.fd = vacancy ? clients->listener : -1, .events = POLLIN};
    if (poll(polled, MAX_CLIENTS + 1, milliseconds) <= 0)
        return;
    for (size_t i = 0; i < MAX_CLIENTS; i++) {
        if (polled[i].revents)
            receive(&clients->all[i]);
    }
    if (vacancy && polled[MAX_CLIENTS].revents)
        admit(clients->listener, vacancy, greeting);
}

bool client_read_line(struct client *client, char line[LINE_SIZE])
{
    const char *const end = memchr(client->input, '\n', client->input_size);
    if (!end && client->input_size == LINE_SIZE) {
        client_tell(client, "That line is too long.");
        client->is_done = true;
    }
    if (!end)
        return false;
    const size_t size = (size_t)(end - client->input);
    snprintf(line, LINE_SIZE, "%.*s", (int)size - (size > 0 && end[-1] == '\r'), client->input);
    client->input_size -= size + 1;
    memmove(client->input, end + 1, client->input_size);
    return true;
}

void client_tell(struct client *client, const char *format, ...)
{
    char text[4 * LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const size_t size = strlen(text);
    text[size] = '\n';
    if (send(client->socket, text, size + 1, MSG_NOSIGNAL) != (ssize_t)size + 1)
        client->is_done = true;
}

void client_close(struct client *client)
{
    close(client->socket);
    *client = (struct client){0};
}
