#include "server/cli/bench_host/swarm.h"

#include "proto/message/session.h"
#include "server/util/loop.h"
#include "server/util/secret.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#include <wslay/wslay.h>

static const char end_of_headers[] = "\r\n\r\n";

typedef struct tt_client {
    tt_swarm *swarm;
    uv_tcp_t socket;
    wslay_event_context_ptr events;
    size_t header_end_seen;
    ttp_bytes unread;
    ttp_buffer opening;
    int64_t snapshots;
    tt_transcript *transcript;
} tt_client;

static ssize_t give_bytes(wslay_event_context_ptr events, uint8_t *space, size_t size, int flags,
                          void *context)
{
    ttp_bytes *unread = &((tt_client *)context)->unread;
    size = size < unread->size ? size : unread->size;
    memcpy(space, unread->data, size);
    *unread = (ttp_bytes){unread->data + size, unread->size - size};
    if (size == 0)
        wslay_event_set_error(events, WSLAY_ERR_WOULDBLOCK);
    return size > 0 ? (ssize_t)size : -1;
}

static ssize_t take_bytes(wslay_event_context_ptr events, const uint8_t *bytes, size_t size, int flags,
                          void *context)
{
    ttp_buffer_add(&((tt_client *)context)->opening, bytes, size);
    return (ssize_t)size;
}

static int make_mask(wslay_event_context_ptr events, uint8_t *mask, size_t size, void *context)
{
    tt_random_bytes(mask, size);
    return 0;
}

static void on_message(wslay_event_context_ptr events, const struct wslay_event_on_msg_recv_arg *message,
                       void *context)
{
    tt_client *client = context;
    if (message->opcode != WSLAY_BINARY_FRAME || message->msg_length == 0)
        return;
    bool is_snapshot = ttp_starts_binary(message->msg[0]);
    client->swarm->traffic.payload_bytes += (int64_t)message->msg_length;
    client->swarm->traffic.snapshots += is_snapshot;
    client->snapshots += is_snapshot;
    client->swarm->waiting -= is_snapshot && client->snapshots == 2;
    if (client->transcript) {
        ttp_inbox_add(&client->transcript->messages, message->msg, message->msg_length);
        client->transcript->snapshots = client->snapshots;
    }
}

static void skip_headers(tt_client *client)
{
    size_t *seen = &client->header_end_seen;
    for (ttp_bytes *unread = &client->unread; end_of_headers[*seen] && unread->size > 0; unread->size--)
        *seen = *unread->data++ == (uint8_t)end_of_headers[*seen] ? *seen + 1 : 0;
}

static void hang_up(tt_client *client)
{
    client->swarm->dropped++;
    client->swarm->waiting -= client->snapshots < 2;
    if (client->transcript)
        client->transcript->has_ended = true;
    uv_close((uv_handle_t *)&client->socket, NULL);
}

static void lend_space(uv_handle_t *socket, size_t wanted, uv_buf_t *space)
{
    tt_swarm *swarm = ((tt_client *)socket->data)->swarm;
    *space = uv_buf_init(swarm->read_space, sizeof swarm->read_space);
}

static void on_read(uv_stream_t *socket, ssize_t size, const uv_buf_t *space)
{
    tt_client *client = socket->data;
    client->swarm->traffic.reads += size > 0;
    client->unread = (ttp_bytes){(const uint8_t *)space->base, size > 0 ? (size_t)size : 0};
    skip_headers(client);
    if (size < 0 || wslay_event_recv(client->events) != 0 || !wslay_event_want_read(client->events))
        hang_up(client);
}

static void write_opening(tt_client *client, const char *match, const char *token)
{
    char request[512];
    int size = snprintf(request, sizeof request,
                        "GET /v1/matches/%.64s/stream HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\n"
                        "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                        "Sec-WebSocket-Key: dHJ1ZXRpY2sgYmVuY2htaw==\r\n\r\n",
                        match);
    ttp_buffer_add(&client->opening, request, size);
    ttp_buffer join = {0};
    ttp_write(&join, &ttp_join_shape, &(ttp_join){token, .encoding = "packed"});
    wslay_event_queue_msg(client->events,
                          &(struct wslay_event_msg){WSLAY_BINARY_FRAME, join.data, join.size});
    wslay_event_send(client->events);
    ttp_buffer_free(&join);
}

/* It blocks, so that clients come no faster than the server's queue takes them. */
static bool dial(tt_client *client, int port, tt_error *error)
{
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", port, &address);
    int line = socket(AF_INET, SOCK_STREAM, 0);
    if (line >= 0 && connect(line, (struct sockaddr *)&address, sizeof address) == 0 &&
        send(line, client->opening.data, client->opening.size, MSG_NOSIGNAL) > 0 &&
        uv_tcp_open(&client->socket, line) == 0)
        return uv_read_start((uv_stream_t *)&client->socket, lend_space, on_read) == 0;
    tt_error_set(error, "client %d cannot connect: %s", client->swarm->clients.count, strerror(errno));
    if (line >= 0)
        close(line);
    return false;
}

static bool goes_on(const tt_swarm *swarm, tt_error *error)
{
    return !swarm->is_interrupted || tt_error_set(error, "stopped by a signal");
}

bool tt_swarm_add(tt_swarm *swarm, int port, const char *match, const char *token, tt_transcript *transcript,
                  tt_error *error)
{
    static const struct wslay_event_callbacks callbacks = {give_bytes, take_bytes, make_mask,
                                                           .on_msg_recv_callback = on_message};
    tt_client *client = tt_allocate(1, sizeof *client);
    *client = (tt_client){swarm, .socket.data = client, .transcript = transcript};
    if (wslay_event_context_client_init(&client->events, &callbacks, client) != 0 ||
        uv_tcp_init(&swarm->loop, &client->socket) < 0)
        abort();
    TT_APPEND(swarm->clients, client);
    swarm->waiting++;
    write_opening(client, match, token);
    uv_run(&swarm->loop, UV_RUN_NOWAIT);
    return goes_on(swarm, error) && dial(client, port, error);
}

static void on_alarm(uv_timer_t *alarm)
{
    uv_stop(alarm->loop);
}

bool tt_swarm_listen(tt_swarm *swarm, uint64_t time_ms, tt_error *error)
{
    uv_update_time(&swarm->loop);
    uv_timer_start(&swarm->alarm, on_alarm, time_ms, 0);
    if (!swarm->is_interrupted)
        uv_run(&swarm->loop, UV_RUN_DEFAULT);
    return goes_on(swarm, error);
}

static void on_signal(uv_signal_t *signal, int number)
{
    ((tt_swarm *)signal->data)->is_interrupted = true;
    uv_stop(signal->loop);
}

static void allow_most_files(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

tt_swarm *tt_swarm_create(void)
{
    static const int signal_numbers[] = {SIGINT, SIGTERM, SIGHUP};
    tt_swarm *swarm = tt_allocate(1, sizeof *swarm);
    allow_most_files();
    if (uv_loop_init(&swarm->loop) < 0)
        abort();
    uv_timer_init(&swarm->loop, &swarm->alarm);
    for (int i = 0; i < TT_COUNT_OF(swarm->signals); i++) {
        uv_signal_init(&swarm->loop, &swarm->signals[i]);
        swarm->signals[i].data = swarm;
        uv_signal_start(&swarm->signals[i], on_signal, signal_numbers[i]);
    }
    return swarm;
}

void tt_swarm_free(tt_swarm *swarm)
{
    tt_close_uv_loop(&swarm->loop);
    for (int i = 0; i < swarm->clients.count; i++) {
        wslay_event_context_free(swarm->clients.items[i]->events);
        ttp_buffer_free(&swarm->clients.items[i]->opening);
        free(swarm->clients.items[i]);
    }
    free(swarm->clients.items);
    free(swarm);
}
