#include "server/outside/bot.h"

#include "server/util/json_wire.h"
#include "sim/load/lines.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_SAID_IN_STEP_BYTES = 4 << 20, MAX_UNREAD_BYTES = 4 << 20, QUOTED_BYTES = 200 };
enum { MOST_READS_OF_A_PIPE = 16 }; /* to empty the largest that a user can make */
enum { INPUT, OUTPUT, ERRORS, LIFELINE };

bool tt_outside_bot_start(tt_outside_bot *bot, const char *command, tt_error *error)
{
    bot->zone = ttp_zone_create();
    bot->cursor.framing = TT_JSON_LINES;
    bot->done_step = -1;
    return tt_process_start(&bot->process, command, error);
}

static bool relay_errors(tt_outside_bot *bot)
{
    bool has_any = tt_process_read(bot->process.errors, &bot->relay.waiting);
    if (has_any)
        tt_relay_pass_on(&bot->relay);
    return has_any;
}

void tt_outside_bot_stop(tt_outside_bot *bot)
{
    if (!tt_process_is_running(&bot->process))
        return;
    tt_process_stop(&bot->process);
    for (int i = 0; i < MOST_READS_OF_A_PIPE && relay_errors(bot); i++)
        continue;
    tt_relay_finish(&bot->relay);
    bot->outbox.size = bot->sent = 0;
}

void tt_outside_bot_free(tt_outside_bot *bot)
{
    tt_outside_bot_stop(bot);
    tt_process_close(&bot->process);
    ttp_buffer_free(&bot->failure.line);
    ttp_buffer_free(&bot->outbox);
    ttp_buffer_free(&bot->draft);
    ttp_buffer_free(&bot->inbox);
    msgpack_zone_free(bot->zone);
    free(bot->commands.items);
    free(bot->chats.items);
}

static void add_draft(tt_outside_bot *bot)
{
    if (tt_process_is_running(&bot->process))
        tt_add_message(&bot->outbox, TT_JSON_LINES, ttp_buffer_bytes(&bot->draft));
    bot->draft.size = 0;
}

void tt_outside_bot_tell(tt_outside_bot *bot, const ttp_shape *shape, const void *message)
{
    ttp_write(&bot->draft, shape, message);
    add_draft(bot);
}

void tt_outside_bot_refuse(tt_outside_bot *bot, int32_t id, const char *reason)
{
    tt_write_refusal(&bot->draft, &ttp_refused_shape, (ttp_refusal){reason, .id = id});
    add_draft(bot);
}

void tt_outside_bot_show(tt_outside_bot *bot, tt_channel *channel)
{
    if (tt_process_is_running(&bot->process))
        tt_channel_send(channel, &bot->cursor, &bot->outbox);
}

static size_t unsent_bytes(const tt_outside_bot *bot)
{
    return bot->outbox.size - bot->sent;
}

static void send_some(tt_outside_bot *bot)
{
    if (unsent_bytes(bot) == 0)
        return;
    ssize_t size = write(bot->process.input, bot->outbox.data + bot->sent, unsent_bytes(bot));
    bot->sent += size > 0 ? size : 0;
    if (bot->sent >= unsent_bytes(bot)) {
        ttp_buffer_drop_front(&bot->outbox, bot->sent);
        bot->sent = 0;
    }
}

void tt_outside_bot_see_off(tt_outside_bot *bot)
{
    send_some(bot);
    if (unsent_bytes(bot) == 0)
        tt_process_end_input(&bot->process);
}

/* All that it said in the step is void: how much of that had come in time is chance. */
static void fail(tt_outside_bot *bot, tt_reason reason, const char *detail)
{
    bot->failure.reason = reason;
    bot->failure.step = bot->match->sim->step;
    tt_error_set(&bot->failure.detail, "%s", detail);
    bot->commands.count = bot->chats.count = 0;
    tt_outside_bot_stop(bot);
}

static void fail_for_line(tt_outside_bot *bot, ttp_bytes line, const char *detail)
{
    char quoted[QUOTED_BYTES];
    size_t size = line.size < sizeof quoted ? line.size : sizeof quoted;
    memcpy(quoted, line.data, size);
    tt_text_add(&bot->failure.line, "%.*s", tt_tidy_line(quoted, size), quoted);
    fail(bot, TT_BY_BOT_BAD_OUTPUT, detail);
}

static void fail_for_exit(tt_outside_bot *bot)
{
    tt_error detail;
    if (bot->process.signal)
        tt_error_set(&detail, "it was ended by signal %d (%s)", bot->process.signal,
                     strsignal(bot->process.signal));
    else
        tt_error_set(&detail, "it exited with status %d", bot->process.exit_status);
    fail(bot, TT_BY_BOT_CRASH, detail.text);
}

static bool hold_command(tt_outside_bot *bot, const ttp_command *command, tt_error *error)
{
    if (!tt_talk_check_command(bot->match, command, bot->commands.count, error))
        return false;
    TT_APPEND(bot->commands, *command);
    return true;
}

/* Its rate goes by the game's clock. */
static bool hold_chat(tt_outside_bot *bot, const ttp_chat *chat, tt_error *error)
{
    const tt_sim *sim = bot->match->sim;
    if (!tt_talk_check_chat(chat, &bot->chat_allowance, (uint64_t)sim->step * 1000 / sim->game->tick_rate,
                            error))
        return false;
    TT_APPEND(bot->chats, *chat);
    return true;
}

/* Returns false for nonsense. A bot has its seat from the start, so a `join` changes nothing. */
static bool take_message(tt_outside_bot *bot, const msgpack_object *message, tt_error *error)
{
    tt_remark said;
    bool is_read = tt_talk_read(message, bot->zone, &said, error);
    switch (said.kind) {
    case TT_SAID_COMMAND:
        if (!is_read || !hold_command(bot, &said.command, error))
            tt_outside_bot_refuse(bot, said.command.id, error->text);
        break;
    case TT_SAID_CHAT:
        if (!is_read || !hold_chat(bot, &said.chat, error))
            tt_outside_bot_refuse(bot, said.chat.id, error->text);
        break;
    case TT_SAID_NEXT:
        bot->done_step = said.next.step;
        bot->has_said_next = true;
        break;
    case TT_SAID_PING: tt_outside_bot_tell(bot, &ttp_pong_shape, &said.ping); break;
    case TT_SAID_NONSENSE: return ttp_message_is(message, &ttp_join_shape);
    }
    return true;
}

static bool parse_message(tt_outside_bot *bot, ttp_bytes json, msgpack_object *message, tt_error *error)
{
    tt_error syntax;
    return tt_parse_json_text(json, bot->zone, message, &syntax) ||
           tt_error_set(error, "%s; write one message to a line, and all else to standard error",
                        syntax.text);
}

/* Blanks and a byte-order mark are passed over, as in any text that people save. */
static bool take_text(tt_outside_bot *bot, ttp_bytes line, tt_error *error)
{
    msgpack_object message;
    tt_text_line text = tt_lines_begin((const char *)line.data, line.size);
    ttp_bytes json = {(const uint8_t *)text.rest, text.end - text.rest};
    return !tt_lines_next(&text) ||
           (parse_message(bot, json, &message, error) && take_message(bot, &message, error));
}

static void take_line(tt_outside_bot *bot, ttp_bytes line)
{
    tt_error error;
    bot->said_bytes += line.size + 1;
    if (bot->said_bytes > MAX_SAID_IN_STEP_BYTES)
        fail_for_line(bot, line, "it wrote more than 4 MiB in one step");
    else if (!take_text(bot, line, &error))
        fail_for_line(bot, line, error.text);
}

/* Returns whether the inbox had one, or too much of one. */
static bool take_next_line(tt_outside_bot *bot)
{
    const ttp_buffer *inbox = &bot->inbox;
    if (bot->scanned == inbox->size)
        return false;
    const uint8_t *end = memchr(inbox->data + bot->scanned, '\n', inbox->size - bot->scanned);
    bot->scanned = end ? (size_t)(end - inbox->data) : inbox->size;
    ttp_bytes line = {inbox->data + bot->taken, bot->scanned - bot->taken};
    if (line.size > TT_MAX_MESSAGE_BYTES) {
        fail_for_line(bot, line, "it wrote a line of more than 1 MiB");
        return true;
    }
    if (end) {
        bot->taken = ++bot->scanned;
        take_line(bot, line);
    }
    return end != NULL;
}

static bool read_output(tt_outside_bot *bot)
{
    ttp_buffer_drop_front(&bot->inbox, bot->taken);
    bot->scanned -= bot->taken;
    bot->taken = 0;
    return tt_process_read(bot->process.output, &bot->inbox);
}

static bool has_more_to_say(const tt_outside_bot *bot)
{
    return !tt_outside_bot_has_failed(bot) && bot->done_step < bot->match->sim->step;
}

/* Lines past its `next` stay for later steps, and so does its end, however early they have come. */
void tt_outside_bot_converse(tt_outside_bot *bot)
{
    while (has_more_to_say(bot)) {
        if (take_next_line(bot))
            continue;
        if (tt_process_is_running(&bot->process))
            break;
        if (!read_output(bot))
            fail_for_exit(bot);
    }
    send_some(bot);
}

/* One that is far behind is waited for, since what it is shown must not depend on its speed. */
bool tt_outside_bot_is_due(const tt_outside_bot *bot)
{
    return has_more_to_say(bot) || unsent_bytes(bot) > MAX_UNREAD_BYTES;
}

void tt_outside_bot_watch(const tt_outside_bot *bot, bool is_listening, struct pollfd files[TT_BOT_FILES])
{
    const tt_process *process = &bot->process;
    bool is_running = tt_process_is_running(process);
    bool awaits_lines = is_running && is_listening && has_more_to_say(bot);
    files[INPUT] = (struct pollfd){unsent_bytes(bot) > 0 ? process->input : -1, POLLOUT, 0};
    files[OUTPUT] = (struct pollfd){awaits_lines ? process->output : -1, POLLIN, 0};
    files[ERRORS] = (struct pollfd){is_running ? process->errors : -1, POLLIN, 0};
    files[LIFELINE] = (struct pollfd){is_running ? process->lifeline : -1, POLLIN, 0};
}

/* The warden holds the streams too, so none of them hangs up before the lifeline does. */
void tt_outside_bot_attend(tt_outside_bot *bot, const struct pollfd files[TT_BOT_FILES])
{
    if (files[OUTPUT].revents)
        read_output(bot);
    if (files[ERRORS].revents)
        relay_errors(bot);
    if (files[LIFELINE].revents)
        tt_outside_bot_stop(bot);
}

static void fail_for_time(tt_outside_bot *bot)
{
    tt_error detail;
    if (!has_more_to_say(bot))
        tt_error_set(&detail, "it did not read its input in time");
    else if (bot->has_said_next)
        tt_error_set(&detail,
                     "its last \"next\" was for step %d; give the snapshot's \"step\", and not its tick",
                     bot->done_step);
    else
        tt_error_set(&detail, "it sent no \"next\" for this step in time; does it end and flush its lines?");
    fail(bot, TT_BY_BOT_TIMEOUT, detail.text);
}

void tt_outside_bot_charge(tt_outside_bot *bot, int64_t time_ns)
{
    bot->step_ns += time_ns;
    if (tt_outside_bot_is_due(bot) && tt_outside_bot_time_left_ns(bot) <= 0)
        fail_for_time(bot);
}

void tt_outside_bot_end_step(tt_outside_bot *bot)
{
    int64_t left_ns = tt_outside_bot_time_left_ns(bot);
    if (left_ns < bot->reserve_ns)
        bot->reserve_ns = left_ns > 0 ? left_ns : 0;
    bot->total_ns += bot->step_ns;
    bot->longest_ns = bot->step_ns > bot->longest_ns ? bot->step_ns : bot->longest_ns;
    bot->step_ns = 0;
    bot->said_bytes = 0;
    bot->has_said_next = false;
    bot->commands.count = bot->chats.count = 0;
    msgpack_zone_clear(bot->zone);
}
