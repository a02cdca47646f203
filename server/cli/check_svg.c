/* A level from above, as the simulation has it. One unit of the drawing is a length unit. */
#include "server/cli/check.h"

#include <stdlib.h>

enum { PICTURE_PIXELS = 1200, FONT_PIXELS = 12, MOST_LABELS = 500, MOST_WALL_RUNS = 250000 };

typedef struct {
    FILE *svg;
    const tt_game *game;
    int32_t pixel; /* about one pixel of the picture, in length units */
    int label_count;
} canvas;

static void put_text(FILE *svg, const char *text)
{
    ttp_buffer printable = {0};
    tt_text_add(&printable, "%s", text);
    tt_write_xml_text(svg, &printable);
    ttp_buffer_free(&printable);
}

/* Ends an element whose start tag is still open. A viewer shows the title under the pointer. */
static void close_with_title(const canvas *on, const char *element, const char *title)
{
    fputs("><title>", on->svg);
    put_text(on->svg, title);
    fprintf(on->svg, "</title></%s>\n", element);
}

static void draw_label(canvas *on, tt_vec at, const char *text)
{
    if (!text || on->label_count++ >= MOST_LABELS)
        return;
    fprintf(on->svg, "<text x=\"%d\" y=\"%d\">", at.x, at.y - 6 * on->pixel);
    put_text(on->svg, text);
    fputs("</text>\n", on->svg);
}

/* Walls in square patches of tiles. A patch is a wall when at least half of it is. */
typedef struct {
    int32_t side, columns, rows;
    bool *is_wall;
    int run_count;
} mosaic;

static bool is_mostly_wall(const tt_ground *ground, int32_t left, int32_t top, int32_t side)
{
    int balance = 0;
    for (int32_t y = top; y < tt_min(top + side, ground->height); y++)
        for (int32_t x = left; x < tt_min(left + side, ground->width); x++)
            balance += tt_ground_is_open(ground, x, y) ? -1 : 1;
    return balance >= 0;
}

static mosaic mosaic_of(const tt_ground *ground, int32_t side)
{
    mosaic walls = {side, (ground->width + side - 1) / side, .rows = (ground->height + side - 1) / side};
    bool *patch = walls.is_wall = tt_allocate((size_t)walls.columns * walls.rows, sizeof *patch);
    for (int32_t row = 0; row < walls.rows; row++) {
        for (int32_t column = 0; column < walls.columns; column++, patch++) {
            *patch = is_mostly_wall(ground, column * side, row * side, side);
            walls.run_count += *patch && (column == 0 || !patch[-1]);
        }
    }
    return walls;
}

static void draw_row(FILE *svg, const mosaic *walls, int32_t row)
{
    const bool *is_wall = walls->is_wall + (ptrdiff_t)row * walls->columns;
    bool has_begun = false;
    for (int32_t first = 0, end = 0; first < walls->columns; first = ++end) {
        while (end < walls->columns && is_wall[end])
            end++;
        if (end == first)
            continue;
        fprintf(svg, "%sM%d %dh%dv1H%dz", has_begun ? "" : "<path d=\"", first, row, end - first, first);
        has_begun = true;
    }
    fputs(has_begun ? "\"/>\n" : "", svg);
}

/* Tile for tile, unless that would make a file that no viewer opens. */
static void draw_walls(const canvas *on, const tt_ground *ground)
{
    mosaic walls = mosaic_of(ground, 1);
    while (walls.run_count > MOST_WALL_RUNS) {
        free(walls.is_wall);
        walls = mosaic_of(ground, 2 * walls.side);
    }
    fprintf(on->svg,
            "<g id=\"walls\" fill=\"#4b5057\" shape-rendering=\"crispEdges\" transform=\"scale(%d)\">\n",
            walls.side * TT_TILE);
    if (walls.side > 1)
        fprintf(on->svg, "<title>walls, in patches of %d by %d tiles</title>\n", walls.side, walls.side);
    for (int32_t row = 0; row < walls.rows; row++)
        draw_row(on->svg, &walls, row);
    fputs("</g>\n", on->svg);
    free(walls.is_wall);
}

static void draw_dot(const canvas *on, tt_vec at, int32_t radius, const char *title)
{
    fprintf(on->svg, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\"", at.x, at.y, radius);
    close_with_title(on, "circle", title);
}

static void draw_zone(const canvas *on, const tt_zone *zone)
{
    const char *element = zone->kind == TT_ZONE_AREA ? "polygon" : "polyline";
    if (zone->kind != TT_ZONE_AREA)
        draw_dot(on, zone->at, 4 * on->pixel, zone->name);
    if (zone->kind == TT_ZONE_POINT)
        return;
    fprintf(on->svg, "<%s%s points=\"", element,
            zone->kind == TT_ZONE_ROUTE ? " fill=\"none\" stroke=\"#d9730d\"" : "");
    for (int i = 0; i < zone->point_count; i++)
        fprintf(on->svg, "%s%d,%d", i > 0 ? " " : "", zone->points[i].x, zone->points[i].y);
    fputc('"', on->svg);
    close_with_title(on, element, zone->name);
}

/* A wave's members that arrive one after another share their line. */
static void draw_wave_routes(const canvas *on, const tt_level_rules *level)
{
    const tt_vec *drawn = NULL;
    for (const tt_spawn *spawn = level->spawns; spawn != level->spawns + level->spawn_count; spawn++) {
        const tt_role *role = spawn->role;
        if (!role || !role->route || role->route == drawn)
            continue;
        drawn = role->route;
        tt_zone route = tt_zone_make(on->game->types[spawn->type].name, TT_ZONE_ROUTE, drawn[0], drawn,
                                     role->route_length);
        draw_zone(on, &route);
    }
}

static void draw_places(const canvas *on, const tt_level_rules *level)
{
    const tt_terrain *terrain = level->terrain;
    fprintf(on->svg,
            "<g id=\"zones\" fill=\"#1a9c6b\" fill-opacity=\".2\" stroke=\"#1a9c6b\" stroke-width=\"%d\">\n",
            2 * on->pixel);
    for (int i = 0; tt_zone_at(level, i); i++)
        draw_zone(on, tt_zone_at(level, i));
    draw_wave_routes(on, level);
    fputs("</g>\n<g id=\"props\" fill=\"#a08bc4\">\n", on->svg);
    for (int i = 0; i < terrain->findings->prop_count; i++)
        draw_dot(on, terrain->findings->props[i].at, 3 * on->pixel, terrain->findings->props[i].class);
    fputs("</g>\n", on->svg);
}

/* A team that is named after a colour gets that colour. */
static const char *colour_of(const tt_game *game, int team)
{
    static const char *const colours[][2] = {
        {"red", "#d62728"},  {"blue", "#1f6fd0"},   {"green", "#2ca02c"},
        {"gold", "#d4a800"}, {"purple", "#8e44ad"}, {"orange", "#f07f13"},
        {"cyan", "#17becf"}, {"pink", "#e377c2"},   {"neutral", "#8c8c8c"}};
    int named = tt_names_find(TT_NAMES(colours, TT_COUNT_OF(colours)), game->teams[team].name);
    return colours[named != TT_NOT_FOUND ? named : team % (TT_COUNT_OF(colours) - 1)][1];
}

static void draw_spawn(const canvas *on, const tt_spawn *spawn)
{
    const tt_unit_type *type = &on->game->types[spawn->type];
    if (type->body != TT_BUILDING) {
        draw_dot(on, spawn->at, tt_max(type->radius, on->pixel), type->name);
        return;
    }
    tt_plot plot = tt_plot_at(spawn->at, type->footprint);
    fprintf(on->svg, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"", plot.corner.x * TT_TILE,
            plot.corner.y * TT_TILE, plot.size.x * TT_TILE, plot.size.y * TT_TILE);
    close_with_title(on, "rect", type->name);
}

static void draw_spawns(const canvas *on, const tt_level_rules *level)
{
    fputs("<g id=\"spawns\">\n", on->svg);
    for (int team = 0; level->spawn_count > 0 && team <= on->game->team_count; team++) {
        fprintf(on->svg, "<g fill=\"%s\">\n", colour_of(on->game, team));
        for (int i = 0; i < level->spawn_count; i++)
            if (level->spawns[i].team == team)
                draw_spawn(on, &level->spawns[i]);
        fputs("</g>\n", on->svg);
    }
    fputs("</g>\n", on->svg);
}

static void draw_labels(canvas *on, const tt_level_rules *level)
{
    fprintf(
        on->svg,
        "<g id=\"labels\" font-family=\"sans-serif\" font-size=\"%d\" text-anchor=\"middle\" stroke=\"#fff\" "
        "stroke-width=\"%d\" paint-order=\"stroke\">\n",
        FONT_PIXELS * on->pixel, 2 * on->pixel);
    for (int i = 0; i < level->spawn_count; i++)
        draw_label(on, level->spawns[i].at, tt_spawn_name(on->game, &level->spawns[i]));
    for (int i = 0; tt_zone_at(level, i); i++)
        draw_label(on, tt_zone_at(level, i)->at, tt_zone_at(level, i)->name);
    fputs("</g>\n", on->svg);
}

void tt_check_draw(const tt_game *game, const tt_level_rules *level, FILE *svg)
{
    const tt_ground *ground = &level->terrain->ground;
    tt_vec size = {ground->width * TT_TILE, ground->height * TT_TILE};
    canvas on = {svg, game, .pixel = (tt_extent(size) + PICTURE_PIXELS - 1) / PICTURE_PIXELS};
    fprintf(svg,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
            "%d\">\n<title>",
            tt_max(size.x / on.pixel, 1), tt_max(size.y / on.pixel, 1), size.x, size.y);
    put_text(svg, level->name);
    fprintf(svg, "</title>\n<rect width=\"%d\" height=\"%d\" fill=\"#f5f2ea\"/>\n", size.x, size.y);
    draw_walls(&on, ground);
    draw_places(&on, level);
    draw_spawns(&on, level);
    draw_labels(&on, level);
    fputs("</svg>\n", svg);
}
