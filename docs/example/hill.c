/* King of the hill, with its one rule in C. Run it in the folder of its game.yaml. */
#include <truetick.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HILL = 16 * TRUETICK_TILE, HILL_REACH = 4 * TRUETICK_TILE, WINNING_SCORE = 400 };

static truetick_file read_file(void *context, const char *name)
{
    static char bytes[1 << 16];
    FILE *file = fopen(name, "rb");
    if (!file)
        return (truetick_file){.error = "cannot open it"};
    size_t size = fread(bytes, 1, sizeof bytes, file);
    const char *error = feof(file) ? NULL : "cannot read all of it";
    fclose(file);
    return (truetick_file){bytes, size, error};
}

static void report(void *context, const truetick_problem *problem)
{
    fprintf(stderr, "%s:%d:%d: %s\n", problem->file, problem->line, problem->column, problem->message);
}

static bool is_on_hill(truetick_match *match, truetick_entity unit)
{
    return abs(truetick_get(match, unit, "x").number - HILL) < HILL_REACH &&
           abs(truetick_get(match, unit, "y").number - HILL) < HILL_REACH;
}

/* The rule: in each tick, each unit on the hill earns its team a point. */
static void score_hill(truetick_match *match, void *context)
{
    for (truetick_entity unit = 0; (unit = truetick_next(match, NULL, unit));) {
        const char *team = truetick_get(match, unit, "team").name;
        int32_t score = truetick_get_team(match, team, "score").number + is_on_hill(match, unit);
        truetick_set_team(match, team, "score", truetick_number(score));
        if (score >= WINNING_SCORE)
            truetick_decide(match, "win", team);
    }
}

static void send_to_hill(truetick_match *match, const char *team)
{
    truetick_command march = {.team = team, .verb = "attack_move", .all_units = true, .to = {HILL, HILL}};
    if (truetick_submit(match, &march) < 0)
        fprintf(stderr, "%s\n", truetick_why(match));
}

static void tell_news(truetick_match *match)
{
    truetick_event event;
    for (int i = 0; truetick_event_at(match, i, &event); i++)
        if (strcmp(event.kind, "death") == 0 || strcmp(event.kind, "victory") == 0)
            printf("tick %" PRId32 ": %s for %s\n", truetick_status_of(match).tick, event.kind, event.team);
}

int main(void)
{
    truetick_game *game = truetick_load(&(truetick_loader){.read = read_file, .report = report}, "game.yaml");
    if (!game)
        return 1;

    truetick_controller rule = {.before = "victory", .tick = score_hill};
    truetick_setup setup = {.seed = 1, .controllers = &rule, .controller_count = 1};
    truetick_error error;
    truetick_match *match = truetick_create(game, &setup, &error);
    if (!match) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }

    send_to_hill(match, "red");
    send_to_hill(match, "blue");
    while (truetick_step(match))
        tell_news(match);
    printf("red %" PRId32 ", blue %" PRId32 ", hash %016" PRIx64 "\n",
           truetick_get_team(match, "red", "score").number, truetick_get_team(match, "blue", "score").number,
           truetick_hash(match));

    truetick_free_match(match);
    truetick_free_game(game);
    return 0;
}
