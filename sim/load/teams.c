#include "sim/load/keys.h"

static const tt_key team_keys[] = {
    {"name", "What it is called.", TT_KEY_NAME, offsetof(tt_team_rules, name), .is_required = true},
    {"seats", "Its players, unless the match says otherwise; 1 by default.", TT_KEY_WHOLE,
     offsetof(tt_team_rules, seats), TT_WITHIN(0, TT_MAX_SEATS)},
    {"max_seats", "The most that a match can give it.", TT_KEY_WHOLE, offsetof(tt_team_rules, max_seats),
     TT_WITHIN(0, TT_MAX_SEATS)},
    {"colour", "Of its units.", TT_KEY_COLOUR, .offset = offsetof(tt_team_rules, colour)},
};

static const tt_key team_forms[] = {
    {"team_name", "A team with one seat.", .kind = TT_KEY_NAME},
    {"team_with_seats", "A team and its seats.", TT_KEY_GROUP, TT_HAVING(team_keys)},
};

const tt_key tt_team_form = {"team", "A team.", TT_KEY_ONE_OF, TT_HAVING(team_forms)};
const tt_key tt_alliance_form = {"alliance", "Teams that are allies.", TT_KEY_LIST, TT_OF(team_forms[0])};

static const char neutral_name[] = "neutral";

static void add_team(tt_loader *loader, const tt_yaml *node)
{
    tt_game *game = loader->game;
    tt_team_rules team = {.seats = 1, .allies = tt_team_bit(game->team_count)};
    if (node->kind == TT_YAML_MAP)
        tt_read_keys(loader, node, "a team", TT_KEYS(team_keys), &team);
    else
        tt_read_value(loader, node, "a team", &team_keys[0], &team.name);
    if (!team.name)
        return;
    if (tt_yaml_get(node, "max_seats") && team.max_seats < team.seats)
        tt_problem_at(loader->problems, node->place, "team \"%s\" has more \"seats\" than \"max_seats\"",
                      team.name);
    team.max_seats = tt_max(team.max_seats, team.seats);
    if (tt_name_is(team.name, neutral_name))
        tt_problem_at(loader->problems, node->place,
                      "every game has a team \"neutral\" already; leave it out");
    else if (tt_names_find(TT_NAMES(game->teams, game->team_count), team.name) != TT_NOT_FOUND)
        tt_problem_at(loader->problems, node->place, "team \"%s\" is listed twice", team.name);
    else
        game->teams[game->team_count++] = team;
}

static void add_alliance(tt_loader *loader, const tt_yaml *members, tt_team_set *taken)
{
    tt_game *game = loader->game;
    if (members->kind != TT_YAML_LIST) {
        tt_problem_at(loader->problems, members->place, "an alliance must be a list, as in [[red, green]]");
        return;
    }
    tt_team_set allies = 0;
    for (int i = 0; i < members->count; i++) {
        const tt_yaml *member = members->items[i].value;
        int team =
            tt_read_reference(loader, member, "an alliance", "team", TT_NAMES(game->teams, game->team_count));
        if (team == TT_NOT_FOUND)
            continue;
        if (*taken & tt_team_bit(team))
            tt_problem_at(loader->problems, member->place, "team \"%s\" is in an alliance already",
                          member->text);
        *taken |= tt_team_bit(team);
        allies |= tt_team_bit(team);
    }
    for (int team = 0; team < game->team_count; team++)
        if (allies & tt_team_bit(team))
            game->teams[team].allies = allies;
}

/* Whatever is wrong with the others, the neutral team is there for the rest of the file to name. */
void tt_load_teams(tt_loader *loader, const tt_yaml *teams, const tt_yaml *alliances)
{
    tt_game *game = loader->game;
    bool is_usable = teams && teams->count >= 1 && teams->count <= TT_MAX_TEAMS;
    if (teams && !is_usable)
        tt_problem_at(loader->problems, teams->place, "a game has 1 to %d teams, not %d", TT_MAX_TEAMS,
                      teams->count);
    for (int i = 0; is_usable && i < teams->count; i++)
        add_team(loader, teams->items[i].value);
    tt_team_set taken = 0;
    for (int i = 0; is_usable && alliances && i < alliances->count; i++)
        add_alliance(loader, alliances->items[i].value, &taken);

    for (int team = 0; team < game->team_count; team++)
        game->teams[team].opponents = tt_game_contenders(game) & ~game->teams[team].allies;
    game->teams[game->team_count] =
        (tt_team_rules){.name = neutral_name, .allies = tt_team_bit(game->team_count)};
    for (int team = 0; team <= game->team_count; team++)
        game->teams[team].digest = tt_name_digest(game->teams[team].name);
}
