/* The commands as a command file, and the options with which `run` makes the same match of it. */
#include "server/verify/commands.h"
#include "server/dump/dump.h"
#include "server/util/json_wire.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { HOUR_S = 3600 };

typedef struct {
    tt_dump *dump;
    const char *first_level;
    int64_t ticks;
    bool awaits_players, has_ready, repeats_first_level, is_decided;
} transcriber;

/* Takes over the value. */
static void write_line(const tt_dump *dump, json_t *line)
{
    char *text = ttp_or_abort(json_dumps(line, 0));
    fprintf(dump->out, "%s\n", text);
    free(text);
    json_decref(line);
}

/* Without a delay, a command file's `resume` comes in a pause before its tick, if there is one. */
static void write_command(transcriber *self, tt_moment given, const ttp_command *command)
{
    ttp_step_record time = {.level_run = given.level_run, .tick = given.tick};
    json_t *line = tt_command_json(&self->dump->replay->header.game, &time, command);
    if (given.delay > 0 || strcmp(command->verb, "resume") == 0)
        json_object_set_new(line, "delay", json_integer(given.delay));
    self->has_ready |= strcmp(command->verb, "ready") == 0;
    write_line(self->dump, line);
}

/* The commands of the step that opens a level apply to the level before. */
static void write_step(transcriber *self, tt_moment last)
{
    const tt_dump *dump = self->dump;
    const ttp_step_record *record = &dump->replay->record;
    bool opens_level = record->tick == 0 && dump->now.delay == 0;
    tt_moment given = opens_level ? (tt_moment){last.level_run, last.tick, last.delay + 1} : dump->now;
    for (int i = 0; i < record->commands.count && tt_dump_includes(dump, given); i++)
        write_command(self, given, &record->commands.items[i]);
}

static void note_course(transcriber *self)
{
    const ttp_replay *replay = self->dump->replay;
    ttp_progress now = ttp_scene_progress(&replay->scene);
    self->first_level = self->first_level ? self->first_level : now.level;
    self->ticks += replay->is_new_tick && now.tick > 0;
    self->awaits_players |= strcmp(now.stage, "lobby") == 0 || strcmp(now.stage, "scores") == 0;
    self->repeats_first_level |= now.level_run > 1 && now.level == self->first_level;
    self->is_decided = strcmp(now.stage, "over") == 0;
}

/* Where `run` would otherwise do as this match did not. */
static void write_settings(const transcriber *self)
{
    const ttp_replay_header *header = &self->dump->replay->header;
    if (self->awaits_players && !self->has_ready)
        write_line(self->dump, json_pack("{sb}", "auto_ready", false));
    if (self->repeats_first_level && !header->once && !header->level)
        write_line(self->dump, json_pack("{sb}", "loop", true));
}

static void add_option(ttp_buffer *options, const char *name, const char *value)
{
    tt_text_add(options, " %s", name);
    tt_text_add_word(options, "", value);
}

/* A bot can also play a team that has no seats. */
static bool has_seats(const ttp_scene *scene, const char *team)
{
    for (int i = 0; i < ttp_scene_count(scene, TTP_SEATS); i++)
        if (strcmp(scene->game->teams.items[ttp_scene_seat(scene, i).team].name, team) == 0)
            return true;
    return false;
}

static void add_seat(ttp_buffer *options, const ttp_seat *seat)
{
    json_t *parameters = seat->parameters.size > 0 ? tt_unpack_json(seat->parameters) : NULL;
    json_t *whole = json_pack("{so so*}", "team", tt_json_text(seat->team), "parameters", parameters);
    char *text = ttp_or_abort(json_dumps(whole, JSON_ENSURE_ASCII));
    add_option(options, "--seat", parameters || *seat->team == '{' || *seat->team == '-' ? text : seat->team);
    free(text);
    json_decref(whole);
}

static void list_options(const transcriber *self, ttp_buffer *options)
{
    const ttp_replay *replay = self->dump->replay;
    const ttp_replay_header *header = &replay->header;
    if (header->level)
        add_option(options, "--level", header->level);
    tt_text_add(options, " --seed %" PRIu64, header->seed);
    for (int i = 0; i < header->seats.count; i++)
        if (has_seats(&replay->scene, header->seats.items[i].team))
            add_seat(options, &header->seats.items[i]);
    if (!self->is_decided || self->ticks > (int64_t)HOUR_S * header->game.tick_rate)
        tt_text_add(options, " --ticks %" PRId64, self->ticks);
}

void tt_dump_commands(tt_dump *dump, ttp_buffer *options)
{
    transcriber self = {.dump = dump};
    tt_dump_skip_towards(dump, dump->tick);
    for (tt_moment last = dump->now; tt_dump_next(dump); last = dump->now) {
        write_step(&self, last);
        note_course(&self);
    }
    if (dump->level_run != TT_ANY || !dump->has_found || dump->replay->status == TTP_REPLAY_DAMAGED)
        return;
    write_settings(&self);
    list_options(&self, options);
}
