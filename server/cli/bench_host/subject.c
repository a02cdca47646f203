#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for CPU affinity */

#include "server/cli/bench_host/subject.h"

#include "server/util/files.h"
#include "server/util/new_folder.h"
#include "server/util/secret.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <poll.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { PATIENCE_S = 60, FOLDER_DEPTH = 4 };

static bool make_folder(tt_subject *self, tt_error *error)
{
    char above[PATH_MAX] = "", path[PATH_MAX + 32];
    uv_os_tmpdir(above, &(size_t){sizeof above});
    snprintf(path, sizeof path, "%s/truetick-bench-XXXXXX", above);
    if (!mkdtemp(path))
        return tt_error_set(error, "cannot make a folder in %s: %s", above, strerror(errno));
    self->folder = tt_arena_string(&self->arena, path);
    self->game_folder = tt_path_join(&self->arena, path, "game");
    self->data_folder = tt_path_join(&self->arena, path, "data");
    return true;
}

/* So that no setting that is meant for a real server, such as its webhook, reaches this one. */
static void set_environment(const char *admin_token)
{
    uv_env_item_t *variables = NULL;
    int count = 0;
    uv_os_environ(&variables, &count);
    for (int i = 0; i < count; i++)
        if (strncmp(variables[i].name, "TRUETICK_", strlen("TRUETICK_")) == 0)
            unsetenv(variables[i].name);
    uv_os_free_environ(variables, count);
    setenv("TRUETICK_ADMIN_TOKEN", admin_token, true);
}

/* The shell tells its process id, which the server then takes over. Only limits on counts are lifted. */
static void write_command(const tt_subject *self, ttp_buffer *command)
{
    char program[PATH_MAX] = "truetick";
    uv_exepath(program, &(size_t){sizeof program});
    tt_text_add(command, "echo $$; exec");
    tt_text_add_path(command, program);
    tt_text_add(command, " serve --listen 127.0.0.1:0 --limit lobbies=2000 --limit spectators=20000");
    tt_text_add_word(command, "--data=", self->data_folder);
    tt_text_add_path(command, self->game_folder);
}

static bool read_more(int stream, ttp_buffer *text)
{
    bool has_read =
        poll(&(struct pollfd){stream, POLLIN, 0}, 1, PATIENCE_S * 1000) > 0 && tt_process_read(stream, text);
    *ttp_buffer_room(text, 1) = '\0';
    return has_read;
}

static bool await_port(tt_subject *self, tt_error *error)
{
    static const char announcement[] = "listening on 127.0.0.1:";
    ttp_buffer said = {0};
    const char *line = NULL;
    while (!(line && strchr(line, '\n')) && read_more(self->process.output, &said))
        line = strstr(tt_text(&said), announcement);
    self->pid = (int)strtol(tt_text(&said), NULL, 10);
    self->port = line ? (int)strtol(line + strlen(announcement), NULL, 10) : 0;
    said.size = 0;
    if (self->port == 0) {
        tt_process_stop(&self->process);
        read_more(self->process.errors, &said);
        tt_error_set(error, "the server did not start: %s", tt_text(&said));
    }
    ttp_buffer_free(&said);
    return self->port > 0;
}

static bool start_process(tt_subject *self, tt_error *error)
{
    ttp_buffer command = {0};
    write_command(self, &command);
    tt_random_digits(self->admin_token, sizeof self->admin_token - 1);
    set_environment(self->admin_token);
    self->has_process = true;
    bool has_started = tt_process_start(&self->process, tt_text(&command), error);
    ttp_buffer_free(&command);
    self->web = tt_web_create((tt_web_settings){PATIENCE_S, .is_local = true});
    return has_started;
}

/* The server takes its cores from this thread, and then has a loop for each. */
static bool start_on_core(tt_subject *self, int core, tt_error *error)
{
    cpu_set_t others, own;
    CPU_ZERO(&own);
    CPU_SET(core, &own);
    if (sched_getaffinity(0, sizeof others, &others) != 0 || sched_setaffinity(0, sizeof own, &own) != 0)
        return tt_error_set(error, "cannot run on core %d: %s", core, strerror(errno));
    bool has_started = start_process(self, error);
    CPU_CLR(core, &others);
    sched_setaffinity(0, sizeof others, &others); /* with no other, they share it */
    return has_started;
}

bool tt_subject_start(tt_subject *subject, ttp_files game, int core, tt_error *error)
{
    return tt_web_prepare(error) && make_folder(subject, error) &&
           tt_fill_new_folder(subject->game_folder, game, error) &&
           (core == TT_ANY_CORE ? start_process(subject, error) : start_on_core(subject, core, error)) &&
           await_port(subject, error);
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    return remove(path);
}

void tt_subject_close(tt_subject *subject)
{
    if (subject->has_process) {
        tt_web_free(subject->web);
        tt_process_close(&subject->process);
    }
    if (subject->folder)
        nftw(subject->folder, remove_entry, FOLDER_DEPTH, FTW_DEPTH | FTW_PHYS);
    tt_arena_free(&subject->arena);
}

static bool ask(tt_subject *self, const char *path, FILE *body, ttp_buffer *answer, tt_error *error)
{
    char url[256], authorization[128];
    snprintf(url, sizeof url, "http://127.0.0.1:%d%s", self->port, path);
    snprintf(authorization, sizeof authorization, "Authorization: Bearer %s", self->admin_token);
    const char *const headers[] = {authorization, "Content-Type: application/json", NULL};
    tt_error cause;
    int status =
        tt_web_ask(self->web, &(tt_web_request){body ? "POST" : "GET", url, headers, body, answer}, &cause);
    *ttp_buffer_room(answer, 1) = '\0';
    return tt_is_success(status) || tt_error_set(error, "%s: %s %s", url, cause.text, tt_text(answer));
}

bool tt_subject_get(tt_subject *subject, const char *path, ttp_buffer *answer, tt_error *error)
{
    return ask(subject, path, NULL, answer, error);
}

json_t *tt_subject_post(tt_subject *subject, const char *path, json_t *body, tt_error *error)
{
    char *text = ttp_or_abort(json_dumps(body, JSON_COMPACT));
    FILE *file = ttp_or_abort(fmemopen(text, strlen(text), "r"));
    ttp_buffer answer = {0};
    json_t *value = NULL;
    if (ask(subject, path, file, &answer, error) && !(value = json_loads(tt_text(&answer), 0, NULL)))
        tt_error_set(error, "%s: the answer is not JSON", path);
    ttp_buffer_free(&answer);
    fclose(file);
    free(text);
    json_decref(body);
    return value;
}
