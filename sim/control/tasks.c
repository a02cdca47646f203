#include "sim/control/tasks.h"

static tt_task *task_at(tt_entity unit, int32_t link)
{
    return &tt_entity_team(unit)->tasks.all.items[link - 1];
}

static int32_t *queue_of(tt_entity unit)
{
    return &unit.level->entities.columns[TT_TASKS][unit.slot];
}

/* A sum, since the order in which units get their tasks means nothing. */
static void add_to_digest(tt_entity unit, const tt_task *task)
{
    uint64_t digest = tt_digest(tt_entity_type(unit)->digest + tt_get(unit, TT_BIRTH),
                                (uint64_t)task->crowd_radius << 8 | task->order);
    digest += task->blueprint ? unit.level->game->types[task->blueprint - 1].digest : 0;
    tt_entity_team(unit)->tasks.digest += tt_digest(digest, tt_vec_bits(tt_add(task->goal, task->place)));
}

/* At the end of the queue, or with `is_in_round` before the leg that closes a patrol's first round. */
static void insert(tt_entity unit, tt_task task, bool is_in_round)
{
    tt_task_pool *pool = &tt_entity_team(unit)->tasks;
    int32_t added = pool->first_free;
    if (added) {
        pool->first_free = task_at(unit, added)->next;
    } else {
        TT_APPEND(pool->all, task);
        added = pool->all.count;
    }
    int32_t *link = queue_of(unit);
    while (*link && !(is_in_round && task_at(unit, *link)->closes_round))
        link = &task_at(unit, *link)->next;
    task.next = *link;
    *task_at(unit, added) = task;
    *link = added;
    add_to_digest(unit, &task);
}

static tt_task take_first(tt_entity unit)
{
    tt_task_pool *pool = &tt_entity_team(unit)->tasks;
    int32_t first = *queue_of(unit);
    tt_task task = *task_at(unit, first);
    *queue_of(unit) = task.next;
    task_at(unit, first)->next = pool->first_free;
    pool->first_free = first;
    return task;
}

void tt_drop_queue(tt_entity unit)
{
    while (*queue_of(unit))
        take_first(unit);
}

bool tt_has_room_to_queue(tt_entity unit)
{
    int count = 0;
    for (int32_t link = *queue_of(unit); link; link = task_at(unit, link)->next)
        count++;
    return count < TT_MAX_QUEUED_TASKS;
}

static bool has_only_patrols_queued(tt_entity unit)
{
    for (int32_t link = *queue_of(unit); link; link = task_at(unit, link)->next)
        if (task_at(unit, link)->order != TT_ORDER_PATROL)
            return false;
    return true;
}

static void stand_idle(tt_entity unit)
{
    tt_halt(unit);
    tt_set(unit, TT_ORDER, TT_ORDER_IDLE);
    tt_set(unit, TT_CHASING, false);
    tt_set(unit, TT_LEADER, 0);
}

/* With an order of another kind behind it, a patrol is walked once. */
static tt_order open_round(tt_entity unit, const tt_task *leg)
{
    if (!has_only_patrols_queued(unit))
        return TT_ORDER_ATTACK_MOVE;
    tt_task way_back = {TT_ORDER_PATROL, tt_entity_position(unit), .crowd_radius = leg->crowd_radius,
                        .closes_round = true};
    insert(unit, way_back, false);
    return TT_ORDER_PATROL;
}

static void set_out(tt_entity unit, const tt_task *task, bool is_in_round)
{
    if (task->order == TT_ORDER_PATROL && !is_in_round)
        tt_set(unit, TT_ORDER, open_round(unit, task));
    tt_set_vec(unit, TT_GOAL_X, task->goal);
    tt_set_vec(unit, TT_PLACE_X, task->place);
    tt_set_out_for_goal(unit);
}

/* Controllers of their own see to the rest. An order to return has no target, and keeps the last source. */
static void take_up_work(tt_entity worker, const tt_task *task, tt_entity workplace)
{
    tt_set(worker, TT_LEADER, tt_entity_link(workplace));
    tt_set(worker, TT_TRIES, 0);
    tt_set(worker, TT_HARVEST_AT, 0);
    tt_set(worker, TT_BLUEPRINT, task->blueprint);
    if (task->blueprint) {
        tt_set_vec(worker, TT_GOAL_X, task->goal);
    } else if (task->order == TT_ORDER_GATHER && tt_entity_exists(workplace)) {
        tt_set(worker, TT_SOUGHT, tt_entity_type(workplace)->yields);
        tt_set_vec(worker, TT_HAUNT_X, tt_entity_position(workplace));
    }
}

/* Returns false when there is nothing to do for it. */
static bool begin(tt_entity unit, const tt_task *task, bool is_in_round)
{
    /* A unit that is sent marching in the midst of a fight goes on with it. */
    bool keeps_target = tt_get(unit, TT_ORDER) != TT_ORDER_ATTACK &&
                        (task->order == TT_ORDER_ATTACK_MOVE || task->order == TT_ORDER_PATROL);
    if (!keeps_target)
        tt_set(unit, TT_TARGET, 0);
    stand_idle(unit);
    tt_entity target = task->target ? tt_level_find(unit.level, task->target) : tt_no_entity(unit.level);
    bool is_in_sight = tt_entity_exists(target) && tt_entity_is_seen_by(target, tt_entity_team(unit));
    if ((task->target && !is_in_sight) || (task->order == TT_ORDER_HOLD && *queue_of(unit)))
        return false;

    add_to_digest(unit, task);
    tt_set(unit, TT_ORDER, task->order);
    tt_set(unit, TT_CROWD_RADIUS, task->crowd_radius);
    tt_set_vec(unit, TT_GOAL_X, tt_entity_position(task->target ? target : unit));
    if (task->order == TT_ORDER_GATHER || task->order == TT_ORDER_BUILD)
        take_up_work(unit, task, target);
    else if (task->target)
        tt_set(unit, task->order == TT_ORDER_FOLLOW ? TT_LEADER : TT_TARGET, tt_entity_link(target));
    else if (task->order != TT_ORDER_IDLE && task->order != TT_ORDER_HOLD)
        set_out(unit, task, is_in_round);
    return task->order != TT_ORDER_IDLE;
}

void tt_assign(tt_entity unit, const tt_task *task)
{
    tt_drop_queue(unit);
    begin(unit, task, false);
}

/* Holding and patrolling never end, so an order of another kind takes their place at once. */
void tt_obey(tt_entity unit, const tt_task *task, bool is_queued)
{
    tt_set(unit, TT_LEG, 0);
    tt_order order = tt_get(unit, TT_ORDER);
    if (!is_queued || order == TT_ORDER_IDLE || order == TT_ORDER_HOLD ||
        (order == TT_ORDER_PATROL && task->order != order))
        tt_assign(unit, task);
    else
        insert(unit, *task, order == TT_ORDER_PATROL);
}

void tt_finish_order(tt_entity unit)
{
    bool is_in_round = tt_get(unit, TT_ORDER) == TT_ORDER_PATROL;
    if (is_in_round)
        insert(unit,
               (tt_task){TT_ORDER_PATROL, tt_get_vec(unit, TT_GOAL_X), tt_get_vec(unit, TT_PLACE_X),
                         .crowd_radius = tt_get(unit, TT_CROWD_RADIUS)},
               false);
    while (*queue_of(unit)) {
        tt_task next = take_first(unit);
        if (begin(unit, &next, is_in_round))
            return;
    }
    stand_idle(unit);
}
