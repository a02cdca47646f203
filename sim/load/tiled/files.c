#include "sim/load/tiled/files.h"

#include "sim/load/path.h"

#include <string.h>

enum { MAX_REFERENCE_DEPTH = 16 };

/* By what the file holds, whatever its name. The odd bytes start the marks of UTF-16, which expat reads. */
static tt_element *parse(tt_tiled_reader *reader, const char *name, tt_file file, const char *kind)
{
    tt_text_line start = tt_lines_begin(file.bytes, file.size);
    if (!tt_lines_next(&start))
        tt_problem_at(reader->problems, (tt_place){name, 1, 1}, "the file is empty");
    else if (*start.start == '{')
        return tt_tree_from_json(reader, name, start);
    else if (*start.start == '<' || *start.start == '\xff' || *start.start == '\xfe')
        return tt_tree_from_xml(reader, name, start);
    else
        tt_problem_at(reader->problems, (tt_place){name, start.number, start.column},
                      "a Tiled %s starts with \"<\" if it is XML, or with \"{\" if it is JSON", kind);
    return NULL;
}

const tt_element *tt_tiled_parse(tt_tiled_reader *reader, const char *name, tt_file file, const char *kind)
{
    tt_element *root = parse(reader, name, file, kind);
    if (root && *root->name && !tt_name_is(root->name, kind)) {
        tt_problem_at(reader->problems, root->place, "this must be a Tiled %s, not a \"%.80s\"", kind,
                      root->name);
        return NULL;
    }
    if (root)
        root->name = kind;
    return root;
}

static const void *read_file(tt_tiled_reader *reader, tt_tiled_file wanted, tt_place place,
                             tt_tiled_interpreter *interpret)
{
    tt_file file = reader->source.read(reader->source.context, wanted.name);
    if (file.error) {
        tt_problem_at(reader->problems, place, "%s \"%.200s\" cannot be read: %s", wanted.kind, wanted.name,
                      file.error);
        return NULL;
    }
    const tt_element *root = tt_tiled_parse(reader, wanted.name, file, wanted.kind);
    reader->reference_depth++;
    const void *content = root ? interpret(reader, root) : NULL;
    reader->reference_depth--;
    return content;
}

static const tt_tiled_file *find_file(const tt_tiled_reader *reader, const char *name, const char *kind)
{
    for (int i = 0; i < reader->files.count; i++)
        if (strcmp(reader->files.items[i].name, name) == 0 && tt_name_is(reader->files.items[i].kind, kind))
            return &reader->files.items[i];
    return NULL;
}

const void *tt_tiled_follow(tt_tiled_reader *reader, const tt_element *reference, const char *kind,
                            tt_tiled_interpreter *interpret)
{
    tt_file_name name;
    if (!tt_resolve_path(reader->problems, reference->place, reference->text, &name))
        return NULL;
    const tt_tiled_file *known = find_file(reader, name.text, kind);
    if (known && known->is_being_read)
        tt_problem_at(reader->problems, reference->place,
                      "%s \"%.200s\" leads back to itself, in a cycle of references", kind, name.text);
    if (known)
        return known->content;
    if (reader->reference_depth == MAX_REFERENCE_DEPTH) {
        tt_problem_at(reader->problems, reference->place, "files can refer to each other at most %d deep",
                      MAX_REFERENCE_DEPTH);
        return NULL;
    }
    if (!tt_tiled_spend(reader, TT_BUDGET_FILES, 1, reference->place))
        return NULL;
    int index = reader->files.count;
    tt_tiled_file file = {tt_arena_text(reader->arena, name.text, strlen(name.text)), kind, NULL, true};
    TT_APPEND(reader->files, file);
    const void *content = read_file(reader, file, reference->place, interpret);
    reader->files.items[index] = (tt_tiled_file){file.name, kind, content, false};
    return content;
}
