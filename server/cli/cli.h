/* What the subcommands share: their arguments, their output and their ways to fail. */
#ifndef TT_CLI_CLI_H
#define TT_CLI_CLI_H

#include "server/match/plan.h"

enum { TT_EXIT_FINE, TT_EXIT_CHECK_FAILED, TT_EXIT_BAD_INPUT };

#define TT_DEFAULT_ADDRESS "127.0.0.1:7777"

enum { TT_MAX_OPTIONS = 24, TT_MAX_EXAMPLES = 4 };

typedef struct {
    const char *name;  /* with its dashes */
    const char *value; /* what the help calls its value, or NULL for a flag */
    const char *help;
} tt_option;

typedef struct tt_call tt_call;

typedef struct {
    const char *name; /* one word or two */
    const char *operands;
    int fewest_operands, most_operands;
    const char *summary;
    int (*run)(tt_call *call);
    tt_option options[TT_MAX_OPTIONS];
    const char *examples[TT_MAX_EXAMPLES]; /* whole command lines; at least one */
    const char *operand_variable;          /* if it has one, each of its options has a variable too */
} tt_subcommand;

typedef struct {
    const tt_subcommand *const *items;
    int count;
} tt_subcommands;

typedef struct {
    const char *name, *text;
} tt_env_variable;

/* One run of a subcommand. */
struct tt_call {
    const tt_subcommand *subcommand;
    ttp_texts operands;
    ttp_texts given[TT_MAX_OPTIONS]; /* each option's values */
    tt_env_variable operand_variable,
        variables[TT_MAX_OPTIONS]; /* those that were taken; the rest are zero */
    bool wants_json;
    tt_arena arena;
    msgpack_zone *zone; /* owns what options give as JSON */
};

/* Reads the arguments and runs it. Returns the exit status. */
int tt_invoke(const tt_subcommand *subcommand, int argument_count, char **arguments);
void tt_print_help(const tt_subcommand *subcommand);
void tt_print_manual(tt_subcommands all);
int tt_option_count(const tt_subcommand *subcommand);
int tt_example_count(const tt_subcommand *subcommand);

/* These print a line for each word that `typed` may become: the word, a tab and its meaning. The line
 * ":files" stands for paths. Before the first word of all, `previous` is NULL. */
void tt_complete_name(tt_subcommands all, const char *previous, const char *typed);
void tt_complete_arguments(const tt_subcommand *subcommand, const char *previous, const char *typed);

/* TRUETICK_PUBLIC_REPLAYS for --public-replays. */
const char *tt_env_name(const tt_option *option, tt_arena *arena);

/* Fills in what the command line has left out. Returns false after it has told what is wrong. */
bool tt_env_take(tt_call *call);

/* Adds a line with the variables that may have caused an error. */
void tt_env_blame(const tt_call *call, ttp_buffer *message);

ttp_texts tt_option_values(const tt_call *call, const char *name);

/* The last value given, or its variable's whole text, or `otherwise`. A flag that is on has some text. */
const char *tt_option_text(const tt_call *call, const char *name, const char *otherwise);

/* These leave the target alone when the option is absent, and return false after telling what is wrong. */
bool tt_option_number(const tt_call *call, const char *name, int64_t least, int64_t most, int64_t *number);
bool tt_option_address(tt_call *call, const char *name, const char **host, const char **port);

/* From --level, --seed, --seat and --bot. */
bool tt_option_match(tt_call *call, ttp_create *request);

/* Tells the user, in JSON too if that was asked for, and returns TT_EXIT_BAD_INPUT. */
TT_PRINTF(2) int tt_fail(const tt_call *call, const char *format, ...);

/* The same for lines that begin with their place. It frees them. */
int tt_fail_with(const tt_call *call, ttp_buffer *lines);

/* NULL after it has told what is wrong. */
tt_package *tt_open_game(const tt_call *call, const char *game);

/* Takes over the value. */
void tt_print_json(json_t *value);

extern const tt_subcommand tt_serve_subcommand, tt_create_subcommand, tt_bot_subcommand,
    tt_results_subcommand, tt_scores_subcommand, tt_new_subcommand, tt_run_subcommand, tt_check_subcommand,
    tt_schema_subcommand, tt_annotations_subcommand, tt_verify_subcommand, tt_info_subcommand,
    tt_dump_subcommand, tt_fork_subcommand, tt_update_subcommand, tt_view_subcommand, tt_bench_sim_subcommand,
    tt_bench_host_subcommand, tt_bench_paths_subcommand;

#define TT_JSON_OPTION                                                                                       \
    {                                                                                                        \
        "--json", NULL, "print one JSON object"                                                              \
    }
#define TT_DATA_OPTION                                                                                       \
    {                                                                                                        \
        "--data", "DIR", "the folder of results and replays (default: truetick-data)"                        \
    }
#define TT_LEVEL_OPTION                                                                                      \
    {                                                                                                        \
        "--level", "NAME", "play this level alone"                                                           \
    }
#define TT_SEAT_OPTION                                                                                       \
    {                                                                                                        \
        "--seat", "TEAM",                                                                                    \
            "seat a player in place of the team's usual seats, or give a seat as JSON; may be repeated"      \
    }
#define TT_BOT_OPTION                                                                                        \
    {                                                                                                        \
        "--bot", "TEAM=BOT", "seat rush or turtle likewise; may be repeated"                                 \
    }
#define TT_SERVER_OPTION                                                                                     \
    {                                                                                                        \
        "--server", "HOST:PORT", "the server (default: " TT_DEFAULT_ADDRESS ")"                              \
    }

#endif
