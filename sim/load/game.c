/* The top level of a game file. */
#include "sim/load/keys.h"

enum {
    DEFAULT_TICK_RATE = 20,
    DEFAULT_PAUSES = 3,
    DEFAULT_PAUSE_S = 60,
    DEFAULT_OUTRO_S = 1,
    HOUR_S = 3600,
    MOST_SUPPLY = 1000000
};

typedef struct {
    tt_game game;
    const tt_yaml *teams, *alliances, *resources, *weapons, *units, *parameters, *look, *levels;
    const tt_yaml *scripts, *fields, *commands, *events;
    bool has_steering;
} game_file;

#define STEPS_OF(stage) TT_KEY_TIME, offsetof(tt_game, stage_steps[TT_STAGE_##stage])

static const tt_key stage_keys[] = {
    {"lobby", "The longest wait for every seat to be ready. With 0 there is no lobby.", STEPS_OF(LOBBY),
     TT_WITHIN(0, HOUR_S)},
    {"intro", "The countdown before each level.", STEPS_OF(INTRO), TT_WITHIN(0, HOUR_S)},
    {"outro", "The delay after a level is decided; 1 by default.", STEPS_OF(OUTRO), TT_WITHIN(0, HOUR_S)},
    {"scores", "The longest that scores are shown after a level.", STEPS_OF(SCORES), TT_WITHIN(0, HOUR_S)},
};

static const char *const pause_orders[] = {
    [TT_PAUSE_QUEUES_ORDERS] = "queue", [TT_PAUSE_REFUSES_ORDERS] = "refuse"};
static const tt_key pause_keys[] = {
    {"count", "How often each seat may pause in a match; 3 by default.", TT_KEY_WHOLE,
     offsetof(tt_game, pause_count), TT_WITHIN(0, 1000)},
    {"length", "The longest pause; 60 by default.", STEPS_OF(PAUSE), TT_FROM_MILLI(1, HOUR_S)},
    {"orders", "What becomes of orders that are given in a pause.", TT_KEY_CHOICE,
     offsetof(tt_game, pause_orders), TT_AMONG(pause_orders)},
};

static const tt_key supply_keys[] = {
    {"base", "What a team has before its units provide any.", TT_KEY_WHOLE, offsetof(tt_supply_rules, base),
     TT_WITHIN(0, MOST_SUPPLY)},
    {"limit", "The most that a team can have.", TT_KEY_WHOLE, offsetof(tt_supply_rules, limit),
     TT_WITHIN(1, MOST_SUPPLY)},
};

static const char *const sequences[] = {[TT_ROTATION] = "rotation", [TT_CAMPAIGN] = "campaign"};
static const tt_key stock_key = {"resources", "What each team starts a level with.", TT_KEY_WHOLE,
                                 TT_ANY_POINTS};

#define AT(member) offsetof(game_file, member)

enum { TICK_RATE_KEY = 1 };

static const tt_key game_keys[] = {
    {"name", "What clients call the game.", TT_KEY_NAME, AT(game.name), .is_required = true},
    {"tick_rate", "Ticks a second; 20 by default.", TT_KEY_WHOLE, AT(game.tick_rate), TT_WITHIN(1, 240)},
    {"description", "One line for those who choose a game.", TT_KEY_LINE, .offset = AT(game.description)},
    {"fog", "Whether a team sees only what is within its units' sight.", TT_KEY_FLAG, .offset = AT(game.fog)},
    {"entity_limit", "The most living entities of each team.", TT_KEY_WHOLE, AT(game.entity_limit),
     TT_WITHIN(1, TT_MAX_ENTITIES)},
    {"teams", "1 to 16 teams.", TT_KEY_LIST, AT(teams), .is_required = true, TT_OF(tt_team_form)},
    {"alliances", "Lists of teams that share their sight and win together.", TT_KEY_LIST, AT(alliances),
     TT_OF(tt_alliance_form)},
    {"resources", "Up to 8 resources, by name.", TT_KEY_MAP, AT(resources), TT_OF(stock_key)},
    {"supply", "A cap on the units that a team can order.", TT_KEY_GROUP, AT(game.supply),
     TT_HAVING(supply_keys)},
    {"stages", "The seconds that the stages round play last.", TT_KEY_GROUP, AT(game), TT_HAVING(stage_keys)},
    {"pause", "How players may pause.", TT_KEY_GROUP, AT(game), TT_HAVING(pause_keys)},
    {"sequence", "A rotation goes on whatever the outcome, and a campaign only after a win.", TT_KEY_CHOICE,
     AT(game.sequence), TT_AMONG(sequences)},
    {"retries", "How often a campaign's level is played again after a loss.", TT_KEY_WHOLE, AT(game.retries),
     TT_WITHIN(0, 1000)},
    {"loop", "Whether the first level follows the last.", TT_KEY_FLAG, .offset = AT(game.loop)},
    {"weapons", "Weapons, by name.", TT_KEY_MAP, AT(weapons), TT_OF(tt_weapon_form)},
    {"units", "Unit types, by name.", TT_KEY_MAP, AT(units), .is_required = true, TT_OF(tt_unit_form)},
    {"parameters", "The values of parameters for a seat that gives none.", TT_KEY_MAP, AT(parameters),
     TT_OF(tt_parameter_form)},
    {"scripts", "Lua files with rules for every level, relative to this file.", TT_KEY_NAMES,
     .offset = AT(scripts)},
    {"fields", "Fields of the game's own.", TT_KEY_ONE_OF, AT(fields), TT_OF(tt_fields_form)},
    {"commands", "Commands of the game's own, by name.", TT_KEY_MAP, AT(commands), TT_OF(tt_command_form)},
    {"events", "Events that scripts can send, by name.", TT_KEY_MAP, AT(events), TT_OF(tt_event_form)},
    {"steering", "Whether seats steer units that scripts give them.", TT_KEY_FLAG,
     .offset = AT(has_steering)},
    {"look", "How levels look, unless they say otherwise.", TT_KEY_ONE_OF, AT(look),
     TT_OF(tt_level_look_form)},
    {"levels", "The levels, in order.", TT_KEY_LIST, AT(levels), .is_required = true, TT_OF(tt_level_form)},
};

const tt_key tt_game_form = {"game",
                             "A Truetick game. Lengths are tiles, times seconds, and speeds tiles a second.",
                             TT_KEY_GROUP, TT_HAVING(game_keys)};

/* A resource is a field of its team, so it cannot have the name of another. */
static void load_resources(tt_loader *loader, const tt_yaml *map)
{
    tt_game *game = loader->game;
    tt_definition *resources;
    game->resource_count = tt_list_definitions(loader, map, "resource", TT_MAX_RESOURCES, &resources);
    for (int i = 0; i < game->resource_count; i++) {
        game->resources[i] = resources[i].name;
        tt_read_value(loader, resources[i].value, "the game", &stock_key, &loader->stock.of[i]);
        if (tt_is_built_in_field(TT_OF_TEAMS, resources[i].name))
            tt_problem_at(loader->problems, resources[i].place,
                          "every team has a \"%s\" already; give the resource another name",
                          resources[i].name);
    }
}

/* Times become ticks as they are read, so the tick rate comes first. Its problems are told with the others.
 */
static void set_defaults(tt_loader *loader, const tt_yaml *root)
{
    tt_game *game = loader->game;
    const tt_yaml *rate = tt_yaml_get(root, "tick_rate");
    const tt_key *key = &game_keys[TICK_RATE_KEY];
    tt_decimal given = 0;
    bool is_sound = rate && tt_decimal_parse(rate->text, &given) && given >= key->least && given <= key->most;
    game->tick_rate = is_sound ? (int32_t)(given / TT_ONE) : DEFAULT_TICK_RATE;
    game->entity_limit = TT_MAX_ENTITIES;
    game->pause_count = DEFAULT_PAUSES;
    game->stage_steps[TT_STAGE_PAUSE] = DEFAULT_PAUSE_S * game->tick_rate;
    game->stage_steps[TT_STAGE_OUTRO] = DEFAULT_OUTRO_S * game->tick_rate;
    game->supply.limit = tt_yaml_get(root, "supply") ? MOST_SUPPLY : 0;
}

void tt_load_game(tt_loader *loader, const tt_yaml *root)
{
    tt_game *game = loader->game;
    set_defaults(loader, root);
    game_file file = {.game = *game};
    tt_read_keys(loader, root, "the game", tt_game_form.inner, &file);
    file.game.arena = game->arena;
    *game = file.game;
    if (game->retries > 0 && game->sequence != TT_CAMPAIGN)
        tt_problem_at(loader->problems, tt_yaml_get(root, "retries")->place,
                      "only a campaign has \"retries\"; add \"sequence: campaign\"");
    tt_load_teams(loader, file.teams, file.alliances);
    load_resources(loader, file.resources);
    tt_load_armours(loader, file.units);
    tt_load_weapons(loader, file.weapons);
    tt_load_units(loader, file.units);
    tt_load_default_parameters(loader, file.parameters);
    tt_load_fields(loader, file.fields);
    tt_load_commands(loader, file.commands);
    tt_load_events(loader, file.events);
    game->scripts = tt_read_scripts(loader, file.scripts);
    game->traits |= file.has_steering ? TT_IS_STEERED : 0;
    loader->level_look = tt_load_level_look(loader, file.look, "the game");
    if (file.levels && game->team_count > 0 && file.units)
        tt_load_levels(loader, file.levels);
    tt_compile_scripts(loader);
    tt_lay_out_tables(game);
    if (loader->problems->total == 0)
        tt_prepare_terrains(loader);
}
