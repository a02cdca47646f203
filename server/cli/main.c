#include "proto/replay/records.h"
#include "server/cli/cli.h"
#include "server/cli/version.h"
#include "sim/load/problems.h"
#include "sim/stage/sim.h"

#include <errno.h>
#include <string.h>

static const tt_subcommand *const subcommands[] = {
    &tt_serve_subcommand,     &tt_create_subcommand,      &tt_bot_subcommand,         &tt_results_subcommand,
    &tt_scores_subcommand,    &tt_new_subcommand,         &tt_run_subcommand,         &tt_check_subcommand,
    &tt_schema_subcommand,    &tt_annotations_subcommand, &tt_verify_subcommand,      &tt_info_subcommand,
    &tt_dump_subcommand,      &tt_fork_subcommand,        &tt_update_subcommand,      &tt_view_subcommand,
    &tt_bench_sim_subcommand, &tt_bench_host_subcommand,  &tt_bench_paths_subcommand,
};

static const tt_subcommands all = {subcommands, TT_COUNT_OF(subcommands)};

static void print_overview(FILE *stream)
{
    fputs("Truetick hosts deterministic matches, records them, and verifies the recordings.\n\n", stream);
    for (int i = 0; i < TT_COUNT_OF(subcommands); i++) {
        int width = fprintf(stream, "  truetick %s %s", subcommands[i]->name, subcommands[i]->operands);
        fprintf(stream, "%*s%s\n", tt_max(1, 34 - width), "", subcommands[i]->summary);
    }
    fputs("\nGAME is a bundled game's name, a folder with a game.yaml, or that file.\n"
          "Each takes --help, which has examples. truetick --version prints the versions.\n"
          "Exit status: 0 fine, 1 a check failed, 2 bad usage or unreadable input.\n",
          stream);
}

static bool asks_for_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

/* How many of the words spell the subcommand's name; 0 when they do not. */
static int words_naming(const tt_subcommand *subcommand, char **words)
{
    const char *name = subcommand->name;
    size_t length = strcspn(name, " ");
    if (strlen(words[0]) != length || strncmp(words[0], name, length) != 0)
        return 0;
    if (!name[length])
        return 1;
    return words[1] && strcmp(words[1], name + length + 1) == 0 ? 2 : 0;
}

static int run(const tt_subcommand *subcommand, int argument_count, char **arguments)
{
    for (int i = 0; i < argument_count; i++) {
        if (asks_for_help(arguments[i])) {
            tt_print_help(subcommand);
            return TT_EXIT_FINE;
        }
    }
    return tt_invoke(subcommand, argument_count, arguments);
}

/* The last word is the one that is being typed. */
static void complete(int word_count, char **words)
{
    const char *typed = words[word_count - 1], *previous = word_count > 1 ? words[word_count - 2] : NULL;
    for (int i = 0; i < all.count; i++) {
        int used = words_naming(subcommands[i], words);
        if (used > 0 && used < word_count) {
            tt_complete_arguments(subcommands[i], previous, typed);
            return;
        }
    }
    tt_complete_name(all, previous, typed);
}

static int dispatch(int word_count, char **words)
{
    if (word_count == 0) {
        print_overview(stderr);
        return TT_EXIT_BAD_INPUT;
    }
    const char *names[TT_COUNT_OF(subcommands)];
    for (int i = 0; i < TT_COUNT_OF(subcommands); i++) {
        int used = words_naming(subcommands[i], words);
        if (used > 0)
            return run(subcommands[i], word_count - used, words + used);
        names[i] = subcommands[i]->name;
    }
    if (strcmp(words[0], "--complete") == 0 && word_count > 1)
        complete(word_count - 1, words + 1);
    else if (strcmp(words[0], "--roff") == 0)
        tt_print_manual(all);
    else if (asks_for_help(words[word_count - 1]) || strcmp(words[0], "help") == 0)
        print_overview(stdout);
    else if (strcmp(words[0], "--version") == 0)
        printf("truetick " TT_VERSION " (protocol %d, replay format %d, simulation %d)\n",
               TTP_PROTOCOL_VERSION, TTP_REPLAY_FORMAT, TT_SIMULATION_VERSION);
    else
        return tt_fail(&(tt_call){0}, "there is no command \"%s\"; %s", words[0],
                       tt_hint_for(TT_NAMES(names, TT_COUNT_OF(names)), words[0]).text);
    return TT_EXIT_FINE;
}

int main(int argc, char **argv)
{
    int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        return tt_fail(&(tt_call){0}, "cannot write the output: %s", strerror(errno));
    return status;
}
