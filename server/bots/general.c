#include "server/bots/general.h"

#include "sim/base/fixed.h"
#include "sim/base/memory.h"
#include "sim/base/random.h"

#include <stdlib.h>
#include <string.h>

enum { SECTORS = 16, SCOUTING_CHOICES = 6, TRIES_FOR_OPEN_GROUND = 200, NEW_OBJECTIVE_TILES = 6 };

static const tt_bot_kind kinds[] = {{"rush", 0}, {"turtle", 90}};

struct tt_general {
    const tt_bot_kind *kind;
    tt_random random;
    ttp_command command;

    struct memory {
        int32_t level_run, next_thought, last_contact;
        tt_vec home, objective;
        bool has_left_home;
        int32_t visited[SECTORS][SECTORS]; /* the last tick with a unit there */
    } memory;
};

/* The units that can both walk and fight, and the enemy nearest to them. */
typedef struct {
    int count, idle;
    tt_vec centre;
    bool sees_enemy;
    tt_vec enemy;
} army;

tt_names tt_bot_names(void)
{
    return TT_NAMES(kinds, TT_COUNT_OF(kinds));
}

const tt_bot_kind *tt_bot_kind_at(int index)
{
    return &kinds[index];
}

tt_general *tt_general_create(const tt_bot_kind *kind, uint64_t seed)
{
    tt_general *bot = tt_allocate(1, sizeof *bot);
    *bot = (tt_general){kind, .random = {seed}};
    return bot;
}

void tt_general_free(tt_general *bot)
{
    free(bot);
}

static tt_vec field_size(const ttp_scene *scene)
{
    return (tt_vec){scene->level->width * scene->game->scale, scene->level->height * scene->game->scale};
}

static int32_t *visit_at(tt_general *bot, const ttp_scene *scene, tt_vec point)
{
    tt_vec size = field_size(scene);
    return &bot->memory.visited[tt_clamp(point.y * SECTORS / size.y, 0, SECTORS - 1)]
                               [tt_clamp(point.x * SECTORS / size.x, 0, SECTORS - 1)];
}

static army muster(tt_general *bot, const ttp_scene *scene, int32_t tick)
{
    army own = {0};
    int64_t sum_x = 0, sum_y = 0;
    for (int i = 0; i < ttp_scene_count(scene, TTP_ENTITIES); i++) {
        ttp_entity unit = ttp_scene_entity(scene, i);
        if (unit.team != scene->team || unit.type->speed == 0 || !unit.type->weapon)
            continue;
        own.count++;
        own.idle += strcmp(unit.order, "idle") == 0;
        sum_x += unit.x;
        sum_y += unit.y;
        *visit_at(bot, scene, (tt_vec){unit.x, unit.y}) = tick + 1;
    }
    if (own.count > 0)
        own.centre = (tt_vec){(int32_t)(sum_x / own.count), (int32_t)(sum_y / own.count)};
    return own;
}

static void spot_enemy(army *own, const ttp_scene *scene)
{
    for (int i = 0; i < ttp_scene_count(scene, TTP_ENTITIES); i++) {
        ttp_entity other = ttp_scene_entity(scene, i);
        tt_vec at = {other.x, other.y};
        if (ttp_scene_is_enemy(scene, &other) &&
            (!own->sees_enemy ||
             tt_distance_squared(at, own->centre) < tt_distance_squared(own->enemy, own->centre))) {
            own->sees_enemy = true;
            own->enemy = at;
        }
    }
}

/* First the place opposite its home, where enemies tend to start; then places that it has long not seen. */
static tt_vec place_to_scout(tt_general *bot, const ttp_scene *scene)
{
    if (!bot->memory.has_left_home) {
        bot->memory.has_left_home = true;
        return tt_subtract(field_size(scene), bot->memory.home);
    }
    tt_vec best = bot->memory.home;
    int32_t oldest = INT32_MAX, scale = scene->game->scale;
    for (int tries = 0, choices = 0; tries < TRIES_FOR_OPEN_GROUND && choices < SCOUTING_CHOICES; tries++) {
        int32_t x = tt_random_below(&bot->random, scene->level->width);
        int32_t y = tt_random_below(&bot->random, scene->level->height);
        tt_vec point = {x * scale + scale / 2, y * scale + scale / 2};
        if (ttp_level_has_wall(scene->level, x, y))
            continue;
        choices++;
        if (*visit_at(bot, scene, point) < oldest) {
            oldest = *visit_at(bot, scene, point);
            best = point;
        }
    }
    return best;
}

static const ttp_command *march(tt_general *bot, tt_vec objective)
{
    bot->memory.objective = objective;
    bot->command =
        (ttp_command){.verb = "attack_move", .units.is_all = true, .to = {objective.x, objective.y, true}};
    return &bot->command;
}

static const ttp_command *decide(tt_general *bot, const ttp_scene *scene, const army *own, int32_t tick)
{
    struct memory *memory = &bot->memory;
    if (own->sees_enemy) {
        memory->last_contact = tick;
        bool is_elsewhere =
            !tt_is_within(own->enemy, memory->objective, NEW_OBJECTIVE_TILES * scene->game->scale);
        return is_elsewhere || own->idle * 4 > own->count ? march(bot, own->enemy) : NULL;
    }
    if (own->idle * 2 <= own->count)
        return NULL;
    if (tick - memory->last_contact >= bot->kind->patience_s * scene->game->tick_rate)
        return march(bot, place_to_scout(bot, scene));
    return tt_is_same(memory->objective, memory->home) ? NULL : march(bot, memory->home);
}

static const ttp_command *think(tt_general *bot, const ttp_scene *scene)
{
    ttp_progress now = ttp_scene_progress(scene);
    struct memory *memory = &bot->memory;
    if (memory->level_run != now.level_run)
        *memory = (struct memory){.level_run = now.level_run};
    if (now.tick < memory->next_thought || strcmp(now.outcome, "unfinished") != 0)
        return NULL;
    memory->next_thought = now.tick + (scene->game->tick_rate + 1) / 2;

    army own = muster(bot, scene, now.tick);
    if (own.count == 0)
        return NULL;
    if (tt_is_zero(memory->home))
        memory->home = memory->objective = own.centre;
    spot_enemy(&own, scene);
    return decide(bot, scene, &own, now.tick);
}

tt_bot_commands tt_general_think(tt_general *bot, const ttp_scene *scene)
{
    const ttp_command *command = think(bot, scene);
    return (tt_bot_commands){command, command != NULL};
}
