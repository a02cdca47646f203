/* Production queues. A team has one list of jobs, in which each producer works on the first that is its own.
 */
#include "sim/control/production.h"

#include "sim/control/books.h"
#include "sim/control/controllers.h"
#include "sim/control/errand.h"
#include "sim/control/lifecycle.h"
#include "sim/control/placement.h"
#include "sim/control/tasks.h"
#include "sim/control/turns.h"

#include <string.h>

enum { LONGEST_QUEUE = 16 };

static const tt_unit_type *type_of(const tt_team *team, const tt_job *job)
{
    return &tt_team_level(team)->game->types[job->type];
}

tt_verdict tt_order_job(tt_team *team, const int32_t *producers, int count, int32_t type)
{
    tt_level *level = tt_team_level(team);
    tt_economy *economy = &team->economy;
    tt_entity producer = {level, producers[0]};
    for (int i = 1; i < count; i++)
        if (tt_get((tt_entity){level, producers[i]}, TT_QUEUED) < tt_get(producer, TT_QUEUED))
            producer.slot = producers[i];
    const tt_unit_type *unit = &level->game->types[type];
    tt_verdict verdict = tt_check_order(team, unit);
    if (verdict != TT_ACCEPTED)
        return verdict;
    if (tt_get(producer, TT_QUEUED) == LONGEST_QUEUE || (economy->last_job + 1) >> TT_JOB_NUMBER_BITS)
        return TT_REFUSED_TOO_MANY_JOBS;
    tt_pay(team, &unit->cost);
    economy->supply_used += unit->supply;
    tt_set(producer, TT_QUEUED, tt_get(producer, TT_QUEUED) + 1);
    TT_APPEND(economy->jobs, (tt_job){tt_entity_id(producer), type, unit->time, ++economy->last_job});
    tt_team_note(team, unit->digest, unit->time);
    return TT_ACCEPTED;
}

static void close_job(tt_team *team, const tt_job *job, tt_entity producer)
{
    team->economy.supply_used -= type_of(team, job)->supply;
    if (tt_entity_exists(producer))
        tt_set(producer, TT_QUEUED, tt_get(producer, TT_QUEUED) - 1);
}

static void refund(tt_team *team, const tt_job *job, tt_entity producer)
{
    tt_credit_all(team, &type_of(team, job)->cost);
    close_job(team, job, producer);
}

void tt_cancel(tt_entity entity)
{
    tt_team *team = tt_entity_team(entity);
    if (!tt_entity_is_finished(entity)) {
        tt_credit_all(team, &tt_entity_type(entity)->cost);
        tt_set(entity, TT_LEAVES_AT, tt_max(entity.level->tick, 1));
        return;
    }
    tt_job *end = team->economy.jobs.items + team->economy.jobs.count--, *last = end - 1;
    while (last->producer != tt_entity_id(entity))
        last--;
    refund(team, last, entity);
    memmove(last, last + 1, (end - last - 1) * sizeof *last);
}

static void send_to_rally(tt_entity unit, tt_vec rally)
{
    const tt_unit_type *type = tt_entity_type(unit);
    tt_entity source = type->traits & TT_GATHERS ? tt_source_near(tt_entity_team(unit), type, 0, rally, 0)
                                                 : tt_no_entity(unit.level);
    if (tt_entity_exists(source))
        tt_assign(unit, &(tt_task){TT_ORDER_GATHER, .target = tt_entity_id(source)});
    else
        tt_assign(unit, &(tt_task){type->weapon ? TT_ORDER_ATTACK_MOVE : TT_ORDER_MOVE, rally,
                                   .crowd_radius = 6 * type->radius});
}

/* Returns false while there is no room. */
static bool turn_out(tt_entity producer, int32_t type)
{
    tt_level *level = producer.level;
    tt_vec rally = tt_get_vec(producer, TT_RALLY_X);
    tt_spawn spawn = {.team = tt_get(producer, TT_TEAM), .type = type};
    if (tt_team_is_full(tt_entity_team(producer)) ||
        !tt_find_room_beside(producer, &level->game->types[type],
                             tt_is_zero(rally) ? tt_level_middle(level) : rally, &spawn.at))
        return false;
    tt_entity unit = tt_bear(level, &spawn, 0);
    if (!tt_entity_exists(unit))
        return false;
    tt_entity_announce(unit, TT_EVENT_FINISH, 0);
    if (!tt_is_zero(rally) && tt_entity_type(unit)->speed > 0)
        send_to_rally(unit, rally);
    return true;
}

/* Returns whether the job stays. */
static bool advance(tt_team *team, tt_job *job)
{
    tt_level *level = tt_team_level(team);
    tt_entity producer = tt_level_find(level, job->producer);
    if (!tt_entity_exists(producer)) {
        refund(team, job, producer);
        return false;
    }
    if (tt_get(producer, TT_TRAINED_AT) == level->tick)
        return true;
    tt_set(producer, TT_TRAINED_AT, level->tick);
    job->ticks_left = tt_max(job->ticks_left - 1, 0);
    if (job->ticks_left > 0 || !turn_out(producer, job->type))
        return true;
    close_job(team, job, producer);
    return false;
}

static void run_jobs(tt_team *team)
{
    tt_job *jobs = team->economy.jobs.items;
    int kept = 0;
    for (int i = 0; i < team->economy.jobs.count; i++)
        if (advance(team, &jobs[i]))
            jobs[kept++] = jobs[i];
    team->economy.jobs.count = kept;
}

void tt_control_production(tt_level *level)
{
    if (level->game->traits & TT_TRAINS)
        tt_take_turns(level, run_jobs);
}
