/* An unreliable network: a process that accepts, and one more for each connection. */
#include "relay.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "places.h"

enum {
    /* These only name socket files. */
    SERVER_PORT = 5432,
    RELAY_PORT = 5433,
    PACKET_BYTES = 8192
};

static pid_t relay;

static struct sockaddr_un socket_at(int port)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s/.s.PGSQL.%d",
             getenv("TEST_POSTGRES_FOLDER"), port);
    return address;
}

static void await(int descriptor, int milliseconds)
{
    poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, milliseconds);
}

static void misbehave(enum mishap mishap, int client, int server, const char *packet, size_t size)
{
    if (mishap == DELAY_REQUEST || mishap == HOLD_REQUEST) {
        close(client);
        await(server, mishap == DELAY_REQUEST ? 300 : -1);
    }
    if (mishap != LOSE_REQUEST) {
        send(server, packet, size, MSG_NOSIGNAL);
        await(mishap == GO_SILENT ? client : server, -1);
    }
}

/* In a Parse message, the NUL of an empty name comes before the text. */
static bool has_statement(const char *packet, size_t size, const char *start)
{
    for (size_t at = 1; at + strlen(start) <= size; at++)
        if (packet[at - 1] == '\0' && memcmp(packet + at, start, strlen(start)) == 0)
            return true;
    return false;
}

/* Returns whether the mishap happened. */
static bool carry(int client, enum mishap mishap, const char *statement)
{
    const struct sockaddr_un address = socket_at(SERVER_PORT);
    const int server = socket(AF_UNIX, SOCK_STREAM, 0);
    struct pollfd ends[] = {{client, POLLIN, 0}, {server, POLLIN, 0}};
    if (connect(server, (const struct sockaddr *)&address, sizeof address) != 0)
        return false;
    while (poll(ends, 2, -1) > 0) {
        const int from = ends[0].revents ? 0 : 1;
        char packet[PACKET_BYTES] = "";
        const ssize_t size = read(ends[from].fd, packet, sizeof packet);
        if (size <= 0)
            break;
        if (statement && has_statement(packet, (size_t)size, statement)) {
            misbehave(mishap, client, server, packet, (size_t)size);
            return true;
        }
        send(ends[1 - from].fd, packet, (size_t)size, MSG_NOSIGNAL);
    }
    return false;
}

static bool serve(int listener, enum mishap mishap, const char *statement, int connections)
{
    for (int i = 0; i < connections; i++) {
        const int client = accept(listener, NULL, NULL);
        if (i == connections - 1)
            unlink(socket_at(RELAY_PORT).sun_path);
        if (fork() == 0)
            _exit(carry(client, mishap, i == 0 ? statement : NULL));
        close(client);
    }
    bool happened = false;
    for (int status = 0; wait(&status) > 0;)
        happened |= WIFEXITED(status) && WEXITSTATUS(status);
    return happened;
}

const char *relay_start(enum mishap mishap, const char *statement, int connections)
{
    static char url[512];
    const struct sockaddr_un address = socket_at(RELAY_PORT);
    const int listener = socket(AF_UNIX, SOCK_STREAM, 0);
    snprintf(url, sizeof url, "%s&port=%d&connect_timeout=%d", location_of(POSTGRES), RELAY_PORT,
             mishap == HOLD_REQUEST || mishap == GO_SILENT ? 2 : 60);
    unlink(address.sun_path);
    ck_assert_int_eq(bind(listener, (const struct sockaddr *)&address, sizeof address), 0);
    ck_assert_int_eq(listen(listener, connections), 0);
    relay = fork();
    if (relay == 0)
        _exit(serve(listener, mishap, statement, connections) ? EXIT_SUCCESS : EXIT_FAILURE);
    close(listener);
    return url;
}

void relay_finish(void)
{
    int status = 0;
    ck_assert_msg(waitpid(relay, &status, 0) == relay && status == 0, "the mishap did not happen");
}
