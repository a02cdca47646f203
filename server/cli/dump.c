/* A dump can run to gigabytes, so each name is quoted once, and lines are put together from the pieces. */
#include "server/cli/replay.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const ttp_scene *scene;
    const ttp_table *table;
    ttp_bytes keys[TTP_MAX_FIELDS];
    ttp_bytes *names[TTP_MAX_FIELDS];
    ttp_bytes *teams, *types;
    ttp_buffer line;
} printer;

#define ADD(out, literal) ttp_buffer_add(out, "" literal, sizeof(literal) - 1)

/* The text as it stands between the quotes of a JSON string. */
static ttp_bytes escape(tt_arena *arena, const char *text)
{
    json_t *string = tt_json_text(text ? text : "");
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    size_t length = strlen(quoted) - 2;
    ttp_bytes escaped = {(const uint8_t *)tt_arena_text(arena, quoted + 1, length), length};
    free(quoted);
    json_decref(string);
    return escaped;
}

static ttp_bytes *escape_all(tt_arena *arena, tt_names names)
{
    ttp_bytes *escaped = tt_arena_allocate(arena, names.count, sizeof *escaped);
    for (int i = 0; i < names.count; i++)
        escaped[i] = escape(arena, tt_names_at(names, i));
    return escaped;
}

static printer make_printer(tt_arena *arena, const ttp_scene *scene)
{
    printer self = {scene, &scene->schema->items[scene->tables[TTP_ENTITIES]],
                    .teams = escape_all(arena, TT_NAMES(scene->game->teams.items, scene->game->teams.count)),
                    .types = escape_all(arena, TT_NAMES(scene->game->units.items, scene->game->units.count))};
    for (int i = 0; i < self.table->fields.count; i++) {
        const ttp_field *field = &self.table->fields.items[i];
        self.keys[i] = escape(arena, field->name);
        self.names[i] = escape_all(arena, TT_NAMES(field->names.items, field->names.count));
    }
    return self;
}

static void add(ttp_buffer *out, ttp_bytes bytes)
{
    ttp_buffer_add(out, bytes.data, bytes.size);
}

static void add_quoted(ttp_buffer *out, ttp_bytes escaped)
{
    ADD(out, "\"");
    add(out, escaped);
    ADD(out, "\"");
}

/* value / scale in decimal. With a scale that is a power of two, every digit is exact. */
static void add_number(ttp_buffer *out, int64_t value, int32_t scale)
{
    char digits[40], *first = digits + 16, *end = first;
    uint64_t size = value < 0 ? -value : value, whole = size / scale, rest = size % scale;
    do
        *--first = (char)('0' + whole % 10);
    while ((whole /= 10) > 0);
    if (value < 0)
        *--first = '-';
    if (rest > 0)
        *end++ = '.';
    for (; rest > 0 && end < digits + sizeof digits; rest = rest * 10 % scale)
        *end++ = (char)('0' + rest * 10 / scale);
    ttp_buffer_add(out, first, end - first);
}

static void add_id(printer *self, int index)
{
    ttp_entity entity = ttp_scene_entity(self->scene, index);
    ADD(&self->line, "\"");
    add(&self->line, self->teams[entity.team]);
    ADD(&self->line, "/");
    add(&self->line, self->types[entity.type - self->scene->game->units.items]);
    ADD(&self->line, "/");
    add_number(&self->line, entity.birth, 1);
    ADD(&self->line, "\"");
}

static void add_teams(printer *self, uint32_t set)
{
    ADD(&self->line, "[");
    for (int team = 0, count = 0; team < self->scene->game->teams.count; team++) {
        if (!(set >> team & 1))
            continue;
        if (count++ > 0)
            ADD(&self->line, ",");
        add_quoted(&self->line, self->teams[team]);
    }
    ADD(&self->line, "]");
}

/* A field whose value is none is left out. */
static void add_field(printer *self, int index, int32_t value)
{
    const ttp_field *field = &self->table->fields.items[index];
    int linked = field->kind == TTP_HANDLE && value ? ttp_scene_find(self->scene, value) : TTP_NOT_FOUND;
    if ((field->kind == TTP_NAME && !ttp_value_name(field, value)) ||
        (field->kind == TTP_HANDLE && linked == TTP_NOT_FOUND))
        return;
    ADD(&self->line, ",");
    add_quoted(&self->line, self->keys[index]);
    ADD(&self->line, ":");
    switch (field->kind) {
    case TTP_NAME: add_quoted(&self->line, self->names[index][value]); break;
    case TTP_HANDLE: add_id(self, linked); break;
    case TTP_TEAM_SET: add_teams(self, value); break;
    case TTP_POSITION: add_number(&self->line, value, self->scene->game->scale); break;
    default: add_number(&self->line, value, 1); break;
    }
}

static void print_step(printer *self)
{
    const ttp_scene *scene = self->scene;
    ttp_progress now = ttp_scene_progress(scene);
    json_t *level = tt_json_text(now.level);
    fputs("{\"level\":", stdout);
    json_dumpf(level, stdout, JSON_ENCODE_ANY);
    json_decref(level);
    printf(",\"level_run\":%d,\"tick\":%d,\"entities\":[", now.level_run, now.tick);

    const ttp_rows *rows = &scene->frame->tables[scene->tables[TTP_ENTITIES]];
    self->line.size = 0;
    for (int i = 0; i < rows->count; i++) {
        if (i > 0)
            ADD(&self->line, ",");
        ADD(&self->line, "{\"id\":");
        add_id(self, i);
        for (int field = 0; field < self->table->fields.count; field++)
            add_field(self, field, ttp_row(rows, i)[1 + field]);
        ADD(&self->line, "}");
    }
    ADD(&self->line, "]}\n");
    (void)fwrite(self->line.data, 1, self->line.size, stdout); /* a failure shows in ferror */
}

enum { ANY = -1 };

/* Returns how many steps it printed. */
static int print_steps(printer *self, ttp_replay *replay, int64_t level_run, int64_t tick)
{
    int printed = 0;
    if (level_run != ANY)
        ttp_replay_skip_towards(replay, (int32_t)level_run, tt_max((int32_t)tick, 0));
    while (!(tick != ANY && printed > 0) && !ferror(stdout) && ttp_replay_next(replay)) {
        const ttp_step_record *record = &replay->record;
        if (level_run != ANY && record->level_run > level_run)
            break;
        if (replay->is_new_tick && (level_run == ANY || record->level_run == level_run) &&
            (tick == ANY || record->tick == tick)) {
            print_step(self);
            printed++;
        }
    }
    return printed;
}

static int print_replay(tt_call *call, ttp_replay *replay)
{
    int64_t tick = ANY, level_run = tt_option_text(call, "--tick", NULL) ? 1 : ANY;
    if (!tt_option_number(call, "--tick", 0, INT32_MAX, &tick) ||
        !tt_option_number(call, "--level-run", 1, INT32_MAX, &level_run))
        return TT_EXIT_BAD_INPUT;
    printer self = make_printer(&call->arena, &replay->scene);
    int printed = print_steps(&self, replay, level_run, tick);
    ttp_buffer_free(&self.line);

    if (replay->status == TTP_REPLAY_DAMAGED)
        return tt_fail_on_replay(call, replay);
    tt_warn_if_cut(call, replay);
    if (printed == 0 && level_run != ANY)
        return tt_fail_on_tick(call, (int32_t)level_run, tt_max((int32_t)tick, 0));
    return TT_EXIT_FINE;
}

static int dump(tt_call *call)
{
    return tt_with_replay(call, print_replay);
}

const tt_subcommand tt_dump_subcommand = {
    "replay dump",
    "FILE",
    1,
    1,
    "Print the living entities of each tick, as JSON lines.",
    dump,
    {
        {"--tick", "N", "print this tick alone"},
        {"--level-run", "N", "the level run to print from (default with --tick: 1)"},
    },
    .examples = {"truetick replay dump game.ttr --tick 200"},
};
