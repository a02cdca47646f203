/* Calls the controllers that a program has added, and tells what is safe where they run. */
#include "sim/control/commands.h"
#include "sim/embed/embed.h"

static tt_names built_in_names(void)
{
    const tt_stage *play = tt_stage_of(TT_STAGE_PLAY);
    return TT_NAMES(play->controllers, play->controller_count);
}

const char *truetick_built_in_controller(int index)
{
    return index >= 0 && index < built_in_names().count ? tt_names_at(built_in_names(), index) : NULL;
}

static int place_after(const char *built_in)
{
    return 2 * tt_names_find(built_in_names(), built_in) + 1;
}

bool tt_embed_may_act(truetick_match *match)
{
    return match->place != TT_NO_PLACE ||
           tt_error_set(&match->error, "only a controller can change a match; submit a command instead");
}

/* The roster drops the dead, so scripts must have heard of them by then, and the survey cleared their plots.
 */
bool tt_embed_may_end_entities(truetick_match *match)
{
    return (match->place >= place_after("roster") && match->place < place_after("death_hooks")) ||
           tt_error_set(&match->error, "an entity can end only between \"roster\" and \"death_hooks\"; "
                                       "elsewhere, deal it damage");
}

static void visit(tt_embedder *embedder, tt_level *level, int place)
{
    truetick_match *match = (truetick_match *)embedder;
    bool starts = level->tick == 0 && place == place_after("tick_hooks");
    match->level = level;
    match->place = place;
    for (int i = 0; i < match->controllers.count; i++) {
        const tt_added_controller *added = &match->controllers.items[i];
        if (starts && added->calls.start)
            added->calls.start(match, added->calls.context);
        else if (level->tick > 0 && added->place == place)
            added->calls.tick(match, added->calls.context);
    }
    match->place = TT_NO_PLACE;
}

/* As scripts get them. */
static truetick_value value_of(tt_level *level, const tt_variable *variable, const tt_argument *argument)
{
    if (!argument->is_given)
        return (truetick_value){0};
    if (variable->type == TT_AN_ENTITY)
        return truetick_handle(tt_embed_handle(tt_level_locate(level, argument->id)));
    if (variable->type < TT_A_POINT)
        return tt_embed_value(level, variable, argument->number);
    tt_vec vec = variable->type == TT_A_POINT ? argument->vec : tt_direction_of(argument->vec);
    return truetick_place(vec.x, vec.y);
}

static truetick_command describe(truetick_match *match, const tt_command *command,
                                 truetick_argument *arguments)
{
    tt_level *level = match->level;
    tt_variables declared = command->own->arguments;
    match->doers.count = 0;
    for (int i = 0; i < level->numbers.count; i++)
        TT_APPEND(match->doers, tt_embed_handle((tt_entity){level, level->numbers.items[i]}));
    for (int i = 0; i < declared.count; i++)
        arguments[i] = (truetick_argument){declared.items[i].name,
                                           value_of(level, &declared.items[i], &command->arguments[i])};
    return (truetick_command){level->game->teams[command->team].name,
                              command->seat,
                              command->own->name,
                              match->doers.items,
                              match->doers.count,
                              .arguments = arguments,
                              declared.count};
}

static tt_verdict hand_to(truetick_match *match, const truetick_controller *calls,
                          const truetick_command *given, tt_command *command)
{
    match->place = place_after("commands");
    command->refusal = tt_arena_string(&match->texts, calls->obey(match, given, calls->context));
    match->place = TT_NO_PLACE;
    return command->refusal ? TT_DECLINED : TT_ACCEPTED;
}

/* A controller's rule for a command stands in for a hook that the level's scripts lack. */
static tt_verdict obey(tt_embedder *embedder, tt_level *level, tt_command *command)
{
    truetick_match *match = (truetick_match *)embedder;
    truetick_argument arguments[TT_MAX_ARGUMENTS];
    truetick_command given = describe(match, command, arguments);
    tt_verdict verdict = tt_command_scripts(level, command);
    for (int i = 0; i < match->controllers.count; i++) {
        const tt_added_controller *added = &match->controllers.items[i];
        if (added->command == command->own && (verdict == TT_ACCEPTED || verdict == TT_REFUSED_NOT_HERE))
            verdict = hand_to(match, &added->calls, &given, command);
    }
    return verdict;
}

static bool find_place(truetick_match *match, tt_added_controller *added)
{
    const char *before = added->calls.before, *after = added->calls.after;
    if (!before == !after)
        return tt_error_set(&match->error,
                            "a controller with a \"tick\" needs either \"before\" or \"after\"");
    int index = tt_embed_choose(match, built_in_names(), "controller", before ? before : after);
    added->place = 2 * index + (after != NULL);
    return index != TT_NOT_FOUND;
}

static bool find_command(truetick_match *match, const tt_game *game, tt_added_controller *added)
{
    int index = tt_embed_choose(match, TT_NAMES(game->commands, game->command_count),
                                "command of the game's own", added->calls.command);
    added->command = index == TT_NOT_FOUND ? NULL : &game->commands[index];
    return added->command;
}

bool tt_embed_add_controller(truetick_match *match, const tt_game *game, const truetick_controller *calls)
{
    tt_added_controller added = {*calls, .place = TT_NO_PLACE};
    if ((calls->tick && !find_place(match, &added)) || (calls->obey && !find_command(match, game, &added)))
        return false;
    match->embedder = (tt_embedder){visit, obey};
    TT_APPEND(match->controllers, added);
    return true;
}
