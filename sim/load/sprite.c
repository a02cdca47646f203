/* Sprites are never decoded here. The checks catch a wrong file, which a client would draw as nothing. */
#include "sim/load/sprite.h"

#include "sim/load/path.h"

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SVG_NAMESPACE "http://www.w3.org/2000/svg"

enum { MAX_SPRITE_KIB = 256, MAX_SPRITES_MIB = 4 };

/* Empty when there is none. */
typedef struct {
    char text[160];
} fault;

static fault png_fault(tt_file file)
{
    static const char start[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    bool is_png = file.size >= sizeof start && memcmp(file.bytes, start, sizeof start - 1) == 0;
    return is_png ? (fault){""} : (fault){"it does not begin as one"};
}

typedef struct {
    bool is_seen, is_svg;
} root_element;

static void on_element(void *context, const char *name, const char **attributes)
{
    root_element *root = context;
    if (root->is_seen)
        return;
    root->is_seen = true;
    for (; *attributes && strcmp(name, "svg") == 0; attributes += 2)
        root->is_svg |= strcmp(attributes[0], "xmlns") == 0 && strcmp(attributes[1], SVG_NAMESPACE) == 0;
}

static fault svg_fault(tt_file file)
{
    XML_Parser parser = XML_ParserCreate(NULL);
    if (!parser)
        abort();
    root_element root = {0};
    fault found = {""};
    XML_SetUserData(parser, &root);
    XML_SetElementHandler(parser, on_element, NULL);
    if (XML_Parse(parser, file.bytes, (int)file.size, true) != XML_STATUS_OK)
        snprintf(found.text, sizeof found.text, "%s on its line %d",
                 XML_ErrorString(XML_GetErrorCode(parser)), (int)XML_GetCurrentLineNumber(parser));
    else if (!root.is_svg)
        found = (fault){"its outermost element must be <svg xmlns=\"" SVG_NAMESPACE "\">"};
    XML_ParserFree(parser);
    return found;
}

typedef struct {
    const char *extension, *title, *media_type;
    fault (*fault_of)(tt_file file);
} image_format;

static const image_format formats[] = {
    {".png", "a PNG", "image/png", png_fault},
    {".svg", "an SVG", "image/svg+xml", svg_fault},
};

/* A file counts for each type that uses it, since each carries its own copy to the client. */
static bool fits(tt_loader *loader, const tt_yaml *path, tt_file file)
{
    if (file.size > MAX_SPRITE_KIB << 10) {
        tt_problem_at(loader->problems, path->place, "sprite \"%.200s\" is larger than the limit of %d KiB",
                      path->text, MAX_SPRITE_KIB);
        return false;
    }
    loader->sprite_bytes += file.size;
    if (loader->sprite_bytes > MAX_SPRITES_MIB << 20)
        tt_problem_at(loader->problems, path->place,
                      "with \"%.200s\", the units' sprites are together larger than the limit of %d MiB",
                      path->text, MAX_SPRITES_MIB);
    return loader->sprite_bytes <= MAX_SPRITES_MIB << 20;
}

static bool is_sound(tt_loader *loader, const tt_yaml *path, const image_format *format, tt_file file)
{
    if (file.error)
        tt_problem_at(loader->problems, path->place, "sprite \"%.200s\" cannot be read: %s", path->text,
                      file.error);
    if (file.error || !fits(loader, path, file))
        return false;
    fault found = format->fault_of(file);
    if (*found.text)
        tt_problem_at(loader->problems, path->place, "sprite \"%.200s\" is not %s image: %s", path->text,
                      format->title, found.text);
    return !*found.text;
}

tt_sprite tt_load_sprite(tt_loader *loader, const tt_yaml *path)
{
    int format = tt_names_find(TT_NAMES(formats, TT_COUNT_OF(formats)), tt_extension_of(path->text));
    if (format == TT_NOT_FOUND) {
        tt_problem_at(loader->problems, path->place, "sprite \"%.200s\" must end in .png or .svg",
                      path->text);
        return (tt_sprite){0};
    }
    tt_file_name name;
    if (!tt_resolve_path(loader->problems, path->place, path->text, &name))
        return (tt_sprite){0};
    tt_file file = loader->files.read(loader->files.context, name.text);
    if (!is_sound(loader, path, &formats[format], file))
        return (tt_sprite){0};
    return (tt_sprite){formats[format].media_type,
                       tt_arena_copy(&loader->game->arena, file.bytes, file.size, 1), file.size};
}
