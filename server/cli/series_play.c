/* Threads play batches of seeds, and the caller's counts them in order. So nothing depends on the threads. */
#include "server/cli/series.h"
#include "server/match/result.h"
#include "server/util/files.h"
#include "server/util/parallel.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BATCHES = 1000, MOST_TROUBLES_TOLD = 5, LOG_LINES_TOLD = 10, LONGEST_SIDES_BYTES = 150 };

typedef struct {
    int64_t seed;
    int seating;
} fixture;

typedef struct {
    const tt_series *series;
    tt_rounds rounds;
    TT_LIST(int) seed_ends; /* within the rounds */
    tt_troubles troubles[TT_TROUBLE_COUNT];
    int64_t refused_commands, wanted_count;
    TT_LIST(fixture) drafts; /* of replays, which earlier batches may leave no room for */
    tt_error error;
} batch;

static void add_sides(ttp_buffer *name, const tt_roster *roster, int seating)
{
    ttp_buffer sides = {0};
    for (int team = 0; team < roster->game->team_count; team++) {
        if (!roster->seatings[seating].contestants[team])
            continue;
        tt_text_add(&sides, "-");
        tt_text_add_plain_name(&sides, roster->game->teams[team].name);
        tt_text_add(&sides, "=%s", roster->seatings[seating].contestants[team]);
    }
    if (sides.size <= LONGEST_SIDES_BYTES)
        tt_text_add(name, "%s", tt_text(&sides));
    else
        tt_text_add(name, "-seating%d", seating);
    ttp_buffer_free(&sides);
}

static const char *replay_path(const tt_series *series, fixture game, bool is_draft, tt_arena *arena)
{
    ttp_buffer name = {0};
    tt_text_add(&name, "%s", is_draft ? "." : "");
    tt_text_add_plain_name(&name, series->level ? series->level : "");
    tt_text_add(&name, "%sseed%" PRId64, series->level ? "-" : "", game.seed);
    add_sides(&name, &series->roster, game.seating);
    tt_text_add(&name, ".ttr");
    const char *path = tt_path_join(arena, series->folder, tt_text(&name));
    ttp_buffer_free(&name);
    return path;
}

static tt_error recording_error(const tt_series *series, fixture game, int cause)
{
    tt_arena scratch = {0};
    tt_error error;
    tt_error_set(&error, "cannot record to %s: %s", replay_path(series, game, false, &scratch),
                 strerror(cause));
    tt_arena_free(&scratch);
    return error;
}

static tt_match *create_match(const tt_series *series, fixture game)
{
    tt_match_plan plan = series->roster.seatings[game.seating].plan.match;
    plan.setup.seed = game.seed;
    plan.setup.is_played_once = !series->terms->file.loops;
    return tt_match_create(&plan);
}

/* Close it either way. */
static bool open_draft(const batch *self, fixture game, tt_match *match, tt_replay_file *file)
{
    tt_arena scratch = {0};
    bool is_open = tt_local_record(file, match, replay_path(self->series, game, true, &scratch));
    tt_arena_free(&scratch);
    return is_open;
}

static void close_draft(batch *self, fixture game, tt_replay_file *file)
{
    TT_APPEND(self->drafts, game);
    if (!tt_local_record_close(file))
        self->error = recording_error(self->series, game, file->error);
}

static void draft_from_journal(batch *self, fixture game, const tt_journal *journal)
{
    tt_replay_file file;
    tt_match *match = create_match(self->series, game);
    if (open_draft(self, game, match, &file))
        tt_journal_rerun(journal, match);
    close_draft(self, game, &file);
    tt_match_free(match);
}

static bool may_keep_more(const batch *self)
{
    const tt_series *series = self->series;
    return series->wanted.count > 0 && series->kept_count + self->drafts.count < series->most_kept;
}

static bool is_wanted(const batch *self, int first_round)
{
    const tt_series *series = self->series;
    for (int i = first_round; i < self->rounds.count; i++)
        for (int j = 0; j < series->wanted.count; j++)
            if (tt_criterion_is_met(&series->wanted.items[j], &self->rounds.items[i], &series->roster))
                return true;
    return false;
}

/* Takes over the account. */
static void add_trouble(tt_troubles *troubles, json_t *account)
{
    troubles->first = troubles->first ? troubles->first : json_array();
    if (json_array_size(troubles->first) < MOST_TROUBLES_TOLD)
        json_array_append(troubles->first, account);
    json_decref(account);
}

static json_t *last_lines(char *log)
{
    json_t *lines = json_array();
    for (char *rest, *line = strtok_r(log, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (json_array_size(lines) == LOG_LINES_TOLD)
            json_array_remove(lines, 0);
        json_array_append_new(lines, tt_json_text(line));
    }
    return lines;
}

/* The first that is listed, with its team and seat, or NULL. */
static json_t *bot_failure(const tt_outside *outside)
{
    json_t *told = json_object(), *found = NULL, *bot;
    size_t index;
    tt_outside_add_json(outside, told);
    json_array_foreach (json_object_get(told, "bots"), index, bot)
        if (!found && json_is_object(json_object_get(bot, "failure")))
            found = json_pack("{sO sO sO}", "team", json_object_get(bot, "team"), "seat",
                              json_object_get(bot, "seat"), "failure", json_object_get(bot, "failure"));
    json_decref(told);
    return found;
}

static void note_troubles(batch *self, fixture game, const tt_local_match *local, char *log)
{
    const ttp_script_error *error = &local->result.error;
    json_t *accounts[TT_TROUBLE_COUNT] = {
        [TT_ABORTED_GAMES] = error->message ? json_pack("{so}", "error", tt_script_error_json(error)) : NULL,
        [TT_GAMES_WITH_FAILED_BOT] = bot_failure(local->outside)};
    json_t *lines = NULL;
    for (int i = 0; i < TT_TROUBLE_COUNT; i++) {
        if (!accounts[i])
            continue;
        lines = lines ? json_incref(lines) : last_lines(log);
        json_object_update_new(accounts[i], json_pack("{sI si so}", "seed", (json_int_t)game.seed, "seating",
                                                      game.seating, "log", lines));
        self->troubles[i].count++;
        add_trouble(&self->troubles[i], accounts[i]);
    }
}

static void note_game(batch *self, fixture game, const tt_local_match *local)
{
    int first_round = self->rounds.count;
    tt_rounds_add(&self->rounds, local->match, game.seating);
    self->refused_commands += (int64_t)json_array_size(local->refused);
    if (!is_wanted(self, first_round))
        return;
    self->wanted_count++;
    if (local->journal)
        draft_from_journal(self, game, local->journal);
}

static void play_match(batch *self, fixture game, tt_match *match, tt_journal *journal)
{
    const tt_series *series = self->series;
    char *log;
    size_t log_size;
    tt_error error;
    tt_local_match local = {match, &series->roster.seatings[game.seating].plan, series->terms,
                            .log = ttp_or_abort(open_memstream(&log, &log_size)), .journal = journal};
    if (tt_local_match_play(&local, &error)) {
        fflush(local.log);
        note_troubles(self, game, &local, log);
        note_game(self, game, &local);
    } else {
        tt_error_set(&self->error, "cannot start a bot: %s", error.text);
    }
    tt_local_match_free(&local);
    fclose(local.log);
    free(log);
}

/* A game is recorded as it is played only if it is wanted however it ends. */
static void play_game(batch *self, fixture game)
{
    tt_match *match = create_match(self->series, game);
    bool may_keep = may_keep_more(self);
    if (may_keep && self->series->wants_all) {
        tt_replay_file file;
        if (open_draft(self, game, match, &file))
            play_match(self, game, match, NULL);
        close_draft(self, game, &file);
    } else {
        tt_journal journal = {0};
        play_match(self, game, match, may_keep ? &journal : NULL);
        tt_journal_free(&journal);
    }
    tt_match_free(match);
}

static int batch_count(const tt_series *series)
{
    return series->seed_count < MOST_BATCHES ? (int)series->seed_count : MOST_BATCHES;
}

static int64_t first_seed_of(const tt_series *series, int job)
{
    return series->first_seed + series->seed_count * job / batch_count(series);
}

static void *play_batch(void *context, int job, tt_job_progress *progress)
{
    const tt_series *series = context;
    batch *self = tt_allocate(1, sizeof *self);
    self->series = series;
    for (int64_t seed = first_seed_of(series, job); seed < first_seed_of(series, job + 1); seed++) {
        for (int seating = 0; seating < series->roster.seating_count; seating++) {
            if (*self->error.text || series->is_given_up)
                return self;
            play_game(self, (fixture){seed, seating});
        }
        TT_APPEND(self->seed_ends, self->rounds.count);
    }
    return self;
}

static void give_up(tt_series *series, tt_error error)
{
    if (!atomic_exchange(&series->is_given_up, true))
        series->error = error;
}

static void settle_draft(tt_series *series, fixture game)
{
    tt_arena scratch = {0};
    const char *draft = replay_path(series, game, true, &scratch);
    if (series->is_given_up || series->kept_count == series->most_kept) {
        remove(draft);
    } else if (rename(draft, replay_path(series, game, false, &scratch)) == 0) {
        series->kept_count++;
    } else {
        give_up(series, recording_error(series, game, errno));
        remove(draft);
    }
    tt_arena_free(&scratch);
}

static void count_rounds(tt_tally *tally, const batch *played)
{
    for (int seed = 0, next = 0; seed < played->seed_ends.count; seed++) {
        while (next < played->seed_ends.items[seed])
            tt_tally_add(tally, &played->rounds.items[next++]);
        tt_tally_end_seed(tally);
    }
}

static void take_troubles(tt_troubles *all, tt_troubles taken)
{
    all->count += taken.count;
    for (size_t i = 0; i < json_array_size(taken.first); i++)
        add_trouble(all, json_incref(json_array_get(taken.first, i)));
    json_decref(taken.first);
}

static void take_batch(void *context, int job, void *product)
{
    tt_series *series = context;
    batch *played = product;
    if (*played->error.text)
        give_up(series, played->error);
    count_rounds(&series->tally, played);
    series->refused_commands += played->refused_commands;
    series->wanted_count += played->wanted_count;
    for (int i = 0; i < TT_TROUBLE_COUNT; i++)
        take_troubles(&series->troubles[i], played->troubles[i]);
    for (int i = 0; i < played->drafts.count; i++)
        settle_draft(series, played->drafts.items[i]);
    free(played->rounds.items);
    free(played->seed_ends.items);
    free(played->drafts.items);
    free(played);
}

bool tt_series_play(tt_series *series)
{
    tt_do_in_parallel(
        (tt_jobs){batch_count(series), (int)series->thread_count, series, play_batch, take_batch});
    return !series->is_given_up;
}
