/* A distant network between two Unix sockets. Each byte arrives half a round trip after it was
 * sent, however many others are on their way, and so does the end of a connection.
 *
 *   delay-proxy LISTENING_SOCKET SERVER_SOCKET ROUND_TRIP_MILLISECONDS */
#include <errno.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "os/inline/clock.h"

enum {
    MAX_ENDS = 1000,
    PACKET_BYTES = 1 << 18,
    /* A sender waits once this much is queued, which takes a receiver that has stopped reading. */
    MAX_QUEUED_BYTES = 1 << 26
};

/* An empty packet stands for the end of the connection. */
struct packet {
    struct packet *next;
    double due;
    size_t size;
    size_t sent;
    char bytes[];
};

/* A socket, and what it has sent that is still on its way. The peer of ends[i] is ends[i ^ 1]. */
static struct end {
    int socket;
    bool has_ended;
    struct packet *first;
    struct packet *last;
    size_t queued;
} ends[MAX_ENDS];
static size_t end_count;
static double one_way_seconds;

static _Noreturn void fail(const char *what)
{
    perror(what);
    exit(EXIT_FAILURE);
}

static struct sockaddr_un address_of(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    errno = ENAMETOOLONG;
    if (strlen(path) >= sizeof address.sun_path)
        fail(path);
    memcpy(address.sun_path, path, strlen(path));
    return address;
}

/* While the server is down, a client's connection is closed at once. */
static void admit(int listener, const struct sockaddr_un *address)
{
    const int client = accept(listener, NULL, NULL);
    const int server = socket(AF_UNIX, SOCK_STREAM, 0);
    if (client < 0 || server < 0)
        fail("delay-proxy");
    if (connect(server, (const struct sockaddr *)address, sizeof *address) == 0) {
        ends[end_count++] = (struct end){.socket = client};
        ends[end_count++] = (struct end){.socket = server};
    } else {
        close(client);
        close(server);
    }
}

static void receive(struct end *from)
{
    static char bytes[PACKET_BYTES];
    const ssize_t received = recv(from->socket, bytes, sizeof bytes, MSG_DONTWAIT);
    if (received < 0 && errno == EAGAIN)
        return;
    const size_t size = received > 0 ? (size_t)received : 0;
    struct packet *const packet = malloc(sizeof *packet + size);
    if (!packet)
        fail("delay-proxy");
    *packet = (struct packet){.due = svl_clock_steady() + one_way_seconds, .size = size};
    memcpy(packet->bytes, bytes, size);
    *(from->first ? &from->last->next : &from->first) = packet;
    from->last = packet;
    from->queued += size;
    from->has_ended = size == 0;
}

/* Sends what is due, until the receiver is full. What a closed receiver cannot take is dropped. */
static void deliver(struct end *from, const struct end *to, double now)
{
    while (from->first && from->first->due <= now) {
        struct packet *const packet = from->first;
        if (packet->size == 0)
            shutdown(to->socket, SHUT_WR);
        while (packet->sent < packet->size) {
            const ssize_t sent = send(to->socket, packet->bytes + packet->sent,
                                      packet->size - packet->sent, MSG_DONTWAIT | MSG_NOSIGNAL);
            if (sent < 0 && errno == EAGAIN)
                return;
            packet->sent = sent < 0 ? packet->size : packet->sent + (size_t)sent;
        }
        from->first = packet->next;
        from->queued -= packet->size;
        free(packet);
    }
}

static void close_finished(void)
{
    for (size_t i = end_count; i > 0; i -= 2) {
        struct end *const pair = &ends[i - 2];
        if (!pair[0].has_ended || !pair[1].has_ended || pair[0].first || pair[1].first)
            continue;
        close(pair[0].socket);
        close(pair[1].socket);
        end_count -= 2;
        memmove(pair, &ends[end_count], 2 * sizeof *pair);
    }
}

/* Waits for a socket or for the next packet that is due. The listener is the last in `polled`. */
static void await(struct pollfd *polled, int listener, double now)
{
    double seconds = 3600;
    for (size_t i = 0; i < end_count; i++) {
        const struct packet *const coming = ends[i ^ 1].first;
        const bool reads = !ends[i].has_ended && ends[i].queued < MAX_QUEUED_BYTES;
        const bool writes = coming && coming->due <= now;
        polled[i] = (struct pollfd){.fd = reads || writes ? ends[i].socket : -1,
                                    .events = (short)(reads * POLLIN | writes * POLLOUT)};
        if (coming && !writes && coming->due - now < seconds)
            seconds = coming->due - now;
    }
    polled[end_count] = (struct pollfd){end_count < MAX_ENDS ? listener : -1, POLLIN, 0};
    const time_t whole = (time_t)seconds;
    const struct timespec limit = {whole, (long)((seconds - (double)whole) * 1e9)};
    if (ppoll(polled, end_count + 1, &limit, NULL) < 0 && errno != EINTR)
        fail("delay-proxy");
}

int main(int count, char **words)
{
    static struct pollfd polled[MAX_ENDS + 1];
    if (count != 4) {
        fputs("usage: delay-proxy LISTENING_SOCKET SERVER_SOCKET MILLISECONDS\n", stderr);
        return 2;
    }
    const struct sockaddr_un own = address_of(words[1]);
    const struct sockaddr_un server = address_of(words[2]);
    const int listener = socket(AF_UNIX, SOCK_STREAM, 0);
    one_way_seconds = strtod(words[3], NULL) / 2e3;
    if (listener < 0 || bind(listener, (const struct sockaddr *)&own, sizeof own) != 0 ||
        listen(listener, SOMAXCONN) != 0)
        fail(words[1]);
    for (;;) {
        const double now = svl_clock_steady();
        for (size_t i = 0; i < end_count; i++)
            deliver(&ends[i], &ends[i ^ 1], now);
        close_finished();
        await(polled, listener, now);
        for (size_t i = 0; i < end_count; i++)
            if (polled[i].events & POLLIN && polled[i].revents & ~POLLOUT)
                receive(&ends[i]);
        if (polled[end_count].revents)
            admit(listener, &server);
    }
}
