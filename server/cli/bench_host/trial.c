#include "server/cli/bench_host/trial.h"

#include "server/store/store.h"
#include "server/util/json_wire.h"
#include "server/verify/verify.h"

#include <string.h>

enum { MOST_PLAYERS = 2 * TT_MAX_SEATS, GLANCE_MS = 10, MOST_GLANCES = 12000 };

typedef enum { PLAYER, SPECTATOR, ROLES } role;

typedef struct {
    tt_workload work;
    int players, spectators; /* of each match */
    tt_subject subject;
    tt_swarm *swarm;
    json_t *matches; /* as the server answered */
    struct {
        tt_transcript transcript;
        int64_t first, end; /* its snapshots that were measured */
    } checked[ROLES];
    tt_host_figures *figures;
    tt_error *error;
} trial;

static bool start_server(trial *self, const tt_package *crowd)
{
    static const char fog[] = "fog: true\n";
    ttp_files files = {tt_arena_allocate(&self->subject.arena, crowd->files.count, sizeof(ttp_file)),
                       crowd->files.count};
    memcpy(files.items, crowd->files.items, files.count * sizeof(ttp_file));
    ttp_buffer rules = {0};
    ttp_buffer_add(&rules, files.items[0].content.data, files.items[0].content.size);
    ttp_buffer_add(&rules, fog, self->work.has_fog ? strlen(fog) : 0);
    files.items[0].content = ttp_buffer_bytes(&rules);
    bool has_started = tt_subject_start(&self->subject, files, (int)self->work.core, self->error);
    ttp_buffer_free(&rules);
    return has_started;
}

static json_t *request_for(const trial *self, int match)
{
    json_t *seats = json_array();
    for (int i = 0; i < self->players; i++)
        json_array_append_new(seats, json_pack("{ss s{sI}}", "team", i % 2 ? "blue" : "red", "parameters",
                                               "units", (json_int_t)self->work.units));
    return json_pack("{ss si so}", "game", "crowd", "seed", match + 1, "seats", seats);
}

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static json_t *post_to(trial *self, const json_t *match, const char *route, json_t *body)
{
    char path[128];
    snprintf(path, sizeof path, "/v1/matches/%s/%s", text_at(match, "id"), route);
    return tt_subject_post(&self->subject, path, body, self->error);
}

/* Under fog, only a caster's token watches live. */
static bool create_match(trial *self, int number)
{
    json_t *match = tt_subject_post(&self->subject, "/v1/matches", request_for(self, number), self->error);
    return json_array_append_new(self->matches, match) == 0 &&
           (!self->work.has_fog || self->spectators == 0 ||
            json_object_set_new(match, "caster",
                                post_to(self, match, "tokens", json_pack("{sb}", "caster", true))) == 0);
}

static bool join(trial *self, int number, role as, int index)
{
    const json_t *match = json_array_get(self->matches, number);
    const json_t *ticket = as == PLAYER ? json_array_get(json_object_get(match, "seats"), index)
                                        : json_object_get(match, "caster");
    return tt_swarm_add(self->swarm, self->subject.port, text_at(match, "id"), text_at(ticket, "token"),
                        number == 0 && index == 0 ? &self->checked[as].transcript : NULL, self->error);
}

static bool fill_match(trial *self, int number)
{
    for (int i = 0; i < self->spectators; i++)
        if (!join(self, number, SPECTATOR, i))
            return false;
    for (int i = 0; i < self->players; i++)
        if (!join(self, number, PLAYER, i))
            return false;
    return true;
}

static bool for_each_match(trial *self, bool (*act)(trial *, int number))
{
    for (int number = 0; number < self->work.matches; number++)
        if (!act(self, number))
            return false;
    return true;
}

static bool await(trial *self, bool (*has_come)(const trial *), const char *what)
{
    for (int glances = 0; !has_come(self); glances++) {
        if (glances == MOST_GLANCES)
            return tt_error_set(self->error, "waited in vain for %s", what);
        if (!tt_swarm_listen(self->swarm, GLANCE_MS, self->error))
            return false;
    }
    return true;
}

static bool are_all_playing(const trial *self)
{
    return self->swarm->waiting == 0;
}

static bool measure(trial *self)
{
    tt_host_figures *figures = self->figures;
    if (!tt_swarm_listen(self->swarm, 1000 * self->work.warmup_s, self->error) ||
        !tt_reading_take(&figures->before, &self->subject, self->error))
        return false;
    self->swarm->traffic = (tt_traffic){0};
    for (role as = 0; as < ROLES; as++)
        self->checked[as].first = self->checked[as].transcript.snapshots;
    if (!tt_swarm_listen(self->swarm, 1000 * self->work.seconds, self->error))
        return false;
    for (role as = 0; as < ROLES; as++)
        self->checked[as].end = self->checked[as].transcript.snapshots;
    figures->traffic = self->swarm->traffic;
    figures->dropped = self->swarm->dropped;
    return tt_reading_take(&figures->after, &self->subject, self->error);
}

static bool has_first_ended(const trial *self)
{
    return self->checked[PLAYER].transcript.has_ended;
}

static bool check_replay(trial *self)
{
    const json_t *match = json_array_get(self->matches, 0);
    json_t *answer = post_to(self, match, "abort", json_object());
    bool is_aborted = answer != NULL;
    json_decref(answer);
    if (!is_aborted || !await(self, has_first_ended, "the first match to end"))
        return false;
    tt_process_stop(&self->subject.process);
    json_t *report =
        tt_verify_file(tt_replay_path(&self->subject.arena, self->subject.data_folder, text_at(match, "id")),
                       (tt_demands){0});
    self->figures->replay_verifies = strcmp(text_at(report, "status"), "ok") == 0;
    json_decref(report);
    return true;
}

static bool audit_with(trial *self, const tt_package *package, const ttp_create *request)
{
    tt_findings *findings[ROLES] = {&self->figures->player, &self->figures->spectator};
    tt_match_plan plan;
    bool is_read = tt_match_plan_make(&plan, package, request, self->error);
    for (role as = 0; is_read && as < ROLES; as++)
        is_read = tt_audit_transcript(&self->checked[as].transcript, &plan, self->checked[as].first,
                                      self->checked[as].end, findings[as], self->error);
    return is_read;
}

static bool check_clients(trial *self)
{
    json_t *asked = request_for(self, 0);
    char *text = ttp_or_abort(json_dumps(asked, 0));
    msgpack_zone *zone = ttp_zone_create();
    ttp_buffer problems = {0};
    ttp_create request = {0};
    tt_package *package = tt_package_open(self->subject.game_folder, &problems);
    bool is_read = (package || tt_error_set(self->error, "%s", tt_text(&problems))) &&
                   tt_read_json_text((ttp_bytes){(const uint8_t *)text, strlen(text)}, &ttp_create_shape,
                                     zone, &request, self->error) &&
                   audit_with(self, package, &request);
    if (package)
        tt_package_free(package);
    ttp_buffer_free(&problems);
    msgpack_zone_free(zone);
    free(text);
    json_decref(asked);
    return is_read;
}

/* All matches are made before any starts, since a busy server takes no more. */
static bool run(trial *self)
{
    self->swarm = tt_swarm_create();
    self->matches = json_array();
    for (role as = 0; as < ROLES; as++)
        ttp_inbox_init(&self->checked[as].transcript.messages);
    bool has_run = tt_reading_take(&self->figures->idle, &self->subject, self->error) &&
                   for_each_match(self, create_match) && for_each_match(self, fill_match) &&
                   await(self, are_all_playing, "all matches to start") && measure(self) &&
                   check_replay(self) && check_clients(self);
    tt_swarm_free(self->swarm);
    json_decref(self->matches);
    for (role as = 0; as < ROLES; as++)
        ttp_inbox_free(&self->checked[as].transcript.messages);
    return has_run;
}

bool tt_run_host_trial(const tt_package *crowd, tt_workload work, tt_host_figures *figures, tt_error *error)
{
    trial self = {work, .players = tt_min((int)work.clients, MOST_PLAYERS), .figures = figures,
                  .error = error};
    self.spectators = (int)(work.clients + work.spectators) - self.players;
    *figures = (tt_host_figures){.has_spectator = self.spectators > 0};
    bool has_run = start_server(&self, crowd) && run(&self);
    tt_subject_close(&self.subject);
    return has_run;
}
