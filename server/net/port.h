/* The listening socket. */
#ifndef TT_NET_PORT_H
#define TT_NET_PORT_H

#include "server/net/connection.h"

typedef struct {
    int socket;
    uv_poll_t poll;
    tt_gate *gate;
    tt_connection_list *connections;
    tt_listener listener;
} tt_port;

/* Binds and listens. Nothing is accepted until tt_port_accept(). */
bool tt_port_bind(tt_port *port, const char *host, const char *number, tt_error *error);

/* HOST:PORT, as in a URL. */
typedef struct {
    char text[96];
} tt_port_name;

tt_port_name tt_port_name_of(const tt_port *port);

/* Once its other members are set. It prints the address. */
void tt_port_accept(tt_port *port);

/* Once a second: accepts again, if it had run out of file descriptors. */
void tt_port_patrol(tt_port *port);
void tt_port_close(tt_port *port);

#endif
