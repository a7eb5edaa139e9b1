/* Waiting on a socket that a database's client library owns. */
#ifndef SVL_OS_INLINE_SOCKET_H
#define SVL_OS_INLINE_SOCKET_H

#include <stdbool.h>

#ifdef _WIN32
#include <winsock2.h>
#else
#include <poll.h>
#endif

/* Returns whether the socket could be read, or written if `is_sending`, within the time. */
static inline bool svl_socket_wait(int descriptor, bool is_sending, int milliseconds)
{
    struct pollfd watched = {0, (short)(is_sending ? POLLIN | POLLOUT : POLLIN), 0};
#ifdef _WIN32
    watched.fd = (SOCKET)descriptor;
    return WSAPoll(&watched, 1, milliseconds) > 0;
#else
    watched.fd = descriptor;
    return poll(&watched, 1, milliseconds) > 0;
#endif
}

#endif
