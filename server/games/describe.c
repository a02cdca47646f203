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
    if (!tt_kind_is_named(field->kind))
        return (ttp_field){field->name, .kind = kinds[field->kind]};
    ttp_field named = {field->name, .kind = TTP_NAME};
    int count = tt_kind_first_value(field->kind) + tt_kind_names(package->game, field->kind).count;
    ALLOCATE(package, named.names, count);
    for (int32_t value = 0; value < count; value++)
        named.names.items[value] = tt_value_name(package->game, field->kind, value);
    return named;
}

static ttp_schema describe_tables(tt_package *package, bool is_replay)
{
    ttp_schema schema;
    ALLOCATE(package, schema, TT_TABLE_COUNT);
    for (tt_table_kind kind = 0; kind < TT_TABLE_COUNT; kind++) {
        const tt_layout *layout = tt_layout_of(kind);
        ttp_table *table = &schema.items[kind];
        *table = (ttp_table){layout->name, .transient = kind == TT_EVENTS};
        table->fields.items = tt_arena_allocate(&package->arena, layout->field_count, sizeof(ttp_field));
        for (const tt_field *field = layout->fields; field < layout->fields + layout->field_count; field++)
            if (tt_field_is_shown(field, is_replay))
                table->fields.items[table->fields.count++] = describe_field(package, field);
    }
    return schema;
}

static ttp_briefing describe_game(tt_package *package)
{
    const tt_game *game = package->game;
    ttp_briefing briefing = {game->name, game->tick_rate, TT_TILE, .fog = game->fog};
    ALLOCATE(package, briefing.teams, game->team_count + 1);
    for (int i = 0; i < briefing.teams.count; i++)
        briefing.teams.items[i] =
            (ttp_team){game->teams[i].name, game->teams[i].allies, game->teams[i].opponents};
    ALLOCATE(package, briefing.units, game->type_count);
    for (int i = 0; i < game->type_count; i++) {
        const tt_unit_type *type = &game->types[i];
        int32_t speed = (int32_t)tt_divide_rounded((int64_t)type->speed * game->tick_rate, TT_FINE);
        briefing.units.items[i] =
            (ttp_unit_type){.name = type->name,
                            .health = type->health,
                            .radius = type->radius,
                            .sight = type->sight,
                            .speed = speed,
                            .weapon = type->weapon ? type->weapon->name : NULL,
                            .flying = type->body == TT_IN_AIR,
                            .footprint = {type->footprint.x, type->footprint.y, type->body == TT_BUILDING}};
    }
    ALLOCATE(package, briefing.weapons, game->weapon_count);
    for (int i = 0; i < game->weapon_count; i++) {
        const tt_weapon *weapon = &game->weapons[i];
        briefing.weapons.items[i] =
            (ttp_weapon){weapon->name, weapon->damage, weapon->range, weapon->reload, weapon->blast};
    }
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

static void describe_level(tt_package *package, int index)
{
    const tt_level_rules *levels = package->game->levels;
    const tt_ground *ground = &levels[index].terrain->ground;
    ttp_level *level = &package->levels[index];
    *level = (ttp_level){levels[index].name, .width = ground->width, .height = ground->height};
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
