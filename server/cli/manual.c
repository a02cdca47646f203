/* The parts of the man page that come from the program's tables, in roff. */
#include "server/cli/cli.h"
#include "server/net/limits.h"

#include <inttypes.h>

/* A bare dash may be set as a hyphen, and a quote as a curly one, which no shell would take. */
static void print(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    for (; *text; text++) {
        if (*text == '-' || *text == '\'' || *text == '\\')
            fputs(*text == '-' ? "\\-" : *text == '\'' ? "\\(aq" : "\\e", stdout);
        else
            putchar(*text);
    }
    fputs(after, stdout);
}

static void print_option(const tt_option *option, bool has_variable)
{
    tt_arena arena = {0};
    print(".TP\n\\fB", option->name, "\\fR");
    if (option->value)
        print(" \\fI", option->value, "\\fR");
    if (has_variable)
        print("  (", tt_env_name(option, &arena), ")");
    print("\n\\&", option->help, "\n");
    tt_arena_free(&arena);
}

static void print_subcommand(const tt_subcommand *subcommand)
{
    print(".SS \"truetick ", subcommand->name, *subcommand->operands ? " " : "");
    print("", subcommand->operands, "\"\n");
    print("\\&", subcommand->summary, "\n");
    for (int i = 0; i < tt_option_count(subcommand); i++)
        print_option(&subcommand->options[i], subcommand->operand_variable);
    puts(".PP\nExamples:");
    for (int i = 0; i < tt_example_count(subcommand); i++)
        print(".RS 2\n\\&", subcommand->examples[i], "\n.RE\n");
}

static void print_limits(void)
{
    tt_names names = tt_limit_names();
    tt_limits limits = tt_default_limits();
    puts(".SH LIMITS\nThe defaults of\n.BR \"truetick serve \\-\\-limit\" :\n.PP\n.nf");
    for (int i = 0; i < names.count; i++)
        printf("%s=%" PRId64 "\n", tt_names_at(names, i), *tt_limit_at(&limits, i, &(int64_t){0}));
    puts(".fi");
}

void tt_print_manual(tt_subcommands all)
{
    puts(".SH COMMANDS");
    for (int i = 0; i < all.count; i++)
        print_subcommand(all.items[i]);
    print_limits();
}
