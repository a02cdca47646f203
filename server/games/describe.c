/* Puts the simulation's game and field tables into the protocol's terms. */
#include "server/games/package.h"
#include "sim/view/view.h"

#define ALLOCATE(package, array, size)                                                                       \
    ((array).count = (size),                                                                                 \
     (array).items = tt_arena_allocate(&(package)->arena, (size), sizeof *(array).items))

static ttp_field describe_field(tt_package *package, const tt_field *field)
{
    static const ttp_kind kinds[] = {[TT_KIND_NUMBER] = TTP_NUMBER,
                                     [TT_KIND_COUNTER] = TTP_COUNTER,
                                     [TT_KIND_POSITION] = TTP_POSITION,
                                     [TT_KIND_ENTITY] = TTP_HANDLE,
                                     [TT_KIND_TEAM_SET] = TTP_TEAM_SET};
    const char *own = field->own ? tt_value_type_names[field->own->type] : NULL;
    if (!tt_kind_is_named(field->kind))
        return (ttp_field){field->name, kinds[field->kind], .own = own};
    ttp_field named = {field->name, TTP_NAME, .own = own};
    tt_names names = field->own ? field->own->choices : tt_kind_names(package->game, field->kind);
    int32_t first = tt_kind_first_value(field->kind);
    ALLOCATE(package, named.names, first + names.count);
    for (int i = 0; i < names.count; i++)
        named.names.items[first + i] = tt_names_at(names, i);
    return named;
}

static ttp_schema describe_tables(tt_package *package, bool is_replay)
{
    ttp_schema schema;
    ALLOCATE(package, schema, TT_TABLE_COUNT);
    for (tt_table_kind kind = 0; kind < TT_TABLE_COUNT; kind++) {
        const tt_layout *layout = &package->game->layouts[kind];
        ttp_table *table = &schema.items[kind];
        *table = (ttp_table){layout->name, .transient = kind == TT_EVENTS};
        table->fields.items = tt_arena_allocate(&package->arena, layout->field_count, sizeof(ttp_field));
        for (const tt_field *field = layout->fields; field < layout->fields + layout->field_count; field++)
            if (tt_field_is_shown(package->game, field, is_replay))
                table->fields.items[table->fields.count++] = describe_field(package, field);
    }
    return schema;
}

static int32_t a_second(const tt_game *game, int32_t speed)
{
    return (int32_t)tt_divide_rounded((int64_t)speed * game->tick_rate, TT_FINE);
}

static ttp_texts names_of(tt_package *package, tt_choices choices, tt_names names)
{
    ttp_texts texts;
    ALLOCATE(package, texts, choices.count);
    for (int i = 0; i < choices.count; i++)
        texts.items[i] = tt_names_at(names, choices.items[i]);
    return texts;
}

/* Leaves out those that have the usual value. */
static ttp_amounts amounts_of(tt_package *package, const int32_t *values, tt_names names, int32_t usual)
{
    ttp_amounts amounts = {tt_arena_allocate(&package->arena, names.count, sizeof *amounts.items), 0};
    for (int i = 0; i < names.count; i++)
        if (values[i] != usual)
            amounts.items[amounts.count++] = (ttp_amount){tt_names_at(names, i), values[i]};
    return amounts;
}

static ttp_unit_look describe_look(const tt_unit_look *look)
{
    if (!look)
        return (ttp_unit_look){0};
    return (ttp_unit_look){.is_given = true,
                           .shape = look->shape,
                           .colour = look->colour,
                           .size = look->size,
                           .sprite = {look->sprite.bytes, look->sprite.size},
                           .sprite_type = look->sprite.media_type,
                           .turns = look->turns};
}

static ttp_unit_type describe_unit(tt_package *package, const tt_unit_type *type)
{
    const tt_game *game = package->game;
    tt_names types = tt_game_type_names(game), resources = tt_game_resource_names(game);
    return (ttp_unit_type){.name = type->name,
                           .health = type->health,
                           .radius = type->radius,
                           .sight = type->sight,
                           .speed = a_second(game, type->speed),
                           .weapon = type->weapon ? type->weapon->name : NULL,
                           .armour = type->armour ? game->armours[type->armour - 1] : NULL,
                           .flying = type->body == TT_IN_AIR,
                           .vital = type->is_vital,
                           .pickup = type->traits & TT_IS_PICKUP,
                           .footprint = {type->footprint.x, type->footprint.y, type->body == TT_BUILDING},
                           .score = type->score,
                           .contact = type->contact.damage,
                           .cost = amounts_of(package, type->cost.of, resources, 0),
                           .time = type->time,
                           .supply = type->supply,
                           .provides = type->provides,
                           .prerequisites = names_of(package, type->prerequisites, types),
                           .trains = names_of(package, type->trains, types),
                           .builds = names_of(package, type->builds, types),
                           .gathers = names_of(package, type->gather.resources, resources),
                           .accepts = names_of(package, type->accepts, resources),
                           .yields = tt_value_name(game, TT_KIND_RESOURCE, type->yields),
                           .look = describe_look(type->look)};
}

static ttp_weapon describe_weapon(tt_package *package, const tt_weapon *weapon)
{
    const tt_game *game = package->game;
    return (ttp_weapon){
        .name = weapon->name,
        .damage = weapon->damage,
        .heals = weapon->heals,
        .hits_ground = weapon->hits_ground,
        .hits_air = weapon->hits_air,
        .friendly_fire = weapon->friendly_fire,
        .range = weapon->range,
        .min_range = weapon->min_range,
        .reload = weapon->reload,
        .blast = weapon->blast,
        .speed = a_second(game, weapon->speed),
        .against = weapon->against ? amounts_of(package, weapon->against + 1, tt_game_armour_names(game), 100)
                                   : (ttp_amounts){0},
        .bullet = weapon->bullet,
        .shots = weapon->shots,
        .direction = {weapon->direction.x, weapon->direction.y, !tt_is_zero(weapon->direction)},
        .colour = weapon->colour};
}

static ttp_argument_form describe_argument(tt_package *package, const tt_variable *argument)
{
    bool is_number =
        argument->type == TT_A_WHOLE || argument->type == TT_A_NUMBER || argument->type == TT_A_TICK;
    ttp_argument_form form = {argument->name, tt_value_type_names[argument->type], .min = argument->least,
                              is_number ? argument->most : 0, argument->is_optional};
    ALLOCATE(package, form.choices, argument->choices.count);
    for (int i = 0; i < form.choices.count; i++)
        form.choices.items[i] = tt_names_at(argument->choices, i);
    return form;
}

static ttp_own_command describe_command(tt_package *package, const tt_own_command *command)
{
    ttp_own_command told = {command->name, command->description, command->key,
                            names_of(package, command->units, tt_game_type_names(package->game)),
                            .ready_at = command->ready_at ? command->ready_at->name : NULL};
    ALLOCATE(package, told.args, command->arguments.count);
    for (int i = 0; i < told.args.count; i++)
        told.args.items[i] = describe_argument(package, &command->arguments.items[i]);
    return told;
}

static ttp_briefing describe_game(tt_package *package)
{
    tt_game *game = package->game;
    ttp_briefing briefing = {game->name,
                             game->tick_rate,
                             TT_TILE,
                             .fog = game->fog,
                             .resources = {game->resources, game->resource_count},
                             .supply_limit = game->supply.limit,
                             .description = game->description};
    ALLOCATE(package, briefing.teams, game->team_count + 1);
    for (int i = 0; i < briefing.teams.count; i++)
        briefing.teams.items[i] = (ttp_team){game->teams[i].name, game->teams[i].allies,
                                             game->teams[i].opponents, game->teams[i].colour};
    ALLOCATE(package, briefing.units, game->type_count);
    for (int i = 0; i < game->type_count; i++)
        briefing.units.items[i] = describe_unit(package, &game->types[i]);
    ALLOCATE(package, briefing.weapons, game->weapon_count);
    for (int i = 0; i < game->weapon_count; i++)
        briefing.weapons.items[i] = describe_weapon(package, &game->weapons[i]);
    ALLOCATE(package, briefing.commands, game->command_count);
    for (int i = 0; i < game->command_count; i++)
        briefing.commands.items[i] = describe_command(package, &game->commands[i]);
    ALLOCATE(package, briefing.events, game->event_count);
    for (int i = 0; i < game->event_count; i++)
        briefing.events.items[i] = (ttp_own_event){game->events[i].name, game->events[i].text};
    return briefing;
}

static ttp_bytes describe_walls(tt_package *package, const tt_ground *ground, size_t row_bytes)
{
    uint8_t *walls = tt_arena_allocate(&package->arena, ground->height, row_bytes);
    for (int32_t y = 0; y < ground->height; y++) {
        uint8_t *row = walls + y * row_bytes;
        for (size_t i = 0; i < row_bytes; i++)
            row[i] = (uint8_t) ~(tt_ground_row(ground, y)[i / 8] >> i % 8 * 8);
        row[row_bytes - 1] &= 0xff >> (-ground->width & 7);
    }
    return (ttp_bytes){walls, ground->height * row_bytes};
}

static ttp_outline describe_zone(tt_package *package, const tt_zone *zone)
{
    ttp_outline outline;
    ALLOCATE(package, outline, zone->point_count);
    for (int i = 0; i < zone->point_count; i++)
        outline.items[i] = (ttp_point){zone->points[i].x, zone->points[i].y, true};
    return outline;
}

static ttp_objective describe_rule(tt_package *package, const tt_victory_rule *rule)
{
    ttp_objective objective = {tt_value_name(package->game, TT_KIND_REASON, rule->kind), rule->depth,
                               .text = rule->text};
    if (rule->depth > 0 && rule->teams)
        objective.team = package->game->teams[__builtin_ctz(rule->teams)].name;
    ALLOCATE(package, objective.names, rule->unit_count);
    for (int i = 0; i < rule->unit_count; i++)
        objective.names.items[i] = tt_value_name(package->game, TT_KIND_SPAWN_NAME, rule->units[i].name);
    ALLOCATE(package, objective.zones, rule->zones.count);
    for (int i = 0; i < rule->zones.count; i++)
        objective.zones.items[i] = describe_zone(package, &rule->zones.items[i]);
    return objective;
}

static void describe_level(tt_package *package, int index)
{
    const tt_level_rules *levels = package->game->levels;
    const tt_ground *ground = &levels[index].terrain->ground;
    const tt_scroll *scroll = &levels[index].scroll;
    const tt_level_look *look = &levels[index].look;
    ttp_level *level = &package->levels[index];
    *level = (ttp_level){levels[index].name, .width = ground->width, .height = ground->height,
                         .window = {scroll->size.x, scroll->size.y, scroll->speed > 0},
                         .look = {look->ground, look->walls, look->pattern}};
    ALLOCATE(package, level->objectives, levels[index].victory_count);
    for (int i = 0; i < level->objectives.count; i++)
        level->objectives.items[i] = describe_rule(package, &levels[index].victory[i]);
    int first_user = 0;
    while (levels[first_user].terrain != levels[index].terrain)
        first_user++;
    level->walls = first_user < index ? package->levels[first_user].walls
                                      : describe_walls(package, ground, ttp_level_row_bytes(level));
}

void tt_package_describe(tt_package *package)
{
    package->briefing = describe_game(package);
    package->team_tables = describe_tables(package, false);
    package->replay_tables = describe_tables(package, true);
    package->levels = tt_arena_allocate(&package->arena, package->game->level_count, sizeof *package->levels);
    for (int i = 0; i < package->game->level_count; i++)
        describe_level(package, i);
}
