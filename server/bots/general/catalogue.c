#include "server/bots/general/catalogue.h"

#include "sim/base/fixed.h"

#include <string.h>

/* The limits keep the products of tt_breed_odds() within 64 bits. */
enum { WHOLE_HEALTH = 1 << 18, MAX_REACH = 1600, MAX_MIGHT = 1 << 30 };

static uint32_t resource_set(const ttp_briefing *game, ttp_texts names)
{
    uint32_t set = 0;
    for (int resource = 0; resource < tt_min(game->resources.count, TT_PURSE_RESOURCES); resource++)
        for (int i = 0; i < names.count; i++)
            if (strcmp(names.items[i], game->resources.items[resource]) == 0)
                set |= 1U << resource;
    return set;
}

static void add_breeds(tt_catalogue *catalogue, const ttp_briefing *game, ttp_texts names, tt_breeds *list)
{
    for (int i = 0; i < names.count; i++) {
        const ttp_unit_type *type = ttp_briefing_unit(game, names.items[i]);
        if (type)
            list->items[list->count++] = &catalogue->items[type - game->units.items];
    }
}

static tt_breeds look_up(tt_catalogue *catalogue, const ttp_briefing *game, ttp_texts names, ttp_texts more)
{
    tt_breeds list = {.items =
                          tt_arena_allocate(&catalogue->arena, names.count + more.count, sizeof *list.items)};
    add_breeds(catalogue, game, names, &list);
    add_breeds(catalogue, game, more, &list);
    return list;
}

static ttp_weapon weapon_of(const ttp_briefing *game, const ttp_unit_type *type)
{
    const ttp_weapon *weapon = ttp_briefing_weapon(game, type->weapon);
    return weapon ? *weapon
                  : (ttp_weapon){.damage = type->contact,
                                 .hits_ground = !type->flying,
                                 .hits_air = type->flying,
                                 .reload = game->tick_rate};
}

/* A rule of thumb: each tile of range is worth a tenth more damage, and each tile of blast a further victim.
 */
static int32_t reach_of(const ttp_weapon *weapon, int32_t scale)
{
    int64_t victims = INT64_C(100) * tt_max(weapon->shots, 1) + INT64_C(100) * weapon->blast / scale;
    int64_t reach = victims * (100 + INT64_C(10) * (weapon->range - weapon->min_range) / scale) / 100;
    return reach < MAX_REACH ? (int32_t)reach : MAX_REACH;
}

/* By Lanchester's square law, it is the root of firepower times health. */
static int32_t might_of(const tt_breed *breed, int32_t tick_rate)
{
    if (!tt_breed_is_armed(breed))
        return 0;
    int64_t firepower =
        (int64_t)breed->weapon.damage * breed->reach * tick_rate / tt_max(breed->weapon.reload, 1);
    int64_t might = 1 + tt_root(firepower) * tt_root(INT64_C(100) * breed->type->health) / 100;
    return might < MAX_MIGHT ? (int32_t)might : MAX_MIGHT;
}

static void read_cost(tt_breed *breed, const ttp_briefing *game, int resource_count)
{
    int64_t total = 1;
    for (int i = 0; i < resource_count; i++)
        total += breed->cost.of[i] = ttp_amount_of(breed->type->cost, game->resources.items[i], 0);
    breed->price = total < TT_MAX_PRICE ? (int32_t)total : TT_MAX_PRICE;
}

static tt_breed study(tt_catalogue *catalogue, const ttp_briefing *game, const ttp_unit_type *type)
{
    const char *yields = type->yields;
    tt_breed breed = {.type = type,
                      .weapon = weapon_of(game, type),
                      .gathers = resource_set(game, type->gathers),
                      .accepts = resource_set(game, type->accepts),
                      .yields = resource_set(game, (ttp_texts){&yields, yields != NULL}),
                      .prerequisites = look_up(catalogue, game, type->prerequisites, (ttp_texts){0}),
                      .products = look_up(catalogue, game, type->trains, type->builds)};
    breed.reach = reach_of(&breed.weapon, game->scale);
    breed.might = might_of(&breed, game->tick_rate);
    read_cost(&breed, game, catalogue->resource_count);
    return breed;
}

tt_catalogue tt_catalogue_make(const ttp_briefing *game)
{
    tt_catalogue catalogue = {.count = game->units.count,
                              .resource_count = tt_min(game->resources.count, TT_PURSE_RESOURCES),
                              .lane = 1};
    catalogue.items = tt_arena_allocate(&catalogue.arena, catalogue.count, sizeof *catalogue.items);
    for (int i = 0; i < catalogue.count; i++) {
        const ttp_unit_type *type = &game->units.items[i];
        catalogue.items[i] = study(&catalogue, game, type);
        if (type->speed > 0 && !type->flying)
            catalogue.lane = tt_max(catalogue.lane, (2 * type->radius + game->scale - 1) / game->scale);
    }
    return catalogue;
}

static int32_t percent_taken(const ttp_weapon *weapon, const ttp_unit_type *victim)
{
    if (!(victim->flying ? weapon->hits_air : weapon->hits_ground))
        return 0;
    return victim->armour ? ttp_amount_of(weapon->against, victim->armour, 100) : 100;
}

bool tt_breed_affects(const tt_breed *a, const tt_breed *b)
{
    return a->weapon.damage > 0 && percent_taken(&a->weapon, b->type) > 0;
}

/* The parts of WHOLE_HEALTH that `a` takes from `b` in a tick. Damage past a kill is wasted. */
static int64_t kill_rate(const tt_breed *a, const tt_breed *b)
{
    if (!tt_breed_is_armed(a) || !tt_breed_affects(a, b))
        return 0;
    int64_t damage = (int64_t)a->weapon.damage * percent_taken(&a->weapon, b->type) / 100;
    int64_t share = damage < b->type->health ? damage * WHOLE_HEALTH / b->type->health : WHOLE_HEALTH;
    return 1 + share * a->reach / 100 / tt_max(a->weapon.reload, 1);
}

int32_t tt_breed_odds(const tt_breed *a, const tt_breed *b)
{
    int64_t dealt = kill_rate(a, b) * tt_square(b->price), taken = kill_rate(b, a) * tt_square(a->price);
    return dealt == 0 ? 0 : (int32_t)(dealt * TT_CERTAIN / (dealt + taken));
}

bool tt_breed_makes(const tt_breed *maker, const tt_breed *product)
{
    for (int i = 0; i < maker->products.count; i++)
        if (maker->products.items[i] == product)
            return true;
    return false;
}
