/* Counts what each address has open, from any thread. This machine's own address and named proxies have no
 * limit of their own. */
#ifndef TT_NET_GATE_H
#define TT_NET_GATE_H

#include "proto/wire/shape.h"
#include "server/net/address.h"
#include "server/net/limits.h"
#include "server/net/metrics.h"

typedef TTP_ARRAY(tt_network) tt_networks;
typedef struct tt_gate tt_gate;
typedef enum { TT_CONNECTION_PASS, TT_MATCH_PASS, TT_PASS_KINDS } tt_pass_kind;

typedef enum { TT_REQUESTS, TT_MESSAGES, TT_BYTES, TT_RATE_KINDS } tt_rate_kind;

/* Something that is counted. A zeroed pass counts as nothing. */
typedef struct {
    tt_gate *gate;
    tt_pass_kind kind;
    tt_address address;
    bool counts_for_address;
} tt_pass;

/* It borrows all three. */
tt_gate *tt_gate_create(const tt_limits *limits, tt_networks proxies, tt_metrics *metrics);
void tt_gate_free(tt_gate *gate);

bool tt_gate_is_proxy(const tt_gate *gate, tt_address address);
bool tt_gate_limits_address(const tt_gate *gate, tt_address address);

/* Returns false when the address, or for a connection the server, has all that it may. */
bool tt_gate_admit(tt_gate *gate, tt_pass_kind kind, tt_address address, tt_pass *pass);

/* It goes on counting, but not against its address. */
void tt_pass_waive(tt_pass *pass);
void tt_pass_return(tt_pass *pass);

/* Spends of a rate that all its address's connections share, those that have gone too. */
bool tt_pass_spend(const tt_pass *pass, tt_rate_kind kind, int64_t rate, int64_t amount);

bool tt_gate_allows_request(tt_gate *gate, tt_address address);
int64_t tt_gate_connections(tt_gate *gate);

/* Now and then: forgets the addresses that have nothing open or spent. */
void tt_gate_sweep(tt_gate *gate);

#endif
