/* A dump can run to gigabytes, so each name is quoted once, and lines are put together from the pieces. */
#include "server/dump/dump.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const ttp_scene *scene;
    const ttp_table *table;
    ttp_bytes keys[TTP_MAX_FIELDS]; /* from the comma to the colon */
    ttp_bytes *names[TTP_MAX_FIELDS];
    ttp_bytes *teams, *types;
    ttp_buffer *line;
} printer;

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

static ttp_bytes key_of(tt_arena *arena, const char *name)
{
    ttp_buffer text = {0};
    tt_text_add(&text, ",\"%s\":", (const char *)escape(arena, name).data);
    ttp_bytes key = {tt_arena_copy(arena, text.data, text.size, 1), text.size};
    ttp_buffer_free(&text);
    return key;
}

static printer make_printer(tt_dump *dump)
{
    tt_arena *arena = dump->arena;
    const ttp_scene *scene = &dump->replay->scene;
    printer self = {scene, &scene->schema->items[scene->tables[TTP_ENTITIES]],
                    .teams = escape_all(arena, TT_NAMES(scene->game->teams.items, scene->game->teams.count)),
                    .types = escape_all(arena, TT_NAMES(scene->game->units.items, scene->game->units.count)),
                    .line = &dump->text};
    for (int i = 0; i < self.table->fields.count; i++) {
        const ttp_field *field = &self.table->fields.items[i];
        self.keys[i] = key_of(arena, field->name);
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
    TT_ADD_LITERAL(out, "\"");
    add(out, escaped);
    TT_ADD_LITERAL(out, "\"");
}

static void add_id(printer *self, int index)
{
    ttp_entity entity = ttp_scene_entity(self->scene, index);
    TT_ADD_LITERAL(self->line, "\"");
    add(self->line, self->teams[entity.team]);
    TT_ADD_LITERAL(self->line, "/");
    add(self->line, self->types[entity.type - self->scene->game->units.items]);
    TT_ADD_LITERAL(self->line, "/");
    tt_add_decimal(self->line, entity.birth, 1);
    TT_ADD_LITERAL(self->line, "\"");
}

static void add_teams(printer *self, uint32_t set)
{
    TT_ADD_LITERAL(self->line, "[");
    for (int team = 0, count = 0; team < self->scene->game->teams.count; team++) {
        if (!(set >> team & 1))
            continue;
        if (count++ > 0)
            TT_ADD_LITERAL(self->line, ",");
        add_quoted(self->line, self->teams[team]);
    }
    TT_ADD_LITERAL(self->line, "]");
}

/* A field whose value is none is left out. */
static void add_field(printer *self, int index, int32_t value)
{
    const ttp_field *field = &self->table->fields.items[index];
    int linked = field->kind == TTP_HANDLE && value ? ttp_scene_find(self->scene, value) : TTP_NOT_FOUND;
    if ((field->kind == TTP_NAME && !ttp_value_name(field, value)) ||
        (field->kind == TTP_HANDLE && linked == TTP_NOT_FOUND))
        return;
    add(self->line, self->keys[index]);
    switch (field->kind) {
    case TTP_NAME: add_quoted(self->line, self->names[index][value]); break;
    case TTP_HANDLE: add_id(self, linked); break;
    case TTP_TEAM_SET: add_teams(self, value); break;
    case TTP_POSITION: tt_add_decimal(self->line, value, self->scene->game->scale); break;
    default: tt_add_decimal(self->line, value, 1); break;
    }
}

static void print_step(printer *self)
{
    const ttp_scene *scene = self->scene;
    ttp_progress now = ttp_scene_progress(scene);
    json_t *level = tt_json_text(now.level);
    char *quoted = json_dumps(level, JSON_ENCODE_ANY);
    tt_text_add(self->line, "{\"level\":%s,\"level_run\":%d,\"tick\":%d,\"entities\":[", quoted,
                now.level_run, now.tick);
    free(quoted);
    json_decref(level);

    const ttp_rows *rows = &scene->frame->tables[scene->tables[TTP_ENTITIES]];
    for (int i = 0; i < rows->count; i++) {
        if (i > 0)
            TT_ADD_LITERAL(self->line, ",");
        TT_ADD_LITERAL(self->line, "{\"id\":");
        add_id(self, i);
        for (int field = 0; field < self->table->fields.count; field++)
            add_field(self, field, ttp_row(rows, i)[1 + field]);
        TT_ADD_LITERAL(self->line, "}");
    }
    TT_ADD_LITERAL(self->line, "]}\n");
}

void tt_dump_entities(tt_dump *dump)
{
    printer self = make_printer(dump);
    tt_dump_skip_towards(dump, dump->tick);
    while (tt_dump_next(dump))
        if (tt_dump_is_due(dump))
            print_step(&self);
    if (tt_dump_is_last_due(dump))
        print_step(&self);
}
