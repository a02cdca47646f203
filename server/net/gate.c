#include "server/net/gate.h"

#include "server/net/pace.h"
#include "server/util/secret.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>
#include <xxhash.h>

enum { BUCKETS = 8192 };

typedef struct account {
    struct account *next;
    tt_address subscriber;
    int64_t open[TT_PASS_KINDS];
    tt_allowance allowances[TT_RATE_KINDS];
} account;

struct tt_gate {
    const tt_limits *limits;
    tt_networks proxies;
    tt_metrics *metrics;
    uint64_t salt;
    uv_mutex_t lock; /* of the rest */
    int64_t open[TT_PASS_KINDS];
    account *buckets[BUCKETS];
};

tt_gate *tt_gate_create(const tt_limits *limits, tt_networks proxies, tt_metrics *metrics)
{
    tt_gate *gate = tt_allocate(1, sizeof *gate);
    gate->limits = limits;
    gate->proxies = proxies;
    gate->metrics = metrics;
    tt_random_bytes(&gate->salt, sizeof gate->salt);
    if (uv_mutex_init(&gate->lock) < 0)
        abort();
    return gate;
}

static uint64_t now_ms(void)
{
    return uv_hrtime() / TT_NS_PER_MS;
}

static bool is_idle(const account *one, uint64_t at_ms)
{
    for (tt_rate_kind kind = 0; kind < TT_RATE_KINDS; kind++)
        if (!tt_allowance_is_rested(&one->allowances[kind], at_ms))
            return false;
    return one->open[TT_CONNECTION_PASS] + one->open[TT_MATCH_PASS] == 0;
}

static void forget_idle(tt_gate *gate, uint64_t at_ms)
{
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
        for (account **link = &gate->buckets[bucket], *one; (one = *link);) {
            if (!is_idle(one, at_ms)) {
                link = &one->next;
            } else {
                *link = one->next;
                free(one);
            }
        }
    }
}

void tt_gate_sweep(tt_gate *gate)
{
    uv_mutex_lock(&gate->lock);
    forget_idle(gate, now_ms());
    uv_mutex_unlock(&gate->lock);
}

void tt_gate_free(tt_gate *gate)
{
    forget_idle(gate, UINT64_MAX);
    uv_mutex_destroy(&gate->lock);
    free(gate);
}

bool tt_gate_is_proxy(const tt_gate *gate, tt_address address)
{
    for (int i = 0; i < gate->proxies.count; i++)
        if (tt_network_holds(&gate->proxies.items[i], address))
            return true;
    return false;
}

bool tt_gate_limits_address(const tt_gate *gate, tt_address address)
{
    return !tt_address_is_own(address) && !tt_gate_is_proxy(gate, address);
}

static account *account_of(tt_gate *gate, tt_address address)
{
    tt_address subscriber = tt_address_subscriber(address);
    account **link =
        &gate->buckets[XXH3_64bits_withSeed(&subscriber, sizeof subscriber, gate->salt) % BUCKETS];
    while (*link && memcmp(&(*link)->subscriber, &subscriber, sizeof subscriber) != 0)
        link = &(*link)->next;
    if (!*link) {
        *link = tt_allocate(1, sizeof **link);
        (*link)->subscriber = subscriber;
    }
    return *link;
}

bool tt_gate_admit(tt_gate *gate, tt_pass_kind kind, tt_address address, tt_pass *pass)
{
    const tt_limits *limits = gate->limits;
    bool is_connection = kind == TT_CONNECTION_PASS;
    uv_mutex_lock(&gate->lock);
    account *own = tt_gate_limits_address(gate, address) ? account_of(gate, address) : NULL;
    bool has_room = (!is_connection || gate->open[kind] < limits->connections) &&
                    (!own || own->open[kind] < (is_connection ? limits->connections_per_address
                                                              : limits->matches_per_address));
    gate->open[kind] += has_room;
    if (own)
        own->open[kind] += has_room;
    uv_mutex_unlock(&gate->lock);
    *pass = has_room ? (tt_pass){gate, kind, address, own != NULL} : (tt_pass){.address = address};
    tt_count(&gate->metrics->refusals[TT_REFUSED_CONNECTION], is_connection && !has_room);
    return has_room;
}

void tt_pass_waive(tt_pass *pass)
{
    if (!pass->counts_for_address)
        return;
    uv_mutex_lock(&pass->gate->lock);
    account_of(pass->gate, pass->address)->open[pass->kind]--;
    uv_mutex_unlock(&pass->gate->lock);
    pass->counts_for_address = false;
}

void tt_pass_return(tt_pass *pass)
{
    if (!pass->gate)
        return;
    tt_pass_waive(pass);
    uv_mutex_lock(&pass->gate->lock);
    pass->gate->open[pass->kind]--;
    uv_mutex_unlock(&pass->gate->lock);
    pass->gate = NULL;
}

static bool spend(tt_gate *gate, tt_address address, tt_rate_kind kind, int64_t rate, int64_t amount)
{
    uv_mutex_lock(&gate->lock);
    bool is_allowed =
        tt_allowance_spend(&account_of(gate, address)->allowances[kind], rate, now_ms(), amount);
    uv_mutex_unlock(&gate->lock);
    return is_allowed;
}

bool tt_pass_spend(const tt_pass *pass, tt_rate_kind kind, int64_t rate, int64_t amount)
{
    return !pass->counts_for_address || spend(pass->gate, pass->address, kind, rate, amount);
}

bool tt_gate_allows_request(tt_gate *gate, tt_address address)
{
    bool is_allowed = !tt_gate_limits_address(gate, address) ||
                      spend(gate, address, TT_REQUESTS, gate->limits->requests_per_s, 1);
    tt_count(&gate->metrics->refusals[TT_REFUSED_REQUEST], !is_allowed);
    return is_allowed;
}

int64_t tt_gate_connections(tt_gate *gate)
{
    uv_mutex_lock(&gate->lock);
    int64_t count = gate->open[TT_CONNECTION_PASS];
    uv_mutex_unlock(&gate->lock);
    return count;
}
