#include "server/dump/csv.h"

#include <string.h>

void tt_csv_init(tt_csv *csv, tt_dump *dump)
{
    const ttp_scene *scene = &dump->replay->scene;
    *csv = (tt_csv){&dump->text, scene, .before = *scene};
    ttp_frame_init(&csv->kept, scene->schema);
    csv->before.frame = &csv->kept;
}

void tt_csv_free(tt_csv *csv)
{
    ttp_frame_free(&csv->kept);
    ttp_buffer_free(&csv->scratch);
}

void tt_csv_keep_entities(tt_csv *csv)
{
    int table = csv->scene->tables[TTP_ENTITIES];
    const ttp_rows *living = &csv->scene->frame->tables[table];
    csv->kept.tables[table].count = 0;
    ttp_rows_add(&csv->kept.tables[table], living->cells, living->count);
}

ttp_entity tt_csv_find(const tt_csv *csv, int32_t handle)
{
    const ttp_scene *scenes[] = {csv->scene, &csv->before};
    for (int i = 0; handle && i < TT_COUNT_OF(scenes); i++) {
        int index = ttp_scene_find(scenes[i], handle);
        if (index != TTP_NOT_FOUND)
            return ttp_scene_entity(scenes[i], index);
    }
    return (ttp_entity){0};
}

static void add_string(ttp_buffer *to, const char *text)
{
    if (tt_is_printable(text))
        ttp_buffer_add(to, text, strlen(text));
    else
        tt_text_add(to, "%s", text);
}

static bool looks_like_formula(const char *text)
{
    char first = text[strspn(text, " ")];
    return first && strchr("=+-@", first);
}

/* Semicolons are quoted too, since they part the cells for spreadsheets in some languages. */
static void add_printable(ttp_buffer *to, const char *text)
{
    bool is_quoted = strpbrk(text, ",;\"");
    if (is_quoted)
        TT_ADD_LITERAL(to, "\"");
    if (looks_like_formula(text))
        TT_ADD_LITERAL(to, "'");
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        ttp_buffer_add(to, text, quote - text);
        TT_ADD_LITERAL(to, "\"\"");
    }
    ttp_buffer_add(to, text, strlen(text));
    if (is_quoted)
        TT_ADD_LITERAL(to, "\"");
}

static void add_scratch(tt_csv *csv)
{
    ttp_buffer_add(&csv->scratch, "", 1);
    add_printable(csv->text, tt_text(&csv->scratch));
    TT_ADD_LITERAL(csv->text, ",");
    csv->scratch.size = 0;
}

void tt_csv_text(tt_csv *csv, const char *text)
{
    add_string(&csv->scratch, text ? text : "");
    add_scratch(csv);
}

void tt_csv_id(tt_csv *csv, const ttp_entity *entity)
{
    if (entity->handle) {
        add_string(&csv->scratch, csv->scene->game->teams.items[entity->team].name);
        TT_ADD_LITERAL(&csv->scratch, "/");
        add_string(&csv->scratch, entity->type->name);
        TT_ADD_LITERAL(&csv->scratch, "/");
        tt_add_decimal(&csv->scratch, entity->birth, 1);
    }
    add_scratch(csv);
}

void tt_csv_number(tt_csv *csv, int64_t number)
{
    tt_add_decimal(csv->text, number, 1);
    TT_ADD_LITERAL(csv->text, ",");
}

void tt_csv_length(tt_csv *csv, int32_t length)
{
    tt_add_decimal(csv->text, length, csv->scene->game->scale);
    TT_ADD_LITERAL(csv->text, ",");
}

void tt_csv_field(tt_csv *csv, const ttp_field *field, int32_t value)
{
    ttp_entity linked = tt_csv_find(csv, field->kind == TTP_HANDLE ? value : 0);
    switch (field->kind) {
    case TTP_NAME: tt_csv_text(csv, ttp_value_name(field, value)); break;
    case TTP_HANDLE: tt_csv_id(csv, &linked); break;
    case TTP_POSITION: tt_csv_length(csv, value); break;
    default: tt_csv_number(csv, value); break;
    }
}

void tt_csv_time(tt_csv *csv)
{
    ttp_progress now = ttp_scene_progress(csv->scene);
    tt_csv_text(csv, now.level);
    tt_csv_number(csv, now.level_run);
    tt_csv_number(csv, now.tick);
}

void tt_csv_end_row(tt_csv *csv)
{
    csv->text->size--;
    TT_ADD_LITERAL(csv->text, "\r\n");
}
