#include "proto/clients/c/link.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { READ_BYTES = 16 * 1024, MAX_OUTBOX_BYTES = 16 << 20 };

static void close_socket(ttp_link *link)
{
    if (link->socket >= 0)
        close(link->socket);
    link->socket = -1;
}

void ttp_link_fail(ttp_link *link, const char *cause)
{
    close_socket(link);
    if (!link->failure[0])
        snprintf(link->failure, sizeof link->failure, "%s", cause);
}

static bool start_connecting(int socket, const struct addrinfo *address)
{
    int on = 1;
    return fcntl(socket, F_SETFD, FD_CLOEXEC) == 0 && fcntl(socket, F_SETFL, O_NONBLOCK) == 0 &&
           setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 &&
           (connect(socket, address->ai_addr, address->ai_addrlen) == 0 || errno == EINPROGRESS);
}

/* A name such as "localhost" has several addresses, and the server may listen on any one. */
static void try_next_address(ttp_link *link, int last_error)
{
    for (const struct addrinfo *address; (address = link->untried); last_error = errno) {
        link->untried = address->ai_next;
        close_socket(link);
        link->socket = socket(address->ai_family, address->ai_socktype, address->ai_protocol);
        if (link->socket >= 0 && start_connecting(link->socket, address))
            return;
    }
    ttp_link_fail(link, strerror(last_error));
}

void ttp_link_open(ttp_link *link, const char *host, const char *port)
{
    *link = (ttp_link){.socket = -1};
    /* No name means loopback. Without /etc/hosts, "localhost" would be a question for the name server. */
    const char *name = host && strcmp(host, "localhost") == 0 ? NULL : host;
    int error = getaddrinfo(name, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &link->addresses);
    if (error)
        ttp_link_fail(link, gai_strerror(error));
    else
        ttp_link_reopen(link);
}

void ttp_link_reopen(ttp_link *link)
{
    link->untried = link->addresses;
    link->is_connected = false;
    link->outbox.size = 0;
    link->failure[0] = '\0';
    try_next_address(link, EHOSTUNREACH);
}

void ttp_link_free(ttp_link *link)
{
    close_socket(link);
    if (link->addresses)
        freeaddrinfo(link->addresses);
    ttp_buffer_free(&link->outbox);
}

static bool is_ready(ttp_link *link)
{
    if (link->socket >= 0 && !link->is_connected &&
        poll(&(struct pollfd){link->socket, POLLOUT, 0}, 1, 0) > 0) {
        int error = 0;
        getsockopt(link->socket, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
        link->is_connected = error == 0;
        if (error)
            try_next_address(link, error);
    }
    return link->socket >= 0 && link->is_connected;
}

static bool is_passing(int error)
{
    return error == EAGAIN || error == EINTR;
}

void ttp_link_flush(ttp_link *link)
{
    if (link->outbox.size > 0 && is_ready(link)) {
        ssize_t sent = send(link->socket, link->outbox.data, link->outbox.size, MSG_NOSIGNAL);
        /* After a failure the server's last words may still be there to read, and reading reports it. */
        if (sent >= 0 || !is_passing(errno))
            ttp_buffer_drop_front(&link->outbox, sent >= 0 ? (size_t)sent : link->outbox.size);
    }
    if (link->outbox.size > MAX_OUTBOX_BYTES)
        ttp_link_fail(link, "the server does not read");
    if (link->socket < 0)
        link->outbox.size = 0;
}

bool ttp_link_receive(ttp_link *link, ttp_inbox *inbox)
{
    if (!is_ready(link))
        return false;
    char bytes[READ_BYTES];
    ssize_t size = recv(link->socket, bytes, sizeof bytes, 0);
    if (size > 0)
        ttp_inbox_add(inbox, bytes, size);
    else if (size == 0 || !is_passing(errno))
        ttp_link_fail(link, size == 0 ? "the server closed the connection" : strerror(errno));
    return size > 0;
}

void ttp_link_wait(const ttp_link *link, int timeout_ms)
{
    short events = !link->is_connected || link->outbox.size > 0 ? POLLIN | POLLOUT : POLLIN;
    poll(&(struct pollfd){link->socket, events, 0}, 1, timeout_ms);
}
