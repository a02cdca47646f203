/* An IP address. Those of version 4 are mapped into version 6. */
#ifndef TT_NET_ADDRESS_H
#define TT_NET_ADDRESS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/socket.h>

typedef struct {
    uint8_t bytes[16];
} tt_address;

typedef struct {
    tt_address first;
    int bits;
} tt_network;

tt_address tt_address_of(const struct sockaddr *peer);
bool tt_address_parse(const char *text, tt_address *address);

/* An address, or one with "/bits" after it. */
bool tt_network_parse(const char *text, tt_network *network);
bool tt_network_holds(const tt_network *network, tt_address address);

/* 127.0.0.1 or ::1. */
bool tt_address_is_own(tt_address address);

/* What limits count by. One subscriber has a whole /64 of version 6. */
tt_address tt_address_subscriber(tt_address address);

#endif
