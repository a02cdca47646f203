/* A game's field tables: the built-in fields, then a team's resources, then those that the game declares. */
#include "sim/load/loader.h"

#include <string.h>

static tt_field field_for(const tt_variable *own)
{
    tt_field_kind kind = tt_is_chosen_by_name(own) ? TT_KIND_CHOICE : TT_KIND_NUMBER;
    if (own->type == TT_A_NUMBER || own->type == TT_AN_ENTITY)
        kind = own->type == TT_A_NUMBER ? TT_KIND_POSITION : TT_KIND_ENTITY;
    return (tt_field){own->name, kind, own->audience, .is_hashed = true, .own = own};
}

static void extend(tt_game *game, tt_layout *layout, tt_names resources, tt_variables own)
{
    tt_field *fields =
        tt_arena_allocate(&game->arena, layout->field_count + resources.count + own.count, sizeof *fields);
    layout->fields = memcpy(fields, layout->fields, layout->field_count * sizeof *fields);
    for (int i = 0; i < resources.count; i++)
        fields[layout->field_count++] =
            (tt_field){tt_names_at(resources, i), TT_KIND_NUMBER, .audience = TT_FOR_ALLIES};
    for (int i = 0; i < own.count; i++)
        fields[layout->field_count++] = field_for(&own.items[i]);
}

static void name_events(tt_game *game)
{
    tt_names built_in = tt_built_in_event_names();
    game->event_names = tt_arena_allocate(&game->arena, built_in.count + game->event_count, sizeof(char *));
    for (int i = 0; i < built_in.count + game->event_count; i++)
        game->event_names[i] =
            i < built_in.count ? tt_names_at(built_in, i) : game->events[i - built_in.count].name;
}

void tt_lay_out_tables(tt_game *game)
{
    tt_layout *layouts = tt_arena_allocate(&game->arena, TT_TABLE_COUNT, sizeof *layouts);
    for (tt_table_kind kind = 0; kind < TT_TABLE_COUNT; kind++)
        layouts[kind] = *tt_built_in_layout(kind);
    for (tt_holder holder = 0; holder < TT_HOLDERS; holder++)
        extend(game, &layouts[tt_table_of(holder)],
               holder == TT_OF_TEAMS ? tt_game_resource_names(game) : (tt_names){0}, game->fields[holder]);
    game->layouts = layouts;
    name_events(game);
}
