/* Reads and sets the fields of entities, teams and the level by name. */
#include "sim/control/books.h"
#include "sim/control/deeds.h"
#include "sim/control/guards.h"
#include "sim/embed/embed.h"

/* Beside those that are stored: a column of the entities, or a resource of a team. */
enum { MAX_HEALTH, RADIUS };
static const char *const entity_properties[] = {"max_health", "radius"};

enum { SCORE, ENDURES, STANDING, IS_ALIVE, LIVING, SEATS, SUPPLY, SUPPLY_CAP };
static const char *const team_properties[] = {"score",  "endures", "standing", "is_alive",
                                              "living", "seats",   "supply",   "supply_cap"};

enum { WIDTH, HEIGHT, TICK_RATE };
static const char *const level_properties[] = {"width", "height", "tick_rate"};

/* Where a name is looked for, in this order. */
typedef enum { OWN, PROPERTY, STORED, SOURCES } source;

typedef struct {
    source source; /* SOURCES when there is none */
    int index;
    const tt_variable *own;
} field;

static tt_names names_of(const tt_game *game, tt_holder holder, source from)
{
    const tt_names properties[] = {TT_NAMES(entity_properties, TT_COUNT_OF(entity_properties)),
                                   TT_NAMES(team_properties, TT_COUNT_OF(team_properties)),
                                   TT_NAMES(level_properties, TT_COUNT_OF(level_properties))};
    if (from == OWN)
        return TT_NAMES(game->fields[holder].items, game->fields[holder].count);
    if (from == PROPERTY)
        return properties[holder];
    if (holder == TT_OF_ENTITIES)
        return TT_NAMES(game->layouts[TT_ENTITIES].fields, TT_ENTITY_FIELD_COUNT);
    return holder == TT_OF_TEAMS ? tt_game_resource_names(game) : (tt_names){0};
}

/* What no replay shows is no promise either. */
static int index_of(const tt_game *game, tt_holder holder, source from, const char *name)
{
    int index = tt_names_find(names_of(game, holder, from), name);
    bool is_private = index != TT_NOT_FOUND && from == STORED && holder == TT_OF_ENTITIES &&
                      game->layouts[TT_ENTITIES].fields[index].audience == TT_FOR_NOBODY;
    return is_private ? TT_NOT_FOUND : index;
}

static void refuse_name(truetick_match *match, tt_holder holder, const char *name)
{
    static const char *const holders[] = {"an entity", "a team", "the level"};
    const tt_game *game = match->level->game;
    tt_error_set(&match->error, "%s has no field \"%.64s\"", holders[holder], name);
    for (source from = SOURCES; from-- > 0;) {
        const char *likely = tt_names_suggest(names_of(game, holder, from), name);
        if (likely && index_of(game, holder, from, likely) != TT_NOT_FOUND)
            tt_error_set(&match->error, "%s has no field \"%.64s\"; did you mean \"%s\"?", holders[holder],
                         name, likely);
    }
}

static field find_field(truetick_match *match, tt_holder holder, const char *name)
{
    const tt_game *game = match->level->game;
    for (source from = 0; from < SOURCES; from++) {
        int index = index_of(game, holder, from, tt_or_empty(name));
        if (index != TT_NOT_FOUND)
            return (field){from, index, from == OWN ? &game->fields[holder].items[index] : NULL};
    }
    refuse_name(match, holder, tt_or_empty(name));
    return (field){.source = SOURCES};
}

static truetick_value stored_value(tt_entity entity, int column)
{
    const tt_game *game = entity.level->game;
    tt_field_kind kind = game->layouts[TT_ENTITIES].fields[column].kind;
    int32_t held = tt_get(entity, column);
    if (kind == TT_KIND_ENTITY)
        return truetick_handle(tt_embed_handle(tt_linked_entity(entity.level, held)));
    return tt_kind_is_named(kind) ? truetick_name(tt_value_name(game, kind, held)) : truetick_number(held);
}

truetick_value truetick_get(truetick_match *match, truetick_entity entity, const char *name)
{
    tt_entity found;
    field at = find_field(match, TT_OF_ENTITIES, name);
    if (at.source == SOURCES || !tt_embed_entity(match, entity, &found))
        return (truetick_value){0};
    if (at.own)
        return tt_embed_value(match->level, at.own, tt_get(found, TT_ENTITY_FIELD_COUNT + at.index));
    if (at.source == STORED)
        return stored_value(found, at.index);
    return truetick_number(at.index == RADIUS ? tt_entity_type(found)->radius
                                              : tt_entity_type(found)->health);
}

static truetick_value team_property(const tt_team *team, int property)
{
    const tt_game *game = tt_team_level(team)->game;
    switch (property) {
    case SCORE: return truetick_number(team->score);
    case ENDURES: return truetick_flag(team->endures);
    case STANDING: return truetick_name(tt_value_name(game, TT_KIND_STANDING, tt_team_standing(team)));
    case IS_ALIVE: return truetick_flag(tt_team_is_alive(team));
    case LIVING: return truetick_number(team->living);
    case SEATS: return truetick_number(team->player_count);
    case SUPPLY: return truetick_number(team->economy.supply_used);
    default: return truetick_number(tt_supply_cap(game, &team->economy));
    }
}

truetick_value truetick_get_team(truetick_match *match, const char *team, const char *name)
{
    const tt_team *found = tt_embed_team(match, team);
    field at = find_field(match, TT_OF_TEAMS, name);
    if (!found || at.source == SOURCES)
        return (truetick_value){0};
    if (at.own)
        return tt_embed_value(match->level, at.own, found->own[at.index]);
    return at.source == STORED ? truetick_number(found->economy.stock.of[at.index])
                               : team_property(found, at.index);
}

truetick_value truetick_get_level(truetick_match *match, const char *name)
{
    tt_level *level = match->level;
    const int32_t properties[] = {[WIDTH] = tt_level_ground(level)->width * TT_TILE,
                                  [HEIGHT] = tt_level_ground(level)->height * TT_TILE,
                                  [TICK_RATE] = level->game->tick_rate};
    field at = find_field(match, TT_OF_THE_LEVEL, name);
    if (at.source == SOURCES)
        return (truetick_value){0};
    return at.own ? tt_embed_value(level, at.own, level->own[at.index])
                  : truetick_number(properties[at.index]);
}

static bool admit_link(truetick_match *match, const char *name, truetick_value value, int32_t *link)
{
    tt_entity entity = tt_no_entity(match->level);
    if (!tt_embed_is_entity(match, name, value) ||
        (value.entity && !tt_embed_entity(match, value.entity, &entity)))
        return false;
    *link = tt_entity_link(entity);
    return true;
}

/* Sets `held` only if the value fits. */
static bool admit(truetick_match *match, const tt_variable *form, truetick_value value, int32_t *held)
{
    if (form->type == TT_AN_ENTITY)
        return admit_link(match, form->name, value, held);
    tt_given given = tt_embed_given(value);
    tt_argument admitted = {0};
    bool is_none = tt_is_chosen_by_name(form) && value.kind == TRUETICK_NAME && !value.name;
    if (!is_none && !tt_admit_value(form, &given, &admitted, &match->error))
        return false;
    *held = admitted.number;
    return true;
}

/* Only arguments have bounds. */
static bool admit_own(truetick_match *match, const tt_variable *own, truetick_value value, int32_t *held)
{
    tt_variable form = *own;
    form.least = INT32_MIN;
    form.most = INT32_MAX;
    return admit(match, &form, value, held);
}

static bool admit_whole(truetick_match *match, const char *name, int32_t least, truetick_value value,
                        int32_t *held)
{
    return admit(match, &(tt_variable){name, .least = least, .most = INT32_MAX}, value, held);
}

static bool refuse_to_set(truetick_match *match, const char *name)
{
    return tt_error_set(&match->error, "\"%s\" cannot be set", name);
}

static bool hand_over(truetick_match *match, tt_entity unit, int32_t seat)
{
    if (!tt_seat_can_take_unit(tt_entity_team(unit), seat, &match->error))
        return false;
    if (tt_entity_player(unit))
        return tt_error_set(&match->error, "the unit has a seat already");
    tt_hand_to_seat(unit, seat);
    return true;
}

static bool set_stored(truetick_match *match, tt_entity entity, int column, int32_t number)
{
    if (column == TT_SEAT)
        return hand_over(match, entity, number - 1);
    if (column == TT_HEALTH && number == 0 && !tt_embed_may_end_entities(match))
        return false;
    if (column == TT_HEALTH)
        tt_set_health(entity, number);
    else
        tt_set(entity, column, number);
    return true;
}

bool truetick_set(truetick_match *match, truetick_entity entity, const char *name, truetick_value value)
{
    tt_entity found;
    int32_t held;
    field at = find_field(match, TT_OF_ENTITIES, name);
    if (at.source == SOURCES || !tt_embed_may_act_on(match, entity, &found))
        return false;
    if (at.own)
        return admit_own(match, at.own, value, &held) &&
               set_stored(match, found, TT_ENTITY_FIELD_COUNT + at.index, held);
    if (at.source != STORED ||
        (at.index != TT_HEALTH && at.index != TT_SHIELDED_UNTIL && at.index != TT_SEAT))
        return refuse_to_set(match, name);
    return admit_whole(match, name, 0, value, &held) && set_stored(match, found, at.index, held);
}

static bool set_team_property(truetick_match *match, tt_team *team, int property, truetick_value value)
{
    const char *name = team_properties[property];
    int32_t held;
    if (property == SCORE && admit_whole(match, name, INT32_MIN, value, &held))
        tt_set_score(team, held);
    else if (property == ENDURES && admit(match, &(tt_variable){name, .type = TT_A_FLAG}, value, &held))
        tt_set_endurance(team, held);
    else
        return property != SCORE && property != ENDURES && refuse_to_set(match, name);
    return true;
}

bool truetick_set_team(truetick_match *match, const char *team, const char *name, truetick_value value)
{
    tt_team *found = tt_embed_team(match, team);
    field at = find_field(match, TT_OF_TEAMS, name);
    int32_t stock;
    if (!found || at.source == SOURCES || !tt_embed_may_act(match))
        return false;
    if (at.own)
        return admit_own(match, at.own, value, &found->own[at.index]);
    if (at.source == PROPERTY)
        return set_team_property(match, found, at.index, value);
    if (!admit_whole(match, name, 0, value, &stock))
        return false;
    tt_set_stock(found, at.index, stock);
    return true;
}

bool truetick_set_level(truetick_match *match, const char *name, truetick_value value)
{
    field at = find_field(match, TT_OF_THE_LEVEL, name);
    if (at.source == SOURCES || !tt_embed_may_act(match))
        return false;
    return at.own ? admit_own(match, at.own, value, &match->level->own[at.index])
                  : refuse_to_set(match, name);
}
