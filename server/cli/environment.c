/* Options and operands that come from the environment. */
#include "server/cli/cli.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS ", \t\r\n"

enum { SPELLINGS = 4 };

static const char *const yes[SPELLINGS] = {"true", "yes", "on", "1"};
static const char *const no[SPELLINGS] = {"false", "no", "off", "0"};

const char *tt_env_name(const tt_option *option, tt_arena *arena)
{
    static const char prefix[] = "TRUETICK_";
    char *name = tt_arena_allocate(arena, sizeof prefix + strlen(option->name), 1);
    char *end = stpcpy(name, prefix);
    for (const char *letter = option->name + strlen("--"); *letter; letter++)
        *end++ = (char)(*letter == '-' ? '_' : toupper(*letter));
    return name;
}

/* An empty one counts as unset, as it does in a Compose file's "${NAME:-}". */
static tt_env_variable look_up(const char *name)
{
    const char *text = getenv(name);
    return text && *text ? (tt_env_variable){name, text} : (tt_env_variable){0};
}

static ttp_texts split(const char *text, tt_arena *arena)
{
    ttp_texts words = {tt_arena_allocate(arena, strlen(text), sizeof(char *)), 0};
    for (size_t length; *(text += strspn(text, SEPARATORS)); text += length) {
        length = strcspn(text, SEPARATORS);
        words.items[words.count++] = tt_arena_text(arena, text, length);
    }
    return words;
}

static bool is_among(const char *const words[static SPELLINGS], const char *text)
{
    return tt_names_find(TT_NAMES(words, SPELLINGS), text) != TT_NOT_FOUND;
}

static bool take_option(tt_call *call, int index)
{
    const tt_option *option = &call->subcommand->options[index];
    tt_env_variable variable = look_up(tt_env_name(option, &call->arena));
    bool is_flag = !option->value;
    if (!variable.name || call->given[index].count > 0 || (is_flag && is_among(no, variable.text)))
        return true;
    if (is_flag && !is_among(yes, variable.text)) {
        tt_fail(&(tt_call){0}, "%s takes true or false, not \"%s\"", variable.name, variable.text);
        return false;
    }
    call->variables[index] = variable;
    call->given[index] = split(variable.text, &call->arena);
    return true;
}

bool tt_env_take(tt_call *call)
{
    const char *of_operands = call->subcommand->operand_variable;
    if (!of_operands)
        return true;
    if (call->operands.count == 0 && (call->operand_variable = look_up(of_operands)).name)
        call->operands = split(call->operand_variable.text, &call->arena);
    for (int i = 0; i < tt_option_count(call->subcommand); i++)
        if (!take_option(call, i))
            return false;
    return true;
}

static void list(tt_env_variable variable, ttp_buffer *names)
{
    if (variable.name)
        tt_text_add(names, " %s", variable.name);
}

static bool starts_with_word(const char *text, const char *word)
{
    return strncmp(text, word, strlen(word)) == 0 && strcspn(text, " :") == strlen(word);
}

/* A message that starts with an option is about that one alone. Any variable may be behind another. */
static void list_suspects(const tt_call *call, const char *message, ttp_buffer *names)
{
    int count = tt_option_count(call->subcommand);
    for (int i = 0; i < count; i++) {
        if (starts_with_word(message, call->subcommand->options[i].name)) {
            list(call->variables[i], names);
            return;
        }
    }
    list(call->operand_variable, names);
    for (int i = 0; i < count; i++)
        list(call->variables[i], names);
}

void tt_env_blame(const tt_call *call, ttp_buffer *message)
{
    ttp_buffer names = {0};
    if (call->subcommand)
        list_suspects(call, tt_text(message), &names);
    if (names.size > 0)
        tt_text_add_line(message, "  set in the environment:%s", tt_text(&names));
    ttp_buffer_free(&names);
}
