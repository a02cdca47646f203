#include "server/series/roster.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    int place;  /* of its team within the side */
    int number; /* within the request */
} member;

/* Only the teams that the request names count as part of it. */
typedef struct {
    int teams[TT_MAX_TEAMS], team_count;
    member *members;
    int member_count;
    int twin; /* the first side that has the same contestant */
    const char *contestant;
} side;

typedef struct {
    tt_roster *roster;
    const tt_package *package;
    const ttp_create *request;
    tt_arena *arena;
    side sides[TT_MAX_TEAMS];
    int side_count;
} draft;

static const ttp_seat *seat_of(const draft *self, member who)
{
    return &self->request->seats.items[who.number];
}

static void add_team(const draft *self, side *to, int team)
{
    int count_before = to->member_count;
    const tt_team_rules *rules = &self->roster->game->teams[team];
    for (int i = 0; rules->max_seats > 0 && i < self->request->seats.count; i++)
        if (tt_name_is(self->request->seats.items[i].team, rules->name))
            to->members[to->member_count++] = (member){to->team_count, i};
    if (to->member_count > count_before)
        to->teams[to->team_count++] = team;
}

static void find_sides(draft *self)
{
    const tt_game *game = self->roster->game;
    for (int first = 0; first < game->team_count; first++) {
        tt_team_set allies = game->teams[first].allies;
        if (allies & (tt_team_bit(first) - 1))
            continue;
        side found = {.members = tt_arena_allocate(self->arena, self->request->seats.count, sizeof(member))};
        for (int team = first; team < game->team_count; team++)
            if (allies & tt_team_bit(team))
                add_team(self, &found, team);
        if (found.team_count > 0)
            self->sides[self->side_count++] = found;
    }
}

static bool is_same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool is_same_seat(const ttp_seat *a, const ttp_seat *b)
{
    size_t size = a->parameters.size;
    return is_same_text(a->bot, b->bot) && is_same_text(a->name, b->name) &&
           is_same_text(a->player, b->player) && size == b->parameters.size &&
           (size == 0 || memcmp(a->parameters.data, b->parameters.data, size) == 0);
}

static bool have_same_contestant(const draft *self, const side *a, const side *b)
{
    bool is_same = a->member_count == b->member_count;
    for (int i = 0; is_same && i < a->member_count; i++)
        is_same = a->members[i].place == b->members[i].place &&
                  is_same_seat(seat_of(self, a->members[i]), seat_of(self, b->members[i]));
    return is_same;
}

static void find_twins(draft *self)
{
    for (side *each = self->sides; each < self->sides + self->side_count; each++)
        while (!have_same_contestant(self, each, &self->sides[each->twin]))
            each->twin++;
}

void tt_text_add_plain_name(ttp_buffer *text, const char *name)
{
    for (const unsigned char *letter = (const unsigned char *)name; *letter; letter++)
        ttp_buffer_add(text, *letter >= 0x80 || isalnum(*letter) || *letter == '-' ? (void *)letter : "_", 1);
    tt_text_add(text, "%s", "");
}

static const char *name_of_seat(const ttp_seat *seat)
{
    if (seat->name && *seat->name)
        return seat->name;
    return !seat->bot ? "player" : tt_is_outside_bot(seat->bot) ? TT_OUTSIDE_BOT : seat->bot;
}

static const char *name_of_members(const draft *self, const side *of)
{
    ttp_buffer text = {0};
    for (int i = 0; i < of->member_count; i++) {
        tt_text_add(&text, "%s", i > 0 ? "+" : "");
        tt_text_add_plain_name(&text, name_of_seat(seat_of(self, of->members[i])));
    }
    const char *name = tt_arena_string(self->arena, tt_text(&text));
    ttp_buffer_free(&text);
    return name;
}

/* A name that a team or another contestant has too gets a number. */
static const char *distinct_name(const draft *self, const char *const *names, int of)
{
    bool is_shared = tt_names_find(tt_game_team_names(self->roster->game), names[of]) != TT_NOT_FOUND;
    int number = 1;
    for (int i = 0; i < self->side_count; i++) {
        bool is_namesake = i != of && self->sides[i].twin == i && tt_name_is(names[i], names[of]);
        is_shared |= is_namesake;
        number += is_namesake && i < of;
    }
    size_t size = strlen(names[of]) + sizeof ".16";
    char *name = tt_arena_allocate(self->arena, size, 1);
    snprintf(name, size, "%s.%d", names[of], number);
    return is_shared ? name : names[of];
}

static void name_contestants(draft *self)
{
    const char *names[TT_MAX_TEAMS] = {0};
    for (int i = 0; i < self->side_count; i++)
        names[i] = name_of_members(self, &self->sides[i]);
    for (int i = 0; i < self->side_count; i++)
        self->sides[i].contestant = distinct_name(self, names, self->sides[i].twin);
}

static const side *side_after(const draft *self, int index, int moves)
{
    return &self->sides[(index + moves) % self->side_count];
}

static int moves_until_all_are_back(const draft *self)
{
    for (int moves = 1;; moves++) {
        bool are_back = true;
        for (int i = 0; i < self->side_count; i++)
            are_back &= side_after(self, i, moves)->twin == self->sides[i].twin;
        if (are_back)
            return moves;
    }
}

static bool move_contestant(const draft *self, const side *from, const side *to, tt_seating *seating,
                            tt_error *error)
{
    if (from->team_count != to->team_count)
        return tt_error_set(error, "one side is given %d teams, and another %d", from->team_count,
                            to->team_count);
    for (int i = 0; i < from->member_count; i++) {
        int team = to->teams[from->members[i].place];
        seating->seats.items[from->members[i].number].team = self->roster->game->teams[team].name;
        seating->contestants[team] = from->contestant;
    }
    return true;
}

static bool make_seating(const draft *self, int moves, tt_error *error)
{
    tt_seating *seating = &self->roster->seatings[moves];
    ttp_create request = *self->request;
    request.seats.items =
        tt_arena_copy(self->arena, request.seats.items, request.seats.count, sizeof(ttp_seat));
    seating->seats = request.seats;
    for (int i = 0; i < self->side_count; i++)
        if (!move_contestant(self, &self->sides[i], side_after(self, i, moves), seating, error))
            return false;
    return tt_outside_plan_make(&seating->plan, self->package, &request, self->arena, error);
}

static bool make_seatings(const draft *self, tt_error *error)
{
    tt_roster *roster = self->roster;
    roster->seatings = tt_arena_allocate(self->arena, roster->seating_count, sizeof(tt_seating));
    tt_error cause;
    if (!make_seating(self, 0, error))
        return false;
    for (int moves = 1; moves < roster->seating_count; moves++)
        if (!make_seating(self, moves, &cause))
            return tt_error_set(error, "cannot swap sides: %s; --no-swap leaves them as they are",
                                cause.text);
    return true;
}

static void add_contestant(tt_roster *roster, const char *name)
{
    tt_party *party = &roster->parties[roster->party_count++];
    party->name = name;
    for (int i = 0; i < roster->seating_count; i++)
        for (int team = 0; team < roster->game->team_count; team++)
            if (is_same_text(roster->seatings[i].contestants[team], name))
                party->teams[i] |= tt_team_bit(team);
}

static void add_contestants(const draft *self)
{
    for (int i = 0; i < self->side_count; i++)
        if (self->sides[i].twin == i)
            add_contestant(self->roster, self->sides[i].contestant);
    bool plays_only_itself = self->side_count > 1 && self->roster->party_count == 1;
    if (plays_only_itself)
        self->roster->party_count = 0;
}

static void add_present_teams(tt_roster *roster)
{
    for (int team = 0; team < roster->game->team_count; team++) {
        if (tt_match_plan_voices(&roster->seatings[0].plan.match, team) == 0)
            continue;
        tt_party party = {roster->game->teams[team].name, .is_team = true};
        for (int i = 0; i < roster->seating_count; i++)
            party.teams[i] = tt_team_bit(team);
        roster->parties[roster->party_count++] = party;
    }
}

bool tt_roster_make(tt_roster *roster, const tt_package *package, const ttp_create *request, bool swaps,
                    tt_arena *arena, tt_error *error)
{
    *roster = (tt_roster){.game = package->game};
    draft self = {roster, package, request, .arena = arena};
    find_sides(&self);
    find_twins(&self);
    name_contestants(&self);
    roster->seating_count = swaps ? moves_until_all_are_back(&self) : 1;
    if (!make_seatings(&self, error))
        return false;
    add_contestants(&self);
    add_present_teams(roster);
    return true;
}
