#include "server/cli/cli.h"

#define TT_VARIABLES_HELP                                                                                    \
    "What the command line leaves out can come from variables: the operands from %s, and an option\n"        \
    "such as --public-replays from TRUETICK_PUBLIC_REPLAYS. A flag takes true or false. Commas or spaces\n"  \
    "separate the values of what may be repeated."

enum { HELP_COLUMN = 24 };

int tt_example_count(const tt_subcommand *subcommand)
{
    int count = 0;
    while (count < TT_MAX_EXAMPLES && subcommand->examples[count])
        count++;
    return count;
}

static void print_options(const tt_subcommand *subcommand)
{
    if (tt_option_count(subcommand) > 0)
        putchar('\n');
    for (int i = 0; i < tt_option_count(subcommand); i++) {
        const tt_option *option = &subcommand->options[i];
        int width = printf("  %s %s", option->name, option->value ? option->value : "");
        printf("%*s%s\n", tt_max(1, HELP_COLUMN - width), "", option->help);
    }
}

void tt_print_help(const tt_subcommand *subcommand)
{
    printf("usage: truetick %s%s%s [OPTION]...\n\n%s\n", subcommand->name, *subcommand->operands ? " " : "",
           subcommand->operands, subcommand->summary);
    print_options(subcommand);
    if (subcommand->operand_variable)
        printf("\n" TT_VARIABLES_HELP "\n", subcommand->operand_variable);
    puts("\nExamples:");
    for (int i = 0; i < tt_example_count(subcommand); i++)
        printf("  %s\n", subcommand->examples[i]);
}
