#include "server/host/sole.h"

#include "proto/replay/chunk.h"
#include "server/host/server.h"
#include "server/util/files.h"
#include "server/util/log.h"
#include "server/verify/verify.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FOLDER_DEPTH = 4 };

void tt_sole_match_block_signals(bool are_blocked)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGHUP);
    pthread_sigmask(are_blocked ? SIG_BLOCK : SIG_UNBLOCK, &signals, NULL);
}

void tt_sole_match_announce(const tt_sole_match *match, const char *address)
{
    ttp_seats seats = match->entry.seats;
    for (int i = 0; i < seats.count; i++)
        if (!seats.items[i].bot)
            tt_say(stdout, "%s, seat %d: http://%s/#play=%s&fork&token=%s", seats.items[i].team,
                   tt_seat_number(seats, i), address, match->entry.id.text, match->tokens[i].text);
    tt_say(stdout, "to watch: http://%s/#watch=%s&fork", address, match->entry.id.text);
    fflush(stdout);
}

static tt_sole_match book(const tt_match_plan *plan, tt_arena *arena)
{
    const tt_game *game = plan->package->game;
    tt_match_entry entry = {
        .game = game->name,
        .content_hash = plan->package->content_hash.text,
        .level = plan->setup.level == TT_ALL_LEVELS ? NULL : game->levels[plan->setup.level].name,
        .seed = (int64_t)plan->setup.seed,
        .seats = tt_match_plan_seats(plan),
        .simulation = TT_SIMULATION_VERSION};
    tt_random_digits(entry.id.text, TT_MATCH_ID_LENGTH);
    tt_sole_match match = {tt_match_entry_copy(&entry, arena),
                           tt_arena_allocate(arena, entry.seats.count, sizeof(tt_token))};
    for (int i = 0; i < entry.seats.count; i++) {
        match.tokens[i] = tt_token_for(entry.id);
        if (!entry.seats.items[i].bot)
            match.entry.tokens[i] = tt_fingerprint_of(match.tokens[i].text);
    }
    free(entry.seats.items);
    return match;
}

/* It waits for its players for good, and nobody forfeits for being away. */
static tt_limits patient_limits(void)
{
    tt_limits limits = tt_default_limits();
    limits.return_s = limits.grace_s = TT_LARGEST_LIMIT;
    limits.spectator_delay_s = limits.free_mib = 0;
    limits.replay_mib = (TT_MAX_REPLAY_BYTES - TTP_MAX_CHUNK_BYTES) >> 20; /* so that it stays readable */
    return limits;
}

/* Through a link, so that the replay is in its place whatever becomes of the server. */
static bool link_replay(const char *path, const char *link, tt_error *error)
{
    char target[PATH_MAX];
    tt_make_folders_above(link);
    return (realpath(path, target) && symlink(target, link) == 0) ||
           tt_error_set(error, "cannot make %s: %s", link, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    remove(path);
    return 0;
}

static bool serve_from(tt_server_settings settings, const tt_match_plan *plan, const char *replay_path,
                       tt_arena *arena, tt_error *error)
{
    tt_repertoire no_games = {0};
    tt_sole_match match = book(plan, arena);
    settings.games = &no_games;
    settings.sole_match = &match;
    settings.loop_count = 1;
    settings.limits = patient_limits();
    tt_log_errors_only();
    return link_replay(replay_path, tt_replay_path(arena, settings.data_folder, match.entry.id.text),
                       error) &&
           tt_serve(&settings, error);
}

bool tt_serve_sole_match(const tt_server_settings *settings, const tt_match_plan *plan,
                         const char *replay_path, tt_error *error)
{
    const char *above = getenv("TMPDIR");
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/truetick-XXXXXX", above && *above ? above : "/tmp");
    tt_sole_match_block_signals(true);
    if (!mkdtemp(folder))
        return tt_error_set(error, "cannot make %s: %s", folder, strerror(errno));
    tt_arena arena = {0};
    tt_server_settings own = *settings;
    own.data_folder = folder;
    bool has_served = serve_from(own, plan, replay_path, &arena, error);
    nftw(folder, remove_entry, FOLDER_DEPTH, FTW_DEPTH | FTW_PHYS);
    tt_arena_free(&arena);
    return has_served;
}
