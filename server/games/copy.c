#include "server/games/copy.h"

#include "server/games/annotations.h"
#include "server/games/folder.h"
#include "server/games/schema.h"
#include "sim/load/yaml.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SCHEMA_FILE "game.schema.json"
#define SCHEMA_COMMENT "# yaml-language-server: $schema="

static const char byte_order_mark[] = "\xef\xbb\xbf";

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text != '\0');
}

/* From its first character on, less any line there that names a schema. */
static const char *body_of(const char *text)
{
    text += starts_with(text, byte_order_mark) ? strlen(byte_order_mark) : 0;
    return starts_with(text, SCHEMA_COMMENT) ? next_line(text) : text;
}

/* Columns count characters. */
static const char *text_at(const char *text, tt_place place)
{
    for (int line = 1; line < place.line; line++)
        text = next_line(text);
    for (int column = 1; column < place.column && *text; column += (*text & 0xc0) != 0x80)
        text++;
    return text;
}

typedef struct {
    const char *start, *end;
} span;

static span quoted_span(const char *start)
{
    char quote = *start, escape = quote == '"' ? '\\' : '\'';
    const char *end = start + 1;
    while (*end && (*end != quote || (quote == escape && end[1] == quote)))
        end += *end == escape && end[1] ? 2 : 1;
    return (span){start, end + (*end != '\0')};
}

/* Where the value of `name` is written. It has no start unless it is simply plain or quoted. */
static span find_name(const char *text, tt_arena *arena)
{
    tt_problems problems = {0};
    const tt_yaml *root = tt_yaml_parse(arena, &problems, "", text, strlen(text));
    const tt_yaml *name = root ? tt_yaml_get(root, "name") : NULL;
    tt_problems_free(&problems);
    if (!name)
        return (span){0};
    const char *start = text_at(text, name->place);
    if (*start == '"' || *start == '\'')
        return quoted_span(start);
    return starts_with(start, name->text) ? (span){start, start + strlen(name->text)} : (span){0};
}

/* Whether every YAML reader takes it for text. */
static bool needs_no_quotes(const char *name)
{
    static const char *const words[] = {"null", "true", "false", "yes", "no", "on", "off"};
    for (const unsigned char *letter = (const unsigned char *)name; *letter; letter++)
        if (!isalnum(*letter) && !strchr("_-", *letter))
            return false;
    return isalpha((unsigned char)*name) &&
           tt_names_find(TT_NAMES(words, TT_COUNT_OF(words)), name) == TT_NOT_FOUND;
}

static void add(ttp_buffer *buffer, const char *text)
{
    ttp_buffer_add(buffer, text, strlen(text));
}

/* Takes over the value. */
static void add_json(ttp_buffer *buffer, json_t *value)
{
    char *text = ttp_or_abort(json_dumps(value, JSON_ENCODE_ANY | TT_SCHEMA_STYLE));
    add(buffer, text);
    free(text);
    json_decref(value);
}

/* Moves the content to the arena. */
static ttp_file file_from(const char *name, ttp_buffer *content, tt_arena *arena)
{
    ttp_file file = {name, {tt_arena_copy(arena, content->data, content->size, 1), content->size}};
    ttp_buffer_free(content);
    return file;
}

/* With no `name`, it keeps its own. */
static ttp_file game_file(const char *body, const char *name, tt_arena *arena)
{
    ttp_buffer text = {0};
    add(&text, SCHEMA_COMMENT SCHEMA_FILE);
    add(&text, strstr(body, "\r\n") ? "\r\n" : "\n");
    span old = name ? find_name(body, arena) : (span){0};
    if (old.start) {
        ttp_buffer_add(&text, body, old.start - body);
        if (*old.start != '"' && needs_no_quotes(name))
            add(&text, name);
        else
            add_json(&text, tt_json_text(name));
        body = old.end;
    }
    add(&text, body);
    return file_from("game.yaml", &text, arena);
}

static ttp_file schema_file(tt_arena *arena)
{
    ttp_buffer text = {0};
    add_json(&text, tt_game_schema());
    add(&text, "\n");
    return file_from(SCHEMA_FILE, &text, arena);
}

static ttp_file annotations_file(const tt_game *game, tt_arena *arena)
{
    ttp_buffer text = tt_annotations(game);
    return file_from(TT_ANNOTATIONS_FILE, &text, arena);
}

static bool loads_as(ttp_files files, const char *name)
{
    ttp_buffer errors = {0};
    tt_package *package = tt_package_from_files(files, &errors);
    bool is_so = package && strcmp(package->game->name, name) == 0;
    if (package)
        tt_package_free(package);
    ttp_buffer_free(&errors);
    return is_so;
}

static bool are_all_inside(ttp_files files, tt_error *error)
{
    for (int i = 0; i < files.count; i++)
        if (starts_with(files.items[i].name, "/") || starts_with(files.items[i].name, "../"))
            return tt_error_set(
                error,
                "it uses \"%s\", which is not named from within its folder; move that file there first",
                files.items[i].name);
    return true;
}

static bool gather_files(ttp_files *files, const tt_package *original, tt_arena *arena, tt_error *error)
{
    tt_file_list list = {0};
    for (int i = 0; i < original->files.count; i++)
        TT_APPEND(list, original->files.items[i]);
    TT_APPEND(list, schema_file(arena));
    TT_APPEND(list, annotations_file(original->game, arena));
    TT_APPEND(list, (ttp_file){".luarc.json", tt_language_server_settings()});
    bool is_whole = tt_add_rest_of_folder(&list, original, arena, error);
    *files = (ttp_files){tt_arena_copy(arena, list.items, list.count, sizeof *list.items), list.count};
    free(list.items);
    return is_whole;
}

bool tt_game_copy_make(tt_game_copy *copy, const tt_package *original, const char *name, tt_arena *arena,
                       tt_error *error)
{
    ttp_files files;
    if (!are_all_inside(original->files, error) || !gather_files(&files, original, arena, error))
        return false;
    const char *body =
        body_of(tt_arena_text(arena, (const char *)files.items[0].content.data, files.items[0].content.size));

    /* The loader is the judge of what a name is, and of whether the edit has worked. */
    *copy = (tt_game_copy){name, files};
    files.items[0] = game_file(body, name, arena);
    if (loads_as(files, name))
        return true;
    copy->name = original->game->name;
    files.items[0] = game_file(body, NULL, arena);
    return loads_as(files, copy->name) ||
           tt_error_set(error,
                        "its copy would not load; save the game file as UTF-8, and name no map game.yaml");
}
