#include "tests/unit/embedding.h"

truetick_file read_from_list(void *context, const char *name)
{
    const ttp_file *file = tt_find_file(*(const ttp_files *)context, name);
    return file ? (truetick_file){file->content.data, .size = file->content.size}
                : (truetick_file){.error = "it is not on the list"};
}

static void fail_on(void *context, const truetick_problem *problem)
{
    fail_msg("%s:%d: %s", problem->file, problem->line, problem->message);
}

truetick_game *load_embedded(ttp_files files)
{
    return truetick_load(&(truetick_loader){read_from_list, fail_on, &files}, files.items[0].name);
}

truetick_match *create_embedded(const truetick_game *game, truetick_setup setup)
{
    truetick_error error = {""};
    truetick_match *match = truetick_create(game, &setup, &error);
    assert_string_equal(error.text, "");
    return match;
}
