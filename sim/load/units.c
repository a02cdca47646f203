/* Unit types. */
#include "sim/load/keys.h"

enum { DEFAULT_RADIUS = TT_TILE * 3 / 10 + 1, DEFAULT_SIGHT = 8 * TT_TILE };

typedef struct {
    tt_unit_type type;
    bool flying, solid;
    const tt_yaml *weapon, *armour, *drop, *gift, *look;
    const tt_yaml *prerequisites, *trains, *builds, *gathers, *accepts, *yields;
} unit_entry;

#define AT(member) offsetof(unit_entry, member)

static const tt_key contact_keys[] = {
    {"damage", "To each opponent that it touches.", TT_KEY_WHOLE, AT(type.contact.damage), true,
     TT_WITHIN(1, TT_MOST_POINTS)},
    {"reload", "The time between touches; 0.5 by default.", TT_KEY_TIME, AT(type.contact.reload),
     TT_SOME_TIME},
    {"dies", "Whether the touch is its end.", TT_KEY_FLAG, .offset = AT(type.contact.dies)},
};

static const tt_key drop_keys[] = {
    {"unit", "A unit type.", TT_KEY_TEXT, AT(drop), .is_required = true},
    {"count", "How many; 1 by default.", TT_KEY_WHOLE, AT(type.drops.count), TT_WITHIN(1, 16)},
    {"chance", "A percentage; 100 by default.", TT_KEY_WHOLE, AT(type.drops.chance), TT_WITHIN(0, 100)},
};

static const tt_key pickup_keys[] = {
    {"heal", "Health for the unit that takes it.", TT_KEY_WHOLE, AT(type.pickup.heal), TT_ANY_POINTS},
    {"score", "Points for its team.", TT_KEY_WHOLE, AT(type.pickup.score), TT_ANY_POINTS},
    {"resources", "Resources for its team.", TT_KEY_AMOUNTS, AT(type.pickup.resources), TT_ANY_POINTS},
    {"lives", "More lives.", TT_KEY_WHOLE, AT(type.pickup.lives), TT_WITHIN(0, 1000)},
    {"shield", "A time without damage.", TT_KEY_TIME, AT(type.pickup.shield), TT_ANY_TIME},
    {"weapon", "A weapon for a seat's unit.", TT_KEY_TEXT, .offset = AT(gift)},
    {"duration", "Of that weapon. Without one it lasts until the unit dies.", TT_KEY_TIME,
     AT(type.pickup.duration), TT_SOME_TIME},
};

static const tt_key gather_keys[] = {
    {"resources", "What it can gather.", TT_KEY_NAMES, AT(gathers), .is_required = true},
    {"load", "How much it carries.", TT_KEY_WHOLE, AT(type.gather.load), true, TT_WITHIN(1, TT_MOST_POINTS)},
    {"time", "That a load takes.", TT_KEY_TIME, AT(type.gather.time), true, TT_SOME_TIME},
};

static const tt_key unit_keys[] = {
    {"health", "For a source, what it holds.", TT_KEY_WHOLE, AT(type.health), true,
     TT_WITHIN(1, TT_MOST_POINTS)},
    {"speed", "With 0 it neither walks nor can be pushed.", TT_KEY_SPEED, AT(type.speed), TT_WITHIN(0, 100)},
    {"radius", "Of its body; 0.3 by default.", TT_KEY_LENGTH, AT(type.radius),
     TT_FROM_MILLI(50, TT_MAX_SPAN / 2)},
    {"sight", "Centre to centre; 8 by default.", TT_KEY_LENGTH, AT(type.sight),
     TT_WITHIN(0, TT_FURTHEST_TILES)},
    {"flying", "Whether it is in the air.", TT_KEY_FLAG, .offset = AT(flying)},
    {"footprint", "Its size in tiles, which makes it a building.", TT_KEY_SIZE, AT(type.footprint),
     TT_WITHIN(1, TT_MAX_FOOTPRINT)},
    {"weapon", "One of the game's weapons.", TT_KEY_TEXT, .offset = AT(weapon)},
    {"armour", "A class, by any name, for weapons' \"against\".", TT_KEY_TEXT, .offset = AT(armour)},
    {"solid", "Whether it pushes and is pushed; true by default.", TT_KEY_FLAG, .offset = AT(solid)},
    {"regeneration", "Health that it regains each second.", TT_KEY_NUMBER, AT(type.regeneration),
     TT_WITHIN(0, 1000000)},
    {"contact", "Damage by touch.", TT_KEY_GROUP, TT_HAVING(contact_keys)},
    {"score", "Points for killing it.", TT_KEY_WHOLE, AT(type.score), TT_ANY_POINTS},
    {"drops", "What appears where it is killed.", TT_KEY_GROUP, TT_HAVING(drop_keys)},
    {"lifetime", "After this it leaves the field.", TT_KEY_TIME, AT(type.lifetime), TT_SOME_TIME},
    {"wander", "How far it strolls when idle.", TT_KEY_LENGTH, AT(type.wander),
     TT_WITHIN(0, TT_FURTHEST_TILES)},
    {"vital", "Whether it keeps its team in the game; true by default.", TT_KEY_FLAG,
     .offset = AT(type.is_vital)},
    {"pickup", "What it gives to the unit that touches it.", TT_KEY_GROUP, TT_HAVING(pickup_keys)},
    {"cost", "Resources, by name.", TT_KEY_AMOUNTS, AT(type.cost), TT_ANY_POINTS},
    {"time", "To build or train it; 1 by default.", TT_KEY_TIME, AT(type.time), TT_SOME_TIME},
    {"requires", "Types of which its team must have a finished one.", TT_KEY_NAMES,
     .offset = AT(prerequisites)},
    {"supply", "What it takes of its team's supply.", TT_KEY_WHOLE, AT(type.supply), TT_WITHIN(0, 100)},
    {"provides", "Supply that it adds.", TT_KEY_WHOLE, AT(type.provides), TT_WITHIN(0, 10000)},
    {"trains", "Units that it can produce.", TT_KEY_NAMES, .offset = AT(trains)},
    {"builds", "Buildings that it can put up.", TT_KEY_NAMES, .offset = AT(builds)},
    {"gather", "Makes it a worker.", TT_KEY_GROUP, TT_HAVING(gather_keys)},
    {"accepts", "Resources that workers can bring to it.", TT_KEY_NAMES, .offset = AT(accepts)},
    {"yields", "The resource of which it is a source.", TT_KEY_TEXT, .offset = AT(yields)},
    {"look", "How clients draw it.", TT_KEY_ONE_OF, AT(look), TT_OF(tt_unit_look_form)},
};

const tt_key tt_unit_form = {"unit", "A unit type.", TT_KEY_GROUP, TT_HAVING(unit_keys)};

/* 1 + the index, or 0 for none. */
static int32_t number_of(tt_loader *loader, const tt_yaml *name, const char *subject, const char *what,
                         tt_names names)
{
    return name ? 1 + tt_read_reference(loader, name, subject, what, names) : 0;
}

static const tt_weapon *weapon_named(tt_loader *loader, const tt_yaml *name, const char *subject)
{
    const tt_game *game = loader->game;
    int32_t number = number_of(loader, name, subject, "weapon", TT_NAMES(game->weapons, game->weapon_count));
    return number ? &game->weapons[number - 1] : NULL;
}

static void resolve_names(tt_loader *loader, const char *subject, unit_entry *entry)
{
    static const tt_key armour_key = {"armour", .kind = TT_KEY_NAME};
    const tt_game *game = loader->game;
    tt_names types = tt_game_type_names(game), resources = tt_game_resource_names(game);
    tt_unit_type *type = &entry->type;
    const char *armour;
    if (entry->armour && tt_read_value(loader, entry->armour, subject, &armour_key, &armour))
        type->armour = 1 + tt_names_find(tt_game_armour_names(game), armour);
    type->weapon = weapon_named(loader, entry->weapon, subject);
    type->pickup.weapon = weapon_named(loader, entry->gift, subject);
    int32_t drop = number_of(loader, entry->drop, subject, "unit", types);
    type->drops =
        drop ? (tt_drop_rules){drop - 1, type->drops.count, type->drops.chance} : (tt_drop_rules){0};
    type->prerequisites = tt_read_references(loader, entry->prerequisites, subject, "unit", types);
    type->trains = tt_read_references(loader, entry->trains, subject, "unit", types);
    type->builds = tt_read_references(loader, entry->builds, subject, "unit", types);
    type->gather.resources = tt_read_references(loader, entry->gathers, subject, "resource", resources);
    type->accepts = tt_read_references(loader, entry->accepts, subject, "resource", resources);
    type->yields = number_of(loader, entry->yields, subject, "resource", resources);
}

static uint32_t traits_of(const tt_unit_type *type)
{
    return (type->gather.load ? TT_GATHERS : 0) | (type->accepts.count ? TT_ACCEPTS : 0) |
           (type->yields ? TT_YIELDS : 0) | (type->builds.count ? TT_BUILDS : 0) |
           (type->trains.count ? TT_TRAINS : 0) | (type->weapon && type->weapon->heals ? TT_HEALS : 0) |
           (type->regeneration ? TT_REGENERATES : 0) | (type->contact.damage ? TT_HURTS_ON_CONTACT : 0) |
           (type->wander ? TT_WANDERS : 0) | (type->pickup.shield ? TT_IS_SHIELDED : 0);
}

static const char *fault_of(const unit_entry *entry)
{
    const tt_unit_type *type = &entry->type;
    if (type->body == TT_BUILDING && (entry->flying || type->speed > 0))
        return "has a \"footprint\", so it cannot move or fly";
    if (type->body == TT_BUILDING && (!entry->solid || (type->traits & TT_IS_PICKUP)))
        return "has a \"footprint\", so it is solid and no pickup";
    if (type->speed == 0 && (type->traits & (TT_GATHERS | TT_BUILDS | TT_WANDERS)))
        return "needs a \"speed\" to gather, build or wander";
    return NULL;
}

static tt_unit_type load_unit(tt_loader *loader, const tt_definition *definition)
{
    int32_t second = loader->game->tick_rate;
    tt_subject subject = tt_subject_named("unit", definition->name);
    unit_entry entry = {.type = {.name = definition->name,
                                 .digest = tt_name_digest(definition->name),
                                 .radius = DEFAULT_RADIUS,
                                 .sight = DEFAULT_SIGHT,
                                 .is_vital = true,
                                 .contact.reload = (second + 1) / 2,
                                 .drops = {.count = 1, .chance = 100},
                                 .time = second},
                        .solid = true};
    tt_unit_type *type = &entry.type;
    bool is_sound = tt_read_keys(loader, definition->value, subject.text, tt_unit_form.inner, &entry);
    resolve_names(loader, subject.text, &entry);
    type->look = tt_load_unit_look(loader, entry.look, subject.text, type->speed > 0);
    bool is_pickup = tt_yaml_get(definition->value, "pickup");
    type->traits = traits_of(type) | (is_pickup ? TT_IS_PICKUP : 0);
    type->body = type->footprint.y > 0 ? TT_BUILDING : entry.flying ? TT_IN_AIR : TT_ON_GROUND;
    type->layer = entry.solid && !is_pickup && type->body != TT_BUILDING ? (int32_t)type->body : TT_NO_LAYER;
    if (is_sound && fault_of(&entry))
        tt_problem_at(loader->problems, definition->place, "%s %s", subject.text, fault_of(&entry));
    return *type;
}

/* Once all types are known. */
static void check_products(tt_loader *loader, const tt_unit_type *maker, tt_place place)
{
    const tt_unit_type *types = loader->game->types;
    for (int i = 0; i < maker->builds.count; i++)
        if (types[maker->builds.items[i]].body != TT_BUILDING)
            tt_problem_at(loader->problems, place,
                          "unit \"%s\" builds \"%s\", which has no \"footprint\"; list it under \"trains\"",
                          maker->name, types[maker->builds.items[i]].name);
    for (int i = 0; i < maker->trains.count; i++)
        if (types[maker->trains.items[i]].traits & TT_IS_PICKUP)
            tt_problem_at(loader->problems, place,
                          "unit \"%s\" trains \"%s\", but a pickup belongs to no team", maker->name,
                          types[maker->trains.items[i]].name);
}

void tt_load_units(tt_loader *loader, const tt_yaml *units)
{
    tt_game *game = loader->game;
    tt_definition *definitions;
    game->type_count = tt_list_definitions(loader, units, "unit", TT_MAX_DEFINITIONS, &definitions);
    tt_unit_type *loaded = tt_arena_allocate(&game->arena, game->type_count, sizeof *loaded);
    game->types = loaded;
    for (int i = 0; i < game->type_count; i++)
        loaded[i].name = definitions[i].name;
    for (int i = 0; i < game->type_count; i++) {
        loaded[i] = load_unit(loader, &definitions[i]);
        game->traits |= loaded[i].traits;
    }
    for (int i = 0; i < game->type_count; i++)
        check_products(loader, &loaded[i], definitions[i].place);
}
