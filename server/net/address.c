#include "server/net/address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { V4_AT = 12, ALL_BITS = 128 };

static const tt_network version_4 = {{{[10] = 0xff, 0xff}}, 8 * V4_AT};

tt_address tt_address_of(const struct sockaddr *peer)
{
    tt_address address = version_4.first;
    if (peer->sa_family == AF_INET6)
        memcpy(address.bytes, &((const struct sockaddr_in6 *)peer)->sin6_addr, sizeof address.bytes);
    else
        memcpy(address.bytes + V4_AT, &((const struct sockaddr_in *)peer)->sin_addr,
               sizeof address.bytes - V4_AT);
    return address;
}

bool tt_address_parse(const char *text, tt_address *address)
{
    *address = version_4.first;
    return inet_pton(AF_INET, text, address->bytes + V4_AT) == 1 ||
           inet_pton(AF_INET6, text, address->bytes) == 1;
}

bool tt_network_parse(const char *text, tt_network *network)
{
    char first[INET6_ADDRSTRLEN + 1], *end;
    size_t length = strcspn(text, "/");
    snprintf(first, sizeof first, "%.*s", (int)length, text);
    network->bits = ALL_BITS;
    if (!tt_address_parse(first, &network->first))
        return false;
    if (!text[length])
        return true;
    int skipped = strchr(first, ':') ? 0 : version_4.bits;
    long bits = strtol(text + length + 1, &end, 10);
    if (*end || end == text + length + 1 || bits < 0 || bits > ALL_BITS - skipped)
        return false;
    network->bits = skipped + (int)bits;
    return true;
}

bool tt_network_holds(const tt_network *network, tt_address address)
{
    int whole = network->bits / 8, rest = network->bits % 8;
    return memcmp(network->first.bytes, address.bytes, whole) == 0 &&
           (rest == 0 || (network->first.bytes[whole] ^ address.bytes[whole]) >> (8 - rest) == 0);
}

bool tt_address_is_own(tt_address address)
{
    static const tt_network own[] = {{{{[10] = 0xff, 0xff, 127, 0, 0, 1}}, ALL_BITS},
                                     {{{[15] = 1}}, ALL_BITS}};
    return tt_network_holds(&own[0], address) || tt_network_holds(&own[1], address);
}

tt_address tt_address_subscriber(tt_address address)
{
    if (!tt_network_holds(&version_4, address))
        memset(address.bytes + 8, 0, 8);
    return address;
}
