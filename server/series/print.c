#include "server/series/report.h"

#include <math.h>
#include <string.h>

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static long long count_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static const char *plural(long long count)
{
    return count == 1 ? "" : "s";
}

static void say_and_free(ttp_buffer *line)
{
    puts(tt_text(line));
    ttp_buffer_free(line);
}

/* In "red=rush", the equals sign alone calls for no quotes. */
static void add_argument(ttp_buffer *line, const char *word)
{
    char start[TT_MAX_NAME_BYTES + 2] = "";
    size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (length <= TT_MAX_NAME_BYTES && word[length] == '=')
        memcpy(start, word, length + 1);
    tt_text_add_word(line, start, word + strlen(start));
}

static void print_command(const char *lead, const json_t *seating, long long seed)
{
    const json_t *words = json_object_get(seating, "arguments");
    ttp_buffer line = {0};
    tt_text_add(&line, "%struetick", lead);
    for (size_t i = 0; i < json_array_size(words); i++)
        add_argument(&line, json_string_value(json_array_get(words, i)));
    tt_text_add(&line, " --seed %lld", seed);
    say_and_free(&line);
}

static void print_heading(const json_t *report)
{
    const json_t *seatings = json_object_get(report, "seatings");
    long long games = count_at(report, "games"), first = count_at(report, "first_seed");
    printf("%lld game%s of %s, on seeds %lld to %lld. Each seed is played like this:\n", games, plural(games),
           text_at(report, "game"), first, first + count_at(report, "seeds") - 1);
    for (size_t i = 0; i < json_array_size(seatings); i++)
        print_command("  ", json_array_get(seatings, i), first);
}

static void add_interval(ttp_buffer *line, const char *lead, const json_t *holder)
{
    double low, high;
    if (json_unpack(json_object_get(holder, "interval"), "[FF]", &low, &high) == 0)
        tt_text_add(line, "%s%.1f%% to %.1f%%", lead, low, high);
}

static int letters_in(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

static int widest_name(const json_t *parties, const char *lead)
{
    int width = 0;
    for (size_t i = 0; i < json_array_size(parties); i++)
        width = tt_max(width, letters_in(lead) + letters_in(text_at(json_array_get(parties, i), "name")));
    return width;
}

static void print_party(const json_t *table, const json_t *party, const char *lead, int width)
{
    ttp_buffer line = {0};
    const char *name = text_at(party, "name");
    tt_text_add(&line, "  %s%s%*s %8lld %8lld %8lld %11lld %8lld", lead, name,
                width - letters_in(lead) - letters_in(name), "", count_at(party, "wins"),
                count_at(party, "losses"), count_at(table, "draws"), count_at(table, "unfinished"),
                count_at(table, "aborted"));
    if (count_at(table, "decided") > 0)
        tt_text_add(&line, " %8.1f%%", number_at(party, "win_percent"));
    add_interval(&line, "  ", party);
    say_and_free(&line);
}

static void print_parties(const json_t *table)
{
    const json_t *contestants = json_object_get(table, "contestants"),
                 *teams = json_object_get(table, "teams");
    int width = tt_max(widest_name(contestants, ""), widest_name(teams, "team "));
    printf("  %*s      won     lost    drawn  unfinished  aborted  win rate  95%% interval\n", width, "");
    for (size_t i = 0; i < json_array_size(contestants); i++)
        print_party(table, json_array_get(contestants, i), "", width);
    for (size_t i = 0; i < json_array_size(teams); i++)
        print_party(table, json_array_get(teams, i), "team ", width);
}

static void print_table(const json_t *table)
{
    long long seconds = llround(number_at(table, "mean_seconds"));
    const char *reason, *lead = "; ended by";
    json_t *count;
    if (text_at(table, "level"))
        printf("\nlevel \"%s\": ", text_at(table, "level"));
    else
        printf("\nthe whole: ");
    printf("%lld played, %.0f ticks (%lld:%02lld) on average", count_at(table, "played"),
           number_at(table, "mean_ticks"), seconds / 60, seconds % 60);
    json_object_foreach (json_object_get(table, "reasons"), reason, count) {
        printf("%s %s %lld", lead, reason, json_integer_value(count));
        lead = ",";
    }
    putchar('\n');
    print_parties(table);
    if (json_is_true(json_object_get(table, "seeds_are_alike")))
        puts("  Every seed gave the same results, so there is no interval: one would have told as much.");
}

static void print_tables(const json_t *report)
{
    const json_t *levels = json_object_get(report, "levels"), *whole = json_object_get(report, "whole");
    bool is_one_level = count_at(json_array_get(levels, 0), "played") == count_at(whole, "played") &&
                        json_array_size(levels) == 1;
    for (size_t i = 0; i < json_array_size(levels); i++)
        print_table(json_array_get(levels, i));
    if (!is_one_level)
        print_table(whole);
}

static void print_script_error(const json_t *account)
{
    const json_t *error = json_object_get(account, "error");
    ttp_buffer line = {0};
    tt_text_add(&line, "FAIL seed %lld was aborted: ", count_at(account, "seed"));
    if (text_at(error, "file"))
        tt_text_add(&line, "%s:%lld: ", text_at(error, "file"), count_at(error, "line"));
    tt_text_add(&line, "%s", text_at(error, "message"));
    say_and_free(&line);
}

static void print_bot_failure(const json_t *account)
{
    const json_t *failure = json_object_get(account, "failure");
    tt_say(stdout, "note: on seed %lld, the bot of %s failed (%s): %s", count_at(account, "seed"),
           text_at(account, "team"), text_at(failure, "reason"), text_at(failure, "detail"));
}

static void print_troubles(const json_t *report, const char *key, void (*print_cause)(const json_t *),
                           const char *summary)
{
    const json_t *troubles = json_object_get(report, key), *first = json_object_get(troubles, "first");
    for (size_t i = 0; i < json_array_size(first); i++) {
        const json_t *account = json_array_get(first, i), *log = json_object_get(account, "log");
        print_cause(account);
        for (size_t line = 0; line < json_array_size(log); line++)
            tt_say(stdout, "  | %s", json_string_value(json_array_get(log, line)));
        print_command("  play it again: ",
                      json_array_get(json_object_get(report, "seatings"), count_at(account, "seating")),
                      count_at(account, "seed"));
    }
    if (json_array_size(first) > 0)
        printf("%s %lld of %lld\n", summary, count_at(troubles, "count"), count_at(report, "games"));
}

static void print_expectation(const json_t *verdict)
{
    bool is_win_rate = json_is_true(json_object_get(verdict, "is_win_rate"));
    const char *games = is_win_rate ? "decided" : "played";
    ttp_buffer line = {0};
    tt_text_add(&line, "%s %s: ", json_is_true(json_object_get(verdict, "passed")) ? "ok  " : "FAIL",
                text_at(verdict, "expect"));
    if (count_at(verdict, "out_of") == 0)
        tt_text_add(&line, "no game was %s", games);
    else
        tt_text_add(&line, "%s%lld of %lld %s, which is %.2f%%", is_win_rate ? "won " : "",
                    count_at(verdict, "count"), count_at(verdict, "out_of"), games,
                    number_at(verdict, "percent"));
    add_interval(&line, "; 95% interval ", verdict);
    say_and_free(&line);
}

static void print_notes(const json_t *report)
{
    const json_t *kept = json_object_get(report, "kept");
    if (count_at(report, "refused_commands") > 0)
        printf("note: lines of the command file that were refused, over all games: %lld\n",
               count_at(report, "refused_commands"));
    print_troubles(report, "bot_failures", print_bot_failure, "note: games in which a bot failed:");
    if (json_is_object(kept))
        tt_say(stdout, "kept %lld of %lld matching game%s in the folder %s", count_at(kept, "count"),
               count_at(kept, "matching"), plural(count_at(kept, "matching")), text_at(kept, "folder"));
}

void tt_series_print(const json_t *report)
{
    const json_t *expectations = json_object_get(report, "expectations");
    print_heading(report);
    print_tables(report);
    putchar('\n');
    print_notes(report);
    print_troubles(report, "aborted", print_script_error, "FAIL games that were aborted:");
    for (size_t i = 0; i < json_array_size(expectations); i++)
        print_expectation(json_array_get(expectations, i));
}
