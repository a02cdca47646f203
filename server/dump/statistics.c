/* A row for each team and tick: the team's own row of the picture, what it has, and its running totals. */
#include "server/dump/csv.h"

#include <string.h>

enum { UNITS, BUILDINGS, HEALTH, LOSSES, DAMAGE, HEALING, SHOTS, FINISHED, GATHERED, COMMANDS, FIGURES };
enum { TIME_COLUMNS = 3 };

static const char *const columns[TIME_COLUMNS + FIGURES] = {
    TT_CSV_TIME, "units", "buildings", "health",   "losses",  "damage_taken",
    "healed",    "shots", "finished",  "gathered", "commands"};

static const struct {
    const char *kind;
    int figure;
    bool sums_amounts;
} totals[] = {{"shot", SHOTS, false},  {"hit", DAMAGE, true},       {"death", LOSSES, false},
              {"heal", HEALING, true}, {"finish", FINISHED, false}, {"delivery", GATHERED, true}};

typedef struct {
    int64_t figures[FIGURES];
    int64_t waiting_commands; /* given while play stands still, so they count from the next tick */
} tally;

typedef struct {
    tt_csv csv;
    const ttp_scene *scene;
    const ttp_table *table; /* of teams */
    tally *tallies;         /* by team */
} statistician;

/* A game may call a resource or a field what a column is called already. */
static void add_header(statistician *self)
{
    for (int i = 0; i < TIME_COLUMNS; i++)
        tt_csv_text(&self->csv, columns[i]);
    for (int i = 0; i < self->table->fields.count; i++) {
        const char *name = self->table->fields.items[i].name;
        if (tt_names_find(TT_NAMES(columns, TT_COUNT_OF(columns)), name) != TT_NOT_FOUND)
            TT_ADD_LITERAL(self->csv.text, "own_");
        tt_csv_text(&self->csv, name);
    }
    for (int i = TIME_COLUMNS; i < TT_COUNT_OF(columns); i++)
        tt_csv_text(&self->csv, columns[i]);
    tt_csv_end_row(&self->csv);
}

static void count_events(statistician *self)
{
    for (int i = 0; i < ttp_scene_count(self->scene, TTP_EVENTS); i++) {
        ttp_event event = ttp_scene_event(self->scene, i);
        int total = 0;
        while (total < TT_COUNT_OF(totals) && strcmp(totals[total].kind, event.kind) != 0)
            total++;
        if (total < TT_COUNT_OF(totals))
            self->tallies[event.team].figures[totals[total].figure] +=
                totals[total].sums_amounts ? event.amount : 1;
    }
}

static void count_commands(statistician *self, const ttp_replay *replay)
{
    tt_names teams = TT_NAMES(self->scene->game->teams.items, self->scene->game->teams.count);
    for (int i = 0; i < replay->record.commands.count; i++) {
        int team = tt_names_find(teams, replay->record.commands.items[i].team);
        if (team != TT_NOT_FOUND)
            self->tallies[team].waiting_commands++;
    }
    for (tally *team = self->tallies; replay->is_new_tick && team < self->tallies + teams.count; team++) {
        team->figures[COMMANDS] += team->waiting_commands;
        team->waiting_commands = 0;
    }
}

/* The commands of the step that opens a level were given in the level before. */
static void count_step(statistician *self, const ttp_replay *replay)
{
    count_commands(self, replay);
    if (replay->is_new_tick && replay->record.tick == 0)
        memset(self->tallies, 0, self->scene->game->teams.count * sizeof *self->tallies);
    count_events(self);
}

static void take_census(statistician *self)
{
    for (int team = 0; team < self->scene->game->teams.count; team++) {
        int64_t *figures = self->tallies[team].figures;
        figures[UNITS] = figures[BUILDINGS] = figures[HEALTH] = 0;
    }
    for (int i = 0; i < ttp_scene_count(self->scene, TTP_ENTITIES); i++) {
        ttp_entity entity = ttp_scene_entity(self->scene, i);
        if (entity.type->pickup)
            continue;
        self->tallies[entity.team].figures[entity.type->footprint.is_given ? BUILDINGS : UNITS]++;
        self->tallies[entity.team].figures[HEALTH] += entity.health;
    }
}

static void add_rows(statistician *self)
{
    const ttp_rows *rows = &self->scene->frame->tables[self->scene->tables[TTP_TEAMS]];
    take_census(self);
    for (int team = 0; team < rows->count; team++) {
        tt_csv_time(&self->csv);
        for (int i = 0; i < self->table->fields.count; i++)
            tt_csv_field(&self->csv, &self->table->fields.items[i], ttp_row(rows, team)[1 + i]);
        for (int i = 0; i < FIGURES; i++)
            tt_csv_number(&self->csv, self->tallies[team].figures[i]);
        tt_csv_end_row(&self->csv);
    }
}

void tt_dump_statistics(tt_dump *dump)
{
    const ttp_scene *scene = &dump->replay->scene;
    statistician self = {.scene = scene,
                         .table = &scene->schema->items[scene->tables[TTP_TEAMS]],
                         .tallies = tt_arena_allocate(dump->arena, scene->game->teams.count, sizeof(tally))};
    tt_csv_init(&self.csv, dump);
    add_header(&self);
    for (tt_dump_skip_towards(dump, 0); tt_dump_next(dump); tt_csv_keep_entities(&self.csv)) {
        count_step(&self, dump->replay);
        if (tt_dump_is_due(dump))
            add_rows(&self);
    }
    if (tt_dump_is_last_due(dump))
        add_rows(&self);
    tt_csv_free(&self.csv);
}
