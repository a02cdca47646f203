/* Weapons, and the armour classes that they tell apart. */
#include "sim/load/keys.h"
#include "sim/load/tiled/turn.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SHOTS = 32 };

typedef struct {
    tt_weapon weapon;
    int32_t heal, fan;
    const tt_yaml *targets, *against;
} weapon_entry;

#define AT(member) offsetof(weapon_entry, member)

enum { GROUND, AIR };
static const char *const layers[] = {[GROUND] = "ground", [AIR] = "air"};
static const tt_key percent_key = {"against", "A percentage.", TT_KEY_WHOLE, TT_WITHIN(0, 1000)};

static const tt_key weapon_keys[] = {
    {"damage", "What a shot takes of its target's health.", TT_KEY_WHOLE, AT(weapon.damage), TT_ANY_POINTS},
    {"heal", "In place of damage: what a shot restores to an ally.", TT_KEY_WHOLE, AT(heal),
     TT_WITHIN(1, TT_MOST_POINTS)},
    {"range", "Centre to centre, or to a building's nearest wall.", TT_KEY_LENGTH, AT(weapon.range), true,
     TT_FROM_MILLI(10, TT_FURTHEST_TILES)},
    {"min_range", "Nearer targets cannot be fired at.", TT_KEY_LENGTH, AT(weapon.min_range),
     TT_WITHIN(0, TT_FURTHEST_TILES)},
    {"reload", "The time between shots.", TT_KEY_TIME, AT(weapon.reload), true, TT_SOME_TIME},
    {"speed", "Of its shots. Without one they hit at once.", TT_KEY_SPEED, AT(weapon.speed),
     TT_FROM_MILLI(100, 1000)},
    {"blast", "The radius in which a shot hits.", TT_KEY_LENGTH, AT(weapon.blast),
     TT_WITHIN(0, TT_FURTHEST_TILES)},
    {"spread", "A shot does up to this much more or less, at random.", TT_KEY_WHOLE, AT(weapon.spread),
     TT_ANY_POINTS},
    {"targets", "What it can hit; both by default.", TT_KEY_NAMES, AT(targets), TT_AMONG(layers)},
    {"against", "The percentage that each armour class takes.", TT_KEY_MAP, AT(against), TT_OF(percent_key)},
    {"friendly_fire", "Whether its blast and bullets hurt its own side.", TT_KEY_FLAG,
     .offset = AT(weapon.friendly_fire)},
    {"bullet", "The radius of a shot that hits the first body in its way.", TT_KEY_LENGTH, AT(weapon.bullet),
     TT_FROM_MILLI(10, 4)},
    {"shots", "The bullets that it fires at once.", TT_KEY_WHOLE, AT(weapon.shots), TT_WITHIN(1, MOST_SHOTS)},
    {"fan", "The degrees over which those spread.", TT_KEY_NUMBER, AT(fan), TT_WITHIN(0, 360)},
    {"direction", "In which its bullets always fly.", TT_KEY_POINT, AT(weapon.direction),
     TT_WITHIN(-100, 100)},
    {"colour", "Of its shots.", TT_KEY_COLOUR, .offset = AT(weapon.colour)},
};

const tt_key tt_weapon_form = {"weapon", "A weapon.", TT_KEY_GROUP, TT_HAVING(weapon_keys)};

/* A class exists because some unit has it. */
void tt_load_armours(tt_loader *loader, const tt_yaml *units)
{
    tt_game *game = loader->game;
    int count = units ? tt_min(units->count, TT_MAX_DEFINITIONS) : 0;
    game->armours = tt_arena_allocate(&game->arena, count, sizeof *game->armours);
    for (int i = 0; i < count; i++) {
        const tt_yaml *armour = tt_yaml_get(units->items[i].value, "armour");
        if (armour && tt_is_name(armour->text) &&
            tt_names_find(tt_game_armour_names(game), armour->text) == TT_NOT_FOUND)
            game->armours[game->armour_count++] =
                tt_arena_text(&game->arena, armour->text, strlen(armour->text));
    }
    qsort(game->armours, game->armour_count, sizeof *game->armours, tt_name_compare_items);
}

static void load_effects(tt_loader *loader, const tt_yaml *against, const char *subject, tt_weapon *weapon)
{
    tt_game *game = loader->game;
    int32_t *percents = tt_arena_allocate(&game->arena, 1 + game->armour_count, sizeof *percents);
    for (int armour = 0; armour <= game->armour_count; armour++)
        percents[armour] = 100;
    for (int i = 0; i < against->count && tt_loader_is_listening(loader); i++) {
        int armour =
            tt_read_reference(loader, against->items[i].key, subject, "armour", tt_game_armour_names(game));
        if (armour != TT_NOT_FOUND &&
            tt_read_value(loader, against->items[i].value, subject, &percent_key, &percents[1 + armour]))
            weapon->is_plain &= percents[1 + armour] > 0;
    }
    weapon->against = percents;
}

/* A full circle has as many gaps as shots, and any other fan one fewer. */
static const tt_vec *spread_fan(tt_arena *arena, int32_t shots, tt_decimal degrees)
{
    tt_vec *fan = tt_arena_allocate(arena, shots, sizeof *fan);
    int64_t gaps = tt_max(shots - (degrees < 360 * TT_ONE), 1);
    for (int32_t shot = 0; shot < shots; shot++) {
        tt_turn turn = tt_turn_by(degrees * (2 * shot - (shots - 1)) / (2 * gaps));
        fan[shot] = tt_scale((tt_vec){(int32_t)turn.cosine, (int32_t)turn.sine}, TT_FAN_UNIT, TT_UNIT);
    }
    return fan;
}

static const char *fault_of(const weapon_entry *entry, const tt_yaml *node)
{
    const tt_weapon *weapon = &entry->weapon;
    if (!tt_yaml_get(node, "damage") == !entry->heal)
        return entry->heal ? "has both \"damage\" and \"heal\"; keep one" : "needs \"damage\"";
    if (weapon->min_range >= weapon->range)
        return "has a \"min_range\" that is not below its \"range\"";
    if (weapon->bullet > 0 && weapon->speed == 0)
        return "has a \"bullet\", so it needs a \"speed\"";
    if (weapon->bullet == 0 && (weapon->shots > 1 || entry->fan > 0 || !tt_is_zero(weapon->direction)))
        return "has \"shots\", \"fan\" or \"direction\", which need a \"bullet\"";
    return weapon->hits_ground || weapon->hits_air ? NULL : "has no \"targets\"; give ground, air or both";
}

static tt_weapon load_weapon(tt_loader *loader, const tt_definition *definition)
{
    tt_subject subject = tt_subject_named("weapon", definition->name);
    weapon_entry entry = {.weapon = {definition->name, .shots = 1}};
    tt_weapon *weapon = &entry.weapon;
    int problems_before = loader->problems->total;
    tt_read_keys(loader, definition->value, subject.text, tt_weapon_form.inner, &entry);
    tt_choices targets = tt_read_references(loader, entry.targets, subject.text, "target",
                                            TT_NAMES(layers, TT_COUNT_OF(layers)));
    weapon->hits_ground = !entry.targets || tt_is_among(targets, GROUND);
    weapon->hits_air = !entry.targets || tt_is_among(targets, AIR);
    if (loader->problems->total == problems_before && fault_of(&entry, definition->value))
        tt_problem_at(loader->problems, definition->value->place, "%s %s", subject.text,
                      fault_of(&entry, definition->value));

    weapon->heals = entry.heal > 0;
    weapon->damage = weapon->heals ? entry.heal : weapon->damage;
    weapon->is_plain = !weapon->heals && weapon->min_range == 0 && weapon->hits_ground && weapon->hits_air;
    weapon->fan = spread_fan(&loader->game->arena, weapon->shots, entry.fan * (TT_ONE / TT_MILLI));
    if (entry.against)
        load_effects(loader, entry.against, subject.text, weapon);
    return *weapon;
}

void tt_load_weapons(tt_loader *loader, const tt_yaml *weapons)
{
    tt_definition *definitions;
    int count = tt_list_definitions(loader, weapons, "weapon", TT_MAX_DEFINITIONS, &definitions);
    tt_weapon *loaded = tt_arena_allocate(&loader->game->arena, count, sizeof *loaded);
    for (int i = 0; i < count; i++)
        loaded[i] = load_weapon(loader, &definitions[i]);
    loader->game->weapons = loaded;
    loader->game->weapon_count = count;
}
