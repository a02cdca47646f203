/* The routes that read the store. */
#include "server/host/routes.h"
#include "server/store/high_scores.h"
#include "server/store/results.h"
#include "server/util/log.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { USUAL_PAGE = 50, LARGEST_PAGE = 200, DEEPEST_RANK = 10000, RECENT_RESULTS = 20 };

typedef struct query query;

/* The texts of its filters are the request's, which waits. */
struct query {
    tt_routed call;
    void (*reply)(query *self);
    tt_result_filter results;
    tt_score_filter scores;
    json_t *rows, *open;
    int file;
    tt_error error;
};

static void on_answered(void *context)
{
    query *self = context;
    if (self->rows) {
        self->reply(self);
    } else {
        TT_LOG_ERROR("reading_failed", "cause", self->error.text);
        tt_reply_error(self->call.request, TT_UNAVAILABLE, "the server could not read its database");
    }
    json_decref(self->rows);
    json_decref(self->open);
    free(self);
}

static void ask(query asked, tt_store_work *work)
{
    query *self = memcpy(tt_allocate(1, sizeof *self), &asked, sizeof asked);
    self->results.id = self->call.match.text[0] ? self->call.match.text : NULL;
    self->results.shows_private = self->call.request->is_admin;
    tt_front_look_up(self->call.front, work, (tt_letter){on_answered, self});
}

static void list_results(sqlite3 *database, void *context)
{
    query *self = context;
    self->rows = tt_results_list(database, &self->results, &self->error);
}

/* These two have replied when they return false. An absent number is left as it is. */
static bool read_number(tt_request *request, const char *name, int64_t least, int64_t most, int64_t *number)
{
    const char *text = tt_request_query(request, name);
    bool is_read = !text || tt_parse_number(text, least, most, number);
    if (!is_read)
        tt_reply_error(request, TT_BAD_REQUEST, "\"%s\" must be a whole number from %lld to %lld", name,
                       (long long)least, (long long)most);
    return is_read;
}

static bool read_flag(tt_request *request, const char *name, bool *is_set)
{
    const char *text = tt_request_query(request, name);
    *is_set = text && tt_name_is(text, "true");
    bool is_read = !text || *is_set || tt_name_is(text, "false");
    if (!is_read)
        tt_reply_error(request, TT_BAD_REQUEST, "\"%s\" must be true or false", name);
    return is_read;
}

/* Anybody may ask, so the answer is bounded, unless the admin does. */
static json_t *open_matches(const tt_routed *call, bool only_joinable)
{
    const char *game = tt_request_query(call->request, "game");
    size_t most = call->request->is_admin ? SIZE_MAX : LARGEST_PAGE;
    json_t *matches = json_array();
    for (int i = call->front->listings.count; i-- > 0 && json_array_size(matches) < most;) {
        const tt_listing *listing = call->front->listings.items[i];
        if (tt_listing_is_open(listing) && (!game || tt_name_is(game, listing->entry.game)) &&
            (!only_joinable || (listing->entry.is_open && tt_free_seat_count(listing) > 0)))
            json_array_append_new(matches, tt_listing_json(listing, call->request->is_admin));
    }
    return matches;
}

static bool is_among(const json_t *match, const json_t *matches)
{
    for (size_t i = 0; i < json_array_size(matches); i++)
        if (json_equal(json_object_get(match, "id"), json_object_get(json_array_get(matches, i), "id")))
            return true;
    return false;
}

/* The open ones were listed first, so one that ends just now is not missed, but may be found twice. */
static void reply_with_matches(query *self)
{
    for (size_t i = 0; i < json_array_size(self->rows); i++)
        if (!is_among(json_array_get(self->rows, i), self->open))
            json_array_append(self->open, json_array_get(self->rows, i));
    tt_reply_json(self->call.request, TT_OK, json_pack("{sO}", "matches", self->open));
}

void tt_get_matches(const tt_routed *call)
{
    bool only_joinable;
    if (!read_flag(call->request, "open", &only_joinable))
        return;
    if (only_joinable)
        tt_reply_json(call->request, TT_OK, json_pack("{so}", "matches", open_matches(call, true)));
    else
        ask((query){*call, reply_with_matches, .open = open_matches(call, false),
                    .results = {.game = tt_request_query(call->request, "game"), .limit = RECENT_RESULTS}},
            list_results);
}

static void reply_with_match(query *self)
{
    if (json_array_size(self->rows) == 0)
        tt_reply_error(self->call.request, TT_UNKNOWN, "there is no such match");
    else
        tt_reply_json(self->call.request, TT_OK, json_incref(json_array_get(self->rows, 0)));
}

void tt_get_match(const tt_routed *call)
{
    const tt_listing *listing = tt_listing_find(call->front, call->match.text);
    if (listing)
        tt_reply_json(call->request, TT_OK, tt_listing_json(listing, call->request->is_admin));
    else
        ask((query){*call, reply_with_match, .results.limit = 1}, list_results);
}

static void open_replay(sqlite3 *database, void *context)
{
    query *self = context;
    tt_arena scratch = {0};
    list_results(database, self);
    const char *path =
        tt_replay_path(&scratch, self->call.front->venue->settings.data_folder, self->call.match.text);
    self->file = json_array_size(self->rows) > 0 ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    tt_arena_free(&scratch);
}

static void reply_with_replay(query *self)
{
    char disposition[64];
    if (self->file < 0) {
        tt_reply_error(self->call.request, TT_UNKNOWN,
                       json_array_size(self->rows) > 0 ? "this match's replay is not kept"
                                                       : "there is no such match");
        return;
    }
    tt_reply_file(self->call.request, self->file, (uint64_t)lseek(self->file, 0, SEEK_END));
    snprintf(disposition, sizeof disposition, "attachment; filename=\"%s.ttr\"", self->call.match.text);
    tt_reply_add_header(self->call.request, "Content-Disposition", disposition);
}

void tt_get_replay(const tt_routed *call)
{
    if (!call->request->is_admin && !call->front->venue->settings.has_public_replays)
        tt_reply_error(call->request, TT_UNAUTHORIZED,
                       "a replay holds the game's files, so it needs the admin token");
    else if (tt_listing_find(call->front, call->match.text))
        tt_reply_error(call->request, TT_CONFLICT, "this match has not ended");
    else
        ask((query){*call, reply_with_replay, .results.limit = 1}, open_replay);
}

static void reply_with_results(query *self)
{
    json_t *last = json_array_get(self->rows, (size_t)self->results.limit - 1);
    tt_reply_json(self->call.request, TT_OK,
                  json_pack("{sO sO?}", "results", self->rows, "next", json_object_get(last, "number")));
}

void tt_get_results(const tt_routed *call)
{
    tt_result_filter filter = {.game = tt_request_query(call->request, "game"), .limit = USUAL_PAGE};
    if (read_number(call->request, "limit", 1, LARGEST_PAGE, &filter.limit) &&
        read_number(call->request, "before", 1, INT64_MAX, &filter.before))
        ask((query){*call, reply_with_results, .results = filter}, list_results);
}

static void list_scores(sqlite3 *database, void *context)
{
    query *self = context;
    self->rows = tt_high_scores_list(database, &self->scores, &self->error);
}

static void reply_with_scores(query *self)
{
    json_t *last = json_array_get(self->rows, (size_t)self->scores.limit - 1);
    tt_reply_json(self->call.request, TT_OK,
                  json_pack("{sO sO?}", "scores", self->rows, "next", json_object_get(last, "rank")));
}

void tt_get_scores(const tt_routed *call)
{
    tt_request *request = call->request;
    const char *level = tt_request_query(request, "level"),
               *revision = tt_request_query(request, "content_hash");
    tt_score_filter filter = {tt_request_query(request, "game"), level ? level : TT_WHOLE_GAME,
                              revision ? revision : "", .limit = USUAL_PAGE};
    if (!filter.game)
        tt_reply_error(request, TT_BAD_REQUEST, "say which \"game\"");
    else if (read_flag(request, "no_bots", &filter.omits_bots) &&
             read_number(request, "limit", 1, LARGEST_PAGE, &filter.limit) &&
             read_number(request, "after", 0, DEEPEST_RANK, &filter.skipped))
        ask((query){*call, reply_with_scores, .scores = filter}, list_scores);
}
