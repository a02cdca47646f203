#include "server/series/tally.h"

#include <string.h>

static tt_round round_of(const tt_game *game, const tt_level_run *run, int seating)
{
    uint64_t likeness = tt_digest(run->ticks, run->unit_ticks);
    for (int team = 0; team < game->team_count; team++)
        likeness = tt_digest(likeness, run->scores[team]);
    return (tt_round){.table = (int16_t)(run->rules - game->levels),
                      .seating = (uint8_t)seating,
                      .outcome = (uint8_t)run->result.outcome,
                      .reason = (uint8_t)run->result.reason,
                      .winners = run->result.winners,
                      .ticks = run->ticks,
                      .likeness = (uint32_t)likeness};
}

/* A rotation's levels do not depend on each other, so each counts towards the whole. A campaign ends as its
 * last level run does. */
void tt_rounds_add(tt_rounds *rounds, const tt_match *match, int seating)
{
    const tt_sim *sim = match->sim;
    uint32_t likeness = 0;
    for (int i = 0; i <= match->past_runs.count; i++) {
        bool is_last = i == match->past_runs.count;
        tt_round round = round_of(sim->game, is_last ? &sim->run : &match->past_runs.items[i], seating);
        TT_APPEND(*rounds, round);
        likeness = (uint32_t)tt_digest(likeness, round.likeness);
        if (sim->game->sequence != TT_ROTATION) {
            if (!is_last)
                continue;
            round = tt_sim_is_decided(sim) ? round : (tt_round){.seating = round.seating};
            round.ticks = sim->ticks;
        }
        round.table = (int16_t)tt_whole_table(sim->game);
        round.likeness = likeness;
        TT_APPEND(*rounds, round);
    }
}

tt_tally tt_tally_begin(const tt_roster *roster, tt_arena *arena)
{
    int table_count = tt_whole_table(roster->game) + 1;
    tt_tally tally = {roster, tt_arena_allocate(arena, table_count, sizeof(tt_standings)),
                      tt_kind_first_value(TT_KIND_REASON) +
                          tt_kind_names(roster->game, TT_KIND_REASON).count};
    for (int i = 0; i < table_count; i++)
        tally.tables[i].reasons = tt_arena_allocate(arena, tally.reason_count, sizeof(int64_t));
    return tally;
}

void tt_tally_add(tt_tally *tally, const tt_round *round)
{
    tt_standings *table = &tally->tables[round->table];
    table->played++;
    table->ticks += round->ticks;
    table->outcomes[round->outcome]++;
    table->reasons[round->reason]++;
    table->this_seed.played++;
    table->this_seed.decided += tt_round_is_decided(round);
    for (int i = 0; i < tally->roster->party_count; i++)
        table->this_seed.wins[i] += tt_round_is_won_by(round, &tally->roster->parties[i]);
    const uint32_t traits[] = {round->seating, round->outcome, round->reason, round->winners,
                               round->likeness};
    for (int i = 0; i < TT_COUNT_OF(traits); i++)
        table->this_seed.likeness = tt_digest(table->this_seed.likeness, traits[i]);
}

static void end_seed(tt_standings *table, int party_count)
{
    for (int i = 0; i < party_count; i++)
        tt_rate_add_seed(&table->rates[i], table->this_seed.wins[i], table->this_seed.decided);
    if (table->seeds++ == 0)
        table->first_likeness = table->this_seed.likeness;
    table->do_seeds_differ |= table->this_seed.likeness != table->first_likeness;
    memset(&table->this_seed, 0, sizeof table->this_seed);
}

void tt_tally_end_seed(tt_tally *tally)
{
    for (int i = 0; i <= tt_whole_table(tally->roster->game); i++)
        if (tally->tables[i].this_seed.played > 0)
            end_seed(&tally->tables[i], tally->roster->party_count);
}
