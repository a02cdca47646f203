#include "server/outside/process.h"

#include "server/outside/warden.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

enum { READ_END, WRITE_END, NO_FILE = -1, PIPEFUL_BYTES = 64 * 1024, SHELL_SIGNAL_BASE = 128 };

bool tt_process_start(tt_process *process, const char *command, tt_error *error)
{
    int in[] = {NO_FILE, NO_FILE}, out[] = {NO_FILE, NO_FILE}, errors[] = {NO_FILE, NO_FILE},
        line[] = {NO_FILE, NO_FILE};
    bool has_files = uv_pipe(in, 0, UV_NONBLOCK_PIPE) == 0 && uv_pipe(out, UV_NONBLOCK_PIPE, 0) == 0 &&
                     uv_pipe(errors, UV_NONBLOCK_PIPE, 0) == 0 &&
                     uv_socketpair(SOCK_STREAM, 0, line, 0, 0) == 0;
    const int theirs[TT_WARDEN_FILES] = {in[READ_END], out[WRITE_END], errors[WRITE_END], line[1]};
    pid_t warden = has_files ? fork() : -1;
    if (warden == 0)
        tt_warden_run(command, theirs);
    if (warden < 0)
        tt_error_set(error, "%s", uv_strerror(uv_translate_sys_error(errno)));
    *process = (tt_process){warden,           in[WRITE_END], out[READ_END],
                            errors[READ_END], line[0],       .own_input = in[READ_END]};
    for (int i = STDOUT_FILENO; i < TT_WARDEN_FILES; i++)
        close(theirs[i]);
    return warden > 0;
}

void tt_process_end_input(tt_process *process)
{
    close(process->input);
    process->input = NO_FILE;
}

/* The shell tells of a command's fatal signal by its own exit status. */
static void note_status(tt_process *process, int status)
{
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : SHELL_SIGNAL_BASE + WTERMSIG(status);
    if (code > SHELL_SIGNAL_BASE && code <= SHELL_SIGNAL_BASE + SIGRTMAX)
        process->signal = code - SHELL_SIGNAL_BASE;
    else
        process->exit_status = code;
}

void tt_process_stop(tt_process *process)
{
    if (!tt_process_is_running(process))
        return;
    int of_shell, of_warden = 0;
    shutdown(process->lifeline, SHUT_WR);
    kill(process->warden, SIGCONT);
    bool was_told = recv(process->lifeline, &of_shell, sizeof of_shell, MSG_WAITALL) == sizeof of_shell;
    kill(-process->warden, SIGKILL); /* in case somebody has killed the warden first */
    waitpid(process->warden, &of_warden, 0);
    process->warden = 0;
    note_status(process, was_told ? of_shell : of_warden);
}

void tt_process_close(tt_process *process)
{
    tt_process_stop(process);
    const int files[] = {process->input, process->output, process->errors, process->lifeline,
                         process->own_input};
    for (int i = 0; i < TTP_COUNT_OF(files); i++)
        close(files[i]);
}

bool tt_process_read(int stream, ttp_buffer *into)
{
    ssize_t size = read(stream, ttp_buffer_room(into, PIPEFUL_BYTES), PIPEFUL_BYTES);
    into->size += size > 0 ? size : 0;
    return size > 0;
}
