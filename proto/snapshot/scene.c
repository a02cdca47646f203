#include "proto/snapshot/scene.h"

enum { STEP, TICK, LEVEL_RUN, LEVEL, STAGE, OUTCOME, WINDOW_X, WINDOW_Y };
enum { STEPS_LEFT };
enum { STANDING, SCORE, SUPPLY, SUPPLY_CAP };
enum { TEAM, X, Y };
enum { SEAT = TEAM + 1, READY, PAUSES_LEFT, LIVES, RESPAWNS_AT, PICKED_WEAPON };
enum { OBJECTIVE = TEAM + 1, STATE, PROGRESS, GOAL };
enum { PRODUCER = TEAM + 1, UNIT, TICKS_LEFT };
enum { HEALTH = Y + 1, BIRTH, TYPE, ORDER, NAME };
enum { OWNER = NAME + 1, SHIELDED_UNTIL, WORK_LEFT, LOAD, CARGO, QUEUED, RALLY_X, RALLY_Y };
enum { WEAPON = Y + 1, KIND, ENTITY, TARGET, AMOUNT };

/* Replays outlive versions of the simulation, so whatever is added here must be optional. */
static const struct {
    const char *table;
    bool is_optional;
    int last_needed; /* the fields after this one read as 0 or NULL where they are missing */
    const char *fields[TTP_SCENE_FIELDS];
} parts[TTP_SCENE_PARTS] = {
    [TTP_PROGRESS] = {"match",
                      false,
                      OUTCOME,
                      {"step", "tick", "level_run", "level", "stage", "outcome", "window_x", "window_y"}},
    [TTP_STAGES] = {"stages", true, STEPS_LEFT, {"steps_left"}},
    [TTP_TEAMS] = {"teams", false, STANDING, {"standing", "score", "supply", "supply_cap"}},
    [TTP_SEATS] = {"seats",
                   true,
                   SEAT,
                   {"team", "seat", "ready", "pauses_left", "lives", "respawns_at", "weapon"}},
    [TTP_OBJECTIVES] = {"objectives", true, STATE, {"team", "objective", "state", "progress", "goal"}},
    [TTP_JOBS] = {"jobs", true, UNIT, {"team", "entity", "unit", "ticks_left"}},
    [TTP_ENTITIES] = {"entities",
                      false,
                      NAME,
                      {"team", "x", "y", "health", "birth", "type", "order", "name", "seat", "shielded_until",
                       "work_left", "load", "cargo", "queued", "rally_x", "rally_y"}},
    [TTP_PROJECTILES] = {"projectiles", false, WEAPON, {"team", "x", "y", "weapon"}},
    [TTP_EVENTS] = {"events",
                    false,
                    AMOUNT,
                    {"team", "x", "y", "weapon", "kind", "entity", "target", "amount"}},
};

static bool bind_part(ttp_scene *scene, ttp_scene_part part)
{
    int table = scene->tables[part] = ttp_find_table(scene->schema, parts[part].table);
    if (table == TTP_NOT_FOUND)
        return parts[part].is_optional;
    for (int i = 0; i < TTP_SCENE_FIELDS && parts[part].fields[i]; i++) {
        scene->fields[part][i] = ttp_find_field(&scene->schema->items[table], parts[part].fields[i]);
        if (scene->fields[part][i] == TTP_NOT_FOUND && i <= parts[part].last_needed)
            return false;
    }
    return true;
}

bool ttp_scene_bind(ttp_scene *scene)
{
    for (ttp_scene_part part = 0; part < TTP_SCENE_PARTS; part++)
        if (!bind_part(scene, part))
            return false;
    return true;
}

typedef struct {
    const int32_t *cells;
    const int *fields;
    const ttp_table *table;
} row;

static row row_of(const ttp_scene *scene, ttp_scene_part part, int index)
{
    int table = scene->tables[part];
    return (row){ttp_row(&scene->frame->tables[table], index), scene->fields[part],
                 &scene->schema->items[table]};
}

static int32_t number(row of, int field)
{
    return of.fields[field] == TTP_NOT_FOUND ? 0 : of.cells[1 + of.fields[field]];
}

static const char *name(row of, int field)
{
    return of.fields[field] == TTP_NOT_FOUND
               ? NULL
               : ttp_value_name(&of.table->fields.items[of.fields[field]], number(of, field));
}

static bool are_all_below(const ttp_scene *scene, ttp_scene_part part, int field, int bound)
{
    if (scene->tables[part] == TTP_NOT_FOUND)
        return true;
    const ttp_rows *rows = &scene->frame->tables[scene->tables[part]];
    ptrdiff_t width = rows->width, cell = 1 + scene->fields[part][field];
#pragma GCC unroll 8
    for (int i = 0, count = rows->count; i < count; i++)
        if ((uint32_t)rows->cells[i * width + cell] >= (uint32_t)bound)
            return false;
    return true;
}

/* How many of a field's first values have a name. Mostly, that is all of them. */
static int count_named(const ttp_scene *scene, ttp_scene_part part, int field)
{
    const ttp_field *about =
        &scene->schema->items[scene->tables[part]].fields.items[scene->fields[part][field]];
    int count = 0;
    while (ttp_value_name(about, count))
        count++;
    return count;
}

static bool are_all_named(const ttp_scene *scene, ttp_scene_part part, int field)
{
    int count = ttp_scene_count(scene, part);
    if (count > 16 && are_all_below(scene, part, field, count_named(scene, part, field)))
        return true;
    for (int i = 0; i < count; i++)
        if (!name(row_of(scene, part, i), field))
            return false;
    return true;
}

bool ttp_scene_is_sound(const ttp_scene *scene)
{
    int teams = scene->game->teams.count, types = scene->game->units.count;
    for (ttp_scene_part part = TTP_SEATS; part < TTP_SCENE_PARTS; part++)
        if (!are_all_below(scene, part, TEAM, teams))
            return false;
    return ttp_scene_count(scene, TTP_PROGRESS) == 1 && are_all_named(scene, TTP_PROGRESS, LEVEL) &&
           are_all_named(scene, TTP_PROGRESS, STAGE) && are_all_named(scene, TTP_PROGRESS, OUTCOME) &&
           ttp_scene_count(scene, TTP_TEAMS) == teams - 1 && are_all_named(scene, TTP_TEAMS, STANDING) &&
           are_all_below(scene, TTP_OBJECTIVES, OBJECTIVE, scene->level->objectives.count) &&
           are_all_named(scene, TTP_OBJECTIVES, STATE) && are_all_below(scene, TTP_JOBS, UNIT, types) &&
           are_all_below(scene, TTP_ENTITIES, TYPE, types) && are_all_named(scene, TTP_ENTITIES, ORDER) &&
           are_all_named(scene, TTP_EVENTS, KIND);
}

int32_t ttp_scene_step(const ttp_scene *scene)
{
    return number(row_of(scene, TTP_PROGRESS, 0), STEP);
}

ttp_progress ttp_scene_progress(const ttp_scene *scene)
{
    row of = row_of(scene, TTP_PROGRESS, 0);
    int depth = ttp_scene_count(scene, TTP_STAGES);
    return (ttp_progress){.step = number(of, STEP),
                          .tick = number(of, TICK),
                          .level_run = number(of, LEVEL_RUN),
                          .level = name(of, LEVEL),
                          .stage = name(of, STAGE),
                          .outcome = name(of, OUTCOME),
                          .steps_left =
                              depth > 0 ? number(row_of(scene, TTP_STAGES, depth - 1), STEPS_LEFT) : 0,
                          .window_x = number(of, WINDOW_X),
                          .window_y = number(of, WINDOW_Y)};
}

ttp_team_state ttp_scene_team(const ttp_scene *scene, int team)
{
    row of = row_of(scene, TTP_TEAMS, team);
    return (ttp_team_state){name(of, STANDING), number(of, SCORE), number(of, SUPPLY),
                            number(of, SUPPLY_CAP)};
}

int32_t ttp_scene_stock(const ttp_scene *scene, int team, const char *resource)
{
    return ttp_scene_number(scene, TTP_TEAMS, team, resource);
}

ttp_seat_state ttp_scene_seat(const ttp_scene *scene, int index)
{
    row of = row_of(scene, TTP_SEATS, index);
    return (ttp_seat_state){.team = number(of, TEAM),
                            .seat = number(of, SEAT),
                            .is_ready = number(of, READY),
                            .pauses_left = number(of, PAUSES_LEFT),
                            .lives = number(of, LIVES),
                            .respawns_at = number(of, RESPAWNS_AT),
                            .weapon = name(of, PICKED_WEAPON)};
}

ttp_objective_state ttp_scene_objective(const ttp_scene *scene, int index)
{
    row of = row_of(scene, TTP_OBJECTIVES, index);
    return (ttp_objective_state){number(of, TEAM), &scene->level->objectives.items[number(of, OBJECTIVE)],
                                 name(of, STATE), number(of, PROGRESS), number(of, GOAL)};
}

ttp_job ttp_scene_job(const ttp_scene *scene, int index)
{
    row of = row_of(scene, TTP_JOBS, index);
    return (ttp_job){number(of, TEAM), number(of, PRODUCER), &scene->game->units.items[number(of, UNIT)],
                     number(of, TICKS_LEFT)};
}

ttp_entity ttp_scene_entity(const ttp_scene *scene, int index)
{
    row of = row_of(scene, TTP_ENTITIES, index);
    return (ttp_entity){.handle = of.cells[0],
                        .team = number(of, TEAM),
                        .x = number(of, X),
                        .y = number(of, Y),
                        .health = number(of, HEALTH),
                        .birth = number(of, BIRTH),
                        .type = &scene->game->units.items[number(of, TYPE)],
                        .order = name(of, ORDER),
                        .name = name(of, NAME),
                        .seat = number(of, OWNER),
                        .shielded_until = number(of, SHIELDED_UNTIL),
                        .work_left = number(of, WORK_LEFT),
                        .load = number(of, LOAD),
                        .cargo = name(of, CARGO),
                        .queued = number(of, QUEUED),
                        .rally_x = number(of, RALLY_X),
                        .rally_y = number(of, RALLY_Y)};
}

ttp_projectile ttp_scene_projectile(const ttp_scene *scene, int index)
{
    row of = row_of(scene, TTP_PROJECTILES, index);
    return (ttp_projectile){of.cells[0], number(of, TEAM), number(of, X), number(of, Y), name(of, WEAPON)};
}

ttp_event ttp_scene_event(const ttp_scene *scene, int index)
{
    row of = row_of(scene, TTP_EVENTS, index);
    return (ttp_event){.kind = name(of, KIND),
                       .team = number(of, TEAM),
                       .x = number(of, X),
                       .y = number(of, Y),
                       .entity = number(of, ENTITY),
                       .target = number(of, TARGET),
                       .amount = number(of, AMOUNT),
                       .weapon = name(of, WEAPON)};
}

int32_t ttp_scene_number(const ttp_scene *scene, ttp_scene_part part, int index, const char *field)
{
    row of = row_of(scene, part, index);
    of.fields = &(int){ttp_find_field(of.table, field)};
    return number(of, 0);
}

const char *ttp_scene_name(const ttp_scene *scene, ttp_scene_part part, int index, const char *field)
{
    row of = row_of(scene, part, index);
    of.fields = &(int){ttp_find_field(of.table, field)};
    return name(of, 0);
}

int ttp_scene_find(const ttp_scene *scene, int32_t handle)
{
    const ttp_rows *rows = &scene->frame->tables[scene->tables[TTP_ENTITIES]];
    const int32_t *found = ttp_rows_find(rows, handle);
    return found ? (int)((found - rows->cells) / rows->width) : TTP_NOT_FOUND;
}
