/* The parent may have had threads, so all this is async-signal-safe: it takes no lock and allocates nothing.
 */
#define _DEFAULT_SOURCE /* NOLINT: for syscall() */

#include "server/outside/warden.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANNOT_RUN = 126 }; /* as the shell has it */

typedef struct {
    pid_t pid;
    bool has_ended;
    int status;
} shell;

static void close_from(int first)
{
    struct rlimit open_files;
    if (syscall(SYS_close_range, first, ~0U, 0) != 0 && getrlimit(RLIMIT_NOFILE, &open_files) == 0)
        for (rlim_t file = first; file < open_files.rlim_cur; file++)
            close((int)file);
}

/* A copy of another warden's lifeline would keep that from ever being cut. */
static void keep_only(const int files[TT_WARDEN_FILES])
{
    int out_of_the_way[TT_WARDEN_FILES];
    for (int i = 0; i < TT_WARDEN_FILES; i++)
        out_of_the_way[i] = fcntl(files[i], F_DUPFD, TT_WARDEN_FILES);
    for (int i = 0; i < TT_WARDEN_FILES; i++)
        if (dup2(out_of_the_way[i], i) < 0)
            _exit(CANNOT_RUN);
    close_from(TT_WARDEN_FILES);
}

/* No signal for the terminal, the parent's group or the parent's name reaches it, and orphans fall to it.
 * Returns a file on which children's deaths can be read. */
static int take_post(void)
{
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    signal(SIGCHLD, SIG_DFL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    int deaths = signalfd(-1, &signals, SFD_CLOEXEC);
    if (deaths < 0 || setsid() < 0)
        _exit(CANNOT_RUN);
    prctl(PR_SET_NAME, "bot-warden");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    return deaths;
}

static pid_t start_shell(const char *command)
{
    pid_t pid = fork();
    if (pid == 0) {
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, NULL);
        close(TT_LIFELINE);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    }
    if (pid <= 0)
        _exit(CANNOT_RUN);
    return pid;
}

static bool reap(shell *child, int options)
{
    int status;
    pid_t pid = waitpid(-1, &status, options);
    if (pid == child->pid)
        *child = (shell){pid, true, status};
    return pid > 0;
}

static void watch(shell *child, int deaths)
{
    struct pollfd files[] = {{TT_LIFELINE, POLLIN, 0}, {deaths, POLLIN, 0}};
    while (!child->has_ended && poll(files, 2, -1) > 0 && !files[0].revents &&
           read(deaths, &(struct signalfd_siginfo){0}, sizeof(struct signalfd_siginfo)) > 0)
        while (reap(child, WNOHANG))
            continue;
}

/* Returns how many it has killed. Each keeps its id until it is reaped, so no stranger can be hit. */
static int kill_children(void)
{
    char ids[4096];
    int list = open("/proc/thread-self/children", O_RDONLY), count = 0;
    if (list < 0)
        return 0;
    ssize_t size = read(list, ids, sizeof ids);
    close(list);
    for (pid_t pid = 0, at = 0; at < size; at++) {
        count += ids[at] == ' ' && pid > 0 && kill(pid, SIGKILL) == 0;
        pid = ids[at] == ' ' ? 0 : 10 * pid + ids[at] - '0';
    }
    return count;
}

/* The children of the killed become its own, even those that have left the process group. */
static void kill_descendants(shell *child)
{
    for (int killed; (killed = kill_children()) > 0;)
        while (killed-- > 0)
            reap(child, 0);
}

_Noreturn void tt_warden_run(const char *command, const int files[TT_WARDEN_FILES])
{
    keep_only(files);
    int deaths = take_post();
    shell child = {.pid = start_shell(command)};
    watch(&child, deaths);
    kill_descendants(&child);
    bool has_told = child.has_ended && write(TT_LIFELINE, &child.status, sizeof child.status) > 0;
    kill(0, SIGKILL); /* for a kernel that lists no children */
    _exit(!has_told);
}
