/* A non-blocking TCP connection that holds back what it cannot yet send. */
#ifndef TTP_CLIENT_LINK_H
#define TTP_CLIENT_LINK_H

#include "proto/wire/unpack.h"

typedef struct {
    struct addrinfo *addresses, *untried;
    int socket; /* -1 once it has failed */
    bool is_connected;
    ttp_buffer outbox;
    char failure[256];
} ttp_link;

void ttp_link_open(ttp_link *link, const char *host, const char *port);
void ttp_link_free(ttp_link *link);

/* Starts over with the addresses that it has, so it does not block. */
void ttp_link_reopen(ttp_link *link);

/* Closes the link. The first cause stays. */
void ttp_link_fail(ttp_link *link, const char *cause);

void ttp_link_flush(ttp_link *link);

/* Returns whether anything arrived. */
bool ttp_link_receive(ttp_link *link, ttp_inbox *inbox);

/* Once it has failed, this just sleeps. */
void ttp_link_wait(const ttp_link *link, int timeout_ms);

#endif
