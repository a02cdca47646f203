/* The shells' scripts in server/install/completions ask for this, so they know no command or option. */
#include "server/cli/cli.h"
#include "server/net/limits.h"

#include <string.h>

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void offer(const char *typed, const char *word, const char *meaning)
{
    if (starts_with(word, typed))
        printf("%s\t%s\n", word, meaning);
}

/* The first `kept` bytes of what is typed stay in front of each. */
static void offer_names(const char *typed, int kept, tt_names names, const char *ending)
{
    for (int i = 0; i < names.count; i++)
        if (starts_with(tt_names_at(names, i), typed + kept))
            printf("%.*s%s%s\t\n", kept, typed, tt_names_at(names, i), ending);
}

static void offer_games(const char *typed)
{
    tt_arena arena = {0};
    ttp_texts games = tt_bundled_games(&arena);
    offer_names(typed, 0, TT_NAMES(games.items, games.count), "");
    tt_arena_free(&arena);
}

static bool may_be_path(const char *placeholder)
{
    static const char *const paths[] = {"FILE", "DIR", "PATH", "GAME", "MAP"};
    for (int i = 0; i < TT_COUNT_OF(paths); i++)
        if (strstr(placeholder, paths[i]))
            return true;
    return false;
}

/* It goes by what the help calls the value. */
static void offer_values(const char *typed, const char *placeholder)
{
    const char *equals = strchr(typed, '=');
    if (strstr(placeholder, "GAME"))
        offer_games(typed);
    if (strcmp(placeholder, "BOT") == 0 || (strcmp(placeholder, "TEAM=BOT") == 0 && equals))
        offer_names(typed, equals ? (int)(equals + 1 - typed) : 0, tt_bot_names(), "");
    if (strcmp(placeholder, "NAME=N") == 0)
        offer_names(typed, 0, tt_limit_names(), "=");
    if (may_be_path(placeholder))
        puts(":files");
}

void tt_complete_arguments(const tt_subcommand *subcommand, const char *previous, const char *typed)
{
    const tt_option *options = subcommand->options;
    int count = tt_option_count(subcommand), open = tt_names_find(TT_NAMES(options, count), previous);
    if (open != TT_NOT_FOUND && options[open].value) {
        offer_values(typed, options[open].value);
    } else if (*typed == '-' || subcommand->most_operands == 0) {
        for (int i = 0; i < count; i++)
            offer(typed, options[i].name, options[i].help);
        offer(typed, "--help", "show the options and examples");
    } else {
        offer_values(typed, subcommand->operands);
    }
}

void tt_complete_name(tt_subcommands all, const char *previous, const char *typed)
{
    for (int i = 0; i < all.count; i++) {
        const tt_subcommand *one = all.items[i];
        char first[TT_MAX_NAME_BYTES];
        int length = snprintf(first, sizeof first, "%.*s", (int)strcspn(one->name, " "), one->name);
        if (!previous)
            offer(typed, first, one->name[length] ? "" : one->summary);
        else if (one->name[length] && strcmp(previous, first) == 0)
            offer(typed, one->name + length + 1, one->summary);
    }
    if (!previous && *typed == '-') {
        offer(typed, "--help", "list the commands");
        offer(typed, "--version", "print the versions");
    }
}
