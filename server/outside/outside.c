#include "server/outside/state.h"
#include "server/store/entry.h"

#include <stdlib.h>
#include <uv.h>

/* No one wait counts for more than this, so a run that is suspended or starved costs its bots little. */
enum { LONGEST_LAP_MS = 100, SHORTEST_FAREWELL_MS = 1000 };

static const char *label_of(tt_outside *self, int team, int seat)
{
    char label[TT_MAX_NAME_BYTES + 16];
    const char *name = self->match->sim->game->teams[team].name;
    if (self->match->plan.setup.seats[team] == 1)
        return name;
    snprintf(label, sizeof label, "%s/%d", name, seat);
    return tt_arena_string(&self->labels, label);
}

static bool add_bot(tt_outside *self, int team, int seat, const char *command, tt_error *error)
{
    tt_match *match = self->match;
    TT_APPEND(self->bots, (tt_outside_bot){match, match->plan.records[team][seat], team, seat,
                                           .relay = {self->settings.log, .label = label_of(self, team, seat)},
                                           .allowance_ns = self->settings.step_ms * TT_NS_PER_MS,
                                           .reserve_ns = self->settings.reserve_ms * TT_NS_PER_MS});
    if (!self->channels[team])
        self->channels[team] = tt_channel_create(&tt_match_viewpoint(match, team)->scene, TT_PLAIN);
    return tt_outside_bot_start(&self->bots.items[self->bots.count - 1], command, error);
}

static bool has_failed(const tt_outside *self, int team, int seat)
{
    TT_EACH_OUTSIDE_BOT (bot, self)
        if (bot->team == team && bot->seat == seat)
            return tt_outside_bot_has_failed(bot);
    return false;
}

static void announce_presence(tt_outside *self)
{
    ttp_seats seats = tt_match_plan_seats(&self->match->plan);
    ttp_status status = {"playing", {tt_allocate(seats.count, sizeof(ttp_presence)), seats.count}};
    for (int i = 0; i < seats.count; i++) {
        const ttp_seat *record = &seats.items[i];
        int team = tt_names_find(tt_game_team_names(self->match->sim->game), record->team);
        int seat = tt_seat_number(seats, i);
        status.seats.items[i] = (ttp_presence){record->team, seat, record->name, record->bot,
                                               record->bot && !has_failed(self, team, seat)};
    }
    TT_EACH_OUTSIDE_BOT (bot, self)
        tt_outside_bot_tell(bot, &ttp_status_shape, &status);
    free(status.seats.items);
    free(seats.items);
}

static void greet(tt_outside *self)
{
    TT_EACH_OUTSIDE_BOT (bot, self) {
        ttp_welcome welcome = tt_talk_welcome(self->match->plan.package, "", bot->record->team, bot->seat);
        welcome.lockstep = true;
        tt_outside_bot_tell(bot, &ttp_welcome_shape, &welcome);
        tt_outside_bot_show(bot, self->channels[bot->team]);
    }
    announce_presence(self);
}

tt_outside *tt_outside_start(tt_match *match, const tt_outside_plan *plan, tt_outside_settings settings,
                             tt_error *error)
{
    tt_outside *self = tt_allocate(1, sizeof *self);
    *self = (tt_outside){match, .settings = settings};
    for (int team = 0; team < TT_MAX_TEAMS; team++) {
        for (int seat = 0; seat < TT_MAX_SEATS; seat++) {
            if (plan->commands[team][seat] && !add_bot(self, team, seat, plan->commands[team][seat], error)) {
                tt_outside_free(self);
                return NULL;
            }
        }
    }
    TT_RESERVE(self->files, self->bots.count * TT_BOT_FILES);
    greet(self);
    return self;
}

void tt_outside_free(tt_outside *outside)
{
    TT_EACH_OUTSIDE_BOT (bot, outside)
        tt_outside_bot_free(bot);
    for (int team = 0; team < TT_MAX_TEAMS; team++)
        tt_channel_free(outside->channels[team]);
    free(outside->bots.items);
    free(outside->files.items);
    tt_arena_free(&outside->labels);
    free(outside);
}

static void answer_commands(tt_outside *self, tt_outside_bot *bot)
{
    const tt_batch *batch = &self->match->applied;
    for (int i = 0; i < batch->commands.count; i++) {
        const tt_command *command = &batch->commands.items[i];
        if (command->team != bot->team || command->seat != bot->seat ||
            !tt_talk_awaits_answer(batch->tags.items[i]))
            continue;
        tt_answer answer = tt_talk_answer(self->match, batch, i);
        if (answer.refusal)
            tt_outside_bot_refuse(bot, answer.ack.id, answer.refusal);
        else
            tt_outside_bot_tell(bot, &ttp_ack_shape, &answer.ack);
    }
}

static void show_step(tt_outside *self, tt_outside_bot *bot)
{
    answer_commands(self, bot);
    tt_outside_bot_show(bot, self->channels[bot->team]);
}

static void attend_to_all(tt_outside *self, int64_t patience_ns, bool is_listening)
{
    struct pollfd *files = self->files.items;
    int64_t patience_ms = (int64_t)((patience_ns + TT_NS_PER_MS - 1) / TT_NS_PER_MS);
    for (ptrdiff_t i = 0; i < self->bots.count; i++)
        tt_outside_bot_watch(&self->bots.items[i], is_listening, &files[i * TT_BOT_FILES]);
    poll(files, (nfds_t)self->bots.count * TT_BOT_FILES,
         patience_ms < LONGEST_LAP_MS ? (int)patience_ms : LONGEST_LAP_MS);
    for (ptrdiff_t i = 0; i < self->bots.count; i++)
        tt_outside_bot_attend(&self->bots.items[i], &files[i * TT_BOT_FILES]);
}

static int64_t end_lap(uint64_t *start_ns)
{
    int64_t lap_ns = (int64_t)(uv_hrtime() - *start_ns), longest_ns = (int64_t)LONGEST_LAP_MS * TT_NS_PER_MS;
    *start_ns += lap_ns;
    return lap_ns < longest_ns ? lap_ns : longest_ns;
}

/* Until the first that is due runs out of time, or 0 if none is due. */
static int64_t patience_ns(const tt_outside *self)
{
    int64_t least = 0;
    TT_EACH_OUTSIDE_BOT (bot, self)
        if (tt_outside_bot_is_due(bot) && (least == 0 || tt_outside_bot_time_left_ns(bot) < least))
            least = tt_outside_bot_time_left_ns(bot);
    return least;
}

/* Even with none due it looks once, for their standard error. */
static void await_answers(tt_outside *self)
{
    uint64_t start_ns = uv_hrtime();
    do {
        attend_to_all(self, patience_ns(self), true);
        int64_t lap_ns = end_lap(&start_ns);
        TT_EACH_OUTSIDE_BOT (bot, self) {
            bool was_due = tt_outside_bot_is_due(bot);
            tt_outside_bot_converse(bot);
            if (was_due)
                tt_outside_bot_charge(bot, lap_ns);
        }
    } while (patience_ns(self) > 0);
}

static void pass_on_chats(tt_outside *self, const tt_outside_bot *speaker)
{
    for (int i = 0; i < speaker->chats.count; i++) {
        tt_chat_delivery delivery = tt_talk_deliver(self->match, speaker->team, speaker->seat,
                                                    speaker->record->name, &speaker->chats.items[i]);
        TT_EACH_OUTSIDE_BOT (bot, self)
            if (delivery.hearers & tt_team_bit(bot->team))
                tt_outside_bot_tell(bot, &ttp_chat_line_shape, &delivery.line);
    }
}

static void submit_commands(tt_outside_bot *bot)
{
    tt_error error;
    for (int i = 0; i < bot->commands.count; i++)
        if (!tt_talk_submit(bot->match, bot->team, bot->seat, &bot->commands.items[i], &error))
            tt_outside_bot_refuse(bot, bot->commands.items[i].id, error.text);
}

static void settle_failure(tt_outside *self, const tt_outside_bot *bot)
{
    const tt_sim *sim = self->match->sim;
    ttp_command forfeit = {.verb = "forfeit",
                           .cause = tt_value_name(sim->game, TT_KIND_REASON, bot->failure.reason)};
    if (bot->failure.step == sim->step) {
        tt_outside_log_failure(self, bot);
        announce_presence(self);
    }
    if (!sim->level.teams.items[bot->team].has_forfeited)
        tt_match_submit(self->match, bot->team, bot->seat, &forfeit, TT_UNANSWERED, &(tt_error){0});
}

void tt_outside_consult(tt_outside *outside)
{
    if (outside->bots.count == 0)
        return;
    TT_EACH_OUTSIDE_BOT (bot, outside) {
        show_step(outside, bot);
        tt_outside_bot_converse(bot);
    }
    await_answers(outside);
    TT_EACH_OUTSIDE_BOT (bot, outside) {
        pass_on_chats(outside, bot);
        submit_commands(bot);
        if (tt_outside_bot_has_failed(bot))
            settle_failure(outside, bot);
        tt_outside_bot_end_step(bot);
    }
}

/* Returns whether any still runs. */
static bool see_all_off(tt_outside *self)
{
    bool is_any_running = false;
    TT_EACH_OUTSIDE_BOT (bot, self) {
        tt_outside_bot_see_off(bot);
        is_any_running |= tt_process_is_running(&bot->process);
    }
    return is_any_running;
}

void tt_outside_finish(tt_outside *outside, const ttp_result *result)
{
    int64_t step_ms = outside->settings.step_ms;
    int64_t left_ns =
        (step_ms > SHORTEST_FAREWELL_MS ? step_ms : SHORTEST_FAREWELL_MS) * (int64_t)TT_NS_PER_MS;
    TT_EACH_OUTSIDE_BOT (bot, outside) {
        show_step(outside, bot);
        tt_outside_bot_tell(bot, &ttp_result_shape, result);
    }
    for (uint64_t start_ns = uv_hrtime(); left_ns > 0 && see_all_off(outside); left_ns -= end_lap(&start_ns))
        attend_to_all(outside, left_ns, false);
    TT_EACH_OUTSIDE_BOT (bot, outside)
        tt_outside_bot_stop(bot);
}
