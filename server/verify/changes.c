#include "server/verify/changes.h"

#include "server/util/files.h"
#include "sim/load/decimal.h"
#include "sim/load/yaml.h"

#include <string.h>

enum { MOST_CHANGES = 100, LONGEST_VALUE = 72, MOST_NAMED_ITEMS = 1000 };

typedef struct {
    json_t *changes;
    const char *folder;
    tt_arena arena;
} comparison;

static void note(comparison *self, const char *key, const char *recorded, const char *now, tt_place place)
{
    if (json_array_size(self->changes) < MOST_CHANGES)
        json_array_append_new(self->changes,
                              json_pack("{so so so so si}", "key", tt_json_text(key), "recorded",
                                        tt_json_text(recorded), "now", tt_json_text(now), "file",
                                        tt_json_text(tt_path_join(&self->arena, self->folder, place.file)),
                                        "line", place.line));
}

/* On one line, and only its start if it is long. */
static void write_value(ttp_buffer *text, const tt_yaml *node)
{
    if (node->kind == TT_YAML_NULL || node->kind == TT_YAML_SCALAR) {
        tt_text_add(text, "%.200s", node->kind == TT_YAML_NULL ? "null" : node->text);
        return;
    }
    tt_text_add(text, node->kind == TT_YAML_MAP ? "{" : "[");
    for (int i = 0; i < node->count; i++) {
        const tt_yaml_item *item = &node->items[i];
        tt_text_add(text, "%s", i > 0 ? ", " : "");
        if (text->size > LONGEST_VALUE) {
            tt_text_add(text, "...");
            break;
        }
        tt_text_add(text, "%.64s%s", item->key ? item->key->text : "", item->key ? ": " : "");
        write_value(text, item->value);
    }
    tt_text_add(text, node->kind == TT_YAML_MAP ? "}" : "]");
}

/* Either may be NULL. */
static void note_values(comparison *self, const char *key, const tt_yaml *recorded, const tt_yaml *now,
                        tt_place place)
{
    ttp_buffer was = {0}, is = {0};
    if (recorded)
        write_value(&was, recorded);
    if (now)
        write_value(&is, now);
    note(self, key, recorded ? tt_text(&was) : NULL, now ? tt_text(&is) : NULL, place);
    ttp_buffer_free(&was);
    ttp_buffer_free(&is);
}

/* As the loader reads them: 1.0 is 1, and neither letter case nor the order of keys matters. */
static bool are_alike(const tt_yaml *a, const tt_yaml *b)
{
    tt_decimal first, second;
    if (!a || !b || a->kind != b->kind || a->count != b->count)
        return !a && (!b || b->kind == TT_YAML_NULL);
    if (a->kind == TT_YAML_SCALAR)
        return tt_name_is(a->text, b->text) ||
               (tt_decimal_parse(a->text, &first) && tt_decimal_parse(b->text, &second) && first == second);
    for (int i = 0; i < a->count; i++) {
        const tt_yaml *key = b->items[i].key;
        if (!are_alike(key ? tt_yaml_get(a, key->text) : a->items[i].value, b->items[i].value))
            return false;
    }
    return true;
}

typedef struct {
    char text[512];
} key_path;

static key_path path_to(const char *outer, const char *name)
{
    key_path path;
    snprintf(path.text, sizeof path.text, "%.400s%s%.64s", outer, *outer ? "." : "", name);
    return path;
}

static void compare(comparison *self, const char *key, const tt_yaml *recorded, const tt_yaml *now,
                    tt_place outer);

static const char *name_of(const tt_yaml_item *item)
{
    const tt_yaml *name = item->key ? item->key : tt_yaml_get(item->value, "name");
    return name ? name->text : NULL;
}

static const tt_yaml *item_named(const tt_yaml *node, const char *name)
{
    for (int i = 0; i < node->count; i++)
        if (tt_name_is(name_of(&node->items[i]), name))
            return node->items[i].value;
    return NULL;
}

static void compare_by_name(comparison *self, const char *key, const tt_yaml *recorded, const tt_yaml *now)
{
    for (const tt_yaml_item *item = now->items; item != now->items + now->count; item++)
        compare(self, path_to(key, name_of(item)).text, item_named(recorded, name_of(item)), item->value,
                now->place);
    for (const tt_yaml_item *item = recorded->items; item != recorded->items + recorded->count; item++)
        if (!item_named(now, name_of(item)))
            compare(self, path_to(key, name_of(item)).text, item->value, NULL, now->place);
}

/* What both end with is left out, so that one item more or fewer is one change. */
static void compare_by_place(comparison *self, const char *key, const tt_yaml *recorded, const tt_yaml *now)
{
    int was = recorded->count, is = now->count;
    while (was > 0 && is > 0 && are_alike(recorded->items[was - 1].value, now->items[is - 1].value))
        was--, is--;
    for (int i = 0; i < was || i < is; i++) {
        key_path path;
        snprintf(path.text, sizeof path.text, "%.400s[%d]", key, i);
        compare(self, path.text, i < was ? recorded->items[i].value : NULL,
                i < is ? now->items[i].value : NULL, now->place);
    }
}

static bool has_named_items(const tt_yaml *node)
{
    for (int i = 0; i < node->count; i++)
        if (!name_of(&node->items[i]))
            return false;
    return node->count > 0 && node->count <= MOST_NAMED_ITEMS;
}

static bool is_flat(const tt_yaml *node)
{
    for (int i = 0; i < node->count; i++)
        if (node->items[i].key || node->items[i].value->count > 0)
            return false;
    return true;
}

static void compare(comparison *self, const char *key, const tt_yaml *recorded, const tt_yaml *now,
                    tt_place outer)
{
    size_t before = json_array_size(self->changes);
    if (before == MOST_CHANGES || are_alike(recorded, now) || (!now && recorded->kind == TT_YAML_NULL))
        return;
    if (!recorded || !now || recorded->kind != now->kind || (is_flat(recorded) && is_flat(now))) {
        note_values(self, key, recorded, now, now ? now->place : outer);
    } else if (now->kind == TT_YAML_MAP || (has_named_items(recorded) && has_named_items(now))) {
        compare_by_name(self, key, recorded, now);
        if (now->kind == TT_YAML_LIST && json_array_size(self->changes) == before)
            note(self, key, "one order", "another", now->place);
    } else {
        compare_by_place(self, key, recorded, now);
    }
}

static const tt_yaml *parse(comparison *self, const ttp_file *file)
{
    tt_problems problems = {0};
    const tt_yaml *root = tt_yaml_parse(&self->arena, &problems, file->name, (const char *)file->content.data,
                                        file->content.size);
    tt_problems_free(&problems);
    return root;
}

static size_t past_returns(ttp_bytes bytes, size_t at)
{
    while (at < bytes.size && bytes.data[at] == '\r')
        at++;
    return at;
}

/* 0 when they differ in no more than their line ends. */
static int first_line_that_differs(ttp_bytes a, ttp_bytes b)
{
    int line = 1;
    size_t i = past_returns(a, 0), j = past_returns(b, 0);
    for (; i < a.size && j < b.size && a.data[i] == b.data[j];
         i = past_returns(a, i + 1), j = past_returns(b, j + 1))
        line += a.data[i] == '\n';
    return i == a.size && j == b.size ? 0 : line;
}

/* A file that only one revision has shows as a change of what names it. */
static void compare_files(comparison *self, ttp_files recorded, ttp_files now)
{
    for (const ttp_file *file = now.items + 1; file < now.items + now.count; file++) {
        const ttp_file *old = tt_find_file(recorded, file->name);
        int line = old ? first_line_that_differs(old->content, file->content) : 0;
        if (line > 0)
            note(self, file->name, NULL, NULL, (tt_place){file->name, .line = line});
    }
}

json_t *tt_game_changes(ttp_files recorded, const tt_package *now)
{
    comparison self = {json_array(), .folder = now->is_bundled ? "" : now->beside};
    if (strcmp(ttp_content_hash(recorded).text, now->content_hash.text) == 0)
        return self.changes;
    const tt_yaml *was = parse(&self, recorded.items), *is = parse(&self, now->files.items);
    compare(&self, "", was, is, is->place);
    compare_files(&self, recorded, now->files);
    tt_arena_free(&self.arena);
    return self.changes;
}
