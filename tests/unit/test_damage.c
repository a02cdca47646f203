/* The subcommands that read a replay, on every flipped byte and every cut of one. */
#include "server/cli/cli.h"
#include "tests/unit/support.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GAME                                                                                                 \
    "name: test\nteams: [red, blue]\ntick_rate: 5\nstages: {outro: 0}\nscripts: rules.lua\n"                 \
    "units: {scout: {health: 40, speed: 2}}\n"                                                               \
    "fields: {entity: {wear: {type: number, seen_by: all}}}\n"                                               \
    "levels:\n"                                                                                              \
    "- {name: one, size: [9, 9], victory: [{time_limit: 1.4}], spawn: &both [\n"                             \
    "   {unit: scout, team: red, at: [2, 2], name: ada}, {unit: scout, team: blue, at: [7, 7]}]}\n"          \
    "- {name: two, size: [9, 9], victory: [{time_limit: 1.4}], spawn: *both}\n"

#define RULES "on.tick(function() level:entity('ada').wear = level.time ^ 1.5 end)"

typedef struct {
    char path[32];
    int descriptor;
    ttp_buffer whole;
} specimen;

static int record(void **state)
{
    specimen *file = *state = tt_allocate(1, sizeof *file);
    *file = (specimen){.path = "/tmp/truetick-test-XXXXXX"};
    file->descriptor = mkstemp(file->path);
    tt_match *match = start_scripted(GAME, NULL, RULES);
    tape recording;
    tape_start(&recording, match);
    ACCEPT(match, RED, "ada", .verb = "move", .to = point(7, 2));
    play_out(match, 100);
    tape_finish(&recording, match);
    end_match(match);
    file->whole = recording.file;
    return file->descriptor < 0;
}

static int discard(void **state)
{
    specimen *file = *state;
    close(file->descriptor);
    unlink(file->path);
    ttp_buffer_free(&file->whole);
    free(file);
    return 0;
}

static void store(const specimen *file, size_t size)
{
    assert_int_equal(pwrite(file->descriptor, file->whole.data, size, 0), size);
    assert_int_equal(ftruncate(file->descriptor, (off_t)size), 0);
}

typedef struct {
    int status;
    char output[16384], errors[512];
} answer;

/* The descriptors stay as they are, so that a sanitizer can still report. */
static answer ask(const tt_subcommand *subcommand, int argument_count, char **arguments)
{
    answer given = {0};
    FILE *output = stdout, *errors = stderr;
    stdout = fmemopen(given.output, sizeof given.output - 1, "w");
    stderr = fmemopen(given.errors, sizeof given.errors - 1, "w");
    given.status = tt_invoke(subcommand, argument_count, arguments);
    int failures = ferror(stdout) + fclose(stdout) + fclose(stderr);
    stdout = output;
    stderr = errors;
    assert_int_equal(failures, 0);
    return given;
}

typedef struct {
    answer verify, info, dump, seek;
} answers;

static answers read_every_way(specimen *file, size_t size)
{
    store(file, size);
    return (answers){ask(&tt_verify_subcommand, 1, (char *[]){file->path, NULL}),
                     ask(&tt_info_subcommand, 1, (char *[]){file->path, NULL}),
                     ask(&tt_dump_subcommand, 1, (char *[]){file->path, NULL}),
                     ask(&tt_dump_subcommand, 3, (char *[]){file->path, "--level-run=2", "--tick=7", NULL})};
}

static answers read_whole(specimen *file)
{
    answers whole = read_every_way(file, file->whole.size);
    assert_false(whole.verify.status || whole.info.status || whole.dump.status || whole.seek.status);
    assert_non_null(strstr(whole.seek.output, "\"wear\":1.65625"));
    return whole;
}

static bool is_start_of(const answer *part, const answer *whole)
{
    return strncmp(part->output, whole->output, strlen(part->output)) == 0;
}

/* A seek does not read the whole file, so it can succeed. */
static void assert_nothing_false_is_dumped(const answers *harmed, const answers *whole)
{
    assert_true(is_start_of(&harmed->dump, &whole->dump) && is_start_of(&harmed->seek, &whole->seek));
    if (harmed->seek.status == TT_EXIT_FINE)
        assert_string_equal(harmed->seek.output, whole->seek.output);
}

static void every_flipped_byte_is_damage(void **state)
{
    specimen *file = *state;
    answers whole = read_whole(file);
    for (size_t place = 0; place < file->whole.size; place++) {
        file->whole.data[place] ^= 0xff;
        answers flipped = read_every_way(file, file->whole.size);
        file->whole.data[place] ^= 0xff;
        assert_int_equal(flipped.verify.status, TT_EXIT_BAD_INPUT);
        assert_int_equal(flipped.info.status, TT_EXIT_BAD_INPUT);
        assert_int_equal(flipped.dump.status, TT_EXIT_BAD_INPUT);
        assert_nothing_false_is_dumped(&flipped, &whole);
    }
}

static bool says_incomplete(const answer *given)
{
    return strstr(given->output, "incomplete") || strstr(given->errors, "incomplete");
}

static void every_cut_is_incomplete(void **state)
{
    specimen *file = *state;
    answers whole = read_whole(file);
    for (size_t size = 0; size < file->whole.size; size++) {
        answers cut = read_every_way(file, size);
        assert_int_equal(cut.verify.status, TT_EXIT_CHECK_FAILED);
        assert_true(says_incomplete(&cut.info) && says_incomplete(&cut.dump));
        assert_nothing_false_is_dumped(&cut, &whole);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_flipped_byte_is_damage),
        cmocka_unit_test(every_cut_is_incomplete),
    };
    return cmocka_run_group_tests(tests, record, discard);
}
