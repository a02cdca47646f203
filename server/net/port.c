#include "server/net/port.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BACKLOG = 4096, ACCEPTS_AT_ONCE = 64 };

static int listen_at(const struct addrinfo *address)
{
    int listening = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listening < 0 ||
        (setsockopt(listening, SOL_SOCKET, SO_REUSEADDR, &(int){true}, sizeof(int)) == 0 &&
         bind(listening, address->ai_addr, address->ai_addrlen) == 0 && listen(listening, BACKLOG) == 0))
        return listening;
    int cause = errno;
    close(listening);
    errno = cause;
    return -1;
}

bool tt_port_bind(tt_port *port, const char *host, const char *number, tt_error *error)
{
    struct addrinfo *found;
    int status = getaddrinfo(host, number, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    port->socket = status == 0 ? listen_at(found) : -1;
    const char *cause = status == 0 ? strerror(errno) : gai_strerror(status);
    if (status == 0)
        freeaddrinfo(found);
    return port->socket >= 0 || tt_error_set(error, "cannot listen on %s:%s: %s", host, number, cause);
}

static void on_visitors(uv_poll_t *poll, int status, int events)
{
    tt_port *port = poll->data;
    for (int i = 0; i < ACCEPTS_AT_ONCE; i++) {
        struct sockaddr_storage peer;
        int socket = accept(port->socket, (struct sockaddr *)&peer, &(socklen_t){sizeof peer});
        if (socket < 0 && (errno == EMFILE || errno == ENFILE))
            uv_poll_stop(poll);
        if (socket < 0)
            return;
        tt_pass pass;
        if (tt_gate_admit(port->gate, TT_CONNECTION_PASS, tt_address_of((struct sockaddr *)&peer), &pass))
            tt_connection_open(port->connections, socket, pass, port->listener);
        else
            close(socket);
    }
}

tt_port_name tt_port_name_of(const tt_port *port)
{
    tt_port_name name;
    struct sockaddr_storage address;
    char host[INET6_ADDRSTRLEN + 32], number[8];
    socklen_t size = sizeof address;
    if (getsockname(port->socket, (struct sockaddr *)&address, &size) < 0 ||
        getnameinfo((struct sockaddr *)&address, size, host, sizeof host, number, sizeof number,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        abort();
    snprintf(name.text, sizeof name.text, address.ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, number);
    return name;
}

void tt_port_accept(tt_port *port)
{
    if (uv_poll_init(&port->connections->loop->uv, &port->poll, port->socket) < 0)
        abort();
    port->poll.data = port;
    tt_port_patrol(port);
    printf("listening on %s\n", tt_port_name_of(port).text);
}

void tt_port_patrol(tt_port *port)
{
    if (port->socket >= 0 && !uv_is_active((uv_handle_t *)&port->poll))
        uv_poll_start(&port->poll, UV_READABLE, on_visitors);
}

void tt_port_close(tt_port *port)
{
    if (port->poll.data)
        uv_close((uv_handle_t *)&port->poll, NULL);
    close(port->socket);
    port->socket = -1;
}
