#include "server/host/reloader.h"

#include "server/host/trail.h"
#include "server/host/validation.h"
#include "server/util/log.h"

#include <stdlib.h>
#include <string.h>

/* Files are read once two looks find them the same, since an editor may save in several steps. */
enum { LOOK_PERIOD_MS = 50 };

/* What the reloader knows of one title. */
typedef struct {
    tt_venue *venue;
    int title;
    bool is_bundled;
    ttp_hash_text content_hash; /* of the last good revision */
    json_t *problems;           /* of the files as they were last judged */
    tt_trail trail;
    uint64_t judged_stamp, seen_stamp;
} dossier;

struct tt_reloader {
    tt_venue *venue;
    tt_loop loop;
    uv_timer_t watch;
    TT_LIST(dossier) dossiers;
};

static const tt_title *title_of(const dossier *game)
{
    return &game->venue->settings.games->titles.items[game->title];
}

typedef struct {
    tt_repertoire *repertoire;
    int title;
    tt_package *package;
} delivery;

/* On the front, so that whoever reads the line can count on the switch. */
static void switch_over(void *context)
{
    delivery *fresh = context;
    TT_LOG_INFO("game_switched", "game", fresh->package->game->name, "content_hash",
                fresh->package->content_hash.text);
    tt_repertoire_switch(fresh->repertoire, fresh->title, fresh->package);
    free(fresh);
}

static void deliver(dossier *game, tt_package *package)
{
    delivery *fresh = tt_allocate(1, sizeof *fresh);
    *fresh = (delivery){game->venue->settings.games, game->title, package};
    game->content_hash = package->content_hash;
    tt_loop_post(&game->venue->front, switch_over, fresh);
}

static json_t *lines_of(const char *text)
{
    json_t *lines = json_array();
    while (*text) {
        size_t length = strcspn(text, "\n");
        json_array_append_new(lines, json_stringn(text, length));
        text += length + (text[length] == '\n');
    }
    return lines;
}

static bool is_among(const json_t *line, const json_t *lines)
{
    for (size_t i = 0; i < json_array_size(lines); i++)
        if (json_equal(line, json_array_get(lines, i)))
            return true;
    return false;
}

/* A problem is logged when it appears, and not again while it lasts. It takes over the list. */
static void note_problems(dossier *game, json_t *problems)
{
    const char *name = title_of(game)->name, *kept = game->content_hash.text;
    for (size_t i = 0; i < json_array_size(problems); i++)
        if (!is_among(json_array_get(problems, i), game->problems))
            TT_LOG_ERROR("game_broken", "game", name, "content_hash", kept, "cause",
                         json_string_value(json_array_get(problems, i)));
    json_decref(game->problems);
    game->problems = problems;
}

typedef struct {
    tt_package *package; /* NULL unless the files make a good revision that is not the current one */
    ttp_buffer problems;
} reading;

static void drop_package(reading *read)
{
    if (read->package)
        tt_package_free(read->package);
    read->package = NULL;
}

static reading read_game(dossier *game)
{
    reading read = {0};
    tt_trail_free(&game->trail);
    read.package = tt_package_open_file(title_of(game)->source, (tt_file_witness){tt_trail_add, &game->trail},
                                        &read.problems);
    if (read.package &&
        (strcmp(read.package->content_hash.text, game->content_hash.text) == 0 ||
         !tt_validate_package(read.package, game->venue->settings.games, game->title, &read.problems)))
        drop_package(&read);
    return read;
}

/* Uses the reading up, and returns whether the game switches. */
static bool act_on(dossier *game, reading read)
{
    if (read.package)
        deliver(game, read.package);
    else if (read.problems.size == 0 && json_array_size(game->problems) > 0)
        TT_LOG_INFO("game_restored", "game", title_of(game)->name, "content_hash", game->content_hash.text);
    note_problems(game, lines_of(tt_text(&read.problems)));
    ttp_buffer_free(&read.problems);
    game->judged_stamp = game->trail.stamp;
    return read.package;
}

/* What was read in the middle of a save says nothing, and a later look comes back to it. */
static void reload_unless_disturbed(dossier *game)
{
    reading read = read_game(game);
    if (tt_trail_look(&game->trail) == game->trail.stamp) {
        act_on(game, read);
    } else {
        drop_package(&read);
        ttp_buffer_free(&read.problems);
    }
}

/* The first look has no trail to go by, and so reads each game to get one. */
static void look_at(dossier *game)
{
    uint64_t stamp = tt_trail_look(&game->trail);
    bool has_settled = stamp == game->seen_stamp;
    game->seen_stamp = stamp;
    if (game->trail.paths.count == 0 || (has_settled && stamp != game->judged_stamp))
        reload_unless_disturbed(game);
}

static void look(uv_timer_t *watch)
{
    tt_reloader *self = watch->data;
    for (int i = 0; i < self->dossiers.count; i++)
        if (!self->dossiers.items[i].is_bundled)
            look_at(&self->dossiers.items[i]);
}

static json_t *reload(dossier *game)
{
    bool has_switched = !game->is_bundled && act_on(game, read_game(game));
    return json_pack("{ss ss sb so}", "name", title_of(game)->name, "content_hash", game->content_hash.text,
                     "switched", has_switched, "problems", json_deep_copy(game->problems));
}

typedef struct {
    tt_reloader *reloader;
    json_t *reports;
    tt_letter when_done;
} request;

static void post(tt_callback *work, request asked)
{
    tt_loop_post(&asked.reloader->loop, work, memcpy(tt_allocate(1, sizeof asked), &asked, sizeof asked));
}

static void finish(request *asked)
{
    tt_loop_post(&asked->reloader->venue->front, asked->when_done.call, asked->when_done.context);
    free(asked);
}

static void reload_all(void *context)
{
    request *asked = context;
    for (int i = 0; i < asked->reloader->dossiers.count; i++)
        json_array_append_new(asked->reports, reload(&asked->reloader->dossiers.items[i]));
    finish(asked);
}

void tt_reloader_ask(tt_reloader *reloader, json_t *reports, tt_letter when_done)
{
    post(reload_all, (request){reloader, reports, when_done});
}

static void end_watch(void *context)
{
    request *asked = context;
    uv_timer_stop(&asked->reloader->watch);
    finish(asked);
}

void tt_reloader_dismiss(tt_reloader *reloader, tt_letter when_done)
{
    post(end_watch, (request){reloader, .when_done = when_done});
}

static dossier open_dossier(tt_venue *venue, int title)
{
    const tt_package *package = tt_repertoire_package(venue->settings.games, title);
    return (dossier){venue, title, !package->path, package->content_hash, .problems = json_array()};
}

tt_reloader *tt_reloader_start(tt_venue *venue)
{
    tt_reloader *self = tt_allocate(1, sizeof *self);
    *self = (tt_reloader){venue, .watch.data = self};
    for (int title = 0; title < venue->settings.games->titles.count; title++)
        TT_APPEND(self->dossiers, open_dossier(venue, title));
    tt_loop_init(&self->loop);
    uv_timer_init(&self->loop.uv, &self->watch);
    if (venue->settings.watches_games)
        uv_timer_start(&self->watch, look, 0, LOOK_PERIOD_MS);
    tt_loop_start(&self->loop);
    return self;
}

void tt_reloader_stop(tt_reloader *reloader)
{
    tt_loop_stop(&reloader->loop);
    for (int i = 0; i < reloader->dossiers.count; i++) {
        json_decref(reloader->dossiers.items[i].problems);
        tt_trail_free(&reloader->dossiers.items[i].trail);
    }
    free(reloader->dossiers.items);
    free(reloader);
}
