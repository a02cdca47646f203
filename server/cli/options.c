#include "server/cli/cli.h"
#include "server/util/json_wire.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

int tt_option_count(const tt_subcommand *subcommand)
{
    int count = 0;
    while (count < TT_MAX_OPTIONS && subcommand->options[count].name)
        count++;
    return count;
}

static tt_names option_names(const tt_subcommand *subcommand)
{
    return TT_NAMES(subcommand->options, tt_option_count(subcommand));
}

/* Takes "--name", "--name value" or "--name=value". Returns how many arguments that was, or 0. */
static int take_option(tt_call *call, char **arguments)
{
    const char *equals = strchr(arguments[0], '=');
    const char *name = tt_arena_text(&call->arena, arguments[0], strcspn(arguments[0], "="));
    tt_error error;
    int index = tt_choose(option_names(call->subcommand), "option", name, &error);
    if (index == TT_NOT_FOUND) {
        tt_fail(call, "%s", error.text);
        return 0;
    }
    const tt_option *option = &call->subcommand->options[index];
    const char *value = equals ? equals + 1 : arguments[option->value != NULL];
    if (option->value ? !value || !*value || (!equals && strncmp(value, "--", 2) == 0) : equals != NULL) {
        tt_fail(call, "%s takes %s", option->name, option->value ? option->value : "no value");
        return 0;
    }
    call->given[index].items[call->given[index].count++] = value;
    return option->value && !equals ? 2 : 1;
}

/* Returns false after it has told what is wrong. */
static bool parse(tt_call *call, int argument_count, char **arguments)
{
    const tt_subcommand *subcommand = call->subcommand;
    call->operands.items = tt_arena_allocate(&call->arena, argument_count, sizeof(char *));
    for (int i = 0; i < TT_MAX_OPTIONS; i++)
        call->given[i].items = tt_arena_allocate(&call->arena, argument_count, sizeof(char *));
    for (int i = 0; i < argument_count; i++)
        call->wants_json |= strcmp(arguments[i], "--json") == 0;

    bool takes_options = true;
    for (int i = 0, taken; i < argument_count; i += taken) {
        taken = 1;
        if (!takes_options || arguments[i][0] != '-')
            call->operands.items[call->operands.count++] = arguments[i];
        else if (strcmp(arguments[i], "--") == 0)
            takes_options = false;
        else if ((taken = take_option(call, arguments + i)) == 0)
            return false;
    }
    if (call->operands.count < subcommand->fewest_operands)
        tt_fail(call, "%s needs %s; see truetick %s --help", subcommand->name, subcommand->operands,
                subcommand->name);
    else if (call->operands.count > subcommand->most_operands)
        tt_fail(call, "\"%s\" is one argument too many; see truetick %s --help",
                call->operands.items[subcommand->most_operands], subcommand->name);
    else
        return tt_env_take(call);
    return false;
}

int tt_invoke(const tt_subcommand *subcommand, int argument_count, char **arguments)
{
    tt_call call = {.subcommand = subcommand};
    call.zone = ttp_zone_create();
    int status = parse(&call, argument_count, arguments) ? subcommand->run(&call) : TT_EXIT_BAD_INPUT;
    msgpack_zone_free(call.zone);
    tt_arena_free(&call.arena);
    return status;
}

ttp_texts tt_option_values(const tt_call *call, const char *name)
{
    int index = tt_names_find(option_names(call->subcommand), name);
    return index == TT_NOT_FOUND ? (ttp_texts){0} : call->given[index];
}

const char *tt_option_text(const tt_call *call, const char *name, const char *otherwise)
{
    int index = tt_names_find(option_names(call->subcommand), name);
    if (index != TT_NOT_FOUND && call->variables[index].name)
        return call->variables[index].text;
    ttp_texts values = tt_option_values(call, name);
    return values.count > 0 ? values.items[values.count - 1] : otherwise;
}

bool tt_option_number(const tt_call *call, const char *name, int64_t least, int64_t most, int64_t *number)
{
    const char *text = tt_option_text(call, name, NULL);
    if (!text || tt_parse_number(text, least, most, number))
        return true;
    tt_fail(call, "%s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"", name, least, most,
            text);
    return false;
}

bool tt_option_address(tt_call *call, const char *name, const char **host, const char **port)
{
    const char *address = tt_option_text(call, name, TT_DEFAULT_ADDRESS), *colon = strrchr(address, ':');
    if (!colon || colon == address || !tt_parse_number(colon + 1, 0, UINT16_MAX, &(int64_t){0})) {
        tt_fail(call, "%s takes HOST:PORT, such as " TT_DEFAULT_ADDRESS ", not \"%s\"", name, address);
        return false;
    }
    size_t brackets = address[0] == '[' && colon[-1] == ']';
    *host = tt_arena_text(&call->arena, address + brackets, colon - address - 2 * brackets);
    *port = colon + 1;
    return true;
}

/* A team's name, or a whole seat in JSON. */
static bool read_seat(tt_call *call, const char *text, ttp_seat *seat)
{
    tt_error error;
    *seat = (ttp_seat){.team = text};
    if (*text != '{' || tt_read_json_text((ttp_bytes){(const uint8_t *)text, strlen(text)}, &ttp_seat_shape,
                                          call->zone, seat, &error))
        return true;
    tt_fail(call, "--seat: %s", error.text);
    return false;
}

bool tt_option_match(tt_call *call, ttp_create *request)
{
    ttp_texts players = tt_option_values(call, "--seat"), bots = tt_option_values(call, "--bot");
    request->level = tt_option_text(call, "--level", NULL);
    ttp_seats *seats = &request->seats;
    *seats = (ttp_seats){tt_arena_allocate(&call->arena, players.count + bots.count, sizeof(ttp_seat)), 0};
    for (int i = 0; i < players.count; i++)
        if (!read_seat(call, players.items[i], &seats->items[seats->count++]))
            return false;
    for (int i = 0; i < bots.count; i++) {
        const char *choice = bots.items[i], *equals = strchr(choice, '=');
        if (!equals) {
            tt_fail(call, "--bot takes TEAM=BOT, such as red=rush, not \"%s\"", choice);
            return false;
        }
        seats->items[seats->count++] =
            (ttp_seat){tt_arena_text(&call->arena, choice, equals - choice), .bot = equals + 1};
    }
    int64_t seed = -1;
    if (!tt_option_number(call, "--seed", 0, TT_MAX_SEED, &seed))
        return false;
    if (seed >= 0)
        request->seed = (ttp_seed){(uint64_t)seed, true};
    return true;
}
