#include "server/host/server.h"

#include "server/host/crashes.h"
#include "server/host/drain.h"
#include "server/host/liaison.h"
#include "server/host/sole.h"
#include "server/net/port.h"
#include "server/store/register.h"
#include "server/util/files.h"
#include "server/util/log.h"
#include "sim/stage/sim.h"

#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { QUIET_CHECK_MS = 10, LOG_PATIENCE_MS = 1000, SPARE_FILES = 60, FILES_OF_A_HALL = 8 };

static const int signal_numbers[] = {SIGINT, SIGTERM, SIGUSR1, SIGHUP};

typedef struct {
    tt_venue venue;
    tt_front front;
    tt_port port;
    tt_patrol patrol;
    uv_timer_t quiet_check;
    uv_signal_t signals[TT_COUNT_OF(signal_numbers)];
    tt_liaison *liaison; /* NULL without Agones */
    bool has_drained;
    tt_arena arena;
} server;

/* With no match, no question and no connection left, no thread has anything more to say to another. */
static void end_if_quiet(uv_timer_t *timer)
{
    server *self = timer->data;
    if (self->front.errands > 0)
        return;
    tt_http_stop(self->front.http);
    if (self->front.listings.count == 0 && tt_gate_connections(self->venue.gate) == 0)
        uv_stop(timer->loop);
}

static void stop(server *self)
{
    tt_venue *venue = &self->venue;
    if (venue->is_stopping)
        return;
    venue->is_stopping = true; /* first, so that a room knows why the store gives up on a sync */
    if (tt_venue_hosts_matches(venue)) {
        TT_LOG_INFO("stopping", "data", venue->settings.data_folder);
        venue->store->is_stopping = true;
        tt_reloader_dismiss(self->front.reloader, tt_front_expect(&self->front, (tt_letter){0}));
    }
    tt_port_close(&self->port);
    tt_connections_dismiss_visitors(&self->front.connections);
    for (int i = 0; i < venue->settings.loop_count; i++)
        tt_hall_suspend(&self->front.halls[i]);
    tt_cinema_dismiss(self->front.cinema);
    uv_timer_start(&self->quiet_check, end_if_quiet, 1, QUIET_CHECK_MS);
}

/* No later start could take it up. Its end drains the server. */
static void abort_sole_match(server *self)
{
    tt_listing *listing = tt_listing_find(&self->front, self->venue.settings.sole_match->entry.id.text);
    if (listing)
        tt_hall_abort(listing->hall, listing->entry.id, "server_stopped");
}

/* A pod that gets SIGTERM has no next start to leave its matches for. */
static void on_signal(uv_signal_t *signal, int number)
{
    server *self = signal->data;
    if (number == SIGUSR1 || (number == SIGTERM && self->liaison))
        tt_drain(&self->front);
    else if (self->venue.settings.sole_match)
        abort_sole_match(self);
    else
        stop(self);
}

/* Or else each thread's heap would keep its peak, with the holes that matches and slow readers leave. */
static void return_free_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static void patrol(void *context)
{
    server *self = context;
    tt_front *front = &self->front;
    return_free_memory();
    tt_port_patrol(&self->port);
    tt_connections_patrol(&front->connections);
    tt_http_patrol(front->http);
    tt_gate_sweep(self->venue.gate);
    tt_front_patrol(front);
    tt_log_flush(0);
    if (!self->venue.is_stopping && (self->has_drained = tt_drain_patrol(front)))
        stop(self);
}

static void prepare_process(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    json_object_seed(0); /* before there are threads */
}

/* Each connection and each running match holds a file descriptor, and visitors must not use up the matches'.
 */
static void share_out_files(tt_server_settings *settings)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) < 0 || files.rlim_max > INT32_MAX)
        return;
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    int32_t usable =
        tt_max((int32_t)files.rlim_max - SPARE_FILES - FILES_OF_A_HALL * (int32_t)settings->loop_count, 3);
    tt_limits *limits = &settings->limits;
    limits->matches =
        tt_min((int32_t)limits->matches, tt_max(usable - (int32_t)limits->connections, usable / 3));
    limits->connections = tt_min((int32_t)limits->connections, usable - (int32_t)limits->matches);
}

static bool check_versions(const tt_server_settings *settings, tt_match_entries suspended, tt_error *error)
{
    for (int i = 0; i < suspended.count && !settings->aborts_suspended; i++) {
        int32_t version = suspended.items[i].simulation;
        if (version != 0 && version != TT_SIMULATION_VERSION)
            return tt_error_set(error,
                                "%s holds matches that simulation %d has suspended, and this is %d; let that "
                                "version finish them, or give --abort-suspended",
                                settings->data_folder, version, TT_SIMULATION_VERSION);
    }
    return true;
}

static bool start_couriers(server *self, tt_error *error)
{
    const tt_server_settings *settings = &self->venue.settings;
    const char *path = tt_path_join(&self->arena, settings->data_folder, "webhook-secret");
    tt_webhook webhook = {settings->data_folder, settings->webhook,
                          tt_secret_load("TRUETICK_WEBHOOK_SECRET", path, &self->arena, error)};
    tt_courier **couriers = self->venue.couriers;
    return webhook.secret &&
           (couriers[TT_RESULT_PARCEL] = tt_courier_start(webhook, TT_RESULT_PARCEL, error)) &&
           (!settings->delivers_replays ||
            (couriers[TT_REPLAY_PARCEL] = tt_courier_start(webhook, TT_REPLAY_PARCEL, error)));
}

static bool register_sole_match(const tt_venue *venue, tt_error *error)
{
    const tt_sole_match *match = venue->settings.sole_match;
    return !match || (tt_register_add(venue->store->database, &match->entry, error) &&
                      tt_register_start(venue->store->database, &match->entry, error));
}

/* All that can fail. */
static bool open_data(server *self, tt_match_entries *suspended, tt_error *error)
{
    tt_venue *venue = &self->venue;
    const char *folder = venue->settings.data_folder;
    return (venue->store = tt_store_open(folder, &venue->settings.limits, error)) &&
           (venue->admin_token =
                tt_secret_load("TRUETICK_ADMIN_TOKEN", tt_path_join(&self->arena, folder, "admin-token"),
                               &self->arena, error)) &&
           tt_crashes_watch(tt_path_join(&self->arena, folder, "crashes"), &venue->crashes, error) &&
           register_sole_match(venue, error) &&
           tt_register_list(venue->store->database, &self->arena, suspended, error) &&
           check_versions(&venue->settings, *suspended, error) &&
           (!venue->settings.webhook || start_couriers(self, error));
}

static void start_hosting(server *self)
{
    tt_venue *venue = &self->venue;
    tt_store_start(venue->store);
    self->front.reloader = tt_reloader_start(venue);
    self->front.halls = tt_allocate(venue->settings.loop_count, sizeof(tt_hall));
    for (int i = 0; i < venue->settings.loop_count; i++)
        tt_hall_start(&self->front.halls[i], venue);
}

static void start_threads(server *self)
{
    tt_venue *venue = self->front.venue = &self->venue;
    venue->gate = tt_gate_create(&venue->settings.limits, venue->settings.proxies, &venue->metrics);
    tt_loop_init(&venue->front);
    self->front.cinema = tt_cinema_start(venue);
    if (tt_venue_hosts_matches(venue))
        start_hosting(self);
}

static void open_front(server *self)
{
    tt_venue *venue = &self->venue;
    tt_connection_list *connections = &self->front.connections;
    connections->loop = &venue->front;
    connections->limits = &venue->settings.limits;
    connections->metrics = &venue->metrics;
    connections->on_http = tt_http_adopt;
    tt_fingerprint admin = venue->admin_token ? tt_fingerprint_of(venue->admin_token) : (tt_fingerprint){0};
    connections->context = self->front.http = tt_http_start(
        &(tt_http_settings){connections, tt_reception_listener(&self->front), venue->gate, admin,
                            venue->settings.hosts, venue->settings.origins, tt_answer_request, &self->front});
    tt_patrol_start(&self->patrol, &venue->front, patrol, self);
    uv_timer_init(&venue->front.uv, &self->quiet_check);
    self->quiet_check.data = self;
    for (int i = 0; i < TT_COUNT_OF(signal_numbers); i++) {
        uv_signal_init(&venue->front.uv, &self->signals[i]);
        self->signals[i].data = self;
        if (signal_numbers[i] != SIGHUP || venue->settings.sole_match)
            uv_signal_start(&self->signals[i], on_signal, signal_numbers[i]);
    }
    self->port.gate = venue->gate;
    self->port.connections = connections;
    self->port.listener = tt_reception_listener(&self->front);
    tt_port_accept(&self->port);
}

static void note_opening(void *unused, int status, json_t *answer)
{
    if (status != TT_CREATED)
        TT_LOG_ERROR("opening_match_refused", "cause", json_string_value(json_object_get(answer, "error")));
    json_decref(answer);
}

static void stop_hosting(server *self)
{
    tt_venue *venue = &self->venue;
    tt_reloader_stop(self->front.reloader);
    for (int i = 0; i < venue->settings.loop_count; i++)
        tt_hall_stop(&self->front.halls[i]);
    tt_venue_tell_couriers(venue, tt_courier_stop);
    tt_store_close(venue->store, true);
}

static void stop_threads(server *self)
{
    tt_venue *venue = &self->venue;
    tt_cinema_stop(self->front.cinema);
    if (tt_venue_hosts_matches(venue))
        stop_hosting(self);
    tt_loop_close(&venue->front);
    tt_http_free(self->front.http);
    tt_gate_free(venue->gate);
    free(self->front.halls);
    free(self->front.listings.items);
}

/* Any id names the one replay that is on view. */
static void announce_page(const server *self)
{
    printf("http://%s/", tt_port_name_of(&self->port).text);
    if (!tt_venue_hosts_matches(&self->venue))
        printf("#replay=%0*d&step=%d", TT_MATCH_ID_LENGTH, 0, self->venue.settings.replay_step);
    putchar('\n');
    fflush(stdout);
}

static void run_sole_match(server *self)
{
    tt_sole_match_announce(self->venue.settings.sole_match, tt_port_name_of(&self->port).text);
    tt_retire(&self->front);
    tt_sole_match_block_signals(false);
    uv_run(&self->venue.front.uv, UV_RUN_DEFAULT);
    tt_sole_match_block_signals(true);
}

static void take_up(server *self, const tt_match_entry *suspended)
{
    tt_revision *offered = tt_repertoire_find(self->venue.settings.games, suspended->game, &(tt_error){0});
    tt_listing_open(tt_listing_add(&self->front, suspended, offered), false);
}

static void run(server *self, tt_match_entries suspended)
{
    const ttp_create *opening = self->venue.settings.opening_match;
    start_threads(self);
    open_front(self);
    if (!self->venue.settings.sole_match)
        announce_page(self);
    for (int i = 0; i < suspended.count; i++)
        take_up(self, &suspended.items[i]);
    if (opening)
        tt_book(&self->front, &(tt_patron){note_opening, .is_admin = true}, opening);
    if (self->venue.settings.agones_port)
        self->liaison = tt_liaison_start(&self->front);
    if (self->venue.settings.sole_match)
        run_sole_match(self);
    else
        uv_run(&self->venue.front.uv, UV_RUN_DEFAULT);
    stop_threads(self);
    if (self->liaison)
        tt_liaison_stop(self->liaison, self->has_drained);
    tt_log_flush(LOG_PATIENCE_MS);
}

bool tt_serve(const tt_server_settings *settings, tt_error *error)
{
    server *self = tt_allocate(1, sizeof *self);
    tt_match_entries suspended = {0};
    self->venue.settings = *settings;
    prepare_process();
    share_out_files(&self->venue.settings);
    bool is_bound = tt_port_bind(&self->port, settings->host, settings->port, error),
         can_run = is_bound && (!tt_venue_hosts_matches(&self->venue) || open_data(self, &suspended, error));
    if (can_run)
        run(self, suspended);
    else
        tt_venue_tell_couriers(&self->venue, tt_courier_stop);
    if (!can_run && self->venue.store)
        tt_store_close(self->venue.store, false);
    if (!can_run && is_bound)
        tt_port_close(&self->port);
    ttp_buffer_free(&self->venue.crashes);
    tt_arena_free(&self->arena);
    free(self);
    return can_run;
}
