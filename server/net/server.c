#include "server/net/server.h"

#include "server/net/reception.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { MAX_CONNECTIONS = 16384, PATROL_PERIOD_MS = 1000, LISTEN_BACKLOG = 1024 };

typedef struct {
    uv_loop_t loop;
    uv_tcp_t socket;
    uv_timer_t patrol;
    uv_signal_t signals[2];
    tt_connection_list connections;
    tt_venue venue;
    tt_reception reception;
} server;

static void on_connection(uv_stream_t *socket, int status)
{
    server *self = socket->loop->data;
    if (status < 0)
        return;
    tt_connection *connection =
        tt_connection_accept(&self->connections, socket, tt_reception_listener(&self->reception));
    if (self->connections.count > MAX_CONNECTIONS)
        tt_connection_refuse(connection, "the server is full");
}

static void on_patrol(uv_timer_t *timer)
{
    server *self = timer->loop->data;
    tt_connections_patrol(&self->connections);
    for (int i = 0; i < self->venue.rooms.count; i++)
        tt_room_patrol(self->venue.rooms.items[i]);
}

/* The loop runs dry once the rooms have closed and their clients have gone. */
static void stop_listening(server *self)
{
    uv_close((uv_handle_t *)&self->socket, NULL);
    for (int i = 0; i < TT_COUNT_OF(self->signals); i++)
        uv_close((uv_handle_t *)&self->signals[i], NULL);
}

static void on_signal(uv_signal_t *signal, int number)
{
    server *self = signal->loop->data;
    tt_log("stopping");
    stop_listening(self);
    tt_connections_dismiss_visitors(&self->connections, "the server is stopping");
    for (int i = 0; i < self->venue.rooms.count; i++)
        tt_room_close(self->venue.rooms.items[i], (tt_interruption){"aborted", "server_stopped"});
}

static void announce(const uv_tcp_t *socket)
{
    struct sockaddr_storage address;
    char host[INET6_ADDRSTRLEN + 32], port[8];
    int size = sizeof address;
    if (uv_tcp_getsockname(socket, (struct sockaddr *)&address, &size) < 0 ||
        getnameinfo((struct sockaddr *)&address, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        abort();
    printf(address.ss_family == AF_INET6 ? "listening on [%s]:%s\n" : "listening on %s:%s\n", host, port);
    fflush(stdout);
}

static bool listen_on(server *self, const char *host, const char *port, tt_error *error)
{
    uv_getaddrinfo_t lookup;
    int status = uv_getaddrinfo(&self->loop, &lookup, NULL, host, port,
                                &(struct addrinfo){.ai_socktype = SOCK_STREAM});
    if (status == 0) {
        status = uv_tcp_bind(&self->socket, lookup.addrinfo->ai_addr, 0);
        uv_freeaddrinfo(lookup.addrinfo);
    }
    if (status == 0)
        status = uv_listen((uv_stream_t *)&self->socket, LISTEN_BACKLOG, on_connection);
    return status == 0 || tt_error_set(error, "cannot listen on %s:%s: %s", host, port, uv_strerror(status));
}

static void prepare_process(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* Each client and each running match holds a file descriptor. */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

static void open_handles(server *self)
{
    static const int stop_signals[] = {SIGINT, SIGTERM};
    if (uv_loop_init(&self->loop) < 0)
        abort();
    self->loop.data = self;
    uv_tcp_init(&self->loop, &self->socket);
    uv_timer_init(&self->loop, &self->patrol);
    uv_timer_start(&self->patrol, on_patrol, PATROL_PERIOD_MS, PATROL_PERIOD_MS);
    uv_unref((uv_handle_t *)&self->patrol);
    for (int i = 0; i < TT_COUNT_OF(self->signals); i++) {
        uv_signal_init(&self->loop, &self->signals[i]);
        uv_signal_start(&self->signals[i], on_signal, stop_signals[i]);
    }
}

bool tt_serve(const tt_server_settings *settings, tt_error *error)
{
    server *self = tt_allocate(1, sizeof *self);
    prepare_process();
    open_handles(self);
    self->venue =
        (tt_venue){&self->loop, .is_lockstep = settings->is_lockstep, .tick_limit = settings->tick_limit};
    self->reception = (tt_reception){&self->venue, settings->games.items, settings->games.count};
    if (listen_on(self, settings->host, settings->port, error))
        self->venue.store = tt_store_open(&self->loop, settings->data_folder, error);

    bool has_started = self->venue.store;
    if (has_started)
        announce(&self->socket);
    else
        stop_listening(self);
    if (has_started && settings->opening_match)
        tt_room_open(&self->venue, settings->opening_match);
    uv_run(&self->loop, UV_RUN_DEFAULT);

    uv_close((uv_handle_t *)&self->patrol, NULL);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    uv_loop_close(&self->loop);
    if (has_started)
        tt_store_free(self->venue.store);
    free(self->venue.rooms.items);
    free(self);
    return has_started;
}
