#include "server/cli/cli.h"

void tt_print_json(json_t *value)
{
    json_dumpf(value, stdout, 0);
    putchar('\n');
    json_decref(value);
}

static int fail(const tt_call *call, const char *prefix, ttp_buffer *lines)
{
    tt_env_blame(call, lines);
    fprintf(stderr, "%s%s\n", prefix, tt_text(lines));
    if (call->wants_json)
        tt_print_json(json_pack("{ss}", "error", tt_text(lines)));
    ttp_buffer_free(lines);
    return TT_EXIT_BAD_INPUT;
}

int tt_fail_with(const tt_call *call, ttp_buffer *lines)
{
    return fail(call, "", lines);
}

int tt_fail(const tt_call *call, const char *format, ...)
{
    ttp_buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    tt_text_add_list(&line, format, arguments);
    va_end(arguments);
    return fail(call, "truetick: ", &line);
}

tt_package *tt_open_game(const tt_call *call, const char *game)
{
    ttp_buffer errors = {0};
    tt_package *package = tt_package_open(game, &errors);
    if (!package)
        tt_fail_with(call, &errors);
    return package;
}
